package recording

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"
)

// Extension is the suffix of the file names that the program chooses.
const Extension = ".lagrec"

// CreateFile creates a file for a recording. It never overwrites one.
func CreateFile(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("cannot record to %s (%w): a recording never overwrites, so choose another name",
			path, fs.ErrExist)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	return file, nil
}

// Save writes data to a new file in the working directory, named after the current time.
func Save(data []byte) (path string, err error) {
	stem := time.Now().Format("lagarena-2006-01-02-150405")
	path = stem + Extension
	file, err := CreateFile(path)
	for number := 2; errors.Is(err, fs.ErrExist); number++ {
		path = fmt.Sprint(stem, "-", number, Extension)
		file, err = CreateFile(path)
	}
	if err != nil {
		return "", err
	}
	_, err = file.Write(data)
	return path, cmp.Or(err, file.Close())
}

// A Writer encodes Records to a stream. After an error it writes nothing more, so the stream stays a valid prefix.
type Writer struct {
	output io.Writer
	err    error
}

// NewWriter writes the file header to output.
func NewWriter(output io.Writer) *Writer {
	w := &Writer{output: output}
	w.write(encodeFileHeader())
	return w
}

// Add writes record, and blocks until that is done.
func (w *Writer) Add(record Record) { w.write(record.encode()) }

// Finish marks the recording as complete, and returns the first error of any write.
func (w *Writer) Finish() error {
	w.write(encodeFooter())
	return w.err
}

func (w *Writer) write(data []byte) {
	if w.err == nil {
		_, w.err = w.output.Write(data)
	}
}
