package fileio

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	textcodec "mazewright/fileio/internal/text"
	"mazewright/fileio/legend"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func doubted(r *Result) (symbols []string) {
	for _, d := range r.Doubts {
		symbols = append(symbols, d.Symbol)
	}
	return symbols
}

// wantDoubt checks that the text is in doubt about the symbols, that every answer to the first settles it,
// and that its first two answers give the two readings.
func wantDoubt(t *testing.T, text string, given ReadOptions, symbols, asRead, otherwise string) {
	t.Helper()
	result := mustRead(t, text, given)
	wantRows(t, result, asRead)
	if got := strings.Join(doubted(result), " "); got != symbols {
		t.Fatalf("the doubts are about %q, want %q", got, symbols)
	}
	for i, answer := range result.Doubts[0].Answers {
		typed, err := legend.Parse(answer.Entries.String())
		if err != nil {
			t.Fatal(err)
		}
		options := given
		options.Legend = given.Legend.With(typed...)
		settled := mustRead(t, text, options)
		if slices.Contains(doubted(settled), result.Doubts[0].Symbol) {
			t.Errorf("%v leaves the doubt", typed)
		}
		if i < 2 {
			wantRows(t, settled, []string{asRead, otherwise}[i])
		}
	}
}

func TestATextWithTwoReadingsIsInDoubt(t *testing.T) {
	for name, c := range map[string]struct{ text, symbols, asRead, otherwise string }{
		"a title of tiles":       {"Map\n#.a\n.A*\n", "line:Map", "Map #.a .A*", "#.a .A*"},
		"a closing word":         {"#.a\n.A*\n\nEND\n", "line:END", "#.a .A* END", "#.a .A*"},
		"a rule of gates":        {"===\n@..\n..*\n", "line:===", "@.. ..*", "=== @.. ..*"},
		"quoting with no space":  {">#.@\n>..*\n", ">", "#.@ ..*", ">#.@ >..*"},
		"column letters":         {"A,B,C\n@,a,.\n.,A,*\n", "line:A,B,C", "ABC @a. .A*", "@a. .A*"},
		"a short rule":           {"#|@|#\n-|-|-\n#|*|#\n", "-", "#@# #*#", "#@# ... #*#"},
		"a row of spaces":        {"#####\n#@#*#\n     \n#####\n", "line:blank", "##### #@#*# #####", "##### #@#*# ..... #####"},
		"an empty row of cells":  {"#,@,.\n,,\n#,*,.\n", "space", "#@. ... #*.", "#@. ### #*."},
		"spaces all round":       {"       \n ##### \n #@ #*  \n ## ## \n       \n", "margin", "##### #@.#* ##.##", "....... .#####. .#@.#*. .##.##. ......."},
		"an indent by two gaps":  {" ###\n @ #\n ###\n * #\n ###\n", "margin", "### @.# ### *.# ###", ".### .@.# .### .*.# .###"},
		"outside an L":           {"###\n#@\n### # #\n#   #*#\n#######\n", "margin", "###.... #@..... ###.#.# #...#*# #######", "####### #@.#### ###.#.# #...#*# #######"},
		"an empty row on top":    {",,\n@,#,*\n#,#,#\n", "margin", "... @#* ###", "### @#* ###"},
		"a solution in stars":    {"#######\n#@**#.#\n#.#*#.#\n#.#***#\n#####*#\n", "*", "####### #@**#.# #.#*#.# #.#***# #####*#", "####### #@..#.# #.#.#.# #.#...# #####.#"},
		"stars with gaps":        {"#########\n#@ * * *#\n####### #\n", "*", "######### #@.*.*.*# #######.#", "######### #@......# #######.#"},
		"a solution in letters":  {"######\n#@oo.#\n#.#o*#\n######\n", "o", "###### #@oo.# #.#o*# ######", "###### #@...# #.#.*# ######"},
		"a solution in arrows":   {"######\n@>>>*#\n#....#\n", ">", "###### @>>>*# #....#", "###### @...*# #....#"},
		"solved thin walls":      {"+-+-+\n|***|\n+-+*+\n|  *|\n+-+-+\n", "*", "##### #***# ###*# #..*# #####", "##### #...# ###.# #...# #####"},
		"underscores for floor":  {"#####\n#@__#\n#___#\n#__*#\n#####\n", "_", "##### #@__# #___# #__*# #####", "##### #@..# #...# #..*# #####"},
		"another game's letters": {"wwww\nwAxw\nw..w\nwwww\n", "A x", "#### #Ax# #..# ####", "#### #@x# #..# ####"},
		"another game's signs":   {"%%%%%\n%@=*%\n%%%%%\n", "=", "##### #@=*# #####", "##### #@.*# #####"},
		"two goals":              {"S.*\n.GG\n", "G S", "S.* .GG", "S.* ..."},
		"a border of zeros":      {"00000\n01110\n00000\n", "0", "##### #...# #####", "..... .###. ....."},
		"a mark on a wall":       {" _ _\n|S  |\n|_|G|\n", "under:S", "##### #@..# #.#.# #.#*# #####", "##### #@..# ###.# #.#*# #####"},
		"half a wall":            {"+---+---+\n| S   G |\n+- -+---+\n", "gap", "##### #@.*# #.###", "##### #@.*# #####"},
		"a legend that is wrong": {"@.*\nlegend: *=coin\n", "line:legend: *=coin", "@.*", ""},
	} {
		t.Run(name, func(t *testing.T) {
			wantDoubt(t, c.text, ReadOptions{}, c.symbols, c.asRead, c.otherwise)
		})
	}
}

