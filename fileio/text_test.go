package fileio

import (
	"slices"
	"strings"
	"testing"
)

func TestTextAsPeopleTypeIt(t *testing.T) {
	const small = "#.a .A*"
	for name, c := range map[string]struct{ text, rows, title string }{
		"a word for a title":               {"Cellar\n#.a\n.A*\n", small, "Cellar"},
		"letters as wide as the grid":      {"Map\n#.a\n.A*\n", "Map #.a .A*", ""},
		"the same, after a blank line":     {"Map\n\n#.a\n.A*\n", "Map #.a .A*", ""},
		"a last row of letters":            {"#.a\n.A*\nabc\n", small + " abc", ""},
		"only letters":                     {"Level 1\naA\nbB\n", "aA bB", "Level 1"},
		"a title as wide as the grid":      {"My maze\n...#.A*\n", "...#.A*", "My maze"},
		"a numbered title of that width":   {"Level1\n...#.*\n", "...#.*", "Level1"},
		"a heading":                        {"# The cellar\n#.a\n.A*\n", small, "The cellar"},
		"a short heading":                  {"## L1\n#.a\n.A*\n", small, "L1"},
		"a bold title":                     {"**Cellar**\n#.a\n.A*\n", small, "Cellar"},
		"an underlined title":              {"Cellar\n===\n#.a\n.A*\n", small, "Cellar"},
		"a sentence":                       {"Try maze #3. It is hard.\n\n#.a\n.A*\n\nThanks, Sam.\n", small, "Try maze #3. It is hard."},
		"a title with a full stop":         {"Cellar.\n\n#.a\n.A*\n", small, "Cellar."},
		"a title in quotes":                {"\"The cellar\"\n#.a\n.A*\n", small, "The cellar"},
		"a title with a comma":             {"Cellar, part 2\n#.a\n.A*\n", small, "Cellar, part 2"},
		"a file name":                      {"cellar.txt\n#.a\n.A*\n", small, "cellar.txt"},
		"a Windows-1252 title":             {"Caf\xe9 \x96 two\r\n#.a\r\n.A*\r\n", small, "Café – two"},
		"a title and a size":               {"Cellar\n2x3\n#.a\n.A*\n", small, "Cellar"},
		"a size on two lines":              {"2\n3\n#.a\n.A*\n", small, ""},
		"a labelled size":                  {"rows=2 cols=3\n#.a\n.A*\n", small, ""},
		"a banner":                         {"*** Maze ***\n#.a\n.A*\n", small, "Maze"},
		"a row like a banner":              {"## abcd ##\n#* ##### #\n", "##.abcd.## #*.#####.#", ""},
		"joined strings":                   {"s = \"#.a\\n\" +\n    \".A*\\n\";\n", small, ""},
		"columns first":                    {"3 2\n#.a\n.A*\n", small, ""},
		"a count of rows":                  {"2\n#.a\n.A*\n", small, ""},
		"an answer below":                  {"#.a\n.A*\n1\n", small, ""},
		"uneven indentation":               {"#.a\n\t  .A*\n", small, ""},
		"tab indentation":                  {"\t#.a\t\n\t.A*\t\n", small, ""},
		"quoted mail":                      {"> #.a\n> .A*\n", small, ""},
		"a stray blank line":               {"#.a\n\n.A*\n...\n", small + " ...", ""},
		"characters from a web page":       {"\u00a0\u00a0#.a\u200b\n\u00a0\u00a0.\u200bA*\n", small, ""},
		"three dots made one":              {"…*\n#.a.\n", "...* #.a.", ""},
		"spaces as floor":                  {"#####\n#@ a#\n# A*#\n#####\n", "##### #@.a# #.A*# #####", ""},
		"spaces as floor, indented":        {"  ####\n  # *#  \n  ####\n", "#### #.*# ####", ""},
		"gaps in the outer wall":           {"####\n   #\n#*  \n####\n", "#### ...# #*.. ####", ""},
		"spaces and dots inside walls":     {"#####\n#. *#\n#####\n", "##### #..*# #####", ""},
		"a row that looks spaced":          {"#####\n# # #\n# * #\n# # #\n#####\n", "##### #.#.# #.*.# #.#.# #####", ""},
		"letters between spaces":           {"#######\n# abc #\n#######\n", "####### #.abc.# #######", ""},
		"spaced cells, spaces as floor":    {"# # #\n#   *\n# # #\n", "### #.* ###", ""},
		"spaced letters":                   {"a b c\n. # *\n", "abc .#*", ""},
		"aligned cells":                    {"#  .  a\n.  A  *\n", small, ""},
		"a second code block":              {"```\n#.a\n.A*\n```\nIt prints:\n```\n1\n```\n", small, ""},
		"a command in a code block":        {"```sh\ngo run .\n```\n\n~~~\n#.a\n.A*\n~~~\n", small, ""},
		"a word in a code block":           {"```c++\n#.a\n.A*\n```\n```\nYES\n```\n", small, ""},
		"a grid above a code block":        {"Cellar\n#.a\n.A*\n\n```\nmake\n```\n", small, "Cellar"},
		"a chat's fence":                   {"```#.a\n.A*```", small, ""},
		"a fence left open":                {"```\n#.a\n.A*\n", small, ""},
		"a list in a fence":                {"```python\ngrid = [\n  \"#.a\",  # top\n  \".A*\",\n]\n```\n", small, ""},
		"a Java array":                     {"String[] maze = {\"#.a\", \".A*\"};\n", small, ""},
		"a Go slice":                       {"rows := []string{\n\t`#.a`,\n\t`.A*`, // exit\n}\n", small, ""},
		"a tuple":                          {"('#.a',\n '.A*')", small, ""},
		"quoted rows without brackets":     {"\"#.a\",\n\".A*\"\n", small, ""},
		"quoted rows on one line":          {"\"#.a\", \".A*\"", small, ""},
		"single typographic quotes":        {"[‘#.a’, ‘.A*’]", small, ""},
		"a list with a title":              {"Example 0)\n{\"#.a\",\n \".A*\"}\nReturns: 1\nThe key is near.\n", small, "Example 0)"},
		"a list with an explanation":       {"{\"#.a\", \".A*\"}\nReturns: 1\nStart at the '.' cell.\n", small, ""},
		"a list of one column":             {"{\"a\",\n \".\",\n \"*\"}", "a . *", ""},
		"a list of letters":                {"{\"aB\", \".*\"}", "aB .*", ""},
		"a list of lists":                  {"[[\"#\", \".\", \"a\"],\n [\" \", \"A\", \"*\"]]", small, ""},
		"a list with spaces as floor":      {"[\"# a\", \" A*\"]", small, ""},
		"a list that starts with letters":  {"[\"  a\", \" A*\"]", "..a .A*", ""},
		"a triple-quoted string":           {"maze = \"\"\"\n#.a\n.A*\n\"\"\"\n", small, "maze"},
		"a JSON object with one list":      {"{\"maze\": [\"#.a\", \".A*\"]}", small, ""},
		"quoted cells":                     {"\"#\",\"\",\"a\"\n\"\",\"A\",\"*\"\n", small, ""},
		"some quoted cells":                {"\"#\",,\n,\"A\",\"*\"\n", "#.. .A*", ""},
		"spaces after commas":              {"#, , a\n, A, *\n", small, ""},
		"a row of empty cells":             {",,\n#,,a\n,,\n,A,*\n,,\n", "... #.a ... .A* ...", ""},
		"a row of tabs":                    {"\t\t\n#\t\ta\n\t\t\n\tA\t*\n\t\t\n", "... #.a ... .A* ...", ""},
		"a sheet with a title":             {"The cellar,,\n#,,a\n,A,*\n", small, "The cellar"},
		"a sheet with a spaced title":      {"The cellar,,\n,,\n#,,a\n,A,*\n", small, "The cellar"},
		"a sheet with a bare title":        {"Level 3: the cellar\n\n#;;a\n;A;*\n", small, "Level 3: the cellar"},
		"a sheet with details":             {"Exported,2026-01-02\nAuthor,Sam\n#,,a\n,A,*\n", small, "Exported,2026-01-02"},
		"a sheet with a size":              {"2,3,\n#,,a\n,A,*\n", small, ""},
		"empty rows under a remark":        {"#,,a\n,A,*\nexits: open,,\n,,\n", small, ""},
		"a separator line":                 {"sep=;\n#;;a\n;A;*\n", small, ""},
		"a separator after each row":       {"#,.,a,\n.,A,*,\n", small, ""},
		"empty rows around written floor":  {"Cellar,,\n,,\n#,.,a\n.,A,*\n,,\n", small, "Cellar"},
		"cells guarded against formulas":   {"'@,'+,*\n", "@+*", ""},
		"row and column numbers":           {",0,1,2\n0,#,,a\n1,,A,*\n2,,,\n", small + " ...", ""},
		"a Markdown table":                 {"| # | . | a |\n|---|---|---|\n|   | A | * |\n", small, ""},
		"room notation":                    {"S.#\n#.E\n", "@.# #.*", ""},
		"room notation with one end":       {"..#\n#+E\n", "..# #+*", ""},
		"room notation in a sheet":         {"S,,#\n#,,E\n", "@.# #.*", ""},
		"S and E with an exit":             {"S.*\n#.E\n", "S.* #.E", ""},
		"S and E with a key":               {"S.s\n#.E\n", "S.s #.E", ""},
		"two doors E":                      {"S.E\n#.E\n", "S.E #.E", ""},
		"S beside a start":                 {"S.@\n", "S.@", ""},
		"room notation with a size":        {"2 3\nS.#\n#.E\n", "@.# #.*", ""},
		"room notation with a size, apart": {"2\n3\nS.#\n#.E\n", "@.# #.*", ""},
		"remarks that repeat a word":       {"Run, run, run\n#.a\n.A*\nNo, no, no\n", small, "Run, run, run"},
		"a title that says version":        {"version 1\n#.a\n.A*\n", small, "version 1"},
	} {
		t.Run(name, func(t *testing.T) {
			result := mustRead(t, c.text, ReadOptions{})
			wantRows(t, result, c.rows)
			if got := result.Pack.At(0).Info().Name; got != c.title {
				t.Errorf("the name is %q, want %q", got, c.title)
			}
			if c.title != "" && result.Overwritable {
				t.Error("saving would drop the title")
			}
		})
	}
}

