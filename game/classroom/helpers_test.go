package classroom_test

import (
	"fmt"
	"time"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
	"lagarena/game/protocol"
)

const (
	ms           = time.Millisecond
	halfDuration = classtest.HalfDuration
)

type testStudent = classtest.TestStudent

var prediction = classroom.FindExperiment("prediction")

// sendReply sends formatted JSON as the reply of student p.
func sendReply(p *testStudent, format string, args ...any) {
	p.SendEvent(protocol.Event{Extension: fmt.Appendf(nil, format, args...)}, p.View().Now)
}
