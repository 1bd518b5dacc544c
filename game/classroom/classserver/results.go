package classserver

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"lagarena/game/classroom"
)

// A resultsFile is an append-only CSV file of a class. Rows stay in memory until they are synced, so a failed
// write can be retried.
type resultsFile struct {
	header []byte
	path   string // empty until a file with a default name is created
	stem   string // the default path without its number and extension; empty if the path was given

	mutex       sync.Mutex
	pendingRows [][]byte
	status      SaveStatus
}

// SaveStatus is the state of a results file.
type SaveStatus struct {
	Path     string
	RowCount int   // saved to disk
	Err      error // of the last write
}

// createResults creates path at once, so that an unwritable path is reported before anyone has played.
func createResults(path string) (*resultsFile, error) {
	err := appendTo(path, os.O_EXCL, classroom.CSVHeader(), nil)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%q already exists, and results never overwrite a file; give --results a new name", path)
	}
	if err != nil {
		return nil, wrapCreateError(err)
	}
	return &resultsFile{header: classroom.CSVHeader(), path: path, status: SaveStatus{Path: path}}, nil
}

func wrapCreateError(err error) error {
	return fmt.Errorf("cannot write the results (%w); give --results a file in a directory that you can write to", err)
}

// newDefaultResults names a file after date, in the working directory or, if that is not writable, the home
// directory. The file is created with its first rows, so a class that is killed earlier leaves nothing behind.
func newDefaultResults(date time.Time) (*resultsFile, error) {
	var errs []error
	for _, getDirectory := range []func() (string, error){os.Getwd, os.UserHomeDir} {
		directory, err := getDirectory()
		if err != nil {
			errs = append(errs, err)
			continue
		}
		stem := filepath.Join(directory, "class-"+date.Format(time.DateOnly))
		path, err := createNumbered(stem, nil, nil)
		if err == nil {
			results := &resultsFile{header: classroom.CSVHeader(), stem: stem, status: SaveStatus{Path: path}}
			return results, os.Remove(path)
		}
		errs = append(errs, err)
	}
	return nil, wrapCreateError(errs[0])
}

// newAnswersFile names a file after resultsPath. It is created with its first rows.
func newAnswersFile(resultsPath string) *resultsFile {
	stem := strings.TrimSuffix(resultsPath, filepath.Ext(resultsPath)) + "-answers"
	return &resultsFile{header: classroom.AnswersCSVHeader(), stem: stem}
}

// createNumbered writes lines to the first of stem.csv, stem-2.csv, stem-3.csv... that does not exist.
func createNumbered(stem string, header, lines []byte) (path string, err error) {
	path = stem + ".csv"
	for number := 2; ; number++ {
		err = appendTo(path, os.O_EXCL, header, lines)
		if !errors.Is(err, fs.ErrExist) {
			return path, err
		}
		path = fmt.Sprintf("%s-%d.csv", stem, number)
	}
}

// appendTo appends all of lines to path, or none. An empty or missing file gets header first.
func appendTo(path string, flag int, header, lines []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE|flag, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // Sync has reported any failure
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() == 0 {
		lines = slices.Concat(header, lines)
	}
	_, err = file.Write(lines)
	if err == nil {
		err = file.Sync()
	}
	if err != nil {
		_ = os.Truncate(path, info.Size()) // a partial row would corrupt the retry
	}
	if err != nil && flag&os.O_EXCL != 0 {
		_ = file.Close()    // Windows cannot remove an open file
		_ = os.Remove(path) // this call created it, and a retry needs the name
	}
	return err
}

func (f *resultsFile) addRows(rows []classroom.Row) {
	for i := range rows {
		f.addLine(rows[i].CSV())
	}
}

// addLine queues line for flush. It never waits for the disk.
func (f *resultsFile) addLine(line []byte) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.pendingRows = append(f.pendingRows, line)
}

// flush writes the pending rows. It must not be called concurrently.
func (f *resultsFile) flush() {
	f.mutex.Lock()
	rows := f.pendingRows
	f.mutex.Unlock()
	if len(rows) == 0 {
		return
	}
	err := f.writeLines(slices.Concat(rows...))
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.status.Err = err
	if err == nil {
		f.pendingRows, f.status.RowCount = f.pendingRows[len(rows):], f.status.RowCount+len(rows)
		f.status.Path = f.path
	}
}

func (f *resultsFile) writeLines(lines []byte) error {
	if f.path != "" {
		return appendTo(f.path, 0, f.header, lines)
	}
	path, err := createNumbered(f.stem, f.header, lines)
	if err == nil {
		f.path = path
	}
	return err
}

func (f *resultsFile) saveStatus() SaveStatus {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.status
}

// An UnsavedError holds the rows that could not be written to the results file.
type UnsavedError struct {
	CSV   []byte // with a header
	cause error
}

func (e *UnsavedError) Error() string {
	return fmt.Sprintf("could not save all the results (%v)", e.cause)
}

// close flushes once more. A file with no rows is removed, so that its name is free again.
func (f *resultsFile) close() error {
	f.flush()
	if len(f.pendingRows) > 0 {
		return &UnsavedError{slices.Concat(f.header, slices.Concat(f.pendingRows...)), f.status.Err}
	}
	info, err := os.Stat(f.path)
	if err == nil && f.status.RowCount == 0 && info.Size() == int64(len(f.header)) {
		_ = os.Remove(f.path) // it holds nothing
	}
	return nil
}
