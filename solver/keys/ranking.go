package keys

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mazewright/level"
	"mazewright/solver/internal/engine"
)

// ranked is a repair with what a short route through it shows.
type ranked struct {
	*attempt
	moves, barriers int // that the route passes
	harm            float64
	variant         int // the better repairs that have the same idea
}

// rank puts first the repairs that keep the locks meaningful and the walk about as long, and each idea before
// the variants of another.
func (r *repairSearch) rank(fault *attempt, fixes []*attempt) (repairs []Repair) {
	before := r.measure(fault)
	var list []ranked
	for _, fix := range fixes {
		list = append(list, r.measure(fix))
	}
	for _, fix := range list {
		if fault.State == Unwinnable { // it has no walk to keep, so the repairs are held to the best of them
			before.moves, before.barriers = max(before.moves, fix.moves), max(before.barriers, fix.barriers)
		}
	}
	for i, fix := range list {
		// Losing a barrier counts as much as halving the walk.
		list[i].harm = float64(max(0, before.barriers-fix.barriers)+max(0, fault.parts.Barriers.Len()-fix.parts.Barriers.Len()))/2 +
			math.Abs(float64(fix.moves-before.moves))/float64(max(before.moves, 1))
		list[i].harm += 0.45 * float64(max(0, fault.finalTiles()-fix.finalTiles())) // the designer drew it for a reason
		if putsKeyAtDoor(fault, fix.attempt) {
			list[i].harm += 0.4
		}
	}
	better := func(a, b ranked) int {
		return cmp.Or(int(b.State)-int(a.State), int(a.verdict)-int(b.verdict), a.variant-b.variant, cmp.Compare(a.harm, b.harm))
	}
	slices.SortStableFunc(list, better)
	seen := map[string]int{}
	for i, fix := range list {
		idea, _, _ := strings.Cut(fix.Sentence, " ") // its verb
		list[i].variant = seen[idea]
		seen[idea]++
	}
	slices.SortStableFunc(list, better)
	for _, fix := range list {
		repairs = append(repairs, fix.Repair)
	}
	return repairs
}

// measure gives no figures if the time is up, and the repairs then keep the order in which they were found.
func (r *repairSearch) measure(a *attempt) ranked {
	const steps = untimedSteps / 100
	measured := ranked{attempt: a}
	if m := newMeter(r.ctx).Limit(steps); a.State != Unwinnable && m.Err() == nil {
		route := a.engine.Route(m, r.from, engine.All, engine.Route{}, engine.Quick)
		measured.moves, measured.barriers = len(route.Moves), a.parts.PassedOn(r.from, route.Moves).Len()
	}
	return measured
}

// putsKeyAtDoor reports whether a repair leaves a key so near what it opens that there is nothing to look for.
func putsKeyAtDoor(fault, fix *attempt) bool {
	const near = 2
	return fault.lack.kind == lacksNeed && slices.ContainsFunc(fix.Cells, func(c level.Cell) bool {
		return fix.Level.RuleAt(c).Supplies(fault.lack.need.Item) && distance(c, fault.lack.cell) <= near
	})
}
