// Exhaustive breadth-first search over the states of play, which the solvers are tested against.

package leveltest

import (
	"mazewright/level"
	"mazewright/level/play"
)

// Never is the number of moves to what cannot happen.
const Never = -1

// Exploration is all that play can come to from one cell.
type Exploration struct {
	States []play.State       // nearest first
	Moves  map[play.State]int // the fewest to each
	CanWin map[play.State]bool
	ToWin  map[play.State]int // the fewest moves from each that can
	Win    int                // the fewest moves to a win
	Stuck  int                // the fewest moves to a softlock; an unsolvable start has none
}

// Explore visits every state that play can reach from a cell.
func Explore(l *level.Level, from level.Cell) Exploration {
	x := Exploration{CanWin: map[play.State]bool{}, ToWin: map[play.State]int{}, Win: Never, Stuck: Never}
	game := play.New(l)
	first, ok := game.Begin(from)
	if !ok {
		return x
	}
	x.States = []play.State{first}
	moves, before := map[play.State]int{first: 0}, map[play.State][]play.State{}
	x.Moves = moves
	var winning []play.State
	for i := 0; i < len(x.States); i++ {
		s := x.States[i]
		if game.Won(s) {
			winning = append(winning, s)
		}
		for _, move := range level.Moves() {
			next, obstacle := game.Step(s, move)
			if obstacle != play.None {
				continue
			}
			before[next] = append(before[next], s)
			if _, seen := moves[next]; !seen {
				moves[next], x.States = moves[s]+1, append(x.States, next)
			}
		}
	}
	if len(winning) == 0 {
		return x
	}
	x.Win = moves[winning[0]]
	for _, s := range winning {
		x.CanWin[s], x.ToWin[s] = true, 0
	}
	for ; len(winning) > 0; winning = winning[1:] {
		for _, s := range before[winning[0]] {
			if !x.CanWin[s] {
				x.CanWin[s], x.ToWin[s], winning = true, x.ToWin[winning[0]]+1, append(winning, s)
			}
		}
	}
	for _, s := range x.States {
		if !x.CanWin[s] {
			x.Stuck = moves[s]
			break
		}
	}
	return x
}

// mostStates is about as many as a quick test can visit for each of its levels.
const mostStates = 3000

// IsSmall reports whether play from the start has few enough states for a property test.
func IsSmall(l *level.Level) bool {
	start, _ := l.Start()
	states := 0
	return !finds(play.New(l), start, func(play.State) bool { states++; return states > mostStates })
}

// Wins reports whether play from a cell can win.
func Wins(l *level.Level, from level.Cell) bool {
	game := play.New(l)
	return finds(game, from, game.Won)
}

// WinsWithoutBarriers is [Wins] with crates, and all tiles that need at least one of something, taken as walls.
func WinsWithoutBarriers(l *level.Level, from level.Cell) bool {
	game := play.New(l).Vary(play.Variant{FixedCrates: true, Shut: func(c level.Cell) bool { return l.RuleAt(c).IsBarrier() }})
	return finds(game, from, game.Won)
}

func finds(game *play.Game, from level.Cell, test func(play.State) bool) bool {
	first, ok := game.Begin(from)
	seen := map[play.State]bool{first: true}
	for queue := []play.State{first}; ok && len(queue) > 0; queue = queue[1:] {
		if test(queue[0]) {
			return true
		}
		for _, move := range level.Moves() {
			if next, _ := game.Step(queue[0], move); !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return false
}

// Entered returns the cells that an exploration of l stands on or passes.
func Entered(l *level.Level, x Exploration) map[level.Cell]bool {
	game, entered := play.New(l), map[level.Cell]bool{}
	for _, s := range x.States {
		entered[s.Cell] = true
		for _, move := range level.Moves() {
			var motion play.Motion
			if _, obstacle := game.Move(s, move, &motion); obstacle == play.None && !game.Won(s) {
				for _, c := range motion.Player {
					entered[c] = true
				}
			}
		}
	}
	return entered
}
