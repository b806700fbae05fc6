package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

// Severity says how much a problem matters.
type Severity uint8

// The severities, the worst first.
const (
	Error   Severity = iota + 1 // the level does not work as it is meant to
	Warning                     // probably a mistake, though a designer may intend it
	Hint                        // something that could be drawn next
)

// String returns "error", "warning" or "hint".
func (s Severity) String() string { return [...]string{"", "error", "warning", "hint"}[s] }

// ProblemKind says what sort of thing is wrong.
type ProblemKind uint8

// The kinds of problem.
const (
	NoExit ProblemKind = iota + 1
	StartUnsolvable
	StartBoring
	DoorWithoutKey
	KeyOpensNothing
	KeyUnreachable
	TooFewRopes
	SealedCrowd // there are ropes enough, but not within reach
	NoAdventurers
	MarkOnWall // or on a door that is shut during an escape
	BrokenExpectation
	UncheckedExpectation // the budget ran out before it was known to hold or not
	Softlock
	OneWayStopsNobody
	Unsettled // the budget ran out before the start's verdict or safety was known
	BrokenWarp
	UnreachableMap
	Trap
	NoStart // in a world
)

// String returns a name for scripts, such as "door-without-key".
func (k ProblemKind) String() string {
	return [...]string{
		"", "no-exit", "start-unsolvable", "start-boring", "door-without-key", "key-opens-nothing", "key-unreachable",
		"too-few-ropes", "sealed-crowd", "no-adventurers", "mark-on-wall", "broken-expectation", "unchecked-expectation",
		"softlock", "one-way-stops-nobody", "unsettled", "broken-warp", "unreachable-map", "trap", "no-start",
	}[k]
}

// Problem is one entry of a level's list of problems.
type Problem struct {
	Kind     ProblemKind
	Severity Severity
	Sentence string
	Cells    []level.Cell // to look at, the most telling first; at most 1,000, and perhaps none
}

const mostProblemCells = 1000

// inspection gathers a level's problems.
type inspection struct {
	*analyzer
	found []Problem
	// fromStart describes play from the level's start. Its value is nil without a start or an exit.
	fromStart Answer[keys.Roles]
}

func (a *analyzer) problems() []Problem {
	in := &inspection{analyzer: a, fromStart: a.Roles}
	if a.Roles.Value == nil || !a.Roles.Value.Settled() || a.Roles.Value.TimedOut || a.request.From != nil {
		in.fromStart = a.exactRoles()
	}
	in.checkMaze()
	in.checkCrowd()
	if a.request.Parts&Problems != 0 {
		in.checkSoftlocks()
	}
	in.checkExpectations()
	slices.SortStableFunc(in.found, func(a, b Problem) int { return int(a.Severity) - int(b.Severity) })
	return in.found
}

func (in *inspection) report(kind ProblemKind, severity Severity, sentence string, cells ...level.Cell) {
	in.found = append(in.found, Problem{kind, severity, sentence, slices.Clone(cells[:min(len(cells), mostProblemCells)])})
}

// checkMaze leaves alone a level that is only for a crowd, whose doors need no keys and which needs no exit.
func (in *inspection) checkMaze() {
	l := in.Level
	doors, keyLetters := l.Letters()
	_, hasStart := l.Start()
	hasCrowd := len(l.Marks(level.Adventurer))+len(l.Marks(level.Rope)) > 0
	if hasCrowd && keyLetters == 0 && !hasStart {
		return
	}
	switch lacksExit := !l.HasGoal(); {
	case lacksExit && l.IsWorld(): // many games have none
	case lacksExit && (keyLetters != 0 || doors != 0 && !hasCrowd):
		in.report(NoExit, Error, "The level has no exit; draw one.")
	case lacksExit:
		in.report(NoExit, Hint, "The level has no exit yet; draw one to see its starts.")
	case outcome.KindOf(in.fromStart.Err) == outcome.OverBudget:
		in.report(Unsettled, Warning, fmt.Sprintf("The starts and keys could not be checked: %v.", in.fromStart.Err))
	}
	in.checkStart()
	in.checkCounterparts(hasCrowd)
	if !l.IsWorld() { // whose fences and ledges come with its art
		in.checkDirections()
	}
	in.checkPlayMarks(in.checkWarps())
	in.checkConnections()
	if l.IsWorld() {
		in.tellScope()
	}
	if roles := in.fromStart.Value; roles != nil {
		for _, flag := range roles.Keys {
			switch {
			case flag.Fault == keys.Unreachable:
				in.report(KeyUnreachable, Warning, flag.Sentence, flag.Cells...)
			case l.Has(l.Rule(flag.Tile).Opens):
				in.report(KeyOpensNothing, Warning, flag.Sentence, flag.Cells...)
			}
		}
	}
}

