package fileio

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/fileio/internal/text"
	"mazewright/fileio/legend"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func legendOf(t rapid.TB, text string) legend.Legend {
	t.Helper()
	l, err := legend.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestOtherPeoplesNotations(t *testing.T) {
	var cases []struct {
		File, Legend string
		Rows         []string
	}
	if err := json.Unmarshal([]byte(contents(t, "testdata/notations/cases.json")), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, c := range cases {
		t.Run(c.File, func(t *testing.T) {
			result := mustReadFile(t, filepath.Join("testdata/notations", c.File), ReadOptions{Legend: legendOf(t, c.Legend)})
			wantRows(t, result, strings.Join(c.Rows, " "))
			if c.Legend == "" && len(result.Notes) == 0 {
				t.Error("no note says what was assumed")
			}
		})
	}
}

func TestGridsThatReadWithNoHelp(t *testing.T) {
	const walled, thin = "##### #@..# #.#*# #####", "##### #@..# ###.# #*..# #####"
	for name, c := range map[string]struct{ text, rows, note string }{
		"X":                        {"XXXXX\nXS  X\nX XGX\nXXXXX\n", walled, "X was taken for the wall"},
		"X, with gaps at the ends": {"X XXX\nX   X\nXXX X\n", "#.### #...# ###.#", "X was taken"},
		"X and dots":               {"XXXXX\nXS..X\nX.XEX\nXXXXX\n", walled, "S and E were taken"},
		"X and dots, from Windows": {"XXXXXXXXX\r\nXS..X...X\r\nX.......X\r\nX...X...X\r\nXXXXXX.XX\r\nXG......X\r\nXXXXXXXXX\r\n",
			"######### #@..#...# #.......# #...#...# ######.## #*......# #########", "S and G were taken"},
		"X with no border":         {"S.X.\n.XX.\n.X.X\n.X.G\n", "@.#. .##. .#.# .#.*", "X was taken"},
		"stars":                    {"*****\n*A  *\n* *B*\n*****\n", walled, "A and B were taken"},
		"per cent, under a title":  {"Cellar\n%%%%%\n%S  %\n% %G%\n%%%%%\n", walled, `"Cellar", was taken for a title`},
		"a title as wide":          {"Maze1\n%%%%%\n%S  %\n% %G%\n%%%%%\n", walled, "title"},
		"a version for a title":    {"v1.0\n█████\n█S  █\n█ █G█\n█████\n", walled, "█ was taken"},
		"blocks two wide":          {"██████████\n██S     ██\n██  ██G ██\n██████████\n", walled, "two characters"},
		"wide blocks, open sides":  {"██████████\n    ██  ██\n██  ██  ██\n██\n██████████\n", "##### ..#.# #.#.# #.... #####", "two characters"},
		"spaced, with open sides":  {"X X X X X\n    X   X\nX   X   X\nX\nX X X X X\n", "##### ..#.# #.#.# #.... #####", "X was taken"},
		"w, with dashes for floor": {"wwwww\nw---w\nw-w-w\nwwwww\n", "##### #...# #.#.# #####", "- was taken for floor"},
		"emoji":                    {"⬛️⬛️⬛️\n⬛️⬜⬜\n⬛️⬛️⬛️\n", "### #.. ###", "⬜ was taken for floor"},
		"digits":                   {"4 5\n11111\n1S001\n101G1\n11111\n", walled, "1 was taken for the wall"},
		"three columns of digits":  {"2 2 2\n2 0 2\n2 2 2\n", "### #.# ###", "2 was taken"},
		"digits and ends, spaced":  {"1 1 1 1 1\n1 S 0 0 1\n1 0 1 E 1\n1 1 1 1 1\n", walled, "0 was taken for floor"},
		"a sheet of digits":        {"3,4\n1,1,1,1\n1,0,0,1\n1,1,1,1\n", "#### #..# ####", "1 was taken"},
		"numbers in columns":       {"17 17 17\n17 -1 17\n17 17 17\n", "### #.# ###", "17 was taken"},
		"numbers with points":      {"1.0e+00 1.0e+00 1.0e+00\n1.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00\n", "### #.# ###", "1 was taken"},
		"rows of numbers":          {"[1, 1, 1],\n[1, 0, 0],\n[1, 1, 1]\n", "### #.. ###", "1 was taken"},
		"a size and two places":    {"2 3\n1 1\n2 2\n..#\n#..\n", "..# #..", "numbers after the size"},
		"lists of numbers":         {"maze = [\n [1, 1, 1],\n [1, 0, 0],\n [1, 1, 1]]\n", "### #.. ###", "1 was taken"},
		"NumPy's floats":           {"array([[1., 1., 1.],\n       [1., 0., 0.],\n       [1., 1., 1.]])\n", "### #.. ###", "1 was taken"},
		"lists of floats":          {"[[1.0, 1.0, 1.0], [1.0, 0.0, 0.0], [1.0, 1.0, 1.0]]", "### #.. ###", "1 was taken"},
		"lists of booleans":        {"[[true,true,true],\n[true,false,false],\n[true,true,true]]", "### #.. ###", "true was taken for the wall"},
		"a sheet of booleans":      {"TRUE\tTRUE\tTRUE\nTRUE\tFALSE\tFALSE\nTRUE\tTRUE\tTRUE\n", "### #.. ###", "FALSE was taken for floor"},
		"a sheet of tiles' names":  {"Cellar;;\nfloor;floor;wall\nfloor;floor;floor\nstart;wall;exit\n", "..# ... @#*", "tiles that they name"},
		"words with a margin":      {"wall,floor,wall,\nstart,floor,floor,\n,,,\n", "#.# @..", "around the grid were left out"},
		"a list of strings":        {"[\"%%%\",\n \"%  \",\n \"%%%\"]", "### #.. ###", "% was taken"},
		"S and G":                  {"S.#\n#.G\n", "@.# #.*", "S and G were taken"},
		"A and B under a size":     {"2 3\nA.#\n#.B\n", "@.# #.*", "A and B were taken"},
		"trimmed spaces":           {"#####\n#@ ##\n##\n#####\n", "##### #@.## ##... #####", "Short rows"},
		"thin walls":               {"Maze 1\n+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\nBye now\n", thin, "2 x 2 rooms"},
		"narrow thin walls":        {"+-+-+\n|S  |\n+-+ +\n|G  |\n+-+-+\n", thin, "S was taken for the start"},
		"thin walls between tabs":  {"\t+-+-+\t\n\t|S  |\n\t+-+ +\n\t|G  |\t\n\t+-+-+\n", thin, "rooms"},
		"tall rooms":               {"+---+---+\n| S     |\n|       |\n+---+   +\n|       |\n| G     |\n+---+---+\n", thin, "rooms"},
		"open ends":                {"  +  +--+\n  |\n  +--+--+\n", "#.### #.... #####", "rooms"},
		"several goals":            {"o---o---o\n| G   G |\no---o---o\n", "##### #*.*# #####", "G was taken for the exit"},
		"stars for posts":          {"*--*--*\n|S    |\n*--*  *\n|G    |\n*--*--*\n", thin, "rooms"},
		"no posts":                 {" --- ---\n| S     |\n ---\n| G     |\n --- ---\n", thin, "rooms"},
		"box drawing":              {"┌───────┐\n│ S     │\n├───╴   │\n│ G     │\n└───────┘\n", thin, "rooms"},
		"tight box drawing":        {"┌───┐\n├─╴ │\n└───┘\n", "##### #...# ###.# #...# #####", "rooms"},
		"underscores":              {" ___\n|_  |\n|_|_|\n", "##### #...# ###.# #.#.# #####", "rooms"},
		"and row numbers":          {",A,B,C\n1,@,a,.\n2,.,A,*\n", "@a. .A*", "headings"},
		"a title of no tiles":      {"%1-%\n#.a.\n.A*.\n", "#.a. .A*.", ""},
		"a title with a dot":       {"v1.2\n#.a.\n.A*.\n", "#.a. .A*.", "title"},
	} {
		t.Run(name, func(t *testing.T) {
			result := mustRead(t, c.text, ReadOptions{})
			wantRows(t, result, c.rows)
			wantNote(t, result, c.note)
		})
	}
}

func TestDungeonTilesDoNotTurnTitlesIntoRows(t *testing.T) {
	for text, rows := range map[string]string{
		"Cave\n====\n#.a.\n.A*.\n":       "#.a. .A*.",
		"====\nCave\n====\n#.!.\n.&*.\n": "#.!. .&*.",
		"Run!\n#.a.\n.A*.\n":             "#.a. .A*.",
		"Run!\n#.!.\n.&*.\n":             "#.!. .&*.",
		"#.a.\n.A*.\nWhy?\n":             "#.a. .A*.",
		"// a\n#.a.\n.A*.\n":             "#.a. .A*.",
		">#.a\n>.A*\n":                   "#.a .A*",
		"> #.!\n> .&*\n":                 "#.! .&*",
		"===\n@/*\n":                     "=== @/*",
		"3x3\n===\n@..\n..*\n":           "=== @.. ..*",
		"2x2\n>@\n>*\n":                  ">@ >*",
		"*&@!&.\n":                       "*&@!&.",
		"!&!\n":                          "!&!",
	} {
		wantRows(t, mustRead(t, text, ReadOptions{}), rows)
	}
}

func TestALegendNamesSomeSymbolsAndLeavesTheRest(t *testing.T) {
	for _, c := range []struct{ text, legend, rows string }{
		{"XaA\n@.*\n", "X=wall", "#aA @.*"},
		{"#|@|#\n-|-|-\n#|*|#\n", "-=floor", "#@# ... #*#"},
		{"|#|@|-|\n|-|-|-|\n|#|*|#|\n|-|-|-|\n", "-=floor", "#@. #*# ..."},
		{"#|@|-\n---|---|---\n#|*|#\n", "-=floor", "#@. #*#"},
		{"Level 1\n7P$1\n", "1=wall,7=floor,P=start,$=treasure", ".@?#"},
		{"010\n", "1=wall,0=floor", ".#."},
		{"2\n10\n01\n", "1=wall,0=floor", "#. .#"},
		{"0101\n1100\n", "1=wall,0=floor", ".#.# ##.."},
		{"#,#\n,,,\n", "comma=floor", "#.# ..."},
		{". .\n. .\n..#\n", "space=wall", ".#. .#. ..#"},
		{"rock,grass\ngrass,rock\n", "rock=wall,grass=floor", "#. .#"},
		{"5,6,7\n8,5,9\n", "5=wall,other=floor", "#.. .#."},
		{"  ###\n###.#\n#@ $#\n#####\n", ".=exit,$=treasure", "..### ###*# #@.?# #####"},
		{"S.E\n", "S=door-S,E=door-E", "S.E"},
		{"type octile\nheight 1\nwidth 2\nmap\nWT\n", "W=floor", ".#"},
		{"X.P\nlegend: X=wall,P=start\n", "", "#.@"},
	} {
		wantRows(t, mustRead(t, c.text, ReadOptions{Legend: legendOf(t, c.legend)}), c.rows)
	}
	got := mustRead(t, "1pr\n<1>\n", ReadOptions{Legend: legendOf(t, "1=stairs,<=stairs,>=stairs,p=adventurer,r=rope")}).Pack
	want := leveltest.Crowd(t, leveltest.Parse(t, "...", "..."), leveltest.Cells([2]int{1, 2}), leveltest.Cells([2]int{1, 3}))
	wantPack(t, got, level.Single(leveltest.Stairs(t, want, leveltest.Cells([2]int{1, 1}, [2]int{2, 2}, [2]int{2, 1}, [2]int{2, 3})...)))
}

func TestARefusalListsEveryUnknownSymbolWithAGuess(t *testing.T) {
	for _, c := range []struct{ text, message, guesses string }{
		{"0101\n1120\n\nLevel 2\n0$\n10\n", "in:1:1: '0' is not a tile, nor is '1' or '2'", "0=floor,1=wall,2=floor,$=treasure"},
		{"hero,rock,rock\ngrass,grass,goal\n", `in:1:1: "hero" is not a tile`, "hero=start,rock=wall,grass=floor,goal=exit"},
		{"sand,sand,sand\nsand,sand,solid\n", `in:1:1: "sand" is not a tile`, "sand=floor,solid=wall"},
	} {
		_, err := readString(c.text, ReadOptions{})
		var guesses legend.Legend
		for _, u := range wantError(t, err, c.message).Symbols {
			guesses = append(guesses, legend.Entry{Symbol: u.Symbol, Meaning: u.Guess})
		}
		if got := guesses.String(); got != c.guesses {
			t.Errorf("the guesses are %q, want %q", got, c.guesses)
		}
	}
}

func TestAFractionInAListIsRefused(t *testing.T) {
	_, err := readString("[[1.05, 1],\n[1, 0, 0]]", ReadOptions{})
	wantError(t, err, `1:4: '.' does not belong`)
}

func TestCrookedThinWallsAreRefusedWithTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"+---+---+\n|\t|\n+---+---+\n":         "2:2: a tab does not say",
		"+--+--+\n|   | |\n+--+--+\n":          "2:5: this wall does not line up",
		"+--+--+\n|     |\n+--+  +\n+--+--+\n": "4:1: this line of walls is out of step",
		"+--+--+\n|     |\n+--+  +\n|     |\n": "4:8: the maze has no bottom wall",
	} {
		_, err := readString(text, ReadOptions{})
		wantError(t, err, want)
	}
}

