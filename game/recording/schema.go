package recording

import "slices"

// A field translates between one stored integer and a part of the game's state S.
type field[S any] struct {
	name string
	get  func(*S) int64
	set  func(*S, int64) // accepts any value, because files are untrusted
}

type integer interface {
	~uint8 | ~uint16 | ~int32 | ~int64
}

// newNumberField stores a number from 0 to limit.
func newNumberField[S any, N integer](name string, limit int64, pointer func(*S) *N) field[S] {
	return field[S]{
		name: name,
		get:  func(s *S) int64 { return int64(*pointer(s)) },
		set:  func(s *S, value int64) { *pointer(s) = N(max(0, min(value, limit))) },
	}
}

// newScaledField stores a signed quantity with storedUnit steps for every gameUnit, up to limit of those units.
func newScaledField[S any, N integer](name string, storedUnit, gameUnit, limit int64, pointer func(*S) *N) field[S] {
	return field[S]{
		name: name,
		get:  func(s *S) int64 { return int64(*pointer(s)) * storedUnit / gameUnit },
		set: func(s *S, value int64) {
			value = max(-limit*storedUnit, min(value, limit*storedUnit))
			*pointer(s) = N(value * gameUnit / storedUnit)
		},
	}
}

// An enum stores a value as its index. A value that it lacks is stored, and an unknown index is read, as the first.
type enum[E comparable] []E

func (e enum[E]) encode(value E) int64 { return int64(max(0, slices.Index(e, value))) }

func (e enum[E]) decode(index int64) E {
	if index < 0 || index >= int64(len(e)) {
		return e[0]
	}
	return e[index]
}

func newEnumField[S any, E comparable](name string, values enum[E], pointer func(*S) *E) field[S] {
	return field[S]{
		name: name,
		get:  func(s *S) int64 { return values.encode(*pointer(s)) },
		set:  func(s *S, index int64) { *pointer(s) = values.decode(index) },
	}
}

// A schema lists the fields of one kind of track.
type schema[S any] []field[S]

// decode returns the state of t in tick.
func (fields schema[S]) decode(t *track, tick int) (state S) {
	for _, f := range fields {
		f.set(&state, t.Fields[f.name].valueAt(tick-t.Start))
	}
	return state
}

// A trackBuilder appends one state in each tick to a track.
type trackBuilder[S any] struct {
	track    *track // nil while none is open
	builders []seriesBuilder
	state    S // of the current tick
}

func (b *trackBuilder[S]) open(fields schema[S], t *track) *track {
	b.track, b.builders = t, make([]seriesBuilder, len(fields))
	return t
}

func (b *trackBuilder[S]) add(fields schema[S]) {
	b.track.Count++
	for i, f := range fields {
		b.builders[i].add(f.get(&b.state))
	}
}

func (b *trackBuilder[S]) close(fields schema[S]) {
	if b.track == nil {
		return
	}
	b.track.Fields = map[string]series{}
	for i, f := range fields {
		if values := b.builders[i].finish(); values != nil {
			b.track.Fields[f.name] = values
		}
	}
	b.track = nil
}
