package fileio

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mazewright/fileio/legend"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
)

const corridor = "######\n#@$ .#\n######\n"

// anyPuzzle draws a walled puzzle with as many crates as targets.
func anyPuzzle() *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		things := rapid.SampledFrom([]string{"@$.", "+$", "@*", "@$$..*"}).Draw(t, "things") + "### "
		inside := string(rapid.Permutation([]byte(things+strings.Repeat(" ", 12-len(things)))).Draw(t, "squares"))
		board := "######\n#" + inside[:4] + "#\n#" + inside[4:8] + "#\n#" + inside[8:] + "#\n######\n"
		l := mustRead(t, board+rapid.SampledFrom([]string{"", "Author: Ann"}).Draw(t, "credit"), ReadOptions{Format: Sokoban}).Pack.At(0)
		info := l.Info()
		info.Name = rapid.SampledFrom([]string{"", "1", "2", "'迷路'", "#@$.#", "Author: Bo"}).Draw(t, "name")
		info.Notes = rapid.SampledFrom([]string{"", "Solution\nrR\n\nLast", "#@$.#\n; x\n:: y", "-"}).Draw(t, "notes")
		return l.WithInfo(info)
	})
}

func TestSokobanBoardsAsTheyAreWritten(t *testing.T) {
	for _, text := range []string{
		"  ###\n### #\n#+$*#\n#####\n",
		"--###\n###-#\n#PbB#\n#####\n",
		"__###\n###_#\n#+$*#\n#####\n",
		"2-3#|3#-#|#+$*#|5#|",
		"--3#|3(#)-#\n#PbB#|2(2#)#",
		"\t  ###\n\t###\u00a0#\n\t#+$*#\n\t#####",
		"########\n########\n\nBanner\n-----\n  ###\n### #\n#+$*#\n#####\n",
	} {
		result := mustRead(t, text, ReadOptions{})
		wantRows(t, result, "..### ###.# #¤.%# #####")
		l := result.Pack.At(0)
		if result.Format != Sokoban || !l.Info().Expect.MayGetStuck || !slices.Equal(l.Marks(level.Crate), leveltest.Cells([2]int{3, 3}, [2]int{3, 4})) {
			t.Errorf("%q is read as %v with the crates %v", text, result.Format, l.Marks(level.Crate))
		}
	}
	wantRows(t, mustRead(t, "#####\n#@$.#\n#####\n-\n **\n", ReadOptions{}), "##### #@.%# ##### ..... .%%..")
}

