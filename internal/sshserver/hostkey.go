package sshserver

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"
)

// LoadHostKey reads the private key at path, and first creates it if there is none. It never replaces a file,
// because every guest's ssh would then refuse to connect.
func LoadHostKey(path string) (ssh.Signer, error) {
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = createHostKey(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot create the SSH host key: %w", err)
	}
	encoded, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the SSH host key: %w", err)
	}
	signer, err := ssh.ParsePrivateKey(encoded)
	if err != nil {
		return nil, fmt.Errorf("%s is not a usable private key (%w); delete it to have a new one made", path, err)
	}
	return signer, nil
}

// createHostKey publishes a complete file with a hard link, so that two servers that start together get one key.
func createHostKey(path string) error {
	block, err := ssh.MarshalPrivateKey(generateKey(), "lagarena")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "key") // with mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(file.Name()) //nolint:errcheck // a leftover file is private and harmless
	if err := errors.Join(pem.Encode(file, block), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

func generateKey() ed25519.PrivateKey {
	_, key, _ := ed25519.GenerateKey(nil) // the default random source cannot fail
	return key
}
