package classserver

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"lagarena/game/classroom"
	"lagarena/game/match"
	"lagarena/game/realtime"
)

// pollInterval is how often pending rows are saved, and a scheduled experiment is checked for its outcome.
const pollInterval = 100 * time.Millisecond

// A Config configures a Server.
type Config struct {
	Server      realtime.ServerConfig
	Room        classroom.Config
	ResultsPath string // must not exist; if empty, a name is made from the date
}

// A Server is a realtime.Server that holds a class.
type Server struct {
	*realtime.Server
	room       *classroom.Room
	results    *resultsFile
	answers    *resultsFile
	stopSaving context.CancelFunc
	saver      sync.WaitGroup
}

// Serve creates the results file, and then opens the port.
func Serve(config Config) (s *Server, err error) {
	s = new(Server)
	if config.ResultsPath != "" {
		s.results, err = createResults(config.ResultsPath)
	} else {
		s.results, err = newDefaultResults(time.Now())
	}
	if err != nil {
		return nil, err
	}
	room, server := config.Room, config.Server
	room.Rounds, room.Log = server.RoundConfig, server.Log
	room.Seed, room.OnRows = rand.Uint64(), s.results.addRows
	s.answers = newAnswersFile(s.results.saveStatus().Path)
	room.OnAnswer = func(answer classroom.Answer) { s.answers.addLine(answer.CSV()) }
	s.room = classroom.NewRoom(room)
	server.OnTick, server.OnExtension = s.room.Step, s.room.HandleExtension
	server.FixedRoles = true // the roster counts a client as a student or a spectator from when it joins
	s.Server, err = realtime.Serve(server)
	if err != nil {
		_ = s.results.close() // there are no rows to lose
		return nil, err
	}
	var ctx context.Context
	ctx, s.stopSaving = context.WithCancel(context.Background())
	s.saver.Go(func() { s.saveResults(ctx, server.Log) })
	return s, nil
}

// saveResults runs on its own goroutine, so that the match never waits for the disk.
func (s *Server) saveResults(ctx context.Context, log *slog.Logger) {
	for ctx.Err() == nil {
		previousErr := s.SaveStatus().Err
		s.results.flush()
		s.answers.flush()
		if err := s.SaveStatus().Err; err != nil && previousErr == nil && log != nil {
			log.Error("results not saved; trying again", "cause", err)
		}
		time.Sleep(pollInterval)
	}
}

// WithRoom calls f between the server's steps. f must not block.
func (s *Server) WithRoom(f func(*classroom.Room)) { s.Do(func(*match.Server) { f(s.room) }) }

// SaveStatus is the state of the results file. Its Err may also be the answers file's.
func (s *Server) SaveStatus() SaveStatus {
	status := s.results.saveStatus()
	status.Err = cmp.Or(status.Err, s.AnswersStatus().Err)
	return status
}

// AnswersStatus is the state of the file of guesses and poll answers.
func (s *Server) AnswersStatus() SaveStatus { return s.answers.saveStatus() }

// RunExperiment waits for playerCount students and runs experiment. It returns nil if ctx is done first.
func (s *Server) RunExperiment(
	ctx context.Context, experiment *classroom.Experiment, playerCount int,
) *classroom.Outcome {
	s.WithRoom(func(room *classroom.Room) { room.ScheduleExperiment(experiment, playerCount) })
	var outcome *classroom.Outcome
	for outcome == nil && ctx.Err() == nil {
		time.Sleep(pollInterval)
		s.WithRoom(func(room *classroom.Room) { outcome = room.ScheduledOutcome() })
	}
	return outcome
}

// Close saves the pending rows and ends the game. Its error is an [*UnsavedError].
func (s *Server) Close() error {
	s.WithRoom((*classroom.Room).ReturnToFreePlay)
	s.stopSaving()
	s.saver.Wait()
	defer s.Server.Close()
	resultsErr, answersErr := s.results.close(), s.answers.close()
	var results, answers *UnsavedError
	if errors.As(resultsErr, &results) && errors.As(answersErr, &answers) {
		results.CSV = append(results.CSV, answers.CSV...)
	}
	return cmp.Or(resultsErr, answersErr)
}