func TestSokobanTitlesAndCredits(t *testing.T) {
	for text, want := range map[string][]string{
		"; 1\n\nX\n; 2\n'Duh!'\n\nX": {"1//", "Duh!//"},
		":: A remark\nAuthor: Ann\nFor all.\n\nOne\n\nXEasy.\n\nSolution\nrRR\n\nTwo\nXAuthor: Bo": {"One/For all.\n\nEasy.\n\nSolution\nrRR/Ann", "Two//Bo"},
		"XTitle: One\nAuthor: Ann\n\nXTitle: Two\nComment:\nHard.\nComment-End:\n":                 {"One//Ann", "Two/Hard./"},
		"Title: One\nAuthor: Ann\nX\nTitle: Two\nX":                                                {"One//Ann", "Two//"},
		"Level 1\nXTitle: One\n\nThe next\nXTitle: Two":                                            {"One//", "Two/The next/"},
		"X\nAuthor: Ann\n\nX": {"//Ann", "//"},
	} {
		var got []string
		for _, l := range mustRead(t, strings.ReplaceAll(text, "X", corridor), ReadOptions{}).Pack.All() {
			got = append(got, l.Info().Name+"/"+l.Info().Notes+"/"+strings.TrimPrefix(l.Info().PlayerText, "By "))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestMazesAreNotTakenForSokoban(t *testing.T) {
	for _, text := range []string{"#####\n#@.*#\n#####", "#####\n#@ *#\n#####", "#####\n#pb.#\n#####", "######\n#@..$#\n#...*#\n######", "b: 1\n#@.B*#"} {
		if result, err := readString(text, ReadOptions{}); err == nil && result.Format == Sokoban {
			t.Errorf("%q is taken for Sokoban", text)
		}
	}
	symbols, _ := legend.Parse(".=exit,$=treasure")
	wantRows(t, mustRead(t, corridor, ReadOptions{Legend: symbols}), "###### #@?.*# ######")
	dir := t.TempDir()
	put(t, dir, LegendFile, `{"format": "mazewright-legend", "version": 1, "legend": {".": "exit", "$": "treasure"}}`)
	wantRows(t, mustReadFile(t, put(t, dir, "a.txt", corridor), ReadOptions{}), "###### #@?.*# ######")
}

func TestFaultySokobanFiles(t *testing.T) {
	for _, c := range []struct{ text, place, cause string }{
		{"######\n#@$x.#\n######", "2:4", `'x' is not a square`},
		{"#####\n# $.#\n#####", "1:1", "no player"},
		{corridor + corridor, "1:1", "2 players"},
		{"5#|2(#@$.#", "1:5", "never closed"},
		{"5#|#@$.)#", "1:8", "closes nothing"},
		{"0#|#@$.#", "1:1", "1 or more"},
		{"Just words", "1:1", "no Sokoban board"},
	} {
		_, err := readString(c.text, ReadOptions{Format: Sokoban})
		wantError(t, err, "in:"+c.place+": ", c.cause)
	}
	for _, text := range []string{"3000#@$.#", "9999(9999(9999#))@$.#", "#@$.3000(#|)", strings.Repeat(corridor+"\n", 1001), strings.Repeat("#@$.2000#|2000(#|)\n\n", 20)} {
		if _, err := readString(text, ReadOptions{Format: Sokoban}); !errors.Is(err, ErrLimit) {
			t.Errorf("%.40q gives %v", text, err)
		}
	}
}

func TestMicrobanIsWrittenAsItWasRead(t *testing.T) {
	path := leveltest.Shared(t, "data/sokoban/microban.xsb")
	p := mustReadFile(t, path, ReadOptions{}).Pack
	if p.Len() != 155 || p.At(154).Info().Name != "The Dungeon" || !strings.Contains(p.At(0).Info().Notes, "Microban") || len(Losses(p, Sokoban)) > 0 {
		t.Fatalf("%d levels, and the losses %v", p.Len(), Losses(p, Sokoban))
	}
	boards := func(text string) (rows []string) {
		for line := range strings.Lines(text) {
			if strings.Contains(line, "#") {
				rows = append(rows, strings.TrimSpace(line))
			}
		}
		return rows
	}
	text := written(t, p, Sokoban)
	if diff := cmp.Diff(boards(contents(t, path)), boards(text)); diff != "" {
		t.Error(diff)
	}
	wantPack(t, mustRead(t, text, ReadOptions{}).Pack, p)
}

func TestALevelPlaysTheSameAsASokobanPuzzle(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l, _ := leveltest.Grid(5, 5, "...#").Draw(t, "grid").WithInfo(anyInfo().Draw(t, "info")).WithOwnTiles([]level.OwnTile{level.Target})
		target, _ := l.TileOf(level.Target.Symbol)
		for _, c := range leveltest.DistinctCells(l, 3).Draw(t, "targets") {
			l = l.With(c, target)
		}
		start := rapid.SampledFrom(slices.Collect(l.Bounds().Cells())).Draw(t, "start")
		l = withMarks(t, l.With(start, level.Start), level.Crate, leveltest.DistinctCells(l, 3).Draw(t, "crates"))
		losses := Losses(level.Single(l), Sokoban)
		if len(losses) > 0 && losses[0].Kind != DropsDetails {
			return
		}
		back := mustRead(t, written(t, level.Single(l), Sokoban), ReadOptions{}).Pack
		if info := back.At(0).Info(); back.Len() != 1 || len(losses) == 0 && (info.Name != l.Info().Name || info.Notes != l.Info().Notes) {
			t.Fatalf("%d levels come back, with %+v", back.Len(), info)
		}
		moved, _ := back.At(0).Start()
		a, b := play.New(l), play.New(back.At(0))
		s, _ := a.Begin(start)
		z, _ := b.Begin(moved)
		for _, move := range rapid.SliceOf(rapid.SampledFrom([]level.Direction("UDLR"))).Draw(t, "moves") {
			s, _ = a.Step(s, move)
			if z, _ = b.Step(z, move); s.Cell.Sub(start) != z.Cell.Sub(moved) || a.Won(s) != b.Won(z) {
				t.Fatalf("play differs on %q", back.At(0).Text())
			}
		}
	})
}

func TestMovesInLURD(t *testing.T) {
	for text, want := range map[string]string{
		"rrUU": "RRUU", "3r4U": "RRRUUUU", "2(3(dr)R)": "DRDRDRRDRDRDRR", "Solution (4/2)\r\nrr U*\r\nU\r\n\r\nll": "RRUU", "Level 2: RDT": "RDT",
	} {
		if got, err := ParseMoves(text); got != want || err != nil {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
	for text, cause := range map[string]string{"rrUUxd": ":1:5: 'x' is no move", "[]U[rr]d": "in reverse", "Hello": "no moves", "9999(9999r)": "limit"} {
		_, err := ParseMoves(text)
		wantError(t, err, cause)
	}
	l := mustRead(t, "#######\n#@ $ .#\n#######", ReadOptions{}).Pack.At(0)
	if got := MovesText(l, level.Cell{Row: 1, Col: 1}, "RRLRR"); got != "rRlrR" {
		t.Errorf("copied as %q", got)
	}
}

func FuzzSokoban(f *testing.F) {
	fuzzFormat(f, Sokoban, ":: x\nAuthor: A\n\n; 1\n'B'\n\n--3#|3(#)-#\n#PbB#|5#\n-\n**\nTitle: C\nComment:\n#\n\nS\n2(rR)\n", "###\n\n#@$.\n\n###\n")
}

func FuzzMoves(f *testing.F) {
	f.Add("Best: 2(3(dr)R) *\nuT")
	f.Fuzz(func(t *testing.T, text string) {
		route, err := ParseMoves(text)
		if err != nil {
			wantError(t, err)
		} else if again, _ := ParseMoves(route); again != route || strings.Trim(route, "UDLRT") != "" {
			t.Fatalf("%q is no route", route)
		}
	})
}
