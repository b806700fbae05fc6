package escape

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"mazewright/internal/words"
	"mazewright/level"
)

// UsualSpeed is the walking speed of a level that gives only a cell size: that of the IMO's guidelines for a clear corridor.
const UsualSpeed level.Measure = 1.2

// doorwayFlow is the most people a second through a metre of doorway, in those guidelines (MSC.1/Circ.1238, annex 1, table 1.2).
const doorwayFlow = 1.3

// Wording tells an escape in a level's own terms: of people or adventurers, and in real units if it has a cell size.
type Wording struct {
	One, Many       string // of the crowd
	cellSize, speed level.Measure
	level           *level.Level
}

// WordingOf returns the wording for l. A level that has exits and no ropes is taken for a building.
func WordingOf(l *level.Level) Wording {
	info := l.Info()
	w := Wording{"adventurer", "adventurers", info.CellSize, cmp.Or(info.WalkingSpeed, UsualSpeed), l}
	if len(l.Marks(level.Rope)) == 0 && (info.OpenExits || l.HasExit()) {
		w.One, w.Many = "person", "people"
	}
	return w
}

// IsBuilding reports whether the crowd is of people, who leave by exits alone.
func (w Wording) IsBuilding() bool { return w.One == "person" }

// Count returns "1 person", "226 people".
func (w Wording) Count(n int) string {
	if n == 1 {
		return "1 " + w.One
	}
	return words.Figure(n) + " " + w.Many
}

// Seconds returns the time of some steps, as a bare number.
func (w Wording) Seconds(steps int) string {
	if w.cellSize == 0 {
		return words.Figure(steps)
	}
	return decimal(float64(steps) * float64(w.cellSize/w.speed))
}

// Time returns the time of some steps: "79 seconds", "32.9 seconds".
func (w Wording) Time(steps int) string {
	seconds := w.Seconds(steps)
	if seconds == "1" {
		return "1 second"
	}
	return seconds + " seconds"
}

// Length returns the length of some cells, in metres or else in the given unit.
func (w Wording) Length(cells int, unit string) string {
	if w.cellSize == 0 {
		return words.Count(cells, unit)
	}
	return decimal(float64(cells)*float64(w.cellSize)) + " m"
}

// decimal writes a number to a tenth, or to a hundredth if it is below 1.
func decimal(x float64) string {
	places, scale := 1, 10
	if x < 1 {
		places, scale = 2, 100
	}
	n := int(math.Round(x * float64(scale)))
	return words.Figure(n/scale) + strings.TrimRight(fmt.Sprintf(".%0*d", places, n%scale), ".0")
}

// Caution says what the least time is not.
const Caution = "The time is a lower bound, for people who are perfectly coordinated. Real crowds are slower."

// Assumptions says what the rules take for granted. In real units it compares the flow through exits of some width,
// in cells, with that of real crowds.
func (w Wording) Assumptions(people, exitWidth int) string {
	const start = "Everyone sets off at once, knows the best way and follows directly behind the next, "
	if w.cellSize == 0 {
		return start + "at one cell a second. Give a cell size for metres and real seconds."
	}
	text := fmt.Sprintf("%sat %v m/s on cells of %v m. That passes %s people a second through a metre of doorway, where the IMO's guidelines "+
		"(MSC.1/Circ.1238) allow %v.", start, w.speed, w.cellSize, decimal(float64(w.speed/w.cellSize/w.cellSize)), doorwayFlow)
	if w.IsBuilding() && exitWidth > 0 {
		seconds := float64(people) / (doorwayFlow * float64(exitWidth) * float64(w.cellSize))
		text += fmt.Sprintf(" At their rate, passing the exits alone takes %s.", words.Count(int(math.Ceil(seconds)), "second"))
	}
	return text
}
