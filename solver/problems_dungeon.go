package solver

import (
	"fmt"
	"slices"

	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

// checkDungeon finds dungeon tiles that lack their counterpart, and stairs that are not on floor.
func (in *inspection) checkDungeon() {
	l := in.Level
	cellsOf := func(tiles ...level.Tile) (cells []level.Cell) {
		for _, t := range tiles {
			cells = slices.AppendSeq(cells, l.Find(t))
		}
		return cells
	}
	locks, smallKeys := cellsOf(level.Lock), cellsOf(level.SmallKey)
	gates, levers := cellsOf(level.GateShut, level.GateOpen), cellsOf(level.Lever)
	for _, pair := range []struct {
		cells, counterparts []level.Cell
		kind                ProblemKind
		sentence            string
	}{
		{locks, smallKeys, DoorWithoutKey, "The level has a lock but no small key; draw one or remove the lock."},
		{smallKeys, locks, KeyOpensNothing, "The level has a small key but no lock; draw one or remove the key."},
		{gates, levers, DoorWithoutKey, "The level has a gate but no lever; draw one or remove the gate."},
		{levers, gates, KeyOpensNothing, "The level has a lever but no gate; draw one or remove the lever."},
	} {
		if len(pair.cells) > 0 && len(pair.counterparts) == 0 {
			in.report(pair.kind, Warning, pair.sentence, pair.cells...)
		}
	}
	misplaced := slices.DeleteFunc(slices.Clone(l.Marks(level.Stairs)), func(c level.Cell) bool { return l.IsFloor(l.At(c)) })
	if len(misplaced) > 0 {
		sentence := fmt.Sprintf("The stairs at %v are not on floor; move them, or draw floor there.", misplaced[0])
		in.report(MarkOnWall, Warning, sentence, misplaced...)
	}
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
