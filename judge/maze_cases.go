package judge

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"mazewright/generate"
	"mazewright/internal/contest"
	"mazewright/level"
)

func randomMaze(random *rand.Rand, size int) Input {
	side := min(2*size, contest.MaxMazeSide)
	return scatteredMaze(random, 1+random.IntN(side), 1+random.IntN(side), random.IntN(40))
}

// scatteredMaze strews walls, doors and keys at random, so that some doors lack keys and some keys repeat.
func scatteredMaze(random *rand.Rand, rows, cols, wallPercent int) Input {
	var doors, keys []level.Tile
	for _, letter := range random.Perm(level.LetterCount)[:1+random.IntN(min(level.LetterCount, 1+rows*cols/4))] {
		copies := []int{0, 1, 1, 1, 1, 2}[random.IntN(6)]
		doors = append(doors, level.Door(level.Letter(letter)))
		keys = append(keys, slices.Repeat([]level.Tile{level.Key(level.Letter(letter))}, copies)...)
	}
	blank, _ := level.New(rows, cols)
	draft, cells := blank.Edit(), shuffled(random, slices.Collect(blank.Bounds().Cells()))
	draft.Set(cells[0], level.Exit)
	// An exit in the open makes nearly every start boring, so most ways to it are shut.
	ways := level.Directions()
	for _, d := range shuffled(random, ways[:]) {
		switch beside := cells[0].Step(d); {
		case !blank.Contains(beside), random.IntN(12) == 0:
		case len(doors) > 0 && random.IntN(4) > 0:
			draft.Set(beside, doors[0])
			doors = doors[1:]
		default:
			draft.Set(beside, level.Wall)
		}
	}
	letters := slices.Concat(keys, doors)
	for _, cell := range cells {
		switch {
		case draft.At(cell) != level.Floor:
		case len(letters) > 0:
			draft.Set(cell, letters[0])
			letters = letters[1:]
		case random.IntN(100) < wallPercent:
			draft.Set(cell, level.Wall)
		}
	}
	return MazeWithKeys.Of(draft.Level())
}

// hall returns rows of floor of the greatest width.
func hall(rows int) []string {
	return slices.Repeat([]string{strings.Repeat(".", contest.MaxMazeSide)}, rows)
}

// alcoves returns the largest hall, in which each of the 26 keys lies behind the door before it.
// A solution that searches afresh for each start and each key does the most work here.
func alcoves(random *rand.Rand) []string {
	order := random.Perm(level.LetterCount)
	key := func(i int) byte { return byte(level.Key(level.Letter(order[i]))) }
	door := func(i int) byte { return byte(level.Door(level.Letter(order[i]))) }
	wall := strings.Repeat("#", contest.MaxMazeSide)
	front, doors, behind, back := []byte(hall(1)[0]), []byte(wall), []byte(wall), []byte(wall)
	front[0] = key(0)
	places := random.Perm(level.LetterCount - 1)
	for i, place := range places {
		doors[2*place], behind[2*place] = door(i), key(i+1)
	}
	last, end := 2*places[len(places)-1], []byte(wall)
	back[last], end[last] = door(level.LetterCount-1), byte(level.Exit)
	return append(hall(contest.MaxMazeSide-5), string(front), string(doors), string(behind), string(back), string(end))
}

// looseKeys returns the largest hall, strewn with each key that a passage below it lacks. The
// passage's first door is the only way in. A search over sets of keys does not end here.
func looseKeys(random *rand.Rand, passage string) []string {
	const side = contest.MaxMazeSide
	tiles := []byte(strings.Join(hall(side-2), ""))
	for i, at := range random.Perm(len(tiles))[:level.LetterCount] {
		if key := byte(level.Key(level.Letter(i))); strings.IndexByte(passage, key) < 0 {
			tiles[at] = key
		}
	}
	wall := strings.Repeat("#", side)
	entrance := strings.IndexFunc(passage, unicode.IsUpper)
	return append(regrid(string(tiles), side), wall[:entrance]+"."+wall[entrance+1:], passage+wall[len(passage):])
}

// winding returns the largest maze as one corridor, with the key at one end and its door at the other.
func winding() []string {
	floor, wall := hall(1)[0], strings.Repeat("#", contest.MaxMazeSide-1)
	rows := slices.Repeat([]string{floor, wall + ".", floor, "." + wall}, 13)[:contest.MaxMazeSide]
	rows[0], rows[48], rows[49] = "w"+floor[1:], floor[1:]+"W", wall+"*"
	return rows
}

