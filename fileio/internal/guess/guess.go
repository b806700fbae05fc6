// Package guess holds every assumption about what other people's symbols mean. One that is plain comes with
// a note, and any other with a doubt.
package guess

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// Grid is what a guess goes by.
type Grid struct {
	Symbols    []legend.Use            // with the meanings that a legend gives them
	Border     func(symbol string) int // how many of its cells lie on the edge
	Rows, Cols int
	Plain      bool // it is laid out as we write grids, so it may be a half-drawn level of ours
	ThinWalls  bool
	NoEnds     bool // letters are doors, whatever they seem

	foreign bool // its wall is not ours
	notes   []string
	doubts  []legend.Doubt
}

var wall, floor, start, exit = legend.Of(level.Wall), legend.Of(level.Floor), legend.Of(level.Start), legend.Of(level.Exit)

// Symbols that no other program uses for anything else.
const wallSymbols = "%█▓▒■⬛🧱"

// Fill gives each symbol that has no meaning a plain guess, or else its usual one, and returns what it has to say of them.
// Where neither serves, it sets only the symbol's Guess.
func (g *Grid) Fill() (notes []string, doubts []legend.Doubt) {
	g.Plain = g.Plain && !slices.ContainsFunc(g.Symbols, func(s legend.Use) bool { return isUnknown(&s) })
	g.guessNames()
	g.guessWall()
	g.guessFloor()
	if !g.NoEnds {
		g.guessEnds()
	}
	g.doubtTiles()
	for i := range g.Symbols {
		s := &g.Symbols[i]
		s.Meaning = cmp.Or(s.Meaning, Usual(s.Symbol))
	}
	g.suggest()
	return g.notes, g.doubts
}

// Usual returns what a symbol means in a typed grid of our own, or zero.
func Usual(symbol string) legend.Meaning {
	if symbol == "space" {
		return floor
	}
	return legend.OfCharacter(symbol)
}

func (g *Grid) note(format string, args ...any) {
	g.notes = append(g.notes, fmt.Sprintf(format, args...))
}

// has reports whether some symbol means m so far.
func (g *Grid) has(m legend.Meaning) bool {
	return slices.ContainsFunc(g.Symbols, func(s legend.Use) bool { return cmp.Or(s.Meaning, Usual(s.Symbol)) == m })
}

// open returns the symbols whose meanings are still to be settled, the commonest first.
func (g *Grid) open(keep func(*legend.Use) bool) (open []*legend.Use) {
	for i := range g.Symbols {
		if s := &g.Symbols[i]; s.Meaning == "" && keep(s) {
			open = append(open, s)
		}
	}
	slices.SortStableFunc(open, func(a, b *legend.Use) int { return b.Count - a.Count })
	return open
}

func isLetter(s *legend.Use) bool  { return Usual(s.Symbol).Tile().Kind().Lettered }
func isUnknown(s *legend.Use) bool { return Usual(s.Symbol) == "" }

func (g *Grid) inside(s *legend.Use) int { return s.Count - g.Border(s.Symbol) }

// guessNames reads a cell such as "wall" as what a legend means by that word.
func (g *Grid) guessNames() {
	var names []string
	for _, s := range g.open(isUnknown) {
		if m := legend.Plain(s.Symbol); m != "" && m != legend.Door && m != legend.Key {
			s.Meaning, names = m, append(names, s.Symbol)
		}
	}
	if len(names) > 0 {
		g.note("Words were read as the tiles that they name: %s.", words.List(names, "and"))
	}
}

func (g *Grid) guessWall() {
	if g.has(wall) {
		g.foreign = !slices.ContainsFunc(g.Symbols, func(s legend.Use) bool { return s.Symbol == "#" })
		return
	}
	walls := g.open(g.isPlainlyWall)
	if len(walls) == 1 {
		walls[0].Meaning, g.foreign = wall, true
		g.note("%s was taken for the wall.", walls[0].Symbol)
		g.doubtEmptyWall(walls[0].Symbol)
	}
}

func (g *Grid) isPlainlyWall(s *legend.Use) bool {
	if strings.Contains(wallSymbols, s.Symbol) {
		return s.Count > 2
	}
	usual := Usual(s.Symbol)
	if min(g.Rows, g.Cols) < 3 || usual == floor || len(g.Symbols) == 1 {
		return false
	}
	border := 2*g.Rows + 2*g.Cols - 4
	fillsBorder := 10*g.Border(s.Symbol) >= 7*border
	if strings.Trim(s.Symbol, "-0123456789") == "" { // which number is the wall differs from program to program
		return border-g.Border(s.Symbol) <= max(2, border/10)
	}
	scattered := strings.Contains("Xx*", s.Symbol) && 5*s.Count >= g.Rows*g.Cols
	if !g.Plain || usual == "" || usual == start {
		return fillsBorder || scattered && !g.hasPartner(s)
	}
	// A ring of exits or of doors, on a floor of dots, is a level that someone may have drawn with us.
	wallLetter := strings.Contains("XxWw", s.Symbol)
	return g.has(floor) && !g.hasPartner(s) &&
		(fillsBorder && (wallLetter || g.inside(s) > 0) || scattered && wallLetter && s.Count > 4 && !g.has(exit) && !g.has(start))
}

