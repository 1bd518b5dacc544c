package cli

import (
	"log/slog"

	"golang.org/x/crypto/ssh"

	"lagarena/game/realtime"
	"lagarena/internal/config"
	"lagarena/internal/download"
	"lagarena/internal/sshserver"
	"lagarena/netcode/rtc"
)

func newSSHServer(game *realtime.Server, log *slog.Logger) realtime.SSHServer {
	return sshserver.New(game, loadHostKey, log)
}

func loadHostKey() (ssh.Signer, error) {
	path, err := config.FindPath("ssh_host_key")
	if err != nil {
		return nil, err
	}
	return sshserver.LoadHostKey(path)
}

func (d *diagnosis) checkHostKey() {
	key, err := loadHostKey()
	if err != nil {
		d.report(severityNote, "SSH", err.Error()+". Until then each game has a new key, and guests' ssh will warn.")
		return
	}
	d.report(severityOK, "SSH", "When you host, guests' ssh shows the key "+ssh.FingerprintSHA256(key.PublicKey())+".")
}

func (d *diagnosis) checkSSH(input string) {
	address, _ := rtc.ParseAddress(input) // the probe has parsed it
	if !sshserver.Probe(address) {
		d.report(severityNote, "SSH", "This host does not take SSH guests.")
		return
	}
	d.report(severityOK, "SSH", "With nothing installed: "+download.FormatSSHCommand("NAME", address))
}
