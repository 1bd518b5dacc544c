package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"lagarena/assets"
	"lagarena/game/match"
	"lagarena/game/script"
)

type exerciseCommand struct {
	Init  exerciseInitCommand  `cmd:"" help:"Write four JavaScript exercises and a handout. No file is overwritten."`
	Check exerciseCheckCommand `cmd:"" help:"Test and grade exercise directories."`
	Child exerciseChildCommand `cmd:"" hidden:"" help:"Check one exercise in this process."`
}

type exerciseInitCommand struct {
	Directory string `arg:"" name:"dir" help:"The directory to write to. It is created if needed."`
}

func (c *exerciseInitCommand) Run(out output) error {
	if err := os.MkdirAll(c.Directory, 0o777); err != nil {
		return err
	}
	for _, name := range append([]string{"README.md"}, script.Files...) {
		path := filepath.Join(c.Directory, name)
		err := writeTemplate(path, name)
		switch {
		case errors.Is(err, fs.ErrExist):
			fmt.Fprintln(out.stdout, "kept ", path)
		case err != nil:
			return err
		default:
			fmt.Fprintln(out.stdout, "wrote", path)
		}
	}
	fmt.Fprintln(out.stdout, "Start with the handout,", filepath.Join(c.Directory, "README.md"))
	return nil
}

// writeTemplate creates path, and fails with fs.ErrExist if anything is there.
func writeTemplate(path, name string) error {
	text, err := assets.Exercise.ReadFile("exercise/" + name)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}

// exerciseFlag is part of netFlags.
type exerciseFlag struct {
	Exercise string `group:"Netcode" placeholder:"DIR" help:"Run on the JavaScript in DIR. See: lagarena exercise."`

	studentCode *match.StudentCode
}

// loadStudentCode returns nil without the flag.
func (f *exerciseFlag) loadStudentCode() (*match.StudentCode, error) {
	if f.Exercise == "" || f.studentCode != nil {
		return f.studentCode, nil
	}
	program, err := script.Load(f.Exercise, script.Files...)
	if err != nil {
		return nil, err
	}
	f.studentCode = &match.StudentCode{Techniques: program.Techniques, Err: program.Err}
	return f.studentCode, nil
}

// AfterRun is called by kong. It fails the command if the student's code did not run to the end.
func (f *exerciseFlag) AfterRun() error {
	if f.studentCode == nil || f.studentCode.Err() == nil {
		return nil
	}
	return fmt.Errorf("%w; the built-in code ran in place of that file from then on", f.studentCode.Err())
}