func TestWhatIsPlainIsNoDoubt(t *testing.T) {
	for _, text := range []string{
		"Cellar\r\n#@a\r\n.A*\r\nThanks\r\n",
		"3x3\nMap\n#.a\n.A*\n",
		"3,3\nA,B,C\n@,a,.\n.,A,*\n",
		"Map\n#.a\n.A*\nlegend: line:Map=nothing\n",
		"    # ###\n    #@ *#\n    ### #\n",
		"  ###\n###@#\n#*  #\n#####\n",
		"XXXXX\nXS GX\nXXXXX\n",
		"%%%%%%\n%@aA*%\n%%%%%%\n",
		"#***#\n#.@.#\n#####\n",
		"######\n#@.**#\n#..**#\n######\n",
		"A.#\n#.B\n",
		"#@.\n\n..*\n",
		"#,,a\n,A,*\n",
		"+ - + - +\n| S   G |\n+ - + - +\n",
	} {
		if result := mustRead(t, text, ReadOptions{}); len(result.Doubts) > 0 {
			t.Errorf("%q has doubts: %v", text, result.Doubts)
		}
	}
}

func TestALineAboutStairsIsNeverARemark(t *testing.T) {
	const grid = "@.#.*\n#####\n"
	want := mustRead(t, grid+"stairs: 1,2 - 1,4\n", ReadOptions{}).Pack
	for _, line := range []string{"stairs: (1,2) - (1,4)", "Stairs : [1, 2] to [1, 4]", "stair: 1 2 1 4", "stairs 1,2 -> 1,4", "stairs: row 1 col 2, row 1 col 4"} {
		wantPack(t, mustRead(t, grid+line, ReadOptions{}).Pack, want)
	}
	for _, line := range []string{"stairs:", "stairs: B1 - D1", "stairs: (1,2)", "stairs: left to right"} {
		_, err := readString(grid+line, ReadOptions{})
		wantError(t, err, "in:3:", "both ends")
	}
}

func TestWhatWeWriteIsNeverInDoubt(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		tiles := rapid.SampledFrom([]string{"....##@*aAbBSEG", "***.#@", "@*>>>=_#", "abcABC.", "XXX.@*", "@*oo+#"}).Draw(t, "tiles")
		l, format := leveltest.Grid(6, 6, tiles).Draw(t, "grid"), rapid.SampledFrom([]Format{Text, CSV}).Draw(t, "format")
		if text := written(t, level.Single(l), format); !textcodec.IsRoomNotation(l) {
			if back := mustRead(t, text, ReadOptions{}); len(back.Doubts) > 0 || !back.Pack.At(0).SameTiles(l) {
				t.Fatalf("read %q with the doubts %v, from\n%s", back.Pack.At(0).Text(), back.Doubts, text)
			}
		}
	})
}