// checkStart says nothing of a start that is expected to be valid: the broken expectation does.
func (in *inspection) checkStart() {
	roles := in.fromStart.Value
	switch {
	case roles == nil || in.Level.Info().Expect.StartValid:
	case roles.Verdict == keys.Unsolvable:
		reason, cells := in.whyStart()
		in.report(StartUnsolvable, Error, "The start is unsolvable: "+reason+".", cells...)
	case roles.Verdict == keys.Boring && len(roles.Doors)+len(roles.Barriers) > 0:
		reason, cells := in.whyStart()
		in.report(StartBoring, Hint, "The start is boring: "+reason+".", cells...)
	}
}

// whyStart explains the verdict of a start that has one, and returns the cells to blame.
func (in *inspection) whyStart() (string, []level.Cell) {
	start := in.fromStart.Value.From
	why, err := withinBudget(in.analyzer, func(ctx context.Context) (*keys.Why, error) { return in.prepared().Value.Why(ctx, start) })
	if err != nil {
		return err.Error(), nil
	}
	return why.Sentence, slices.Concat(why.Gap, why.Blockers, []level.Cell{start})
}

func (in *inspection) checkCrowd() {
	l := in.Level
	adventurers, ropes := l.Marks(level.Adventurer), l.Marks(level.Rope)
	missing, hasExit := len(adventurers)-len(ropes), len(l.EscapeExits()) > 0
	tooFew := missing > 0 && !(hasExit && l.Info().OpenExits)
	switch {
	case tooFew:
		remedy := "add " + words.Count(missing, "rope")
		if hasExit {
			remedy = "open the exits or " + remedy
		} else if l.Info().OpenExits {
			remedy = "draw an exit or " + remedy
		}
		sentence := fmt.Sprintf("The level has %s but %s; %s.", escape.WordingOf(l).Count(len(adventurers)), words.Count(len(ropes), "rope"), remedy)
		in.report(TooFewRopes, Error, sentence, adventurers[len(ropes):]...)
	case missing < 0 && len(adventurers) == 0:
		in.report(NoAdventurers, Hint, "The level has ropes but no adventurers yet.", ropes...)
	}
	for _, mark := range [...]level.Mark{level.Adventurer, level.Rope} {
		in.checkMarks(mark, "a wall", "move %s onto floor", func(t level.Tile) bool { return t == level.Wall })
		in.checkMarks(mark, "a lock or a shut gate", "move %s onto floor", func(t level.Tile) bool { return l.Rule(t).IsBarrier() && !t.IsDoor() })
		in.checkMarks(mark, "a hole", "move %s onto floor", func(t level.Tile) bool { return l.Rule(t).Hole })
		in.checkMarkedCells(mark, "a crate", "move %s onto floor", l.HasCrate)
		in.checkMarks(mark, "a shut door", "move %s, or list the door as open", func(t level.Tile) bool { return t.IsDoor() && l.BlocksEscape(t) })
	}
	if forks := escape.Forks(l); len(adventurers) > 0 && len(forks) > 0 {
		sentence := fmt.Sprintf("Stairs and a portal both begin at %v, and a crowd takes either by the same move; move one of them.", l.Locate(forks[0]))
		in.report(MarkOnWall, Error, sentence, forks...)
	}
	if !tooFew {
		in.checkAreas()
	}
}

// checkAreas finds a crowd that is cut off from its ropes.
func (in *inspection) checkAreas() {
	failure, ok := errors.AsType[*outcome.Failure](escape.Feasible(in.ctx, in.Level))
	if ok && failure.Kind == outcome.Impossible {
		in.report(SealedCrowd, Error, words.Capital(failure.Reason)+".", failure.Cells...)
	}
}

func (in *inspection) checkMarks(mark level.Mark, place, remedy string, misplaced func(level.Tile) bool) {
	in.checkMarkedCells(mark, place, remedy, func(c level.Cell) bool { return misplaced(in.Level.At(c)) })
}

// checkMarkedCells reports a few misplaced marks one by one, and many together. remedy has a %s for "it" or "them".
func (in *inspection) checkMarkedCells(mark level.Mark, place, remedy string, misplaced func(level.Cell) bool) {
	const mostSingly = 5
	var numbers []int
	var cells []level.Cell
	for i, c := range in.Level.Marks(mark) {
		if misplaced(c) {
			numbers, cells = append(numbers, i+1), append(cells, c)
		}
	}
	if len(cells) > mostSingly {
		sentence := fmt.Sprintf("%d %vs are each on %s; %s.", len(cells), mark, place, fmt.Sprintf(remedy, "them"))
		in.report(MarkOnWall, Error, sentence, cells...)
		return
	}
	for i, c := range cells {
		sentence := fmt.Sprintf("%v %d is on %s at %s; %s.", mark, numbers[i], place, in.Level.Locate(c), fmt.Sprintf(remedy, "it"))
		in.report(MarkOnWall, Error, words.Capital(sentence), c)
	}
}
