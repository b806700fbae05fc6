package judge

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"mazewright/fileio"
	"mazewright/internal/contest"
	"mazewright/level"
)

// RulesError says why the judge does not allow an input.
type RulesError struct {
	Losses []fileio.Loss // each with its sentence and its cells
}

func (e *RulesError) Error() string {
	var sentences []string
	for _, loss := range e.Losses {
		sentences = append(sentences, loss.Message)
	}
	return strings.Join(sentences, " ")
}

func breachOf(format string, args ...any) fileio.Loss {
	return fileio.Loss{Kind: fileio.Breach, Message: fmt.Sprintf(format, args...)}
}

// Losses returns the judge's rules that the input breaks, and then what its text would leave out.
// An export shows them before it writes anything.
func (in Input) Losses() []fileio.Loss {
	if in.Problem != PuzzleRooms {
		return append(in.officialBreaches(), fileio.Losses(level.Single(in.Level), in.Problem.rules().format)...)
	}
	var losses []fileio.Loss
	if n := len(in.Widths); n < 1 || n > contest.MaxRooms {
		losses = append(losses, breachOf("The judge needs 1 to %d rooms, and there are %d.", contest.MaxRooms, n))
	}
	if i := slices.IndexFunc(in.Widths, func(w int) bool { return w < 1 || w > contest.MaxRoomWidth }); i >= 0 {
		losses = append(losses, breachOf("The judge's rooms are 1 to %d wide, and room %d is %d wide.", contest.MaxRoomWidth, i+1, in.Widths[i]))
	}
	return losses
}

func (in Input) officialBreaches() (losses []fileio.Loss) {
	if !in.Problem.IsOfficial() {
		return nil
	}
	l := in.Level
	if l.Rows()*l.Cols() > contest.MaxOfficialCells {
		losses = append(losses, breachOf("The contest allows %d cells, and the level is %dx%d.", contest.MaxOfficialCells, l.Rows(), l.Cols()))
	}
	adventurers := l.Marks(level.Adventurer)
	mustWalk := func(c level.Cell) bool { return !slices.Contains(l.Marks(level.Rope), c) }
	if len(losses) == 0 && len(adventurers) > 0 && !slices.ContainsFunc(adventurers, mustWalk) {
		losses = append(losses, breachOf("The contest needs a time of at least 1, and every adventurer starts under a rope."))
	}
	return losses
}

// Text returns exactly the judge's input. It leaves out what means nothing to the problem, such as
// adventurers in a key maze. The error is a *RulesError if a rule is broken, or if the puzzle would
// change, as an escape does without its walls.
func (in Input) Text() ([]byte, error) {
	gravest := fileio.Breach
	if in.needsItsTiles() {
		gravest = fileio.DropsTiles
	}
	return in.write(gravest)
}

// Stripped returns the input without the tiles and marks that the judge's format cannot hold,
// for a user who has agreed to lose them. The error is a *RulesError if a rule is broken.
func (in Input) Stripped() (Input, error) {
	text, err := in.write(fileio.Breach)
	if err != nil || in.Problem == PuzzleRooms {
		return in, err
	}
	return in.Problem.Read(bytes.NewReader(text), "")
}

// write writes the input, unless it has losses that are as grave as refused.
func (in Input) write(refused fileio.LossKind) ([]byte, error) {
	if losses := slices.DeleteFunc(in.Losses(), func(l fileio.Loss) bool { return l.Kind < refused }); len(losses) > 0 {
		return nil, &RulesError{losses}
	}
	var text bytes.Buffer
	if in.Problem != PuzzleRooms {
		err := fileio.Write(&text, level.Single(in.Level), in.Problem.rules().format)
		return text.Bytes(), err
	}
	fmt.Fprintln(&text, len(in.Widths))
	for _, width := range in.Widths {
		fmt.Fprintln(&text, width)
	}
	return text.Bytes(), nil
}

// needsItsTiles reports whether the answer may rest on something that the judge's format lacks.
func (in Input) needsItsTiles() bool {
	if in.Problem.Default() != CrossTheMaze {
		return in.Problem == MazeWithKeys && in.Level.IsDungeon()
	}
	l := in.Level
	return l.HasPlayMarks() || slices.ContainsFunc(l.Drawn(), func(t level.Tile) bool {
		r := l.Rule(t)
		return l.BlocksEscape(t) || r.NoEnter|r.NoLeave != 0 || r.Wins && l.Info().OpenExits
	})
}
