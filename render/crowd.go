package render

import (
	"image/color"
	"math"
	"strconv"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/solver/escape"
)

// Walker is one adventurer's part in a plan, right or wrong.
type Walker interface {
	At(second int) level.Cell
	Leaves() int // the last second in the level
}

// Crowd is a plan made ready to play.
type Crowd struct {
	level   *level.Level
	walkers []Walker
	runs    [][]level.Rect     // for each walker of a small crowd, and else one list for all
	leaver  map[level.Cell]int // by rope
}

// A larger crowd is drawn in one colour and without numbers, since nobody can tell so many apart.
const colorfulCrowd = 24

// NewCrowd prepares walkers for drawing on l. It takes a pass over all their moves.
func NewCrowd[W Walker](l *level.Level, walkers []W) *Crowd {
	c := &Crowd{level: l, leaver: map[level.Cell]int{}}
	for i, w := range walkers {
		c.walkers = append(c.walkers, w)
		c.leaver[w.At(w.Leaves())] = i
		if len(walkers) <= colorfulCrowd {
			c.runs = append(c.runs, Runs(c.Walk(i)))
		}
	}
	if len(walkers) > colorfulCrowd {
		c.runs = [][]level.Rect{sharedRuns(l, c.walkers)}
	}
	return c
}

// Walk returns where walker i is at each second until it leaves.
func (c *Crowd) Walk(i int) []level.Cell {
	cells := make([]level.Cell, c.walkers[i].Leaves()+1)
	for second := range cells {
		cells[second] = c.walkers[i].At(second)
	}
	return cells
}

func (c *Crowd) color(i int) color.NRGBA {
	if len(c.walkers) > colorfulCrowd {
		return sprite.Named(level.Adventurer.String()).Color
	}
	return sprite.LetterColor(level.Letter(i))
}

// WalkerOn returns the walker that is on a cell at a second.
func (c *Crowd) WalkerOn(cell level.Cell, second int) (int, bool) {
	for i, w := range c.walkers {
		if second <= w.Leaves() && w.At(second) == cell {
			return i, true
		}
	}
	return 0, false
}

// inside counts the walkers that are in the level at a second.
func (c *Crowd) inside(second int) (count int) {
	for _, w := range c.walkers {
		if second <= w.Leaves() {
			count++
		}
	}
	return count
}

// Routes returns everyone's route, as a pale line.
func (c *Crowd) Routes(theme *Theme) []Route {
	routes := make([]Route, len(c.runs))
	for i, runs := range c.runs {
		// Widths differ so that a route shows beside one that shares its corridor.
		routes[i] = Route{runs, sprite.Mix(theme.Floor, c.color(i), 0.55), 0.2 - 0.12*float64(i)/float64(len(c.runs))}
	}
	return routes
}

// Show puts the crowd into s as it stands at a time, which may fall between seconds.
func (c *Crowd) Show(s *Scene, time float64) {
	s.HideMarks, s.OpenDoors = true, true
	second, part := int(time), time-math.Floor(time)
	// Few steps of fading keep the number of sprites small.
	fading := float32(math.Ceil((1-part)*4) / 4)
	for _, rope := range c.level.Marks(level.Rope) {
		f := Figure{Mark: level.Rope, Row: float64(rope.Row), Col: float64(rope.Col), Color: s.Theme.Rope}
		if i, taken := c.leaver[rope]; taken && second > c.walkers[i].Leaves() {
			f.Color = Fade(f.Color, 0.3)
		}
		s.Figures = append(s.Figures, f)
	}
	for i, w := range c.walkers {
		from := w.At(second)
		f := Figure{Mark: level.Adventurer, Row: float64(from.Row), Col: float64(from.Col), Color: c.color(i)}
		if len(c.walkers) <= colorfulCrowd {
			f.Label = strconv.Itoa(i + 1)
		}
		switch {
		case second > w.Leaves():
			continue
		case second == w.Leaves():
			f.Color = Fade(f.Color, fading)
		default:
			f.place(from, w.At(second+1), part)
		}
		s.Figures = append(s.Figures, f)
	}
}

// Congestion shades each cell by the seconds for which it is occupied.
func Congestion(l *level.Level, busy escape.Congestion) *Shading {
	const bands = 12
	shades := make([]Shade, bands+1)
	for band := 1; band <= bands; band++ {
		shades[band] = heatShade(float32(band-1) / (bands - 1))
	}
	most := max(1, busy.Max())
	return newShading(l, shades, func(c level.Cell) uint8 { return uint8((busy.At(c)*bands + most - 1) / most) })
}
