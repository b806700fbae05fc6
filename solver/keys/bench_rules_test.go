package keys_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
)

// inOwnTiles redraws each dungeon tile of l as an own tile with the same rule. Treasure has no such twin.
func inOwnTiles(t testing.TB, l *level.Level) *level.Level {
	var own []level.OwnTile
	var twins []string
	for _, tile := range l.Drawn() {
		if r := l.Rule(tile); len(r.Clauses) > 0 && !r.MustTake {
			own = append(own, level.OwnTile{Symbol: 'α' + rune(len(own)), Rule: strings.NewReplacer("key", "pass", "lever", "crank").Replace(r.String())})
			twins = append(twins, string(rune(tile)), string(own[len(own)-1].Symbol))
		}
	}
	rows := strings.Split(strings.NewReplacer(twins...).Replace(strings.Join(l.Text(), "\n")), "\n")
	return leveltest.Stairs(t, must(level.FromRows(rows, own...))(t), l.Marks(level.Stairs)...)
}

func BenchmarkZeldaInOwnTiles(b *testing.B) {
	var builtIn, own []*level.Level
	for _, d := range zelda(b) {
		builtIn, own = append(builtIn, d.level), append(own, inOwnTiles(b, d.level))
	}
	answer := func(levels []*level.Level) func() {
		return func() {
			for _, l := range levels {
				if !answerAll(b, l, ample) {
					b.Fatal("a dungeon is not proved")
				}
			}
		}
	}
	reportRatio(b, "times-built-in", answer(own), answer(builtIn))
}

// temple turns the letters and locks of a blueprint's dungeon into own tiles, and adds portals.
type temple struct {
	blueprint
	colours, switches, countedDoors, portals int // the other letters are items with their obstacles
}

func (p temple) build(seed uint64) (*level.Level, level.Cell) {
	l, pairs := p.buildPairs(seed)
	start, _ := l.Start()
	random := rand.New(rand.NewPCG(seed, 3))
	tile := func(format string, n int) (t level.Tile) {
		l, t = withTile(l, fmt.Sprintf(format, n))
		return t
	}
	replace := func(cells []level.Cell, t level.Tile) {
		for _, c := range cells {
			l = l.With(c, t)
		}
	}
	cellsOf := func(t level.Tile) []level.Cell { return slices.Collect(l.Find(t)) }
	// inRoom returns a floor cell that is no doorway, near a cell.
	inRoom := func(near level.Cell, radius int) level.Cell {
		for tries := 0; tries < 10_000; tries++ {
			radius := radius + tries/100
			c := near.Add(level.Cell{Row: random.IntN(2*radius+1) - radius, Col: random.IntN(2*radius+1) - radius})
			if l.At(c) == level.Floor && c.Row%(p.room+1) != 0 && c.Col%(p.room+1) != 0 && !slices.Contains(l.Marks(level.Portal), c) {
				return c
			}
		}
		panic("the temple is too crowded")
	}
	for colour := range p.colours {
		key, lock := tile("gives colour-%d", colour), tile("spends colour-%d; once", colour)
		for _, pair := range pairs[colour*p.locks/p.colours : (colour+1)*p.locks/p.colours] {
			replace(pair[:1], key)
			replace(pair[1:], lock)
		}
	}
	for letter := range level.Letter(p.letters) {
		keys, doors, n := cellsOf(level.Key(letter)), cellsOf(level.Door(letter)), int(letter)
		switch {
		case len(keys) == 0:
		case n < p.switches:
			replace(keys, tile("toggles switch-%d", n))
			replace(doors, tile("needs switch-%d", n))
			replace([]level.Cell{inRoom(start, p.side)}, tile("needs no switch-%d", n))
		case n < p.switches+p.countedDoors:
			replace(append(keys, inRoom(keys[0], 1), inRoom(start, 1)), tile("gives gem-%d", n))
			replace(doors, tile("needs 3 gem-%d", n))
		default:
			replace(keys, tile("gives item-%d", n))
			replace(doors, tile("needs item-%d; once", n))
		}
	}
	for i := range p.portals {
		ends := []level.Cell{inRoom(start, p.side), inRoom(start, []int{2, p.side}[i*int(p.drops/anywhere)%2])}
		l, _ = l.WithMarks(level.Portal, append(l.Marks(level.Portal), ends...))
	}
	return l, start
}

func BenchmarkTemple(b *testing.B) {
	large := func(smallKeys keyPlacing, drops dropping, arrows int) func(uint64) (*level.Level, level.Cell) {
		return temple{blueprint{side: 128, room: 8, locks: 20, letters: 12, loops: 20, arrows: arrows, smallKeys: smallKeys, drops: drops}, 4, 6, 3, 10}.build
	}
	benchmarkFamilies(b, []dungeonFamily{
		{"keys-beside-locks", large(besideLock, withinZone, 0)},
		{"keys-at-start", large(atStart, withinZone, 0)},
		{"keys-earlier", large(anyEarlier, withinZone, 0)},
		{"drops-back", large(besideLock, backwards, 10)},
		{"portals-anywhere", large(besideLock, anywhere, 0)},
		{"portals-and-drops-anywhere", large(anyEarlier, anywhere, 10)},
		{"scattered", scatteredTemple},
	})
}

