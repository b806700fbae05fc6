package solver

import (
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

// checkCounterparts finds barriers that nothing drawn opens, and keys to what is not drawn.
func (in *inspection) checkCounterparts(hasCrowd bool) {
	l := in.Level
	for _, isBarrier := range []bool{true, false} {
		for _, t := range l.Drawn() {
			kind, others := DoorWithoutKey, l.Openers(t)
			if !isBarrier {
				kind, others = KeyOpensNothing, l.OpenedBy(t)
			}
			switch r := l.Rule(t); {
			case len(others) > 0 && slices.Contains(l.Drawn(), others[0]), isBarrier && len(r.Needs) == 0, !isBarrier && (len(others) == 0 || r.MustTake):
			case t.IsDoor() && hasCrowd && l.Info().OpenDoors.Has(t.Letter()):
			default:
				in.reportOnce(kind, lacksCounterpart(l, t, others), slices.Collect(l.Find(t)))
			}
		}
	}
}

func lacksCounterpart(l *level.Level, t level.Tile, others []level.Tile) string {
	noun := func(t level.Tile) string {
		if l.Kind(t).Switched != 0 {
			return l.Kind(t).Noun
		}
		return l.Name(t)
	}
	switch {
	case t.IsDoor():
		return fmt.Sprintf("%s has no key; draw %s or remove the door.", words.Capital(l.Name(t)), l.Name(others[0]))
	case t.IsKey():
		return fmt.Sprintf("%s opens nothing; draw %s or remove the key.", words.Capital(l.Name(t)), l.Name(others[0]))
	case len(others) == 0:
		return fmt.Sprintf("%s needs %s, which no tile gives; make one, or change the rule.", words.Capital(l.The(t)), l.Rule(t).Needs[0].Item)
	case l.Kind(t).Own != nil && l.Rule(others[0]).Opens(l.Rule(t)):
		return fmt.Sprintf("Nothing opens %s; draw %s or remove it.", l.The(t), l.The(others[0]))
	case l.Kind(t).Own != nil:
		return fmt.Sprintf("Nothing needs %s; draw %s or remove it.", l.The(t), l.The(others[0]))
	case l.Kind(t).Switched != 0:
		return fmt.Sprintf("The level has a %s but no %s; draw one or remove %s.", noun(t), noun(others[0]), l.TheNoun(t))
	}
	return fmt.Sprintf("The level has %s but no %s; draw one or remove %s.", l.A(t), noun(others[0]), l.TheNoun(t))
}

// reportOnce adds cells to a warning that has been given already.
func (in *inspection) reportOnce(kind ProblemKind, sentence string, cells []level.Cell) {
	if i := slices.IndexFunc(in.found, func(p Problem) bool { return p.Sentence == sentence }); i >= 0 {
		cells, in.found = slices.Concat(in.found[i].Cells, cells), slices.Delete(in.found, i, i+1)
	}
	in.report(kind, Warning, sentence, cells...)
}

// checkDirections finds one-way tiles that forbid only steps that walls forbid anyway.
func (in *inspection) checkDirections() {
	l, ways := in.Level, level.Directions()
	idle := slices.DeleteFunc(l.Where(func(r *rule.Rule) bool { return r.NoEnter|r.NoLeave != 0 }), func(c level.Cell) bool {
		return slices.ContainsFunc(ways[:], func(d level.Direction) bool {
			r := l.RuleAt(c)
			return r.NoLeave&d.Way() != 0 && l.At(c.Step(d)) != level.Wall || r.NoEnter&d.Way() != 0 && l.At(c.Step(d.Opposite())) != level.Wall
		})
	})
	if len(idle) > 0 {
		sentence := fmt.Sprintf("%s stops nobody, since walls already bar the ways that it forbids; turn it.", words.Capital(l.TileAt(idle[0])))
		in.report(OneWayStopsNobody, Warning, sentence, idle...)
	}
}

// checkPlayMarks finds stairs, portals and crates where they cannot work.
func (in *inspection) checkPlayMarks(warps map[level.Cell]bool) {
	l := in.Level
	misplaced := func(m level.Mark, isWrong func(level.Tile) bool) []level.Cell {
		return slices.DeleteFunc(slices.Clone(l.Marks(m)), func(c level.Cell) bool { return !isWrong(l.At(c)) })
	}
	if cells := misplaced(level.Stairs, func(t level.Tile) bool { return !l.IsFloor(t) && (l.Kind(t).Own == nil || l.Rule(t).Hole) }); len(cells) > 0 {
		in.report(MarkOnWall, Warning, fmt.Sprintf("The stairs at %s are not on floor; move them, or draw floor there.", l.Locate(cells[0])), cells...)
	}
	if cells := strayPortalEnds(l, warps); len(cells) > 0 {
		in.report(MarkOnWall, Error, fmt.Sprintf("A portal has an end in the wall at %s; move it, or draw floor there.", l.Locate(cells[0])), cells...)
	}
	const remedy = "move %s onto floor"
	in.checkMarks(level.Crate, "a wall", remedy, func(t level.Tile) bool { return l.Rule(t).Wall })
	in.checkMarks(level.Crate, "a hole", remedy, func(t level.Tile) bool { return l.Rule(t).Hole })
	in.checkMarks(level.Crate, "the start", remedy, func(t level.Tile) bool { return l.Rule(t).Starts })
	in.checkMarks(level.Crate, "a tile that resets", remedy, func(t level.Tile) bool { return l.Rule(t).Resets && !l.Rule(t).Starts })
}

// checkSoftlocks reports a softlock as a broken expectation if none is expected, and else as an error unless it is allowed.
func (in *inspection) checkSoftlocks() {
	const expected = "no softlock"
	expects := in.Level.Info().Expect.NoSoftlock
	if !expects && (in.Level.Info().Expect.MayGetStuck || !in.Level.IsDungeon()) {
		return
	}
	safety := in.Safety
	if in.request.Parts&Safety == 0 || in.request.From != nil {
		safety = in.safety(nil, in.routeBudget(), in.routeBudget()/10)
	}
	switch s := safety.Value; {
	case expects && in.failed(expected, safety.Err):
	case outcome.KindOf(safety.Err) == outcome.OverBudget:
		in.report(Unsettled, Warning, fmt.Sprintf("The player may be able to get stuck: %v.", safety.Err))
	case s == nil:
	case expects && s.State == keys.Unwinnable:
		in.broken(expected, "the start is unsolvable", s.From)
	case expects && s.Softlock != nil:
		in.broken(expected, "the player can get stuck. "+s.Softlock.Sentence, s.Softlock.Cells...)
	case s.Softlock != nil:
		in.report(Softlock, Error, "The player can get stuck. "+s.Softlock.Sentence+".", s.Softlock.Cells...)
	}
}
