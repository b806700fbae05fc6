package escape

import (
	"fmt"
	"slices"
	"strings"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
)

// This file is the second opinion on the search, so it uses none of the search's packages.

// The moves that are not a [level.Direction].
const (
	stayMove  = 'S'
	leaveMove = 'P'
)

// Walk is one adventurer's line in the judge's output.
type Walk struct {
	Start, Rope level.Cell // Rope may also be an open exit

	// Moves has a letter for each second: U, D, L, R, T (take stairs or a portal), S (stay) or P (leave, or gone).
	// In a plan of T seconds it has a P among at most T + 1 letters, and then only P;
	// or it has exactly T letters and no P, and the adventurer leaves at T.
	Moves string
}

// Trading says whether two adventurers may trade places in one second.
type Trading bool

// The judge allows trading places, and [Solve] never does it.
const (
	ForbidTrading Trading = false
	AllowTrading  Trading = true
)

// Fault is the first rule that a plan breaks.
type Fault struct {
	Second      int        // when, or -1 if the fault is in how the plan is written
	Adventurers []int      // who, as indexes into the level's list; empty if the fault is nobody's
	Cell        level.Cell // where
	Reason      string     // what, with the adventurers and the cell counted from 1
}

// Error reads like "second 1: adventurers 1 and 2 are both on row 2, column 2".
func (f *Fault) Error() string {
	if f.Second < 0 {
		return f.Reason
	}
	return fmt.Sprintf("second %d: %s", f.Second, f.Reason)
}

// untimed is the second of a fault in how a plan is written.
const untimed = -1

func faultBy(adventurer, second int, cell level.Cell, format string, args ...any) *Fault {
	return &Fault{second, []int{adventurer}, cell, fmt.Sprintf("adventurer %d ", adventurer+1) + fmt.Sprintf(format, args...)}
}

func faultBetween(a, b, second int, cell level.Cell, what string) *Fault {
	a, b = min(a, b), max(a, b)
	return &Fault{second, []int{a, b}, cell, fmt.Sprintf("adventurers %d and %d %s %v", a+1, b+1, what, cell)}
}

// Check replays walks on l, and returns nil if everyone leaves within the given seconds by the rules.
// Otherwise the error is a [*Fault]. The walks may be in any order, since each names its start.
// Check does not say whether a faster plan exists.
func Check(l *level.Level, seconds int, walks []Walk, trading Trading) error {
	if seconds < 0 {
		return &Fault{Second: untimed, Reason: fmt.Sprintf("the time is %d, which is less than 0", seconds)}
	}
	walks, fault := inLevelOrder(l, walks)
	if fault == nil {
		fault = checkRopes(l, walks)
	}
	for a := 0; a < len(walks) && fault == nil; a++ {
		walks[a].Moves, fault = movesBeforeLeaving(l, a, walks[a], seconds)
	}
	if fault == nil {
		fault = replay(l, walks, trading)
	}
	if fault != nil {
		return fault
	}
	return nil
}

// inLevelOrder returns a new list with exactly one walk for each adventurer.
func inLevelOrder(l *level.Level, walks []Walk) ([]Walk, *Fault) {
	starts := l.Marks(level.Adventurer)
	adventurerAt := make(map[level.Cell]int, len(starts))
	for a, c := range starts {
		adventurerAt[c] = a
	}
	ordered, given := make([]Walk, len(starts)), make([]bool, len(starts))
	for i, w := range walks {
		a, ok := adventurerAt[w.Start]
		if !ok {
			return nil, &Fault{Second: untimed, Cell: w.Start, Reason: fmt.Sprintf("walk %d starts on %v, where there is no adventurer", i+1, w.Start)}
		}
		if given[a] {
			return nil, faultBy(a, untimed, w.Start, "at %v has two walks", w.Start)
		}
		ordered[a], given[a] = w, true
	}
	if a := slices.Index(given, false); a >= 0 {
		return nil, faultBy(a, untimed, starts[a], "at %v has no walk", starts[a])
	}
	return ordered, nil
}

func checkRopes(l *level.Level, walks []Walk) *Fault {
	const nobody = -1
	user := map[level.Cell]int{}
	for _, c := range l.Marks(level.Rope) {
		user[c] = nobody
	}
	for a, w := range walks {
		other, ok := user[w.Rope]
		switch isExit := l.RuleAt(w.Rope).Wins; {
		case isExit && l.Info().OpenExits:
			continue
		case !ok && l.Info().OpenExits:
			return faultBy(a, untimed, w.Rope, "is to leave from %v, where there is no rope or exit", w.Rope)
		case !ok:
			return faultBy(a, untimed, w.Rope, "is to leave from %v, where there is no rope", w.Rope)
		case other != nobody:
			return faultBetween(other, a, untimed, w.Rope, "both use the rope on")
		}
		user[w.Rope] = a
	}
	return nil
}

