package guess

import (
	"fmt"
	"slices"
	"strings"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// doubt asks which of some meanings a symbol has. The first is the one that it was read with.
func doubt(symbol, message string, meanings ...legend.Meaning) legend.Doubt {
	d := legend.Doubt{Symbol: symbol, Message: message}
	for _, m := range meanings {
		d.Answers = append(d.Answers, legend.Answer{Title: fmt.Sprintf("It is %v", m), Entries: legend.Legend{{Symbol: symbol, Meaning: m}}})
	}
	return d
}

// doubtEmptyWall doubts a border of the value that most programs give an empty cell.
func (g *Grid) doubtEmptyWall(symbol string) {
	if !slices.Contains([]string{"0", "-1", "false"}, strings.ToLower(symbol)) {
		return
	}
	d := doubt(symbol, symbol+" fills the border, so it was taken for the wall; but it often stands for floor.", wall, floor)
	if others := g.open(isUnknown); len(others) > 0 {
		d.Answers[1].Entries = d.Answers[1].Entries.With(legend.Entry{Symbol: others[0].Symbol, Meaning: wall})
	}
	g.doubts = append(g.doubts, d)
}

// doubtTiles doubts the symbols that are tiles of ours, in a grid where they may only happen to be.
func (g *Grid) doubtTiles() {
	isDoor := func(name string) bool {
		return slices.ContainsFunc(g.open(isLetter), func(s *legend.Use) bool { return s.Symbol == name && !g.hasPartner(s) })
	}
	endless := !g.NoEnds && !g.has(start) && !g.has(exit) && !g.Plain
	couldBeEnds := !g.NoEnds && !g.has(start) && isDoor("S") && (isDoor("G") || isDoor("E"))
	for _, s := range g.open(func(s *legend.Use) bool { return !isUnknown(s) && Usual(s.Symbol) != floor && Usual(s.Symbol) != wall }) {
		usual, isLone := Usual(s.Symbol), isLetter(s) && !g.hasPartner(s)
		switch {
		case s.Count > 5 && 4*s.Count > g.Rows*g.Cols && (!g.has(floor) || !g.has(wall) && !g.Plain): // it may be the floor or the wall
		case g.ThinWalls && (s.Count > 2 || isLone || strings.Contains(":=", s.Symbol)): // a path, a label or a kind of wall
		case g.foreign && usual != start && usual != exit && !g.hasPartner(s):
		case isLone && (endless || couldBeEnds && strings.Contains("SGE", s.Symbol)):
		default:
			continue
		}
		meanings := []legend.Meaning{usual}
		if !g.has(start) && s.Count == 1 {
			meanings = append(meanings, start)
		}
		if !g.has(exit) {
			meanings = append(meanings, exit)
		}
		message := fmt.Sprintf("%s, on %s, was read as %v, which it is in Mazewright's own grids.", s.Symbol, words.Count(s.Count, "cell"), usual)
		g.doubts = append(g.doubts, g.keepingGuesses(doubt(s.Symbol, message, append(meanings, floor, wall)...)))
	}
}

// keepingGuesses makes each answer also name the wall or the floor that was guessed, if it would switch that guess off.
func (g *Grid) keepingGuesses(d legend.Doubt) legend.Doubt {
	for i, a := range d.Answers {
		for _, s := range g.Symbols {
			if s.Meaning == a.Entries[0].Meaning && s.Meaning != Usual(s.Symbol) {
				d.Answers[i].Entries = d.Answers[i].Entries.With(legend.Entry{Symbol: s.Symbol, Meaning: s.Meaning})
			}
		}
	}
	return d
}

// DrawnSolution doubts the symbols that seem to draw the way through l, unless a legend names them.
func DrawnSolution(l *level.Level, symbols []legend.Use, named legend.Legend) (doubts []legend.Doubt) {
	tiles := PathTiles(l)
	for _, s := range symbols {
		if slices.Contains(tiles, s.Meaning.Tile()) && s.Count > 2 && named.Meaning(s.Symbol) == "" {
			message := fmt.Sprintf("The cells with %s form a path, which may be a drawn solution; each was read as %v.", s.Symbol, s.Meaning)
			doubts = append(doubts, doubt(s.Symbol, message, s.Meaning, floor))
		}
	}
	return doubts
}

var steps = [4]level.Cell{{Row: -1}, {Col: 1}, {Row: 1}, {Col: -1}} // clockwise

// PathTiles returns the tiles that lie as a drawn solution does: exits in a line through the inside, or other
// tiles that lead all the way from the start to an exit.
func PathTiles(l *level.Level) (tiles []level.Tile) {
	at := func(c level.Cell) level.Tile {
		if !l.Bounds().Contains(c) {
			return level.Wall
		}
		return l.At(c)
	}
	for c := range l.Find(level.Exit) {
		if c.Row > 0 && c.Col > 0 && c.Row < l.Rows()-1 && c.Col < l.Cols()-1 && isInLine(c, at) {
			return []level.Tile{level.Exit}
		}
	}
	here, ok := l.Start()
	counts := map[level.Tile]int{}
	for last := here; ok && at(here) != level.Exit; {
		var onward []level.Cell
		for _, step := range steps {
			if next := here.Add(step); next != last && at(next) != level.Wall && at(next) != level.Floor && at(next) != level.Start {
				onward = append(onward, next)
			}
		}
		if ok = len(onward) == 1; ok {
			last, here = here, onward[0]
			if counts[at(here)]++; counts[at(here)] == 3 {
				tiles = append(tiles, at(here))
			}
		}
	}
	if !ok {
		return nil
	}
	return tiles
}

// isInLine reports whether exits go on from c in just two directions, perhaps over a cell of floor, and form no block with it.
func isInLine(c level.Cell, at func(level.Cell) level.Tile) bool {
	ways := 0
	for i, step := range steps {
		next, turn := c.Add(step), steps[(i+1)%4]
		if at(next) == level.Exit && at(c.Add(turn)) == level.Exit && at(next.Add(turn)) == level.Exit {
			return false
		}
		if at(next) == level.Exit || at(next) == level.Floor && at(next.Add(step)) == level.Exit {
			ways++
		}
	}
	return ways == 2
}