func TestAmbiguousTextNamesThePlaceAndTheCause(t *testing.T) {
	for name, c := range map[string]struct{ text, place, cause string }{
		"nothing":                     {" \n\n", "1:1", "empty"},
		"only prose":                  {"Dear Sam, no maze today\n", "1:1", "no rows"},
		"a short row":                 {"#.a\n.A\n..*\n", "2:3", "row 2 is too short"},
		"a short first row":           {"#.\n.A.\n..*\n", "1:3", "row 1 is too short"},
		"a long last row":             {"#.a\n.A.\n..*.\n", "3:5", "too long"},
		"a short row of letters":      {"aB\n.A.\n..*\n", "1:3", "too short"},
		"a short last row of letters": {".A.\n..*\nab\n", "3:3", "too short"},
		"an unknown character":        {"Café\n  #.a\n  .é*\n", "3:4", `'é' is not a tile`},
		"one in the first row":        {"a%b\n.A*\n", "1:2", `'%' is not a tile`},
		"one in the last row":         {".A*\na1b\n", "2:2", `'1' is not a tile`},
		"a space among dots":          {"....\n. .*\n", "2:2", "space"},
		"a space in a first row":      {"ab cA.\n.....*\n", "1:3", "space"},
		"a space in a last row":       {".....*\nab cA.\n", "2:3", "space"},
		"two starts":                  {"@.#\n.@*\n", "2:2", "second start"},
		"digits":                      {"0101\n1100\n", "1:1", `'0' is not a tile`},
		"mostly zeros":                {"0,1,0,0\n0,1,0,1\n0,0,0,1\n", "1:1", `'0' is not a tile`},
		"a wrong labelled size":       {"Size: 3 by 3\n#.a\n.A*\n", "1:1", "size line"},
		"numbered rows":               {"1 ..#.a\n2 ...A*\n", "1:1", `'1' is not a tile`},
		"a wrong size":                {"3 3\n#.a\n.A*\n", "1:1", "size line"},
		"a wrong size above a list":   {"3 3\n[\"#.a\", \".A*\"]\n", "1:1", "size line"},
		"a fault in a code block":     {"Here:\n```\n#.a\n.%*\n```\n```\nok\n```", "4:2", "not a tile"},
		"two lists":                   {"{\"#.*\"}\n{\"*.#\"}\n", "2:1", "more rows"},
		"a list of two mazes":         {"[[\"#.\", \".*\"], [\"*.\", \".#\"]]", "1:18", "second list"},
		"a list that is cut short":    {"{\"#.a\",\n", "2:1", "not closed"},
		"a long text between rows":    {"#.a\nand here is the next one, from the old café\n.A*\n", "2:1", `from the old c…"`},
		"a missing quote":             {"{\"#.a\",\n \".A*}\n", "2:2", "closing quote"},
		"a short row in a list":       {"{\"#.a\", \".A\", \"..*\"}", "1:12", "too short"},
		"two tiles in a cell":         {"#,,a\n,AB,*\n", "2:2", `"AB" is not a tile`},
		"two walls in a cell":         {"##,,\n,A,*\n", "1:1", `"##" is not a tile`},
		"a short row in a sheet":      {"#,,a\n,A\n,,*\n", "2:3", "too short"},
		"a program":                   {"\x7fELF\x02\x01\x00", "1:7", "binary"},
		"crooked thin walls":          {"+--+--+\n|   | |\n+--+--+\n", "2:5", "line up"},
		"thin walls cut short":        {"+--+--+\n|  |  |\n+--+  +\n|     |\n", "4:8", "no bottom wall"},
		"half of stairs":              {"@.*\nstairs: 1,2\n", "2:9", "both ends"},
		"stairs outside":              {"@.*\nstairs: 1,2 - 5,5\n", "2:15", "outside"},
		"a workbook":                  {"PK\x03\x04\x14\x00", "1:1", "CSV"},
		"a web page":                  {"<html lang='en'><body/></html>", "1:1", "not a Tiled map"},
		"other JSON":                  {`{"name": "x", "size": 3}`, "1:1", "not a Mazewright file"},
		"a list with marks beside it": {`{"rows": ["..."], "ropes": [[1, 1]]}`, "1:1", "not a Mazewright file"},
		"a Puzzle Rooms input":        {"2\n5\n100\n", "1:1", "Puzzle Rooms input"},
		"a room with no rows":         {"3\nS\n.\n.\nE\n5\n", "6:1", "no rows follow"},
		"a short row in a room":       {"3\nS\n.\n.\nE\n5\nS.\n#\n..\nE#\n", "8:2", "too short"},
		"an adventurer outside":       {"1 2 2\n3 1\n1 1\n", "2:1", "outside the 2x2 grid"},
		"two adventurers on one cell": {"2 2 2\n1 1\n1 1\n2 1\n2 2\n", "3:1", "as adventurer 1 is"},
		"two ropes on one cell":       {"2 2 2\n1 1\n1 2\n2 2\n2 2\n", "5:1", "as rope 1 is"},
		"too few cells":               {"2 2 2\n1 1\n1 2\n2 2\n", "4:4", "ends after 3 cells of 4"},
		"too many cells":              {"1 2 2\n1 1\n1 2\n2 2\n", "4:1", "more follows"},
		"a word among the cells":      {"1 2 2\n1 one\n1 2\n", "2:3", "not a whole number"},
		"a short map":                 {"type octile\nheight 2\nwidth 2\nmap\n..\n", "2:8", "the map has 1 row"},
		"a long map":                  {"type octile\nheight 1\nwidth 2\nmap\n..\nOW\n", "6:1", "more rows follow"},
		"a narrow map":                {"type octile\nheight 1\nwidth 3\nmap\n..\n", "3:7", "the width is 3"},
		"unknown terrain":             {"type octile\nheight 1\nwidth 2\nmap\n.*\n", "5:2", "not a tile"},
		"a map with no height":        {"type octile\nwidth 2\nmap\n..\n", "3:1", "height N"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := readString(c.text, ReadOptions{})
			wantError(t, err, "in:"+c.place+": ", c.cause)
		})
	}
}