// movesBeforeLeaving checks how a walk is written, and returns its moves up to the first P.
func movesBeforeLeaving(l *level.Level, a int, w Walk, seconds int) (string, *Fault) {
	letters := "UDLRSP"
	if len(l.Marks(level.Stairs))+len(l.Marks(level.Portal)) > 0 {
		letters = "UDLRTSP"
	}
	for i, move := range w.Moves {
		if !strings.ContainsRune(letters, move) {
			return "", faultBy(a, untimed, w.Start, "has %q as move %d; the moves are %s", move, i+1, words.List(strings.Split(letters, ""), "and"))
		}
	}
	before, after, leaves := strings.Cut(w.Moves, string(leaveMove))
	switch {
	case strings.Trim(after, string(leaveMove)) != "":
		return "", faultBy(a, untimed, w.Start, "has moves other than P after leaving at second %d", len(before))
	case len(before) > seconds:
		return "", faultBy(a, untimed, w.Start, "leaves at second %d, but the time is %d", len(before), seconds)
	case len(w.Moves)-1 > seconds:
		return "", faultBy(a, untimed, w.Start, "has %d moves, but a time of %d allows at most %d", len(w.Moves), seconds, seconds+1)
	case !leaves && len(before) < seconds:
		return "", faultBy(a, untimed, w.Start, "has no P, and moves for only %d of the %d seconds", len(before), seconds)
	}
	return before, nil
}

// replay plays the walks second by second. Each adventurer leaves when its moves run out.
func replay(l *level.Level, walks []Walk, trading Trading) *Fault {
	type visit struct{ adventurer, until int32 }
	visits := make([]visit, l.Rows()*l.Cols()) // by cell: its latest visitor, who is there before second until
	visitTo := func(c level.Cell) *visit { return &visits[c.Row*l.Cols()+c.Col] }

	inside := make([]int, len(walks))
	was, at := make([]level.Cell, len(walks)), make([]level.Cell, len(walks))
	for a, w := range walks {
		inside[a], at[a] = a, w.Start
	}
	for second := 0; len(inside) > 0; second++ {
		for _, a := range inside {
			was[a] = at[a]
			obstacle := play.None
			if second > 0 && walks[a].Moves[second-1] != stayMove {
				at[a], obstacle = play.Destination(l, at[a], level.Direction(walks[a].Moves[second-1]))
			}
			if obstacle == play.NoStairs {
				if end, ok := l.PortalEnd(was[a]); ok {
					at[a], obstacle = end, play.None
				}
			}
			if fault := checkStep(l, a, second, was[a], at[a], obstacle); fault != nil {
				return fault
			}
			v := visitTo(at[a])
			if int(v.until) > second {
				return faultBetween(int(v.adventurer), a, second, at[a], "are both on")
			}
			*v = visit{int32(a), int32(second + 1)}
		}
		for _, a := range inside {
			v := visitTo(was[a])
			if b := int(v.adventurer); trading == ForbidTrading && b != a && int(v.until) > second && was[b] == at[a] {
				return faultBetween(a, b, second, at[a], fmt.Sprintf("trade places between %v and", was[a]))
			}
			if len(walks[a].Moves) == second && at[a] != walks[a].Rope {
				return faultBy(a, second, at[a], "leaves from %v, but its rope is on %v", at[a], walks[a].Rope)
			}
		}
		inside = slices.DeleteFunc(inside, func(a int) bool { return len(walks[a].Moves) == second })
	}
	return nil
}

// checkStep checks that an adventurer who came from one cell may stand on another.
func checkStep(l *level.Level, a, second int, from, on level.Cell, obstacle play.Obstacle) *Fault {
	switch tile := l.At(on); {
	case obstacle == play.Edge:
		return faultBy(a, second, from, "steps off the grid from %v", from)
	case obstacle == play.NoStairs:
		return faultBy(a, second, from, "takes stairs on %v, where there are none", from)
	case obstacle == play.Arrow:
		return faultBy(a, second, from, "steps against a one-way tile from %v", from)
	case tile.IsDoor() && l.BlocksEscape(tile):
		return faultBy(a, second, on, "is in shut %v on %v", tile, on)
	case l.BlocksEscape(tile):
		return faultBy(a, second, on, "is in the %v on %v", l.Name(tile), on)
	case l.HasCrate(on):
		return faultBy(a, second, on, "is in the crate on %v", on)
	}
	return nil
}
