package strict

import (
	"bytes"
	"errors"
	"strings"
	"testing"
)

var validators = map[string]func([]byte) error{"maze": Maze, "rooms": Rooms, "crowd": Crowd, "official": OfficialCrowd}

func mazeOfSize(rows, cols int) string {
	return `{"*` + strings.Repeat(".", cols-1) + `"` + strings.Repeat(",\n\""+strings.Repeat(".", cols)+`"`, rows-1) + "}\n"
}

// Each input comes with the beginning of its breach, or with nothing if it is valid.
var inputs = []struct{ kind, text, breach string }{
	{"maze", `{".a.","#.#",".A*"}` + "\n", ""},
	{"maze", "{\".a.\",\n\"#a#\",\n \".A*\"}\n", ""},
	{"maze", `{"*"}`, "1:6: expected a line break, found the end of the file"},
	{"maze", mazeOfSize(50, 50), ""},
	{"maze", mazeOfSize(51, 1), "51:1: this is row 51"},
	{"maze", mazeOfSize(1, 51), "1:53: this is column 51"},
	{"maze", "", "1:1: expected '{', found the end of the file"},
	{"maze", "{}", `1:2: expected '"', found '}'`},
	{"maze", `{""}`, "1:2: row 1 is empty"},
	{"maze", `{"*", "."}`, `1:6: expected '"', found a space`},
	{"maze", "{\"*.\",\n\".\"}", "2:3: row 2 is 1 wide, but row 1 is 2 wide"},
	{"maze", `{"*",".."}`, "1:8: row 2 is 2 wide"},
	{"maze", `{".@*"}`, "1:4: expected one of . # *, a letter or the closing quote, found '@'"},
	{"maze", `{"*`, "1:4: expected one of"},
	{"maze", `{"*"`, "1:5: expected ',' or '}'"},
	{"maze", `{"**"}`, "1:4: this is a second exit"},
	{"maze", `{".."}`, "1:6: the maze has no exit"},
	{"maze", `{"A*A"}`, "1:5: this is a second door A"},
	{"maze", "{\"*\"}\r\n", "1:6: expected a line break, found a carriage return"},
	{"maze", "{\"*\"}\n3\n", "2:1: expected the end of the file after the closing brace, found '3'"},
	{"maze", "\uFEFF{\"*\"}\n", "1:1: expected '{', found a byte-order mark"},
	{"rooms", "2\n1\n100\n", ""},
	{"rooms", "50\n" + strings.Repeat("7\n", 50), ""},
	{"rooms", "51\n", "1:1: the number of rooms is 51; the judge allows 1 to 50"},
	{"rooms", "0\n", "1:1: the number of rooms is 0"},
	{"rooms", "1\n101\n", "2:1: the width of room 1 is 101"},
	{"rooms", "1\n-3\n", "2:1: the width of room 1 is -3"},
	{"rooms", "1\n+3\n", "2:1: expected the width of room 1, found '+'"},
	{"rooms", "1\n03\n", "2:1: the width of room 1 has a leading zero"},
	{"rooms", "1\n" + strings.Repeat("9", 99) + "\n", "2:1: the width of room 1 is far too large"},
	{"rooms", "2\n3\n", "3:1: expected the width of room 2, found the end of the file"},
	{"rooms", "1\n3", "2:2: expected a line break, found the end of the file"},
	{"rooms", "1\n3 \n", "2:2: expected a line break, found a space"},
	{"rooms", "1\n3\n\n", "3:1: expected the end of the file after room 1, found a line break"},
	{"crowd", "1 1 1\n1 1\n1 1\n", ""},
	{"crowd", "2 100 100\n1 1\n100 100\n100 100\n1 1\n", ""},
	{"crowd", "101 100 100\n", "1:1: the number of adventurers is 101"},
	{"crowd", "1 101 1\n", "1:3: the number of rows is 101"},
	{"crowd", "1  1 1\n", "1:3: expected the number of rows, found a space"},
	{"crowd", "3 1 2\n", "1:1: 3 adventurers do not fit on a 1x2 grid"},
	{"crowd", "1 2 3\n3 1\n", "2:1: the row of adventurer 1 is 3; the judge allows 1 to 2"},
	{"crowd", "1 2 3\n1 1\n1 4\n", "3:3: the column of rope 1 is 4"},
	{"crowd", "2 2 2\n1 1\n1 1\n", "3:1: adventurers 1 and 2 are both on row 1, column 1"},
	{"crowd", "2 2 2\n1 1\n1 2\n2 1\n2 1\n", "5:1: ropes 1 and 2 are both on row 2, column 1"},
	{"crowd", "1 1 1\n1\t1\n", "2:2: expected a space, found a tab"},
	{"official", "1 10 10\n1 1\n1 2\n", ""},
	{"official", "1 1 100\n1 1\n1 100\n", ""},
	{"official", "1 2 51\n1 1\n1 2\n", "1:1: a 2x51 grid has 102 cells; the contest allows 100"},
	{"official", "2 1 3\n1 1\n1 2\n1 2\n1 1\n", "1:1: every adventurer starts under a rope"},
	{"crowd", "1 1 1\n\xff", "2:1: expected the row of adventurer 1, found the byte 0xFF"},
}

func TestFirstBreach(t *testing.T) {
	for _, in := range inputs {
		err := validators[in.kind]([]byte(in.text))
		if (err == nil) != (in.breach == "") || err != nil && !strings.HasPrefix(err.Error(), in.breach) {
			t.Errorf("%s %.40q: got %v, want %q", in.kind, in.text, err, in.breach)
		}
	}
}

func FuzzBreachIsInTheInput(f *testing.F) {
	for _, in := range inputs {
		f.Add([]byte(in.text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		lines := bytes.Split(text, []byte("\n"))
		for kind, validate := range validators {
			b, ok := errors.AsType[*Breach](validate(text))
			if ok && (b.Line < 1 || b.Line > len(lines) || b.Column < 1 || b.Column > len(lines[b.Line-1])+1) {
				t.Errorf("%s: %v is outside the input", kind, b)
			}
		}
	})
}
