package pushes_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// parse reads rows in which $ is a crate, % a target, X both, 0 a hole, ~ ice and R a reset. 1, 2 and 3 are plates,
// and 4, 5 and 6 the gates that need three of them. 7 needs one 1, and 8 two.
func parse(t rapid.TB, rows ...string) *level.Level {
	var crates []level.Cell
	rows = slices.Clone(rows)
	for r, row := range rows {
		for c, symbol := range row {
			if symbol == '$' || symbol == 'X' {
				crates = append(crates, level.Cell{Row: r, Col: c})
			}
		}
		rows[r] = strings.NewReplacer("$", ".", "X", "%", "R", "9").Replace(row)
	}
	tiles := []string{"%=Target=target", "0=Hole=hole", "~=Ice=slides", "9=Reset=resets", "7=Light gate=needs p1", "8=Heavy gate=needs 2 p1"}
	for i := 1; i <= 3; i++ {
		tiles = append(tiles, fmt.Sprintf("%d=Plate %[1]d=presses p%[1]d", i), fmt.Sprintf("%d=Gate %d=needs 3 p%[2]d", i+3, i))
	}
	return leveltest.Marked(t, leveltest.Own(t, rows, tiles...), level.Crate, crates...)
}

// In these dungeons of 12 rooms, R is a doorway of a block room.
var dungeons = map[string][]string{
	// Each block room guards a small key, and they can be played in any order.
	"keys": {
		"#################################",
		"#.......#.......#.......#.......#",
		"#.......#.$.$.1.#.......#...!...#",
		"#...@...R...$.1.R...............#",
		"#.......#.....1.#.......#.......#",
		"#.......#.......#.......#.......#",
		"####.#####4#########R#######.####",
		"#.......##!######.......#~~~~~#~#",
		"#.......#########.2...$.#~#~~~~~#",
		"#...........&.?.#.2.$...#~~~~~~~#",
		"#.......#########.2...$.#~~#~~~~#",
		"#.......#######!5.......#~~~~#~~#",
		"####.###############R############",
		"#.......#.......#.......#...#..##",
		"#.......#.3.3.3.#.......#...#..##",
		"#.......R.......R.......&...&.&*#",
		"#.......#.$.$.$.#.......#...#..##",
		"#.......#.......#.......#...#..##",
		"##########6######################",
		"##########!######################",
	},
	// Each block room opens the gate to the next room.
	"gates": {
		"#################################",
		"#.......#.......#.......#.......#",
		"#.....!.#.$.$.1.#.......#.....!.#",
		"#...@...R...$.1.4R......&.......#",
		"#.......#.....1.#.......#.......#",
		"#.......#.......#.......#.......#",
		"############################.####",
		"#.......#.......#.......#~~~~~~~#",
		"#.......#.2...$.#.......#~#~~~~~#",
		"#......R5.2.$...R.......&~~~~~~.#",
		"#.......#.2...$.#.......#~~~#~~~#",
		"#.!.....#.......#.......#~~~~~#~#",
		"####.############################",
		"#.......#.......#.......#.......#",
		"#.......#.......#.$...3.#.......#",
		"#.......&.......R..$..3.6R....*.#",
		"#.......#.......#.$...3.#.......#",
		"#.......#.......#.......#.......#",
		"#################################",
	},
}

// dungeon is as drawn above for seed 0. Other seeds have other block rooms, with two walls each, and may be unsolvable.
func dungeon(t rapid.TB, name string, resets bool, seed uint64) *level.Level {
	rows, random := slices.Clone(dungeons[name]), rand.New(rand.NewPCG(seed, 0))
	for plate := '1'; plate <= '3' && seed != 0; plate++ {
		row := slices.IndexFunc(rows, func(row string) bool { return strings.ContainsRune(row, plate) })
		top, left := row/6*6+2, strings.IndexRune(rows[row], plate)/8*8+2
		inner := []byte("$$$" + strings.Repeat(string(plate), 3) + "##.......")
		random.Shuffle(len(inner), func(i, j int) { inner[i], inner[j] = inner[j], inner[i] })
		for i := range 3 {
			rows[top+i] = rows[top+i][:left] + string(inner[5*i:][:5]) + rows[top+i][left+5:]
		}
	}
	for i := range rows {
		if !resets {
			rows[i] = strings.ReplaceAll(rows[i], "R", ".")
		}
	}
	return parse(t, rows...)
}

// known is a published level, with the fewest moves known for it, or 0.
type known struct {
	name  string
	level *level.Level
	moves int
}

func table(t testing.TB, path string) (rows []known) {
	data, err := os.ReadFile(leveltest.Shared(t, path))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")[1:] {
		name, figure, _ := strings.Cut(line, "\t")
		moves, _ := strconv.Atoi(figure)
		rows = append(rows, known{name: name, moves: moves})
	}
	return rows
}

const microbanPath = "data/sokoban/microban.xsb"

func microban(t testing.TB) []known {
	rows := table(t, "data/sokoban/microban.tsv")
	read, err := fileio.ReadFile(leveltest.Shared(t, microbanPath), fileio.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for i := range rows {
		rows[i].level = read.Pack.Levels()[i]
	}
	return rows
}

// psychopath reads the levels from the folder that MAZEWRIGHT_PSYCHOPATH names. Each is a list such as
// "size:10,40,COLUMNS,ROWS block:X,Y movable:X,Y char:X,Y winspace:X,Y".
func psychopath(t testing.TB) []known {
	folder := os.Getenv("MAZEWRIGHT_PSYCHOPATH")
	if folder == "" {
		t.Skip("set MAZEWRIGHT_PSYCHOPATH to the folder RawLevels of pp1solver")
	}
	levels := table(t, "data/sokoban/psychopath.tsv")
	for i := range levels {
		data, err := os.ReadFile(filepath.Join(folder, levels[i].name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		var rows []string
		var crates []level.Cell
		for word := range strings.FieldsSeq(string(data)) {
			kind, numbers, _ := strings.Cut(word, ":")
			var x, y, cols, count int
			fmt.Sscanf(numbers, "%d,%d,%d,%d", &x, &y, &cols, &count)
			switch tile, isTile := map[string]string{"block": "#", "char": "@", "winspace": "*"}[kind]; {
			case isTile:
				rows[y] = rows[y][:x] + tile + rows[y][x+1:]
			case kind == "size":
				rows = slices.Repeat([]string{strings.Repeat(".", cols)}, count)
			case kind == "movable":
				crates = append(crates, level.Cell{Row: y, Col: x})
			default:
				t.Fatalf("%s: %q", levels[i].name, word)
			}
		}
		levels[i].level = leveltest.Marked(t, leveltest.Parse(t, rows...), level.Crate, crates...)
	}
	return levels
}
