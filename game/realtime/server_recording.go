package realtime

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"lagarena/game/match"
	"lagarena/game/recording"
)

// serverRecording is a Server's recorder. It always runs, so that the last round can be saved afterwards.
type serverRecording struct {
	recorder      *recording.Recorder
	archive       *recording.Archive
	errorReported bool
	closeOnce     sync.Once
}

// listenAndRecord creates the file of config.RecordPath, if any, and opens the port. It leaves no file if it fails.
func (s *Server) listenAndRecord() error {
	var file recording.File
	if s.config.RecordPath != "" {
		var err error
		file, err = recording.CreateFile(s.config.RecordPath)
		if err != nil {
			return err
		}
	}
	if err := s.listen(); err != nil {
		if file != nil {
			_, _ = file.Close(), os.Remove(s.config.RecordPath) // it is empty
		}
		return err
	}
	s.recording.archive = recording.NewArchive(file)
	return nil
}

// reportRecordingError tells the log and the players, once, that the file is no longer written.
func (s *Server) reportRecordingError() {
	err := s.recording.archive.Err()
	if err == nil || s.recording.errorReported {
		return
	}
	s.recording.errorReported = true
	if s.config.Log != nil {
		s.config.Log.Error("recording stopped", "cause", err)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the path is not for the guests
	}
	s.server.Announce(fmt.Sprintf("The recording has stopped: %v.", err))
}

// LastRound returns a recording of the last round that ended or, during the first, of that round so far.
// It must not be called after Close.
func (s *Server) LastRound() []byte {
	s.Do(func(*match.Server) { s.recording.recorder.Flush() })
	return s.recording.archive.LastRound()
}

// RecordingErr is the reason that the file of RecordPath is incomplete, or nil.
func (s *Server) RecordingErr() error {
	if err := s.recording.archive.Err(); err != nil {
		return fmt.Errorf("the recording stopped early (%w); %s plays up to there", err, s.config.RecordPath)
	}
	return nil
}

// close must be called once the server no longer steps.
func (r *serverRecording) close() {
	r.closeOnce.Do(func() {
		r.recorder.Flush()
		r.archive.Close()
	})
}
