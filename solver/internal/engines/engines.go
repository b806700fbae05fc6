// Package engines chooses the engine for a level.
package engines

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/internal/dungeon"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/plain"
	"mazewright/solver/internal/pushes"
)

// Row is an engine, and the test of whether it knows every rule on a level.
type Row struct {
	Name    string
	Accepts func(*level.Level) bool
	New     func(*budget.Meter, *engine.Parts) engine.Engine
}

// Table has the fastest engine first, and last the one that accepts everything.
var Table = []Row{
	{"dungeon", dungeon.Accepts, func(m *budget.Meter, p *engine.Parts) engine.Engine { return dungeon.New(m, p) }},
	{"pushes", pushes.Accepts, func(m *budget.Meter, p *engine.Parts) engine.Engine { return pushes.New(m, p) }},
	{"plain", func(*level.Level) bool { return true }, func(m *budget.Meter, p *engine.Parts) engine.Engine { return plain.New(m, p) }},
}

// New returns the fastest engine that accepts a level. It must not be used if the meter has stopped.
func New(m *budget.Meter, parts *engine.Parts) engine.Engine {
	return Table[slices.IndexFunc(Table, func(r Row) bool { return r.Accepts(parts.Level) })].New(m, parts)
}