func TestManyMazesAreAPack(t *testing.T) {
	for text, want := range map[string]string{
		"#.a\n.A*\n\n#.b\n.B*\n":                                             ":#.a .A*|:#.b .B*",
		"Cellar\n#.a\n.A*\nstairs: 1,2 - 2,1\nLevel 2\n#.b.\n.B*.\n":         "Cellar:#.a .A*|Level 2:#.b. .B*.",
		"Level 1\n*&@!&.\nLevel 2\n*&@!&!\n":                                 "Level 1:*&@!&.|Level 2:*&@!&!",
		"2\n2 2\n..\n#.\n2 3\n...\n.#.\n":                                    ":.. #.|:... .#.",
		"XXX\nX  \nXXX\n\nXXX\n  X\nXXX\n":                                   ":### #.. ###|:### ..# ###",
		"; 1\n\n111\n100\n111\n\n; 2\n\n1111\n0001\n1111\n":                  ":### #.. ###|:#### ...# ####",
		"+-+-+\n|S G|\n+-+-+\n\nTwo\n+-+\n| |\n+-+\n":                        ":##### #@.*# #####|Two:### #.# ###",
		"#,.,a\n.,A,*\n\n#,.,b\n.,B,*\n":                                     ":#.a .A*|:#.b .B*",
		"Level 1,,\n#,,a\n,A,*\nLevel 2,,\n#,,b\n,B,*\n":                     "Level 1:#.a .A*|Level 2:#.b .B*",
		"```\n#.*\n```\nand\n```\n*.#\n```\n":                                ":#.*|:*.#",
		"{\"#.*\"}\nReturns: 0\n\nExample 2\n{\"*.#\"}\nReturns: 0\n":        ":#.*|Example 2:*.#",
		"S.\n\n.G\n\n\n\n.S\n\nG.\n":                                         ":@. .*|:.@ *.",
		"###\n#.#\n###\n\n###\n#a#\n###\nThat is all, said Sam to the cat\n": ":### #.# ###|:### #a# ###",
	} {
		result := mustRead(t, text, ReadOptions{})
		var got []string
		for _, l := range result.Pack.All() {
			got = append(got, l.Info().Name+":"+strings.Join(l.Text(), " "))
		}
		if strings.Join(got, "|") != want || result.Overwritable {
			t.Errorf("%q reads as %q, with the notes %q", text, got, result.Notes)
		}
	}
	if many := mustRead(t, strings.Repeat("###\n#.#\n###\n\n", level.MaxLevels), ReadOptions{}); many.Pack.Len() != level.MaxLevels {
		t.Errorf("read %d levels", many.Pack.Len())
	}
	if _, err := readString(strings.Repeat("###\n#.#\n###\n\n", level.MaxLevels+1), ReadOptions{}); !errors.Is(err, ErrLimit) {
		t.Errorf("one more gives %v", err)
	}
}

