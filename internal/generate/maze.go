package generate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

// MazeStyle says what a maze's walls look like.
type MazeStyle uint8

// The styles.
const (
	MazeCorridors MazeStyle = iota // passages one cell wide
	MazeRooms                      // rectangles joined by doorways
	MazeCaves                      // rough hollows joined by tunnels
)

// MazeStyles returns every style.
func MazeStyles() []MazeStyle { return []MazeStyle{MazeCorridors, MazeRooms, MazeCaves} }

// String returns the style's name, as a flag or a menu gives it.
func (s MazeStyle) String() string { return [...]string{"corridors", "rooms", "caves"}[s] }

// MazeOptions describes a key maze.
type MazeOptions struct {
	Doors int // 0 to 26; the start needs every one
	Style MazeStyle
	// Loops is the percentage of dead ends that are opened into loops, out of those that hold no key
	// and can be opened without making a way round a door.
	Loops int
	Seed  uint64
}

func (o MazeOptions) check() error {
	switch {
	case o.Doors < 0 || o.Doors > level.LetterCount:
		return fmt.Errorf("a maze cannot have %d doors; there are letters for 0 to %d", o.Doors, level.LetterCount)
	case o.Loops < 0 || o.Loops > 100:
		return fmt.Errorf("a share of %d%% is not possible for loops; use 0 to 100", o.Loops)
	case o.Style > MazeCaves:
		return errors.New("the maze style is unknown; use corridors, rooms or caves")
	}
	return nil
}

// Maze returns a new level with a start that needs every door, and each key in a side branch.
// A request that does not fit is an [outcome.Impossible] failure, here and in the other generators of mazes.
func Maze(ctx context.Context, rows, cols int, o MazeOptions) (*level.Level, error) {
	l, err := level.New(rows, cols)
	if err != nil {
		return nil, err
	}
	return FillMaze(ctx, l, l.Bounds(), o)
}

// FillMaze returns l with a maze in an area, or everywhere if the area is empty. Nothing outside
// changes. The maze opens onto the floor that meets the area, and keeps the start, exits and marks
// that are in it. It gets a start or an exit if the level has none, and its doors take unused letters.
func FillMaze(ctx context.Context, l *level.Level, area level.Rect, o MazeOptions) (*level.Level, error) {
	b, err := newMazeBuilder(l, area, o)
	if err != nil {
		return nil, err
	}
	anchors := b.anchors()
	advice := fmt.Sprintf("%dx%d cells of %v are too few", b.area.Rows(), b.area.Cols(), o.Style)
	return b.attempt(ctx, o, advice, func(b *mazeBuilder, compactness int) error {
		tunnels := b.carve(o, compactness, anchors)
		if err := b.placeDoors(ctx, o.Doors, 1, compactness); err != nil {
			return err
		}
		tunnels.openLoops(o.Loops)
		return nil
	})
}

// AddDoors returns l with more doors and keys on the floor of an area, or anywhere if the area is
// empty, so that the start needs every new door. It changes no wall, and adds a start or an exit if
// the level has none. Where no single cell blocks the way, a door is up to four cells with one letter.
// Style and Loops are not used.
func AddDoors(ctx context.Context, l *level.Level, area level.Rect, o MazeOptions) (*level.Level, error) {
	b, err := newMazeBuilder(l, area, o)
	if err != nil {
		return nil, err
	}
	return b.attempt(ctx, o, "these walls have too few narrow passages and dead ends", func(b *mazeBuilder, compactness int) error {
		const widestDoor = 4
		if compactness < maxCompactness/3 {
			return b.placeDoors(ctx, o.Doors, 1, 3*compactness)
		}
		return b.placeDoors(ctx, o.Doors, widestDoor, (compactness-maxCompactness/3)*3/2)
	})
}

// Each try that fails raises the compactness from 0 towards maxCompactness, trading looks for room.
const maxCompactness = 100

// errNoRoom is a try's failure, which another try may avoid.
type errNoRoom struct{ fitted int }

func (e errNoRoom) Error() string { return fmt.Sprintf("only %d doors fitted", e.fitted) }

// attempt builds on copies of b until one has room for everything.
func (b *mazeBuilder) attempt(ctx context.Context, o MazeOptions, lack string, build func(b *mazeBuilder, compactness int) error) (*level.Level, error) {
	const cellBudget = 4_000_000
	tries := min(max(cellBudget/len(b.tiles), 4), 120)
	fitted := 0
	for try := range tries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		copied := b.clone()
		err := build(copied, try*maxCompactness/(tries-1))
		noRoom, lacksRoom := errors.AsType[errNoRoom](err)
		switch {
		case err == nil:
			return copied.level(), nil
		case !lacksRoom:
			return nil, err
		}
		fitted = max(fitted, noRoom.fitted)
	}
	if o.Doors == 0 {
		return nil, cannotFit("there is no room for both a start and an exit; use a larger area")
	}
	return nil, cannotFit(fmt.Sprintf("%s for %s with a key in a side branch (the best try fitted %d); ask for fewer doors or use a larger area",
		lack, describeDoors(o.Doors), fitted))
}

func describeDoors(n int) string {
	if n == 1 {
		return "a door"
	}
	return fmt.Sprintf("%d doors, each", n)
}

func cannotFit(reason string, cells ...level.Cell) error {
	return &outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: cells}
}

// reachable returns what can be reached in play from the start, and whether that includes an exit.
func (b *mazeBuilder) reachable(ctx context.Context) (*keys.Reach, bool, error) {
	starts, err := keys.Classify(ctx, b.level())
	if err != nil {
		return nil, false, err
	}
	reach, err := starts.Reach(ctx, b.Cell(b.start))
	return reach, starts.At(b.Cell(b.start)) != keys.Unsolvable, err
}

// pickWeighted returns an index with a chance in proportion to its weight, or -1 if all weigh 0.
func pickWeighted(n int, weight func(i int) int64, random *rand.Rand) int {
	var total int64
	for i := range n {
		total += weight(i)
	}
	if total == 0 {
		return -1
	}
	i := 0
	for left := random.Int64N(total); left >= weight(i); i++ {
		left -= weight(i)
	}
	return i
}
