// Reduction by cuts of two adjacent cells.

package snake

import (
	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
)

// A pocket is a part of the board that holds neither end, and whose only ways out are two cells side by side.
// A snake would have to enter by one and leave by the other, and so touch itself.

// pocketSearch finds the pockets of an instance whose ends are both fixed.
type pocketSearch struct {
	*instance
	meter  *budget.Meter
	flood  *grid.BFS
	depth  *grid.BFS // from one way between the ends
	effort int       // cells that floods may still visit
}

// blockPockets blocks the pockets that it finds in linear time. A required cell in one is a conflict.
func (t *instance) blockPockets(meter *budget.Meter) *Conflict {
	if t.freeEnds() > 0 {
		return nil
	}
	s := &pocketSearch{t, meter, grid.NewBFS(t.Layout, meter), grid.NewBFS(t.Layout, meter), 1<<20 + 2*len(t.Kinds)}
	if s.flood.Find(t.Passable, func(n grid.Index) bool { return n == t.ends[1] }, t.ends[0]) == grid.None {
		return nil
	}
	for _, u := range s.depth.Flood(t.Passable, s.flood.PathTo(t.ends[1])...) {
		if s.effort <= 0 || !meter.Work(1) {
			break
		}
		for _, step := range t.Steps() {
			v := u + step
			if t.Kinds[u] == board.Blocked || t.Kinds[v] == board.Blocked || s.depth.Distance(v) < s.depth.Distance(u) || !t.isNeck(u, v) {
				continue
			}
			conflict := s.blockBeyond(u, v)
			if conflict != nil {
				return conflict
			}
		}
	}
	return nil
}

// blockBeyond blocks the pockets behind u and v, of which u is no deeper. A flood that meets another cell as
// shallow as u is in no pocket, since that cell has its own way to the ends.
func (s *pocketSearch) blockBeyond(u, v grid.Index) *Conflict {
	beyond := func(_, n grid.Index) bool { return n != u && n != v && s.Kinds[n] != board.Blocked }
	shallow := func(n grid.Index) bool { return s.depth.Distance(n) <= s.depth.Distance(u) }
	for _, step := range s.Steps() {
		for _, n := range [2]grid.Index{u + step, v + step} {
			if !beyond(u, n) || shallow(n) {
				continue
			}
			wayOut := s.flood.Find(beyond, shallow, n)
			if wayOut != grid.None || s.meter.Err() != nil {
				s.effort -= len(s.flood.Reached())
				continue
			}
			for _, inside := range s.flood.Reached() {
				if s.Kinds[inside].Required() {
					return &Conflict{Pocket, []grid.Index{inside}}
				}
				s.Kinds[inside] = board.Blocked
			}
		}
	}
	return nil
}

// isNeck reports whether two neighbours have wall on two separate sides of them.
func (t *instance) isNeck(u, v grid.Index) bool {
	along := v - u
	across := t.Stride + 1 - abs(along)
	ring := [...]grid.Index{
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