func TestClashesOfferTheOtherReading(t *testing.T) {
	for _, c := range []struct{ text, first, second string }{
		{"S.#\n#.E\n", "@.# #.*", "S.# #.E"},
		{"S.a\n#.E\n", "S.a #.E", "@.a #.*"},
		{".@.\n..T\n", ".@. ..T", ".#. ..#"},
	} {
		result := mustRead(t, c.text, ReadOptions{})
		wantRows(t, result, c.first)
		if len(result.Alternatives) != 1 {
			t.Fatalf("%q: alternatives %v", c.text, result.Alternatives)
		}
		other := mustRead(t, c.text, result.Alternatives[0].Options)
		wantRows(t, other, c.second)
		if len(other.Alternatives) != 1 {
			t.Fatalf("%q: no way back: %v", c.text, other.Alternatives)
		}
		wantRows(t, mustRead(t, c.text, other.Alternatives[0].Options), c.first)
	}

	const headless = "@@.\n..@\n"
	_, err := readString(headless, ReadOptions{})
	e := wantError(t, err, "second start", "movingai")
	if len(e.Alternatives) != 1 {
		t.Fatalf("alternatives %v", e.Alternatives)
	}
	wantRows(t, mustRead(t, headless, e.Alternatives[0].Options), "##. ..#")
	wantRows(t, mustRead(t, `{"S.E"}`, ReadOptions{Format: MazeWithKeys}), "S.E")
	if plain := mustRead(t, strings.Join(cellar, "\n"), ReadOptions{}); len(plain.Alternatives)+len(plain.Notes) > 0 || !plain.Overwritable {
		t.Errorf("a clean grid needs no remark: %+v", plain)
	}
}

