package cli

import (
	"cmp"
	"fmt"
	"time"

	"lagarena/game/recording"
	"lagarena/game/sim"
)

type recordFlag struct {
	Record string `group:"Hosting" placeholder:"FILE" help:"Record the game, for 'lagarena replay'. The file must not exist."`
}

// runSimulation runs simulation for duration, and records it if --record is set.
func (f *recordFlag) runSimulation(simulation *sim.Match, duration time.Duration) error {
	if f.Record == "" {
		simulation.Run(duration)
		return nil
	}
	file, err := recording.CreateFile(f.Record)
	if err != nil {
		return err
	}
	writer := recording.NewWriter(file)
	recorder := recording.NewRecorder(simulation.Server, writer.Add)
	simulation.Run(duration)
	recorder.Flush()
	if err := cmp.Or(writer.Finish(), file.Close()); err != nil {
		return fmt.Errorf("the recording stopped early (%w); it plays up to there", err)
	}
	return nil
}
