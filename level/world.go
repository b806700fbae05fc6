package level

import (
	"fmt"
	"slices"

	"mazewright/level/rule"
)

// Warp is an object of a game that leads to another place. Unless it is broken, a portal starts on each of its cells.
type Warp struct {
	Name  string // to begin a sentence
	Cells []Cell // at least one
	Fault string // why it leads nowhere, to follow its name: "leads to cave.tmx, and there is no such map"
}

func (w Warp) equal(other Warp) bool {
	return w.Name == other.Name && w.Fault == other.Fault && slices.Equal(w.Cells, other.Cells)
}

// Maps returns the areas that are the maps of a world, or nil if l is no world.
func (l *Level) Maps() (maps []Area) {
	for _, a := range l.info.Areas {
		if a.Map {
			maps = append(maps, a)
		}
	}
	return maps
}

// IsWorld reports whether l is made of maps.
func (l *Level) IsWorld() bool { return slices.ContainsFunc(l.info.Areas, isMap) }

func isMap(a Area) bool { return a.Map }

// MapAt returns the map of a world that holds c.
func (l *Level) MapAt(c Cell) (m Area, found bool) { return l.smallestAt(c, isMap) }

// Locate is how a sentence names a cell: "row 3, column 5", or in a world "row 3, column 5 of town.tmx".
func (l *Level) Locate(c Cell) string {
	if m, found := l.MapAt(c); found {
		return fmt.Sprintf("%v of %s", c.Sub(m.Rect.Min), m.Name)
	}
	return c.String()
}

// Address is [Level.Locate] in short, as it is typed: "3,5" or "town.tmx:3,5".
func (l *Level) Address(c Cell) string {
	name := ""
	if m, found := l.MapAt(c); found {
		name, c = m.Name+":", c.Sub(m.Rect.Min)
	}
	return fmt.Sprintf("%s%d,%d", name, c.Row+1, c.Col+1)
}

// WithStart returns l with its start on c, which keeps any thin walls that it has. The error says what else is there.
func (l *Level) WithStart(c Cell) (*Level, error) {
	switch t := l.At(c); {
	case l.Rule(t).Starts:
		return l, nil
	case l.IsFloor(t):
		return l.With(c, Start), nil
	case !l.Rule(t).Only(rule.Enter, rule.Leave):
		return nil, fmt.Errorf("play cannot start on %s, which is %s; choose a floor cell", l.Locate(c), l.A(t))
	}
	own := OwnTile{Name: "Start", Rule: l.RuleAt(c).String() + "; starts"}
	l, err := l.Adopt(own)
	if err != nil {
		return nil, err
	}
	t, _ := l.TileLike(own)
	return l.With(c, t), nil
}
