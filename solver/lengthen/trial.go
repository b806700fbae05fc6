// The search for levels with ice, conveyors or crates, where a wall can make a new move as well as forbid one.
// No estimate can prove anything there, so iterative deepening has the checker play every design that matters.
// Simulated annealing looks farther ahead: by the estimate where most of the walk is plain, and else by the checker.

package lengthen

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/lengthen/check"
)

type trialSearch struct {
	*results
	game *check.Game
	free []level.Cell
}

// tryDesigns reports whether it has proved the best design best.
func (s *search) tryDesigns(ctx context.Context, g *graph, deadline time.Time) (proved bool) {
	t := trialSearch{s.results, check.NewGame(s.level, nil), slices.DeleteFunc(slices.Collect(s.rules.Area.Cells()), func(c level.Cell) bool { return !s.results.checker.MayWall(c) })}
	most := min(s.rules.MaxWalls, len(t.free))
	ctx, stop := context.WithCancel(ctx)
	var annealing sync.WaitGroup
	annealing.Go(func() {
		if !g.isMostlyWalked(s.results.checker.Before) {
			t.anneal(ctx, rand.New(rand.NewPCG(s.options.Seed, 0)), most)
			return
		}
		a := s.newAnnealer(ctx, g, 0, deadline)
		a.run(deadline)
		a.submitLast()
		a.trim()
	})
	for walls := 1; walls <= most && !proved && ctx.Err() == nil; walls++ {
		d := deepening{trialSearch: t, ruledOut: map[level.Cell]bool{}}
		d.branch(nil, walls)
		proved = ctx.Err() == nil && !d.unsettled && (walls == most || !d.cutShort)
	}
	stop()
	annealing.Wait()
	return proved || most == 0
}

// isMostlyWalked reports whether most moves of a walk are plain steps, so that the estimate has room to lengthen it.
func (g *graph) isMostlyWalked(w check.Walk) bool {
	fixed := slices.DeleteFunc(g.itineraryOf(w, budget.Endless()), func(l leg) bool { return l.passes == nil })
	return 2*len(fixed) < len(w.Moves)
}

// weigh has a design checked. It returns its length, or -1 if it breaks a rule, and the free cells of which
// every longer design with these walls has one more.
func (t trialSearch) weigh(walls []level.Cell) (length int, cells []level.Cell, err error) {
	walk, err := t.try(walls)
	rejection, rejected := errors.AsType[*check.Rejection](err)
	length, matters := len(walk.Moves), play.Cells(nil)
	switch {
	case rejected && (rejection.Win == nil || len(rejection.Win.Moves) > t.best().Distance()):
		length, matters = -1, rejection.Touched
	case rejected:
		length, matters = -1, t.along(walls, *rejection.Win)
	case err != nil:
		return -1, nil, err
	default:
		matters = t.along(walls, walk)
	}
	return length, slices.DeleteFunc(slices.Clone(t.free), func(c level.Cell) bool { return matters != nil && !matters(c) || slices.Contains(walls, c) }), nil
}

// along returns the cells that a walk, or a crate that it pushes, comes to. A wall elsewhere leaves the walk as it is.
func (t trialSearch) along(walls []level.Cell, w check.Walk) play.Cells {
	game, cells := play.New((&Design{Walls: walls}).Apply(t.game.Play.Level())), map[level.Cell]bool{}
	s, _ := game.Begin(w.From)
	for _, move := range []level.Direction(w.Moves) {
		var motion play.Motion
		s, _ = game.Move(s, move, &motion)
		for _, c := range slices.Concat(motion.Player, motion.Crate) {
			cells[c] = true
		}
	}
	return func(c level.Cell) bool { return cells[c] }
}

type deepening struct {
	trialSearch
	ruledOut            map[level.Cell]bool // by an earlier case
	cutShort, unsettled bool
}

func (d *deepening) branch(walls []level.Cell, spare int) {
	_, cells, err := d.weigh(walls)
	cells = slices.DeleteFunc(cells, func(c level.Cell) bool { return d.ruledOut[c] })
	if d.unsettled = d.unsettled || err != nil; spare == 0 {
		d.cutShort = d.cutShort || len(cells) > 0
		return
	}
	for _, c := range cells {
		if d.ruledOut[c] = true; !d.unsettled {
			d.branch(append(walls, c), spare-1)
		}
	}
	for _, c := range cells {
		delete(d.ruledOut, c)
	}
}

// anneal takes out a wall or two and puts one where it matters, again and again. A design that breaks a rule is
// worth half of the last that did not, since on ice a gain often takes several walls at once.
func (t trialSearch) anneal(ctx context.Context, random *rand.Rand, most int) {
	const movesInRound, temperature = 3000, 0.12 // as a share of the length
	for ctx.Err() == nil && most > 0 {
		walls, worth := []level.Cell(nil), 0.0
		for move := 0; move < movesInRound && ctx.Err() == nil; move++ {
			next := slices.Clone(walls)
			for len(next) == most || len(next) > 0 && random.IntN(3) == 0 {
				i := random.IntN(len(next))
				next = slices.Delete(next, i, i+1)
			}
			_, cells, _ := t.weigh(next)
			if len(cells) == 0 {
				walls, worth = next[:len(next)/2], 0
				continue
			}
			next = append(next, cells[random.IntN(len(cells))])
			length, _, _ := t.weigh(next)
			nextWorth := float64(length)
			if length < 0 {
				nextWorth = worth / 2
			}
			if heat := temperature * max(worth, 4) * (1 - float64(move)/movesInRound); nextWorth >= worth+heat*math.Log(random.Float64()) {
				walls, worth = next, nextWorth
			}
		}
	}
}
