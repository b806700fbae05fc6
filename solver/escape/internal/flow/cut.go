// The minimum cut of a maximum flow, and the lower bound that it gives.

package flow

import (
	"cmp"
	"slices"

	"mazewright/solver/escape/internal/floor"
)

// secondsShort returns a number of seconds that a maximum flow's horizon is at least too short by.
func (a *augmenter) secondsShort(stuck []floor.Cell) int32 {
	if len(stuck) <= 3 {
		return 1 // trying the next second costs less than proving more
	}
	// What is too late for a goal within this horizon need not be within a longer one.
	a.goals = nil
	a.forget()
	a.flood(stuck)
	perSecond := max(1, a.narrowest())
	return int32((len(stuck) + perSecond - 1) / perSecond)
}

// run is a run of seconds, both ends included.
type run struct{ from, to int32 }

// reachedRuns lists, in order, the seconds on v that the stuck have reached.
func (a *augmenter) reachedRuns(v floor.Cell, runs []run) []run {
	s := a.spans[v]
	for index := s.first; index < s.first+s.len; index++ {
		stay, seen := a.stays[index], *a.seen.at(index, blankSeen)
		if seen.gapFrom != blankSeen.gapFrom {
			runs = append(runs, run{seen.gapFrom, min(stay.from-1, a.horizon)})
		}
		if seen.stayTo != blankSeen.stayTo {
			runs = append(runs, run{stay.from, seen.stayTo})
		}
	}
	return runs
}

// narrowest returns the fewest cells that border the reached ones, at any one second.
// Repeating that second gives a cut for each longer horizon, so every further second lets at most
// that many more adventurers out.
func (a *augmenter) narrowest() int {
	change := make([]int32, a.horizon+2) // in the size of the border, by second
	var runs []run
	for v := floor.Wall + 1; int(v) < a.floor.Size() && a.meter.Work(4); v++ {
		runs = a.reachedRuns(v, runs[:0])
		for _, r := range runs {
			change[r.from]--
			change[r.to+1]++
		}
		for _, n := range a.floor.Sources(v) {
			runs = a.reachedRuns(n, runs)
		}
		slices.SortFunc(runs, func(x, y run) int { return cmp.Compare(x.from, y.from) })
		uncounted := int32(0)
		for _, r := range runs {
			if r.to >= uncounted {
				change[max(r.from, uncounted)]++
				change[r.to+1]--
				uncounted = r.to + 1
			}
		}
		a.meter.Work(len(runs))
	}
	border, fewest := int32(0), int32(never)
	for _, c := range change[:a.horizon+1] {
		border += c
		fewest = min(fewest, border)
	}
	return int(fewest)
}

// cut returns the cut that keeps the stuck out of a maximum flow.
// Its cells are those on which routes pass out of what the stuck have reached.
func (a *augmenter) cut(stuck []floor.Cell) floor.Cut {
	a.flood(stuck)
	passes := map[floor.Cell]int32{}
	var r floor.Route
	for i, d := range a.departures {
		if d.second == floor.None || !a.floor.IsExit(int32(i)) && a.ropeSeen[i] || a.meter.Err() != nil {
			continue
		}
		r = a.trace(int32(i), r)
		for i, leg := range r {
			index := a.find(leg.Cell, leg.From)
			reached := a.seen.at(index, blankSeen).stayTo
			if reached == leg.To {
				continue
			}
			if i > 0 || reached != blankSeen.stayTo {
				passes[leg.Cell]++
			}
			break
		}
	}
	return floor.NewCut(len(stuck), passes)
}
