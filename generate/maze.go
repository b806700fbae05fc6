package generate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"mazewright/internal/words"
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

// The most of each that a maze can be asked for.
const (
	MaxSmallKeys = 20
	MaxOneWays   = 50
	MaxFloors    = 9
)

// MazeOptions describes a key maze. One with small keys, one-way tiles or floors is proved free of softlocks.
type MazeOptions struct {
	Doors     int // 0 to 26; the start needs every one
	SmallKeys int // each with a lock that the start needs
	OneWays   int // short cuts that lead back, and never round a door
	Floors    int // side by side, and joined by stairs; 0 counts as 1
	Style     MazeStyle
	// Loops is the percentage of dead ends that are opened into loops, out of those that hold no key
	// and can be opened without making a way round a door.
	Loops int
	Seed  uint64
}

func (o MazeOptions) check() error {
	switch {
	case o.Doors < 0 || o.Doors > level.LetterCount:
		return fmt.Errorf("a maze cannot have %d doors; there are letters for 0 to %d", o.Doors, level.LetterCount)
	case o.SmallKeys < 0 || o.SmallKeys > MaxSmallKeys:
		return fmt.Errorf("a maze cannot have %d small keys; use 0 to %d", o.SmallKeys, MaxSmallKeys)
	case o.OneWays < 0 || o.OneWays > MaxOneWays:
		return fmt.Errorf("a maze cannot have %d one-way tiles; use 0 to %d", o.OneWays, MaxOneWays)
	case o.Floors < 0 || o.Floors > MaxFloors:
		return fmt.Errorf("a maze cannot have %d floors; use 1 to %d", o.Floors, MaxFloors)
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
	floors, err := splitFloors(b.area, o.Floors)
	if err != nil {
		return nil, err
	}
	anchors := b.anchors()
	advice := fmt.Sprintf("%dx%d cells of %v are too few", b.area.Rows(), b.area.Cols(), o.Style)
	return b.attempt(ctx, o, advice, func(b *mazeBuilder, compactness int) error {
		networks, err := b.carveFloors(floors, o, compactness, anchors)
		if err == nil {
			err = b.placeDoors(ctx, o, 1, compactness)
		}
		if err != nil {
			return err
		}
		for _, n := range networks {
			n.openLoops(o.Loops)
		}
		return b.digOneWays(networks, o.OneWays)
	})
}

// AddDoors returns l with more doors and keys on the floor of an area, or anywhere if the area is
// empty, so that the start needs every new door. It changes no wall, and adds a start or an exit if
// the level has none. Where no single cell blocks the way, a door is up to four cells with one letter.
// Of the options it uses Doors, SmallKeys and Seed.
func AddDoors(ctx context.Context, l *level.Level, area level.Rect, o MazeOptions) (*level.Level, error) {
	b, err := newMazeBuilder(l, area, o)
	if err != nil {
		return nil, err
	}
	return b.attempt(ctx, o, "these walls have too few narrow passages and dead ends", func(b *mazeBuilder, compactness int) error {
		const widestDoor = 4
		if compactness < maxCompactness/3 {
			return b.placeDoors(ctx, o, 1, 3*compactness)
		}
		return b.placeDoors(ctx, o, widestDoor, (compactness-maxCompactness/3)*3/2)
	})
}

// Each try that fails raises the compactness from 0 towards maxCompactness, trading looks for room.
const maxCompactness = 100

// errNoRoom is a try's failure, which another try may avoid.
type errNoRoom struct{ doors, oneWays int } // that fitted

func (e errNoRoom) Error() string { return "the maze does not fit" }

// attempt builds on copies of b until one has room for everything.
func (b *mazeBuilder) attempt(ctx context.Context, o MazeOptions, lack string, build func(b *mazeBuilder, compactness int) error) (*level.Level, error) {
	const cellBudget = 4_000_000
	tries := min(max(cellBudget/len(b.tiles), 4), 120)
	var best errNoRoom
	for try := range tries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		copied := b.clone()
		err := build(copied, try*maxCompactness/(tries-1))
		if err == nil {
			err = copied.prove(ctx, o)
		}
		fitted, lacksRoom := errors.AsType[errNoRoom](err)
		switch {
		case err == nil:
			return copied.level(), nil
		case !lacksRoom:
			return nil, err
		}
		best = errNoRoom{max(best.doors, fitted.doors), max(best.oneWays, fitted.oneWays)}
	}
	switch doors := o.Doors + o.SmallKeys; {
	case best.doors == allDoors:
		return nil, cannotFit(fmt.Sprintf("%s for %s (the best try fitted %d); ask for fewer or use a larger area",
			lack, words.Count(o.OneWays, "one-way tile"), best.oneWays))
	case best.doors == doors && b.base.IsDungeon():
		return nil, cannotFit("every try could get the player stuck, with the tiles that are already drawn; repair the level first")
	case doors == 0:
		return nil, cannotFit("there is no room for both a start and an exit; use a larger area")
	}
	return nil, cannotFit(fmt.Sprintf("%s for %s with a key in a side branch (the best try fitted %d); ask for fewer doors or use a larger area",
		lack, describeDoors(o), best.doors))
}

// allDoors marks the failure of a try that came as far as its one-way tiles.
const allDoors = math.MaxInt

func describeDoors(o MazeOptions) string {
	switch {
	case o.SmallKeys > 0:
		return fmt.Sprintf("%s and %s, each", words.Count(o.Doors, "door"), words.Count(o.SmallKeys, "lock"))
	case o.Doors == 1:
		return "a door"
	}
	return fmt.Sprintf("%d doors, each", o.Doors)
}

// prove has the solver confirm that a dungeon is safe. The placement sees to that, except for what
// was drawn before.
func (b *mazeBuilder) prove(ctx context.Context, o MazeOptions) error {
	l := b.level()
	if !l.IsDungeon() {
		return nil
	}
	const limit = 30 * time.Second
	safety, err := keys.CheckSafety(ctx, l, b.Cell(b.start), limit)
	if err == nil && safety.State != keys.Safe {
		return errNoRoom{doors: o.Doors + o.SmallKeys}
	}
	return err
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