// hasPartner reports whether s is a door whose key is drawn, or the other way round.
func (g *Grid) hasPartner(s *legend.Use) bool {
	return isLetter(s) && g.has(legend.OfCharacter(string(s.Symbol[0]^('a'-'A'))))
}

// guessFloor takes the unknown symbol that most of the inside is made of. With walls of ours, one or two are a slip.
func (g *Grid) guessFloor() {
	unknown := g.open(isUnknown)
	if g.has(floor) || !g.has(wall) || len(unknown) == 0 {
		return
	}
	inside := 0
	for i, s := range g.Symbols {
		if cmp.Or(s.Meaning, Usual(s.Symbol)) != wall {
			inside += g.inside(&g.Symbols[i])
		}
	}
	if s := unknown[0]; 2*g.inside(s) >= inside && (g.foreign || s.Count > 3) {
		s.Meaning = floor
		g.note("%s was taken for floor.", s.Symbol)
	}
}

// guessEnds takes a lone pair of letters for the start and the exit. So it does with S or E alone, which is room notation.
func (g *Grid) guessEnds() {
	letters := g.open(isLetter)
	find := func(name byte) *legend.Use {
		if i := slices.IndexFunc(letters, func(s *legend.Use) bool { return s.Symbol[0] == name }); i >= 0 {
			return letters[i]
		}
		return nil
	}
	hasKeys := slices.ContainsFunc(letters, func(s *legend.Use) bool { return Usual(s.Symbol).Tile().IsKey() })
	if g.ThinWalls {
		g.takeEnd(find('S'), start)
		g.takeEnd(find('G'), exit)
	}
	pairs := []string{"SE", "SG"}
	if !g.Plain { // A and B are also the first two doors that anyone draws
		pairs = append(pairs, "AB")
	}
	if g.foreign {
		pairs = append(pairs, "se", "sg")
	}
	for _, pair := range pairs {
		from, to := find(pair[0]), find(pair[1])
		ends := slices.DeleteFunc([]*legend.Use{from, to}, func(s *legend.Use) bool { return s == nil })
		lone := len(ends) == len(letters) || g.foreign && !hasKeys && len(ends) == 2
		if !lone || len(ends) < 2 && pair != "SE" || slices.ContainsFunc(ends, func(s *legend.Use) bool { return s.Count > 1 }) ||
			g.has(exit) || from != nil && from.Meaning == "" && g.has(start) {
			continue
		}
		if len(ends) > 0 && !g.ThinWalls {
			g.note("%c and %c were taken for the start and the exit, not for doors.", pair[0], pair[1])
		}
		g.takeEnd(from, start)
		g.takeEnd(to, exit)
	}
}

func (g *Grid) takeEnd(s *legend.Use, m legend.Meaning) {
	if s == nil || g.has(m) || m == start && s.Count > 1 {
		return
	}
	s.Meaning = m
	if g.ThinWalls {
		g.note("%s was taken for the %v.", s.Symbol, m)
	}
}

// suggest gives the symbols that have no meaning the likeliest one, for a person to correct.
func (g *Grid) suggest() {
	unknown := g.open(isUnknown)
	for _, s := range unknown {
		s.Guess = cmp.Or(ByName(s.Symbol), floor)
		if strings.Contains(wallSymbols+"|", s.Symbol) {
			s.Guess = wall
		} else if s.Symbol == "$" {
			s.Guess = legend.Of(level.Treasure)
		}
	}
	if g.has(wall) || slices.ContainsFunc(unknown, func(s *legend.Use) bool { return NamesWall(s.Symbol) }) {
		return
	}
	// Programs count an empty cell as 0 or -1.
	solid := slices.DeleteFunc(unknown, func(s *legend.Use) bool {
		return s.Symbol == "0" || s.Symbol == "-1" || s.Symbol == "$" || ByName(s.Symbol) != ""
	})
	if len(solid) > 0 {
		slices.MaxFunc(solid, func(a, b *legend.Use) int { return g.Border(a.Symbol) - g.Border(b.Symbol) }).Guess = wall
	}
}