func TestATablesRuleIsNoBlankLine(t *testing.T) {
	result := mustRead(t, "| # | * | @ |\n|---|---|---|\n| . | . | * |\n| # | # | # |\n", ReadOptions{})
	wantRows(t, result, "#*@ ..* ###")
	if len(result.Notes) > 0 {
		t.Errorf("it has notes: %q", result.Notes)
	}
}

// Every later release must open this legend whole. Never edit it; add another for a new version.
func TestVersion1LegendOpensWhole(t *testing.T) {
	saved, err := FindLegend("testdata/legend-version1/maps/cave.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := level.Expectations{MinValidStarts: 2, NoSoftlock: true}
	if got := saved.Legend.String(); got != "%=wall,space=floor,P=start,+=key-B,#ff0000=exit,layer:Rocks, big=wall" || saved.Expect["maps/cave.txt"] != want {
		t.Errorf("read %q and %v", got, saved.Expect)
	}
	fixture, dir := contents(t, saved.Path), t.TempDir()
	saved.Path = filepath.Join(dir, LegendFile)
	if err := saved.Save(); err != nil || contents(t, saved.Path) != fixture {
		t.Errorf("%v, saving\n%s", err, contents(t, saved.Path))
	}

	cave := put(t, dir, "maps/cave.txt", "%P +\n")
	result := mustReadFile(t, cave, ReadOptions{})
	wantRows(t, result, "#@.b")
	wantNote(t, result, saved.Path)
	if got := result.Pack.At(0).Info().Expect; got != want {
		t.Errorf("the expectations are %+v", got)
	}
	wantRows(t, mustReadFile(t, cave, ReadOptions{Legend: legendOf(t, "+=exit")}), "#@.*")
	for name, text := range map[string]string{"ours.txt": "#P+*\n", "judge.in": `{"#P+*"}`, "ours.maze": nativeWith(`"rows": ["#P+*"]`)} {
		wantRows(t, mustReadFile(t, put(t, dir, name, text), ReadOptions{}), "#P+*")
	}
	put(t, dir, LegendFile, `{"format": "mazewright-legend", "version": 1, "legend": {"%": "wal"}}`)
	_, err = ReadFile(cave, ReadOptions{})
	wantError(t, err, LegendFile+`:1:63: "wal" is not a meaning`)
}

func TestALevelGoesBackInItsOwnSymbols(t *testing.T) {
	for _, c := range []struct {
		file, legend string
		format       Format
	}{
		{"pacman.lay", "%=wall,P=start,space=floor,.=treasure", Text},
		{"solong.ber", "1=wall,0=floor,P=start,C=treasure,E=exit", Text},
		{"tiled-layer.csv", "17=wall,-1=floor", CSV},
		{"micromouse.txt", "o=wall", ThinWalls},
	} {
		path, options := filepath.Join("testdata/notations", c.file), WriteOptions{Format: c.format, Legend: legendOf(t, c.legend)}
		p := mustReadFile(t, path, ReadOptions{Legend: options.Legend}).Pack
		var out strings.Builder
		if err := options.Write(&out, p); err != nil || out.String() != contents(t, path) || len(options.Losses(p, true)) > 0 {
			t.Errorf("%s: %v, writing\n%s", c.file, err, &out)
		}
	}
	losses := WriteOptions{Format: Text, Legend: legendOf(t, "A=start")}.Losses(level.Single(leveltest.Parse(t, "@A")), true)
	if len(losses) != 1 || losses[0].Kind != DropsTiles || !slices.Equal(losses[0].Cells, leveltest.Cells([2]int{1, 2})) {
		t.Errorf("a door whose letter is taken gives %v", losses)
	}
}

// The first release wrote rows and nothing else. Of all that it could write, only a grid that has no wall, or whose only
// letters are a pair of ends, is open to a guess.
func TestWhatWeWroteAndWhatJudgesAcceptIsNeverGuessedAt(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		tiles := rapid.SampledFrom([]string{"........####@*+aAbBzZSEGXw", "......#AB", "XXXX.#", "****.#", "wwww.#A", "abAB.#"}).Draw(t, "tiles")
		l := leveltest.Grid(8, 8, tiles).Draw(t, "grid")
		if doors, keys := l.Letters(); slices.Contains(l.Drawn(), level.Wall) && (keys != 0 || !doors.Has('S'-'A') && !text.IsRoomNotation(l)) {
			rows := strings.Join(l.Text(), "\n") + "\n"
			wantPack(t, mustRead(t, rows, ReadOptions{}).Pack, level.Single(l))
			inDoubt := len(mustRead(t, rows, ReadOptions{}).Doubts) > 0
			got := written(t, level.Single(l), Text)
			if back := mustRead(t, got, ReadOptions{}); (got != rows) != inDoubt || len(back.Doubts) > 0 || !back.Pack.At(0).SameTiles(l) {
				t.Fatalf("wrote %q for %q, and its doubts are %v", got, rows, back.Doubts)
			}
			var sheet []string
			for _, row := range l.Text() {
				sheet = append(sheet, strings.Join(strings.Split(row, ""), ","))
			}
			wantPack(t, mustRead(t, strings.Join(sheet, "\n"), ReadOptions{}).Pack, level.Single(l))
		}
		maze := withExit(t, leveltest.Grid(8, 8, rapid.SampledFrom([]string{"wwww.", "xxxx.a", "..#ab"}).Draw(t, "keys")).Draw(t, "maze"))
		comma := rapid.SampledFrom([]string{`","`, `", "`, "\",\n \""}).Draw(t, "comma")
		wantPack(t, mustRead(t, `{"`+strings.Join(maze.Text(), comma)+`"}`, ReadOptions{}).Pack, level.Single(maze))
	})
}
