package judge

import (
	"bytes"
	"crypto/rand"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

const (
	threeStarts = `{".a.","#.#",".A*"}` + "\n"
	crossing    = "2 3 3\n1 2\n2 1\n2 3\n3 2\n"
	queue       = "2 1 4\n1 1\n1 2\n1 3\n1 4\n"
	oneIsHome   = "2 2 3\n1 1\n2 1\n1 1\n2 3\n"
	allAreHome  = "2 1 2\n1 1\n1 2\n1 1\n1 2\n"
)

// outputs pairs contestants' outputs with their first faults. The packages' validators are held to it too.
var outputs = []struct {
	problem             Problem
	input, output, says string
}{
	{MazeWithKeys, threeStarts, "3\n", "OK"},
	{MazeWithKeys, threeStarts, "\r\n 3", "OK"},
	{MazeWithKeys, threeStarts, "4\n", "the output says 4, but the maze has 3 valid starts"},
	{MazeWithKeys, threeStarts, " \n", "the output is empty"},
	{MazeWithKeys, threeStarts, "03", `line 1: expected the number of valid starts, found "03"`},
	{MazeWithKeys, threeStarts, "3\n\n3", `line 3: expected the end of the output, found "3"`},
	{MazeWithKeys, threeStarts, "\x1b[2J" + strings.Repeat("9", 99), `line 1: expected the number of valid starts, found "\x1b[2J99999999999999999999"...`},

	{PuzzleRooms, "2\n1\n3\n", "3\nS\n.\n.\nE\n8\nS#E\n.#.\n.#.\n...\n", "OK"},
	{PuzzleRooms, "1\n2\n", "5 S. #. #. E.", "OK"},
	{PuzzleRooms, "2\n1\n3\n", "3\nS\n.\n.\nE\n7\nS##\n.#E\n.#.\n...\n", "room 2 (width 3): valid, but 7 where 8 is possible"},
	{PuzzleRooms, "1\n3\n", "8\nS#E\n.#.\n...\n...\n", "room 1 (width 3): the stated distance is 8, but the shortest walk has 6 moves"},
	{PuzzleRooms, "1\n3\n", "7\nS#E\n.#.\n.#.\n...\n", "room 1 (width 3): the stated distance is 7, but the shortest walk has 8 moves"},
	{PuzzleRooms, "1\n1\n", "3 S # . E", "room 1 (width 1): no walk leads from S to E"},
	{PuzzleRooms, "1\n1\n", "3 S . . .", "room 1 (width 1): there is no E"},
	{PuzzleRooms, "1\n1\n", "3 S S . E", "room 1 (width 1): S is on both row 1, column 1 and row 2, column 1"},
	{PuzzleRooms, "1\n1\n", "3\nS\n..\n.\nE", "room 1 (width 1): line 3: row 2 is 2 wide"},
	{PuzzleRooms, "1\n3\n", "8\nSxE\n", `room 1 (width 3): line 2: expected row 1, made of S, E, # and ., found "SxE"`},
	{PuzzleRooms, "1\n1\n", "3 S . .", "room 1 (width 1): the output ends before row 4, made of S, E, # and ."},
	{PuzzleRooms, "2\n1\n1\n", "3 S . . E", "room 2 (width 1): the output ends before the distance"},
	{PuzzleRooms, "1\n1\n", "3 S . . E 3", `line 1: expected the end of the output, found "3"`},

	{CrossTheMaze, "1 1 1\n1 1\n1 1\n", "0\n1 1 1 1 P\n", "OK"},
	{CrossTheMaze, allAreHome, "0\n1 1 1 1\n1 2 1 2 \n", "OK"},
	{CrossTheMaze, crossing, "2\n2 1 3 2 DRP\n1 2 2 3 RDP\n", "OK"},
	{CrossTheMaze, queue, "2\n1 1 1 3 RR\n1 2 1 4 RR\n", "OK"},
	{CrossTheMaze, oneIsHome, "2\n1 1 1 1 P\n2 1 2 3 RRP\n", "OK"},
	{CrossTheMaze, oneIsHome, "2\n1 1 1 1 SSP\n2 1 2 3 RRP\n", "OK"},
	{CrossTheMaze, oneIsHome, "2\n1 1 1 1 PP\n2 1 2 3 RR\n", "OK"},
	{CrossTheMaze, "3 2 3\n1 1\n1 2\n2 1\n1 1\n1 2\n2 3\n", "2\n1 1 1 2 RPP\n1 2 1 1 LPP\n2 1 2 3 RRP\n", "OK"},
	{CrossTheMaze, crossing, "2\n1 2 3 2 DDP\n2 1 2 3 RRP\n", "second 1: adventurers 1 and 2 are both on row 2, column 2"},
	{CrossTheMaze, queue, "3\n1 1 1 4 RRRP\n1 2 1 3 RSP\n", "second 2: adventurers 1 and 2 are both on row 1, column 3"},
	{CrossTheMaze, queue, "3\n1 1 1 4 RRRP\n1 2 1 3 RP\n", "valid, but 3 where 2 is possible"},
	{CrossTheMaze, queue, "3\n1 1 1 3 RRP\n1 2 1 4 RRP\n", "the stated time is 3, but everyone has left after 2 seconds"},
	{CrossTheMaze, queue, "999999999\n", "the stated time is 999999999, where 2 is possible"},
	{CrossTheMaze, queue, "-1\n", `line 1: expected the time, found "-1"`},
	{CrossTheMaze, queue, "2\n1 1 1 3 RRP\n", "the output ends after 1 of 2 walks"},
	{CrossTheMaze, queue, "2\n1 1 1 3 RRP\n1 2 1", "the output ends before a rope's column"},
	{CrossTheMaze, queue, "2\n1 1 1 3 URP\n1 2 1 4 RRP\n", "second 1: adventurer 1 steps off the grid"},
	{CrossTheMaze, queue, "2\n1 1 1 3 RPP\n1 2 1 4 RRP\n", "second 1: adventurer 1 leaves from row 1, column 2"},
	{CrossTheMaze, queue, "2\n1 1 1 3 RRP\n1 2 1 3 RPP\n", "adventurers 1 and 2 both use the rope"},
	{CrossTheMaze, queue, "2\n1 1 1 2 RPP\n1 2 1 4 RRP\n", "where there is no rope"},
	{CrossTheMaze, queue, "2\n0 900 1 3 RRP\n1 2 1 4 RRP\n", "where there is no adventurer"},
	{CrossTheMaze, queue, "2\n1 1 1 3 RRP\n1 1 1 4 RRP\n", "has two walks"},
	{CrossTheMaze, queue, "2\n1 1 1 3 RRPP\n1 2 1 4 RRP\n", "has 4 moves"},
	{CrossTheMaze, queue, "2\n1 1 1 3 RPR\n1 2 1 4 RRP\n", "after leaving at second 1"},
	{CrossTheMaze, queue, "2\n1 1 1 3 rrp\n1 2 1 4 RRP\n", "has 'r' as move 1"},
	{CrossTheMaze, queue, "1\n1 1 1 3 RR\n1 2 1 4 RR\n", "leaves at second 2, but the time is 1"},
	{CrossTheMaze, oneIsHome, "2\n1 1 1 1 S\n2 1 2 3 RRP\n", "has no P"},

	{officialCrossTheMaze, queue, "2\n1 1 1 3 RR\n1 2 1 4 RR\n", "OK"},
	{officialCrossTheMaze, oneIsHome, "2\n1 1 1 1 PP\n2 1 2 3 RR\n", "OK"},
	{officialCrossTheMaze, oneIsHome, "2\n1 1 1 1 SP\n2 1 2 3 RR\n", "OK"},
	{officialCrossTheMaze, queue, "2\n1 1 1 3 RRP\n1 2 1 4 RRP\n", "walk 1 has 3 moves, but the contest needs exactly T, which is 2"},
	{officialCrossTheMaze, oneIsHome, "2\n2 1 2 3 RR\n1 1 1 1 P\n", "walk 2 has 1 move,"},
}

func check(t testing.TB, in Input, output string) Report {
	t.Helper()
	report, err := in.Check(t.Context(), strings.NewReader(output))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestCheckSaysTheFirstFault(t *testing.T) {
	for _, test := range outputs {
		got := check(t, read(t, test.problem, test.input), test.output)
		if !strings.Contains(got.String(), test.says) || (got.Verdict == Accepted) != (test.says == "OK") {
			t.Errorf("%v, output %q:\n got %v: %v\nwant %s", test.problem, test.output, got.Verdict, got, test.says)
		}
	}
}

func TestReportShowsACollision(t *testing.T) {
	in := read(t, CrossTheMaze, crossing)
	got := check(t, in, "2\n2 1 2 3 RRP\n1 2 3 2 DDP\n")
	want := Report{
		Verdict: WrongAnswer, Fault: got.Fault, Level: in.Level, Second: 1, Cells: cellsAt(2, 2),
		Walks: [][]level.Cell{cellsAt(1, 2, 2, 2), cellsAt(2, 1, 2, 2)},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestReportShowsTheContestantsRoom(t *testing.T) {
	got := check(t, OfWidths(1, 2), "3 S . . E 5 S. .. #. #E")
	if !got.Level.SameTiles(leveltest.Parse(t, "@.", "..", "#.", "#*")) || len(got.Walks) != 1 || len(got.Walks[0]) != 5 {
		t.Errorf("room %q, walks %v", got.Level.Text(), got.Walks)
	}
}

func TestCheckMindsWalls(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, ".#.", "..."), cellsAt(1, 1), cellsAt(1, 3))
	if got := check(t, CrossTheMaze.Of(l), "2 1 1 1 3 RRP"); got.Verdict != WrongAnswer || !cmp.Equal(got.Cells, cellsAt(1, 2)) {
		t.Errorf("got %v at %v", got, got.Cells)
	}
}

func TestCheckReadsWhatWindowsSaves(t *testing.T) {
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("3\r\n"))
	for _, output := range []string{"\uFEFF3\r\n", utf16} {
		if got := check(t, read(t, MazeWithKeys, threeStarts), output); got.Verdict != Accepted {
			t.Errorf("%q: %v", output, got)
		}
	}
}

func TestEndlessOutputIsAWrongAnswer(t *testing.T) {
	got, err := OfWidths(3).Check(t.Context(), rand.Reader)
	if err != nil || got.Fault != "the output is larger than 8 MB" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOwnAnswersPassAndTruncatedOnesDoNot(t *testing.T) {
	forEachForm(t, func(t *testing.T, p Problem) {
		random := newRandom(1)
		for range 40 {
			in := p.randomInput(random, 3)
			right := must(in.solve(t.Context()))
			// What follows a plan's last step may be left out.
			needed := len(bytes.TrimRight(right.text, "P \n"))
			for _, length := range []int{len(right.text), needed - 1, random.IntN(needed)} {
				got := must(in.check(t.Context(), right, right.text[:length]))
				if (got.Verdict == Accepted) != (length == len(right.text)) {
					t.Fatalf("%q cut to %d bytes: %v", right.text, length, got)
				}
			}
		}
	})
}

func FuzzCheck(f *testing.F) {
	inputs, solutions := make([]Input, len(outputs)), make([]solution, len(outputs))
	for i, test := range outputs {
		inputs[i] = read(f, test.problem, test.input)
		solutions[i] = must(inputs[i].solve(f.Context()))
		f.Add(uint(i), []byte(test.output))
	}
	f.Fuzz(func(t *testing.T, i uint, output []byte) {
		i %= uint(len(inputs))
		got, err := inputs[i].check(t.Context(), solutions[i], output)
		if err != nil || (got.Fault == "") != (got.Verdict == Accepted) || len(got.Fault) > 300 || printable(got.Fault) != got.Fault {
			t.Fatalf("got %v: %q, %v", got.Verdict, got.Fault, err)
		}
		for _, cells := range append(got.Walks, got.Cells) {
			for _, c := range cells {
				if !got.Level.Contains(c) {
					t.Fatalf("%v is not on the grid", c)
				}
			}
		}
	})
}