// scatteredTemple has the same things at random: barriers in the passages of a grid of rooms with loops, and the rest anywhere.
func scatteredTemple(seed uint64) (*level.Level, level.Cell) {
	random := rand.New(rand.NewPCG(seed, 4))
	l, start := blueprint{side: 128, room: 8, loops: []int{10, 40, 100}[seed%3]}.build(seed)
	var floor [2][]level.Cell // in rooms, and in passages
	for c := range l.Find(level.Floor) {
		i := 1 - min(c.Row%9, c.Col%9, 1)
		floor[i] = slices.Insert(floor[i], random.IntN(len(floor[i])+1), c)
	}
	scatter := func(kinds, copies, place int, format string) {
		for n := range kinds {
			var t level.Tile
			l, t = withTile(l, fmt.Sprintf(format, n))
			for _, c := range floor[place][:copies] {
				l = l.With(c, t)
			}
			floor[place] = floor[place][copies:]
		}
	}
	scatter(4, 5, 0, "gives colour-%d")
	scatter(4, 5, 1, "spends colour-%d; once")
	scatter(6, 1, 0, "toggles switch-%d")
	scatter(6, 2, 1, "needs switch-%d")
	scatter(6, 2, 1, "needs no switch-%d")
	scatter(3, 4, 0, "gives gem-%d")
	scatter(3, 1, 1, "needs 3 gem-%d")
	scatter(3, 1, 0, "gives item-%d")
	scatter(3, 3, 1, "needs item-%d")
	l, _ = l.WithMarks(level.Portal, floor[0][:20])
	return l, start
}

// withTile returns l with one more own tile.
func withTile(l *level.Level, text string) (*level.Level, level.Tile) {
	own := level.OwnTile{Symbol: '一' + rune(len(l.OwnTiles())), Rule: text}
	l, _ = l.WithOwnTiles(append(l.OwnTiles(), own))
	t, _ := l.TileOf(own.Symbol)
	return l, t
}

// vaults is a hall with a row of locked treasures and a key before each. Its ledge leads to one more key and lock.
func vaults(t testing.TB, count int, ledge bool) *level.Level {
	ends := []string{"#######", "#######", "#######", "#######", "......*", "#######"}
	if ledge {
		ends[2], ends[3] = "#!..###", "#^#&###"
	}
	for i, repeated := range []string{"##", "?#", "&#", "!.", "..", "##"} {
		ends[i] = "#" + strings.Repeat(repeated, count) + ends[i]
	}
	return leveltest.Parse(t, ends...).With(level.Cell{Row: 4, Col: 1}, level.Start)
}

func BenchmarkVaults(b *testing.B) {
	for _, ledge := range []bool{false, true} {
		b.Run(fmt.Sprint("ledge=", ledge), func(b *testing.B) {
			l := vaults(b, 200, ledge)
			for b.Loop() {
				if state := must(keys.CheckSafety(b.Context(), l, level.Cell{Row: 4, Col: 1}, ample))(b).State; state != keys.Safe {
					b.Fatal(state)
				}
			}
		})
	}
}

// BenchmarkExplainWorld reports the route, since on these the time limit ends the search for a shorter one.
func BenchmarkExplainWorld(b *testing.B) {
	for side, treasures := range map[int]int{1000: 100, level.MaxSide: 5} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			l := field(side, treasures)
			for b.Loop() {
				e := must(keys.Explain(b.Context(), l, level.Cell{}, 2*time.Second))(b)
				b.ReportMetric(float64(len(e.Walkthrough.Route)), "moves")
				b.ReportMetric(float64(e.Walkthrough.AtLeast), "at-least")
			}
		})
	}
}

// field is open floor with the start in a corner, an exit and some treasures.
func field(side, treasures int) *level.Level {
	l, _ := level.New(side, side)
	d := l.Edit()
	d.Set(level.Cell{}, level.Start)
	d.Set(level.Cell{Row: side - 1, Col: side - 1}, level.Exit)
	scatter(d, rand.New(rand.NewPCG(1, 0)), level.Floor, treasures, "?")
	return d.Level()
}

// The limit is the editor's. Each key and door that is drawn adds a tile to try on every cell.
func BenchmarkSuggestWithTreasure(b *testing.B) {
	d := field(50, 1).Edit()
	scatter(d, rand.New(rand.NewPCG(2, 0)), level.Floor, 52, allKeys+allDoors)
	for name, l := range map[string]*level.Level{"bare": field(50, 1), "26-letters": d.Level()} {
		b.Run(name, func(b *testing.B) {
			for s := classify(b, l); b.Loop(); {
				b.ReportMetric(float64(must(s.Suggest(b.Context(), 8, 900*time.Millisecond))(b).Untried), "cells-untried")
			}
		})
	}
}
