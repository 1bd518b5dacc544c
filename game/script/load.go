package script

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lagarena/game/match"
)

const maxSourceBytes = 256 << 10

// Files are the names of the four exercise files, in the order to do them.
var Files = []string{"predict.js", "reconcile.js", "interpolate.js", "rewind.js"}

// A Program is one or more loaded files. It lives as long as the process.
type Program struct {
	// Techniques has a technique for each loaded file. After a file's first error, its technique behaves as the
	// reference one, so that a game goes on.
	Techniques match.Techniques

	engines []*engine
}

// Load reads and evaluates files, each of which is one of Files, from directory.
func Load(directory string, files ...string) (*Program, error) {
	p := new(Program)
	for _, file := range files {
		source, err := readSource(directory, file)
		if err != nil {
			return nil, err
		}
		e, err := newEngine(file[:len(file)-len(".js")], source)
		if err != nil {
			return nil, err
		}
		p.engines = append(p.engines, e)
		switch e.name {
		case "predict":
			p.Techniques.Predictor = e
		case "reconcile":
			p.Techniques.Reconciler = e
		case "interpolate":
			p.Techniques.Interpolator = e
		case "rewind":
			p.Techniques.LagCompensator = e
		}
	}
	return p, nil
}

// Err returns the error of the first file that has failed, or nil.
func (p *Program) Err() error {
	for _, e := range p.engines {
		if err := e.firstError(); err != nil {
			return err
		}
	}
	return nil
}

// TakeOutput returns what console.log has printed and any error since the last call, and lets failed files run again.
func (p *Program) TakeOutput() (log string, err error) {
	for _, e := range p.engines {
		fileLog, fileErr := e.takeOutput()
		log += fileLog
		err = errors.Join(err, fileErr)
	}
	return log, err
}

// FindFile returns the path of file in submission, or file if there is none. It ignores case, as a student's Windows or
// macOS does. It also looks one level down, because a student may hand in a zipped directory, but accepts a match
// there only if it is unique.
func FindFile(submission fs.FS, file string) string {
	for _, pattern := range []string{file, "*", "*/*"} {
		paths, _ := fs.Glob(submission, pattern) // the patterns are well formed
		paths = slices.DeleteFunc(paths, func(p string) bool { return !strings.EqualFold(path.Base(p), file) })
		if len(paths) == 1 {
			return paths[0]
		}
	}
	return file
}

// readSource returns a file's text in UTF-8. It follows no symlink out of directory, to another submission.
func readSource(directory, file string) (string, error) {
	root, err := os.OpenRoot(directory)
	if err != nil {
		return "", fmt.Errorf("cannot open the exercise directory: %w", err)
	}
	defer root.Close() //nolint:errcheck // it was only read
	filePath := FindFile(root.FS(), file)
	info, err := root.Stat(filePath)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := root.Stat(file + ".txt"); err == nil {
			return "", fmt.Errorf("%s was saved as %[1]s.txt; rename it", file)
		}
		return "", fmt.Errorf("%s is missing; lagarena exercise init writes it", filepath.Join(directory, file))
	case err != nil:
		return "", err
	case !info.Mode().IsRegular() || info.Size() > maxSourceBytes:
		return "", fmt.Errorf("%s must be a regular file of at most %d kB", file, maxSourceBytes>>10)
	}
	data, err := root.ReadFile(filePath)
	if err != nil {
		return "", err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(data), err
}
