package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mazewright/fileio/legend"
	"mazewright/level"
)

// Warp is a portal that leads to another map. It lands on the object with an ID, or else on the one
// that the symbol At names, or else on Cell.
type Warp struct {
	From   *Map
	Cells  []level.Cell // of the level
	Object string       // as a sentence names it
	Symbol string       // of its meaning's entry in the legend

	Map  string // as its property says; empty if it has an ID
	ID   string
	At   string
	Cell level.Cell   // of that map, from 0
	Ends []level.Cell // of the level: what it may lead to, if it names no map

	use *Use
}

// fillPortal finds where u leads. A reference becomes the symbol of an ID, or the cell of a point.
func (r *Reader) fillPortal(u *Use) {
	values, err := r.values(u)
	u.to, u.unusable = u.Destination().Fill(values)
	if u.unusable = cmp.Or(err, u.unusable); u.Meaning != legend.Portal {
		return
	}
	for _, p := range u.heeded {
		if !p.Reference {
			continue
		}
		to := legend.Destination{Symbol: idPrefix + p.Value}
		if x, y, isPoint := strings.Cut(p.Value, ","); isPoint {
			to = legend.Destination{X: x, Y: y}
		}
		if u.to != (legend.Destination{}) && u.to != to {
			u.unusable = errors.New("it refers to several things")
		}
		u.to, u.followed = to, append(u.followed, p.Name)
	}
	if u.to == (legend.Destination{}) {
		u.unusable = errors.New("it refers to nothing")
	}
}

// idPrefix makes a symbol of an object's ID.
const idPrefix = "id:"

// spot is an object or a tile that a portal may lead to.
type spot struct {
	*Use
	cell level.Cell
}

// spotName is a symbol in lower case, on one map or with nil on any.
type spotName struct {
	on     *Map
	symbol string
}

func (r *Reading) spotsOf(m *Map, symbol string) []spot {
	if r.spots == nil {
		r.spots = map[spotName][]spot{}
		for _, l := range r.Layers {
			for u := range l.uses() {
				r.addSpots(l, u)
			}
		}
	}
	return r.spots[spotName{m, strings.ToLower(symbol)}]
}

func (r *Reading) addSpots(l *LayerReading, u *Use) {
	particular, broad := (&glossary{byValue: true}).symbolsOf(u.Thing, u.object != nil)
	symbols, cells := slices.Concat(particular, broad, l.Symbols), u.cells[:min(len(u.cells), 2)] // two show that there are several
	if u.object != nil {
		symbols, cells = append(symbols, idPrefix+u.object.ID), []level.Cell{u.object.middle().Add(u.offWall).Add(l.owner.shift)}
	}
	for i := range symbols {
		symbols[i] = strings.ToLower(symbols[i])
	}
	slices.Sort(symbols)
	for _, symbol := range slices.Compact(symbols) {
		for _, name := range []spotName{{l.owner.Map, symbol}, {nil, symbol}} {
			for _, c := range cells {
				r.spots[name] = append(r.spots[name], spot{u, c})
			}
		}
	}
}

// Find returns a cell of the level for each object or tile that a symbol names on a map, or with nil on any.
// An object's may be outside its map. What it finds is taken for a landing, which needs no other meaning.
func (r *Reading) Find(m *Map, symbol string) []level.Cell {
	return landOn(r.spotsOf(m, symbol), nil, symbol)
}

// FindID is [Reading.Find] for the object with an ID, on any map.
func (r *Reading) FindID(id string) []level.Cell { return r.Find(nil, idPrefix+id) }

// landOn passes over the portal itself, so that two which share a symbol lead to each other.
func landOn(spots []spot, portal *Use, symbol string) (cells []level.Cell) {
	const most = 100
	for _, s := range spots[:min(len(spots), most)] {
		if s.Use == portal {
			continue
		}
		s.isLanding, cells = true, append(cells, s.cell)
		for _, p := range s.Properties {
			if strings.EqualFold(p.symbolWithValue(), symbol) && !slices.Contains(s.followed, p.Name) {
				s.followed = append(s.followed, p.Name)
			}
		}
	}
	return cells
}

