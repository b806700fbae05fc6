package keys

import (
	"testing"

	"mazewright/internal/base/budget"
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
