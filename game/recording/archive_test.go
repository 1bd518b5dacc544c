package recording

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"lagarena/game"
)

// A fakeFile is full after capacity bytes, and blocks in Sync until unblocked, if that is not nil, is closed.
type fakeFile struct {
	bytes.Buffer
	capacity  int
	unblocked chan struct{}
}

func (f *fakeFile) Write(data []byte) (int, error) {
	n, _ := f.Buffer.Write(data[:min(len(data), f.capacity-f.Len())])
	if n < len(data) {
		return n, syscall.ENOSPC
	}
	return n, nil
}

func (f *fakeFile) Sync() error {
	if f.unblocked != nil {
		<-f.unblocked
	}
	return nil
}

func (f *fakeFile) Close() error { return nil }

func TestCrashLosesUnderTwoSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		file, simulation := &fakeFile{capacity: 1 << 20}, newBrawl(t, game.FreeForAll, 2)
		archive := NewArchive(file)
		defer archive.Close()
		NewRecorder(simulation.Server, archive.Add)
		simulation.Run(2 * time.Second)
		for elapsed := 2 * time.Second; elapsed < 6*time.Second; elapsed += 100 * time.Millisecond {
			synctest.Wait()
			if lost := elapsed - must(openBytes(file.Bytes())).Duration(); lost >= 2*time.Second {
				t.Fatalf("a crash at %v loses %v", elapsed, lost)
			}
			simulation.Run(100 * time.Millisecond)
		}
	})
}

func TestFullOrStalledDiskDoesNotBlockTheServer(t *testing.T) {
	for _, expected := range []error{syscall.ENOSPC, errDiskStalled} {
		synctest.Test(t, func(t *testing.T) {
			file, simulation := &fakeFile{capacity: 4000}, newBrawl(t, game.FreeForAll, 2)
			if errors.Is(expected, errDiskStalled) {
				file.unblocked = make(chan struct{})
				defer close(file.unblocked)
			}
			archive := NewArchive(file)
			recorder := NewRecorder(simulation.Server, archive.Add)
			for range diskQueueLength + 10 {
				simulation.Run(100 * time.Millisecond)
				recorder.Flush()
				synctest.Wait()
			}
			must(openBytes(archive.LastRound()))
			archive.Close()
			if !errors.Is(archive.Err(), expected) {
				t.Errorf("got %v, expected %v", archive.Err(), expected)
			}
			if file.unblocked == nil && must(openBytes(file.Bytes())).IsComplete {
				t.Error("the file on the full disk is marked complete")
			}
		})
	}
}

func TestLastRoundIsTheLastThatEnded(t *testing.T) {
	simulation, archive := newBrawl(t, game.FreeForAll, 2), NewArchive(nil)
	defer archive.Close()
	recorder := NewRecorder(simulation.Server, archive.Add)
	checkLastRound := func(expectedSeconds float64, expectedFinished bool) {
		t.Helper()
		recorder.Flush()
		rounds := must(must(openBytes(archive.LastRound())).Summarize()).Rounds
		if len(rounds) != 1 || rounds[0].Seconds != expectedSeconds || rounds[0].Finished != expectedFinished {
			t.Errorf("got %+v, expected one round of %v s, finished %v", rounds, expectedSeconds, expectedFinished)
		}
	}
	arena := simulation.Server.Arena()
	arena.PhaseEndTick = arena.Tick + 3*game.TicksPerSecond
	simulation.Run(2 * time.Second)
	checkLastRound(2, false)
	simulation.Run(2 * time.Second)
	checkLastRound(3, true)
	simulation.Run(game.TimeOf(game.IntermissionTicks) + 2*time.Second)
	checkLastRound(3, true)
}

func TestExistingFileIsNotOverwritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game"+Extension)
	if err := os.WriteFile(path, []byte("kept"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := CreateFile(path); !errors.Is(err, fs.ErrExist) || string(must(os.ReadFile(path))) != "kept" {
		t.Errorf("got %v, expected fs.ErrExist and the content kept", err)
	}
}
