package keys

import (
	"context"
	"testing"

	"mazewright/internal/budget"
	"mazewright/internal/testing/leveltest"
)

// A search that is cut short reaches no goal, which must not pass for a proof.
func TestStoppedSearchProvesNoBarrierRequired(t *testing.T) {
	const all, required = 0b111111, 0b010101
	for searches := range int64(8) {
		m := budget.New(t.Context(), searches)
		n := cutFinder{meter: m, barriers: all, meets: func(allowed barriers) bool { return m.Reserve(1) && allowed&required == required }}
		if got := n.required(); got&^required != 0 {
			t.Errorf("after %d searches: %b", searches, got)
		}
	}
}

func TestRepairsAreIncompleteIfTimeRunsOutWhileEditsAreProposed(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := &repairSearch{ctx: ctx, complete: true}
	first := r.check(Repair{Level: leveltest.Parse(t, "@.##*")})
	cancel()
	if fixes := r.search(first); r.complete || len(fixes) > 0 {
		t.Errorf("complete: %v, with %v", r.complete, fixes)
	}
}
