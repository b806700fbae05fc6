package editor

import (
	"cmp"
	"context"
	"slices"

	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/advice"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
)

// EscapePlan is an escape made ready to show. Plan is the fastest, and is nil until that is proved.
// The fields below it describe Progress.Best, the best so far, which in the end is Plan.
type EscapePlan struct {
	Progress escape.Progress
	advice.Scenario

	Crowd      *render.Crowd
	Congestion escape.Congestion
	Shading    *render.Shading // by congestion
	Remaining  []int
	Exits      []escape.ExitUse
}

// EscapeAnswers is what is worked out during [Escape].
type EscapeAnswers struct {
	Plan   Answer[EscapePlan]
	Advice Answer[*advice.Advice] // the single changes that help the most, while Advise is on
	Losses Answer[[]advice.Loss]  // what each exit's loss costs, while WeighExits is on

	e                  *Editor
	plan               *question[escapeKey, EscapePlan]
	advice             *question[adviceKey, *advice.Advice]
	losses             *question[adviceKey, []advice.Loss]
	advising, weighing bool
	blocked            blockedCells
}

// blockedCells are those that an escape takes as walls, for as long as the user stays on one level of one size.
type blockedCells struct {
	list   *[]level.Rect // nil if there are none; a new list for each change, so that it can be in a key
	index  int
	bounds level.Rect
}

type escapeKey struct {
	board           *level.Level
	open            level.Letters
	openExits       bool
	cellSize, speed level.Measure
	blocked         *[]level.Rect
}

func (k escapeKey) level() *level.Level {
	info := k.board.Info()
	info.OpenDoors, info.OpenExits, info.CellSize, info.WalkingSpeed = k.open, k.openExits, k.cellSize, k.speed
	return k.board.WithInfo(info)
}

func (k escapeKey) scenario() advice.Scenario {
	return advice.NewScenario(k.level(), *cmp.Or(k.blocked, new([]level.Rect)))
}

type adviceKey struct {
	escapeKey
	plan    *escape.Plan
	failure error
}

func (s *EscapeAnswers) init(e *Editor) {
	s.e = e
	s.plan = ask(e, &s.Plan, 0, func() (escapeKey, bool) {
		if s.blocked.index != e.Index() || s.blocked.bounds != e.Level().Bounds() {
			s.blocked = blockedCells{}
		}
		info := e.Level().Info()
		return escapeKey{e.analysis.board, info.OpenDoors, info.OpenExits, info.CellSize, info.WalkingSpeed, s.blocked.list}, e.Puzzle() == Escape
	}, planEscape)
	settled := func() (adviceKey, bool) {
		k, kind := adviceKey{s.plan.key, s.Plan.Value.Plan, s.Plan.Err}, outcome.KindOf(s.Plan.Err)
		return k, e.Puzzle() == Escape && s.Plan.Current && !s.Plan.Running && (k.plan != nil || kind == outcome.Impossible || kind == outcome.Lacking)
	}
	s.advice = ask(e, &s.Advice, heavyDelay, func() (adviceKey, bool) {
		k, isSettled := settled()
		return k, s.advising && isSettled
	}, advise)
	s.losses = ask(e, &s.Losses, heavyDelay, func() (adviceKey, bool) {
		k, isSettled := settled()
		return k, s.weighing && isSettled && k.plan != nil
	}, weighExits)
}

// Advise turns the search for advice on or off.
func (s *EscapeAnswers) Advise(on bool) {
	s.advising = on
	s.e.changed()
}

// WeighExits turns the search for what each exit's loss costs on or off.
func (s *EscapeAnswers) WeighExits(on bool) {
	s.weighing = on
	s.e.changed()
}

// Blocked returns the blocks of cells that the escape takes as walls. They are no part of the level.
func (s *EscapeAnswers) Blocked() []level.Rect { return *cmp.Or(s.blocked.list, new([]level.Rect)) }

// ToggleBlock lifts the blocks on c. If there are none it blocks the selection, the doorway of exits or the
// named area that holds c, whichever comes first, or else c alone.
func (s *EscapeAnswers) ToggleBlock(c level.Cell) {
	l := s.e.Level()
	if !l.Contains(c) {
		return
	}
	list := slices.DeleteFunc(slices.Clone(s.Blocked()), func(block level.Rect) bool { return block.Contains(c) })
	switch area, inArea := l.AreaAt(c); {
	case len(list) < len(s.Blocked()):
	case s.e.Selection.Area().Contains(c):
		list = append(list, s.e.Selection.Area())
	case l.RuleAt(c).Wins:
		list = append(list, blocksOf(escape.Doorway(l, c))...)
	case inArea && !area.Floor:
		list = append(list, area.Rect)
	default:
		list = append(list, level.Span(c, c))
	}
	s.blocked = blockedCells{&list, s.e.Index(), l.Bounds()}
	if len(list) == 0 {
		s.blocked = blockedCells{}
	}
	s.e.changed()
}

// blocksOf returns cells in reading order as one block if they fill one, and else as a block each.
func blocksOf(cells []level.Cell) (list []level.Rect) {
	if all := level.Span(cells[0], cells[len(cells)-1]); slices.Equal(slices.Collect(all.Cells()), cells) {
		return []level.Rect{all}
	}
	for _, c := range cells {
		list = append(list, level.Span(c, c))
	}
	return list
}

// Unblock lifts every block.
func (s *EscapeAnswers) Unblock() {
	s.blocked = blockedCells{}
	s.e.changed()
}

// Stop ends the search for a plan or for advice.
func (s *EscapeAnswers) Stop() {
	s.plan.task.Stop()
	s.advice.task.Stop()
	s.losses.task.Stop()
}

// Again solves afresh.
func (s *EscapeAnswers) Again() {
	s.plan.again()
	s.advice.again()
	s.losses.again()
	s.e.changed()
}

func planEscape(ctx context.Context, k escapeKey, publish func(EscapePlan)) (p EscapePlan, err error) {
	p.Scenario = k.scenario()
	l := p.Level
	p.Solve(ctx, escape.Options{Interim: true, Progress: func(progress escape.Progress) {
		if best := progress.Best; best != p.Progress.Best {
			p.Crowd, p.Congestion, p.Remaining, p.Exits = render.NewCrowd(l, best.Routes), best.Congestion(), best.Remaining(), best.Exits(l)
			p.Shading = render.Congestion(l, p.Congestion)
		}
		p.Progress = progress
		publish(p)
	}})
	return p, p.Failure
}

func advise(ctx context.Context, k adviceKey, publish func(*advice.Advice)) (*advice.Advice, error) {
	s := k.scenario()
	s.Plan, s.Failure = k.plan, k.failure
	return advice.Find(ctx, s, advice.Budget, publish), nil
}

func weighExits(ctx context.Context, k adviceKey, publish func([]advice.Loss)) ([]advice.Loss, error) {
	return advice.Losses(ctx, k.scenario().Level, k.plan, advice.Budget, publish), nil
}