func mazeCases(ctx context.Context, random *rand.Rand) ([]Case, error) {
	var cases caseList
	for i, drawn := range []struct {
		name, purpose string
		rows          maze
	}{
		{"one-door", "Valid, boring and unsolvable starts side by side.", []string{"..#..#.", "a.A.*#.", "..#..#."}},
		{"two-doors", "The second key lies behind the first door.", []string{"b.A..a.B.*"}},
		{"smallest", "The smallest input, with no floor at all; the answer is 0.", []string{"*"}},
		{"smallest-valid", "The smallest maze with a valid start.", []string{".aA*"}},
		{"no-doors", "Every start is boring; the answer is 0.", []string{"....", ".#*.", "...."}},
		{"walled-exit", "No start reaches the exit; the answer is 0.", []string{".a.A.", "..###", "..#*."}},
		{"key-behind-own-door", "The only key lies behind its own door; the answer is 0.", []string{"...#..", "...K.k", "...#.*"}},
		{"keys-lock-each-other", "Each key lies behind the other's door; the answer is 0.", []string{"b.A...B.a.*"}},
		{"door-without-key", "The door has no key, and the key has no door; the answer is 0.", []string{"q..", ".#Z", ".#*"}},
		{"needless-door", "The door is a short cut, but a longer way needs no key; the answer is 0.", []string{"a.A*", ".##.", "...."}},
		{"repeated-keys", "One letter has several keys, not all within reach.", []string{"z..#z.#..z", "...#..#...", "#Z#####.#.", "*..#z..Y.."}},
		{"back-and-forth", "Each key opens a door at the far end of a single row.", []string{"*HgFeDcB..a..AbCdEfGh"}},
		{"two-copies", "Both copies of a key lie before its door.", []string{"*Aaa."}},
		{"many-copies", "Each key comes two, three or four times.", []string{"*DBA.aab.", "#####dddd", ".....bb.."}},
		{"copies-are-no-other-key", "Two copies of a key do not open the next letter's door; the answer is 0.", []string{"*Baa.cc"}},
		{"door-to-door", "Two doors stand side by side.", []string{"*AB.ba"}},
		{"door-above-door", "Doors and keys stand one above another.", maze{"a.bc.CAB*"}.transposed()},
		{"first-copy", "Only the first copy of a key is within reach.", []string{".zZ*#z"}},
		{"last-copy", "Only the last copy of a key is within reach.", []string{"y#*Yy."}},
		{"keys-backwards", "The keys come in reverse order, the first and the last letter among them.", []string{".zZqQpPaA*"}},
		{"far-letters", "Keys 8, 16 and 25 letters away from a door's do not open it; the answer is 0.", []string{"*A.iqz", "Z#####", ".jra.#"}},
		{"key-on-the-way", "The only way out crosses keys but no door; the answer is 0.", []string{"A..ab.*"}},
		{"idle-key-and-door", "The way crosses a key without a door, and passes a door without a key.", []string{".xa.A*", "#Q####"}},
		{"key-past-the-exit", "The key lies beyond the exit; the answer is 0.", []string{".B*b."}},
		{"corners-do-not-join", "Cells that touch at a corner, or across an edge of the grid, are not neighbours.", []string{"*A.a#.", "##.#.#", "#.###.", ".#####", ".####."}},
		{"spiral", "The way leads in all four directions.", []string{".....", "####.", ".A*#.", ".###.", "a...."}},
		{"one-column", "A single column of the greatest height.", maze{hall(1)[0][:20] + "m" + hall(1)[0][:20] + "Mn..N...*"}.transposed()},
		{"largest-boring", "The largest maze, with nothing but floor; the answer is 0.", append(hall(49), hall(1)[0][1:]+"*")},
		{"largest-answer", "The largest maze, with every start valid.", append(hall(48), "a"+hall(1)[0][2:]+"#", hall(1)[0][2:]+"A*")},
		{"loose-keys", "The largest maze, with 25 keys in the open and the last one walled in; the answer is 0.", looseKeys(random, "z#Z*")},
		{"loose-keys-all-needed", "The largest maze, with every key in the open and every door before the exit.", looseKeys(random, "ABCDEFGHIJKLMNOPQRSTUVWXYZ*")},
		{"largest-winding", "The largest maze, as one corridor.", winding()},
		{"all-letters", "The largest maze, whose 26 doors open one at a time.", alcoves(random)},
	} {
		in, err := drawn.rows.input()
		if err != nil {
			return nil, err
		}
		cases = append(cases, Case{in, drawn.name, drawn.purpose, i < 2})
	}
	for _, size := range [][3]int{{5, 6, 20}, {12, 9, 30}, {3, 50, 10}, {30, 30, 35}, {50, 50, 25}, {50, 50, 38}} {
		rows, cols := size[0], size[1]
		cases.add(scatteredMaze(random, rows, cols, size[2]), fmt.Sprintf("scattered-%dx%d", rows, cols), "Walls, doors and keys at random.")
	}
	for _, style := range generate.MazeStyles() {
		for _, size := range [][2]int{{15, 3}, {contest.MaxMazeSide, 12}} {
			side, doors := size[0], size[1]
			l, err := generate.Maze(ctx, side, side, generate.MazeOptions{Doors: doors, Style: style, Loops: 30, Seed: random.Uint64()})
			if err != nil {
				return nil, err
			}
			name := fmt.Sprintf("%v-%dx%d", style, side, side)
			cases.add(MazeWithKeys.Of(l), name, "From some starts, all %d doors are required.", doors)
			if side == contest.MaxMazeSide {
				cases.add(MazeWithKeys.Of(keysRotated(l)), name+"-deadlock", "The maze before, with its keys exchanged so that some lie behind their own doors.")
			}
		}
	}
	return cases, nil
}

// keysRotated returns l with each key where that of the next letter was.
func keysRotated(l *level.Level) *level.Level {
	_, keys := l.Letters()
	letters, draft := slices.Collect(keys.All()), l.Edit()
	for i, letter := range letters {
		for cell := range l.Find(level.Key(letters[(i+1)%len(letters)])) {
			draft.Set(cell, level.Key(letter))
		}
	}
	return draft.Level()
}