func TestSeveralRoomsAreAPack(t *testing.T) {
	result := mustRead(t, "3\nS\n.\n.\nE\n\n9\nS.\n#.\n..\nE#\n", ReadOptions{})
	if result.Format != PuzzleRooms || result.Pack.Len() != 2 || !slices.Equal(result.Pack.At(1).Text(), []string{"@.", "#.", "..", "*#"}) {
		t.Fatalf("read %+v", result)
	}
	wantNote(t, result, "Line 7 gives the distance 9, but the room's is 5")
	if got, want := written(t, result.Pack, PuzzleRooms), "3\nS\n.\n.\nE\n5\nS.\n#.\n..\nE#\n"; got != want {
		t.Errorf("wrote %q, want %q", got, want)
	}
}

func TestCrowdInputInAnyLayout(t *testing.T) {
	const clean = "2 3 4\n3 4\n1 1\n1 2\n3 4\n"
	for _, text := range []string{
		clean, "2 3 4 3 4 1 1 1 2 3 4", "2 3 4\n3 4 1 1\n1 2 3 4\n", "2,3,4\n3,4,\n1,1,\n1,2,\n3,4,\n", "2\t3\t4\n\n3\t4\n1\t1\n\n1\t2\n3\t4\n",
		"Sample 1\n" + clean + "Good luck!\n",
	} {
		result := mustRead(t, text, ReadOptions{})
		if got := written(t, result.Pack, CrossTheMaze); got != clean || result.Format != CrossTheMaze {
			t.Errorf("%q reads as %v, %q", text, result.Format, got)
		}
	}
}
