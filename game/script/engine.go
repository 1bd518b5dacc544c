package script

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"modernc.org/quickjs"

	"lagarena/game/metrics"
	"lagarena/netcode"
)

// The limits of one file.
const (
	callTimeout    = time.Second
	maxMemoryBytes = 32 << 20
	maxCallDepth   = 1000
	maxLogBytes    = 2000
)

//go:embed prelude.js
var prelude string

// linePattern finds the student's line in a stack trace. The prelude runs through eval, so its frames say <input>.
var linePattern = regexp.MustCompile(`<eval>:(\d+)`)

// A hostFunction implements move, agree, lerp and the like for one call. Its arguments are handles and numbers.
type hostFunction func(operation string, args []float64) (float64, error)

// An engine runs the function of one file. It is safe for concurrent use.
type engine struct {
	name string // of the function; the file is name.js

	mu              sync.Mutex
	vm              *quickjs.VM
	adapter, target quickjs.Value
	host            hostFunction // of the call in progress
	err             error        // the first failure, after which no call runs
	exhausted       bool         // err is a timeout or the memory limit, so it is never cleared
	log             strings.Builder
}

// newEngine evaluates source, which must define the function name.
func newEngine(name, source string) (*engine, error) {
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	e := &engine{name: name, vm: vm}
	vm.SetMemoryLimit(maxMemoryBytes)
	vm.SetMaxStackSize(maxCallDepth)
	if err := cmp.Or(vm.SetEvalTimeout(callTimeout), vm.RegisterHostFunc("host", e.handleHostCall)); err != nil {
		return nil, err
	}
	const loadPrelude = "((name, limit, text) => { exerciseName = name; maxRewind = limit; return (0, eval)(text) })"
	e.adapter, err = vm.CallValue(loadPrelude, name, metrics.Millis(netcode.MaxRewind), prelude)
	if err != nil {
		return nil, err
	}
	lastValue, err := vm.EvalValue(source, quickjs.EvalGlobal)
	if err != nil {
		return nil, e.describeError(err)
	}
	lastValue.Free()
	kind, err := vm.Eval("typeof "+name, quickjs.EvalGlobal)
	if err != nil || kind != "function" {
		return nil, fmt.Errorf("%s.js defines no function named %[1]s", name)
	}
	e.target, err = vm.EvalValue(name, quickjs.EvalGlobal)
	return e, err
}

// call runs the student's function through the prelude's adapter, and passes the numbers that it returns to decode.
// It reports false if that fails, or an earlier call has failed.
func (e *engine) call(host hostFunction, list []float64, number float64, decode func([]float64) error) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.err != nil {
		return false
	}
	e.host = host
	listText, _ := json.Marshal(list) // finite numbers always encode
	result, err := e.adapter.Call(quickjs.UndefinedValue, e.target, string(listText), number)
	var numbers []float64
	if err == nil {
		err = json.Unmarshal([]byte(fmt.Sprint(result)), &numbers)
	}
	if err == nil && len(numbers) == 0 {
		err = errInvalidHandle
	}
	if err == nil {
		err = decode(numbers)
	}
	if err != nil {
		e.err = e.describeError(err)
	}
	return err == nil
}

func (e *engine) handleHostCall(args []any) (any, error) {
	operation, _ := args[0].(string)
	if operation == "log" {
		line := fmt.Sprintln(args[1:]...)
		e.log.WriteString(line[:min(len(line), maxLogBytes-e.log.Len())])
		return nil, nil
	}
	numbers := make([]float64, len(args)-1)
	for i, arg := range args[1:] {
		switch number := arg.(type) {
		case int:
			numbers[i] = float64(number)
		case float64:
			numbers[i] = number
		}
	}
	return e.host(operation, numbers)
}

// describeError names the file, and the line if there is one.
func (e *engine) describeError(err error) error {
	location := e.name + ".js"
	message := err.Error()
	if exception, ok := errors.AsType[*quickjs.Error](err); ok {
		if match := linePattern.FindStringSubmatch(exception.Stack); match != nil {
			location += ":" + match[1]
		}
	}
	switch message {
	case "InternalError: interrupted":
		e.exhausted = true
		message = fmt.Sprintf("timeout: still running after %v; look for an infinite loop", callTimeout)
	case "InternalError: out of memory", "null": // at the limit, QuickJS may be unable to allocate the exception
		e.exhausted = true
		message = fmt.Sprintf("out of memory: over %d MB; look for a loop that keeps appending", maxMemoryBytes>>20)
	case "InternalError: stack overflow":
		message = "stack overflow; look for infinite recursion"
	}
	return fmt.Errorf("%s: %.300s", location, message)
}

func (e *engine) firstError() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.err
}

// takeOutput returns what was logged and the first error, and clears both so that the next call runs.
func (e *engine) takeOutput() (string, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	log, err := e.log.String(), e.err
	e.log.Reset()
	if !e.exhausted {
		e.err = nil
	}
	return log, err
}
