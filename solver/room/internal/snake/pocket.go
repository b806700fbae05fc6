package snake

import (
	"context"

	"mazewright/solver/room/internal/board"
)

// A pocket is a part of the board that holds neither end, and whose only ways out are two cells side by side.
// A snake would have to enter by one and leave by the other, and so touch itself.

// pocketSearch finds the pockets of a task whose ends are both fixed.
type pocketSearch struct {
	*task
	poller
	claims claims
	depth  []int32 // by spot: 1 + the moves from one way between the ends
	effort int     // cells that floods may still visit
}

// blockPockets blocks the pockets that it finds in linear time. A required cell in one is a conflict.
func (t *task) blockPockets(ctx context.Context) *Conflict {
	if t.freeEnds() > 0 {
		return nil
	}
	s := &pocketSearch{task: t, poller: poller{ctx: ctx}, claims: newClaims(t.Board), effort: 1<<20 + 2*len(t.Kinds)}
	if !s.flood(t.ends[0], func(n board.Spot) bool { return n == t.ends[1] }) {
		return nil
	}
	var order []board.Spot
	s.depth, order = t.depths(&s.poller, append(s.claims.branch(t.ends[1]), t.ends[0]))
	for _, u := range order {
		if s.effort <= 0 || s.stopped() {
			break
		}
		for _, step := range s.claims.steps {
			v := u + step
			if t.Kinds[u] == board.Blocked || t.Kinds[v] == board.Blocked || s.depth[v] < s.depth[u] || !t.isNeck(u, v) {
				continue
			}
			if conflict := s.blockBeyond(u, v); conflict != nil {
				return conflict
			}
		}
	}
	return nil
}

// blockBeyond blocks the pockets behind u and v, of which u is no deeper. A flood that meets another cell as
// shallow as u is in no pocket, since that cell has its own way to the ends.
func (s *pocketSearch) blockBeyond(u, v board.Spot) *Conflict {
	for _, step := range s.claims.steps {
		for _, n := range [2]board.Spot{u + step, v + step} {
			if n == v || s.Kinds[n] == board.Blocked || s.depth[n] <= s.depth[u] {
				continue
			}
			kindU, kindV := s.Kinds[u], s.Kinds[v]
			s.Kinds[u], s.Kinds[v] = board.Blocked, board.Blocked
			escapes := s.flood(n, func(n board.Spot) bool { return s.depth[n] <= s.depth[u] })
			s.Kinds[u], s.Kinds[v] = kindU, kindV
			if escapes || s.ctx.Err() != nil {
				s.effort -= len(s.claims.claimed)
				continue
			}
			for _, inside := range s.claims.claimed {
				if s.Kinds[inside].Required() {
					return &Conflict{Pocket, []board.Spot{inside}}
				}
				s.Kinds[inside] = board.Blocked
			}
		}
	}
	return nil
}

// flood claims cells breadth first, and reports whether it met a goal.
func (s *pocketSearch) flood(from board.Spot, isGoal func(board.Spot) bool) bool {
	s.claims.restart(from)
	for i := 0; i < len(s.claims.claimed) && !s.stopped(); i++ {
		for direction, step := range s.claims.steps {
			if n := s.claims.claimed[i] + step; s.claims.by[n] == 0 && s.Kinds[n] != board.Blocked {
				if s.claims.claim(n, direction); isGoal(n) {
					return true
				}
			}
		}
	}
	return false
}

// isNeck reports whether two neighbours have wall on two separate sides of them.
func (t *task) isNeck(u, v board.Spot) bool {
	along := v - u
	across := t.Stride + 1 - abs(along)
	ring := [...]board.Spot{
		u - along, u - along + across, u + across, v + across, v + along + across,
		v + along, v + along - across, v - across, u - across, u - along - across,
	}
	walls := 0
	for i, s := range ring {
		if t.Kinds[s] == board.Blocked && t.Kinds[ring[(i+1)%len(ring)]] != board.Blocked {
			walls++
		}
	}
	return walls >= 2
}
