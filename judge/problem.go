// Package judge is the problem setter's kit for the three puzzles: it solves, validates and checks
// in the judges' formats, writes problem packages, and tests and stresses contestants' programs.
//
// Every function that takes a context ends soon after it does, and returns its error.
package judge

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"mazewright/fileio"
	"mazewright/internal/words"
	"mazewright/judge/kit"
	"mazewright/judge/strict"
)

// Problem is one of the three judge problems, in one form.
type Problem uint8

// The problems.
const (
	MazeWithKeys Problem = iota
	PuzzleRooms
	CrossTheMaze
	officialCrossTheMaze
)

// rules is all that differs between the problems.
type rules struct {
	name, title, source string
	limits              Limits
	groups              []kit.Group   // if its contest gave points
	format              fileio.Format // of the input, where that is a level

	validate func(text []byte) error
	solve    func(context.Context, Input) (solution, error)
	check    func(ctx context.Context, in Input, best []int, output *tokens) (Report, error)

	cases  func(context.Context, *rand.Rand) ([]Case, error) // of a package
	random func(random *rand.Rand, size int) Input
	edits  func(in Input, offer func(draft)) // for shrinking
}

func (p Problem) rules() rules {
	switch p {
	case MazeWithKeys:
		return rules{
			name: "maze-with-keys", title: "Maze With Keys", source: "TopCoder SRM 736",
			limits: Limits{2 * time.Second, 256},
			format: fileio.MazeWithKeys, validate: strict.Maze, solve: solveMaze, check: checkMaze,
			cases: mazeCases, random: randomMaze, edits: mazeEdits,
		}
	case PuzzleRooms:
		return rules{
			name: "puzzle-rooms", title: "Puzzle Rooms", source: "Woburn Challenge 2016-17, round 3",
			limits: Limits{5 * time.Second, 16}, groups: roomGroups(),
			validate: strict.Rooms, solve: solveRooms, check: checkRooms,
			cases: roomsCases, random: randomRooms, edits: roomsEdits,
		}
	}
	crowd := rules{
		name: "cross-the-maze", title: "Cross the Maze", source: "Codeforces gym 103427",
		limits: Limits{5 * time.Second, 512},
		format: fileio.CrossTheMaze, validate: strict.Crowd, solve: solveCrowd, check: checkCrowd,
		cases: crowdCases, random: randomCrowd, edits: crowdEdits,
	}
	if p.IsOfficial() {
		crowd.source, crowd.limits.Time, crowd.validate = "ICPC 2021 Shenyang, problem D", time.Second, strict.OfficialCrowd
	}
	return crowd
}

// Official returns the problem as its contest posed it. Only Cross the Maze differs: its grid is
// smaller, its time is at least 1, and each move string has exactly T characters.
func (p Problem) Official() Problem {
	if p == CrossTheMaze {
		return officialCrossTheMaze
	}
	return p
}

// IsOfficial reports whether p is a contest's own form that differs from our default.
func (p Problem) IsOfficial() bool { return p == officialCrossTheMaze }

// Default returns the problem in the form that [Problems] lists.
func (p Problem) Default() Problem { return min(p, CrossTheMaze) }

// Problems returns all three.
func Problems() []Problem { return []Problem{MazeWithKeys, PuzzleRooms, CrossTheMaze} }

// ParseProblem returns the problem with the given name. Case and hyphens do not matter.
func ParseProblem(name string) (Problem, error) {
	for _, p := range Problems() {
		if strings.EqualFold(strings.ReplaceAll(name, "-", ""), p.ShortName()) {
			return p, nil
		}
	}
	return 0, fmt.Errorf("%q is not a problem; use %s", name, problemNames())
}

func problemNames() string { return words.ListOf(slices.Values(Problems()), "or") }

// String returns the name that the command line uses: "maze-with-keys".
func (p Problem) String() string { return p.rules().name }

// ShortName returns a name that Kattis allows for a package's folder: "mazewithkeys".
func (p Problem) ShortName() string { return strings.ReplaceAll(p.String(), "-", "") }

// Title returns the name for people: "Maze With Keys".
func (p Problem) Title() string { return p.rules().title }

// Limits returns what a program gets for one input.
func (p Problem) Limits() Limits { return p.rules().limits }

// HasGroups reports whether the problem's contest gave points for groups of tests.
func (p Problem) HasGroups() bool { return len(p.rules().groups) > 0 }

// Breach is the first place where an input leaves the judge's format or limits.
// Its text reads "LINE:COLUMN: what is wrong".
type Breach = strict.Breach

// Validate holds an input to the judge's format and limits, byte for byte.
// It returns nil, a *Breach, or the reader's error.
func (p Problem) Validate(r io.Reader) error {
	text, err := readBounded(r) // no valid input comes near the bound, so the first breach lies before it
	if err != nil {
		return err
	}
	return p.rules().validate(text)
}