// leadPortals returns the start and the end of each portal that stays in the level, and makes warps of the rest.
func (p *painter) leadPortals(starts []mark) (pairs []mark) {
	var order []mark
	cells := map[*Use][]level.Cell{}
	for _, m := range starts {
		if cells[m.Use] == nil {
			order = append(order, m)
		}
		cells[m.Use] = append(cells[m.Use], m.cell)
	}
	for _, m := range order {
		end, ok := p.lead(m, cells[m.Use])
		if !ok {
			continue
		}
		if !slices.ContainsFunc(cells[m.Use], func(c level.Cell) bool { return !isWall(p.grid[p.index(c)]) }) {
			p.misplaced(m.Use, "%s is on a wall, so nobody can enter it. Move it onto the floor.")
		}
		for _, c := range cells[m.Use] {
			if c != end && !isWall(p.grid[p.index(c)]) {
				pairs = append(pairs, mark{m.Use, c, m.place, m.owner}, mark{m.Use, end, m.place, m.owner})
			}
		}
	}
	return pairs
}

// lead returns the end of a portal, if the level has it.
func (p *painter) lead(m mark, cells []level.Cell) (end level.Cell, ok bool) {
	x, y, _ := m.to.Cell()
	w := Warp{From: m.owner.Map, Cells: cells, Object: m.title(), Symbol: m.entry, Map: m.to.Map, At: m.to.Symbol, Cell: level.Cell{Row: y, Col: x}, use: m.Use}
	ends, within := []level.Cell{w.Cell.Add(m.owner.shift)}, m.owner.block()
	if w.At != "" && w.Map == "" {
		ends = landOn(p.spotsOf(w.From, w.At), m.Use, w.At)
	}
	// Tiled numbers the objects of each map anew, and LDtk's IDs hold in all of a project.
	if id, isID := strings.CutPrefix(w.At, idPrefix); isID && w.Map == "" && len(ends) == 0 && w.From.Identifier != "" {
		ends, within = p.FindID(id), level.Rect{Max: level.Cell{Row: len(p.grid) / p.cols, Col: p.cols}}
		if len(ends) == 0 {
			w.ID, w.At = id, ""
		}
	}
	switch target := escaped(cmp.Or(w.At, m.to.X+","+m.to.Y)); {
	case w.Map != "" || w.ID != "" || p.JoinsMaps:
		w.Ends = ends
		p.Warps = append(p.Warps, w)
	case len(ends) == 0:
		p.misplaced(m.Use, "%s leads to "+target+", which is not on its map, so it was left out.")
	case len(ends) > 1:
		p.misplaced(m.Use, "%s leads to "+target+", of which its map has several, so it was left out.")
	case !within.Contains(ends[0]):
		p.misplaced(m.Use, "%s leads to "+target+", which is outside its map, so it was left out.")
	case isWall(p.grid[p.index(ends[0])]):
		p.misplaced(m.Use, "%s leads to "+target+", which is in a wall, so it was left out.")
	default:
		return ends[0], true
	}
	return end, false
}

// title names u in a sentence.
func (u *Use) title() string {
	id := u.objectID()
	switch id = id[strings.LastIndexByte(id, '/')+1:]; { // in a world, its map's number comes first
	case u.object != nil && u.Name != "":
		return fmt.Sprintf("%q", u.Name)
	case isNumber(id):
		return strings.TrimSpace(u.Type + " object " + id)
	}
	return cmp.Or(u.Type, u.Symbol, "an object")
}

func (r *Reading) doubtWarp(w Warp) {
	if r.reader.JoinsMaps {
		r.DoubtWarp(w, "%s leads to a map that is not in this world, so it was left out. The game's folder can be read as one world.", w.Cells...)
	} else {
		r.DoubtWarp(w, "%s leads to another map, so it was left out. Read the maps together, as a world.", w.Cells...)
		r.faults[len(r.faults)-1].ofWarp = true
	}
}
