package fileio

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/text"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

const anyTiles = "........####@*+aAbBzZSEGx!&?/=:^_<>"

// awkwardText draws text that a careless writer would let out of its quotes.
func awkwardText() *rapid.Generator[string] {
	pieces := []string{
		"", " ", "a", "b", "\n", "\r\n", "\t", `"`, "'", `\`, "<", "&", "]]>", "</data>", "“", "”", "é", "迷", "\u2028", "\u00a0", "\n```\n", "```",
		"//", ",]", "=1+1", "../", "mazewright.name", "mazewright.property.1.", "{", "%s", "…", "\ufeff",
	}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 4), func(parts []string) string { return strings.Join(parts, "") })
}

func anyInfo() *rapid.Generator[level.Info] {
	property := rapid.Custom(func(t *rapid.T) level.Property {
		return level.Property{Name: awkwardText().Draw(t, "name"), Value: awkwardText().Draw(t, "value")}
	})
	return rapid.Custom(func(t *rapid.T) level.Info {
		return level.Info{
			Name:       awkwardText().Draw(t, "name"),
			Notes:      awkwardText().Draw(t, "notes"),
			PlayerText: awkwardText().Draw(t, "text for players"),
			Properties: rapid.SliceOfN(property, 0, 4).Draw(t, "properties"),
			OpenExits:  rapid.Bool().Draw(t, "exits"),
			OpenDoors:  rapid.Make[level.Letters]().Draw(t, "open"),
			Expect:     rapid.Make[level.Expectations]().Draw(t, "expect"),
		}
	})
}

func anyLevel() *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		l := leveltest.Grid(12, 12, anyTiles).Draw(t, "grid").WithInfo(anyInfo().Draw(t, "info"))
		return leveltest.Crowd(t, withStairs(t, l), leveltest.DistinctCells(l, 5).Draw(t, "adventurers"), leveltest.DistinctCells(l, 5).Draw(t, "ropes"))
	})
}

func withStairs(t *rapid.T, l *level.Level) *level.Level {
	ends := leveltest.DistinctCells(l, 5).Draw(t, "stairs")
	return leveltest.Stairs(t, l, ends[:len(ends)/2*2]...)
}

// withCrowd adds as many ropes as adventurers, and at least one.
func withCrowd(t *rapid.T, l *level.Level) *level.Level {
	cells := slices.Collect(l.Bounds().Cells())
	n := rapid.IntRange(1, min(len(cells), 8)).Draw(t, "n")
	return leveltest.Crowd(t, l, rapid.Permutation(cells).Draw(t, "adventurers")[:n], rapid.Permutation(cells).Draw(t, "ropes")[:n])
}

func withExit(t *rapid.T, l *level.Level) *level.Level {
	return l.With(rapid.SampledFrom(slices.Collect(l.Bounds().Cells())).Draw(t, "exit"), level.Exit)
}

// anyRoom draws a room whose top row is a way from the start to the exit.
func anyRoom() *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		cols := rapid.IntRange(1, 9).Draw(t, "cols")
		row := rapid.StringOfN(rapid.SampledFrom([]rune(".#")), cols, cols, -1)
		l := leveltest.Parse(t, strings.Repeat(".", cols), row.Draw(t, "row"), row.Draw(t, "row"), row.Draw(t, "row"))
		return l.With(level.Cell{}, level.Start).With(level.Cell{Row: 1, Col: cols - 1}, level.Exit)
	})
}

// holdable draws packs that f holds without any loss.
func holdable(f Format) *rapid.Generator[level.Pack] {
	return rapid.Custom(func(t *rapid.T) level.Pack {
		p := plainlyHoldable(f).Draw(t, "plain")
		if f.Codec().Holds.Own && rapid.Bool().Draw(t, "own") {
			p = p.With(0, withOwn(t, p.At(0), f))
		}
		return p
	})
}

func plainlyHoldable(f Format) *rapid.Generator[level.Pack] {
	return rapid.Custom(func(t *rapid.T) level.Pack {
		switch f {
		case Native:
			return packOf(t, rapid.SliceOfN(anyLevel(), 1, 3).Draw(t, "levels")...)
		case Text, CSV:
			grid := leveltest.Grid(8, 8, rapid.SampledFrom([]string{anyTiles, "aAbBx.", "#*", "Lev", "Lev!=", "=_.#", ">>>.@", "XXXX.", "****.", "......#SG"}).Draw(t, "tiles"))
			l := grid.Filter(func(l *level.Level) bool { return !text.IsRoomNotation(l) }).Draw(t, "grid")
			return level.Single(withStairs(t, l).WithInfo(level.Info{OpenExits: rapid.Bool().Draw(t, "exits")}))
		case ThinWalls:
			tiles := rapid.SampledFrom([]string{strings.ReplaceAll(anyTiles, "+", "o"), "..........@*", "....................AB", ".............SEG"})
			return level.Single(withStairs(t, anyRooms(tiles.Draw(t, "tiles")).Draw(t, "rooms")))
		case MazeWithKeys:
			l := withExit(t, leveltest.Grid(8, 8, "...#abs").Draw(t, "grid"))
			if l.At(level.Cell{}) != level.Exit {
				l = l.With(level.Cell{}, rapid.SampledFrom([]level.Tile(".ASE")).Draw(t, "door"))
			}
			return level.Single(l)
		case PuzzleRooms:
			return packOf(t, rapid.SliceOfN(anyRoom(), 1, 4).Draw(t, "rooms")...)
		case CrossTheMaze:
			return level.Single(withCrowd(t, leveltest.Grid(6, 6, ".").Draw(t, "grid")))
		case Sokoban:
			return packOf(t, rapid.SliceOfN(anyPuzzle(), 1, 3).Draw(t, "puzzles")...)
		case MovingAI:
			return level.Single(leveltest.Grid(8, 8, ".#").Draw(t, "grid"))
		}
		return level.Single(anyLevel().Draw(t, "level"))
	})
}

func TestEveryFormatReadsBackWhatItWrote(t *testing.T) {
	for _, f := range Formats() {
		t.Run(f.String(), func(t *testing.T) {
			leveltest.Property(t, func(t *rapid.T) {
				p := holdable(f).Draw(t, "pack")
				if losses := (WriteOptions{Format: f}).Losses(p, true); len(losses) > 0 {
					t.Fatalf("losses: %v", losses)
				}
				text := written(t, p, f)
				wantPack(t, mustRead(t, text, ReadOptions{Format: f}).Pack, p)
				detected := mustRead(t, text, ReadOptions{})
				wantPack(t, detected.Pack, p)
				if oneColumn := f == CSV && p.At(0).Cols() == 1; detected.Format != f && !oneColumn {
					t.Fatalf("taken for %v:\n%s", detected.Format, text)
				}
				if detected.Overwritable != f.Overwritable() {
					t.Fatalf("Overwritable is %v; notes %q, of\n%s", detected.Overwritable, detected.Notes, text)
				}
			})
		})
	}
}

// Whatever comes back changed must have been announced, in the right kind of loss.
func TestLossesTellTheWholeTruth(t *testing.T) {
	for _, f := range Formats() {
		t.Run(f.String(), func(t *testing.T) {
			leveltest.Property(t, func(t *rapid.T) {
				l := holdable(f).Draw(t, "pack").At(0)
				switch rapid.IntRange(0, 3).Draw(t, "addition") {
				case 0:
					l = l.With(level.Cell{Row: l.Rows() - 1}, rapid.SampledFrom([]level.Tile(anyTiles)).Draw(t, "tile"))
				case 1:
					l = withCrowd(t, l)
				case 3:
					l = withStairs(t, l)
				case 2:
					l = l.WithInfo(anyInfo().Draw(t, "info"))
				}
				losses := (WriteOptions{Format: f}).Losses(level.Single(l), true)
				if len(losses) > 0 && losses[0].Kind == Breach {
					var out strings.Builder
					if err := Write(&out, level.Single(l), f); err == nil || out.Len() > 0 {
						t.Fatalf("despite %v, wrote %q", losses[0], out.String())
					}
					return
				}
				if f == Sokoban && (len(losses) > 0 || !l.Info().Expect.MayGetStuck) {
					return // it may gain a frame or an expectation, which TestALevelPlaysTheSameAsASokobanPuzzle allows for
				}
				var options ReadOptions
				if f != ThinWalls && text.IsRoomNotation(l) {
					options.Ends = AsDoors
				}
				back := mustRead(t, written(t, level.Single(l), f), options).Pack.At(0)
				if f == MazeWithKeys && l.IsFloor(l.At(level.Cell{Row: l.Rows() - 1})) {
					l = l.With(level.Cell{Row: l.Rows() - 1}, back.At(level.Cell{Row: l.Rows() - 1}))
				}
				dropsTiles := len(losses) > 0 && losses[0].Kind == DropsTiles
				if same := back.SameTiles(l) && back.SameMarks(l); same == dropsTiles || len(losses) == 0 && !back.Equal(l) {
					t.Fatalf("losses %v, but %q came back as %q", losses, l.Text(), back.Text())
				}
			})
		})
	}
}

func TestMovingAIMapAndScenarioReadBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old town, 2.map")
	leveltest.Property(t, func(t *rapid.T) {
		p := level.Single(withCrowd(t, leveltest.Grid(6, 9, "..#").Draw(t, "grid")))
		if err := WriteFile(path, p, MovingAI); err != nil {
			t.Fatal(err)
		}
		scenario := codec.WithExtension(path, ".scen")
		wantPack(t, mustReadFile(t, path, ReadOptions{Scenario: scenario}).Pack, p)
		wantPack(t, mustReadFile(t, scenario, ReadOptions{}).Pack, p)
	})
}
