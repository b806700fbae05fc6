package preflow

import (
	"slices"

	"mazewright/solver/escape/internal/floor"
)

// Cut returns the cut that [Network.Complete] has stopped at, and the fewest of its cells at any one
// second. Repeating that second gives a cut for each longer horizon, so every further second lets at
// most that many more out.
func (n *Network) Cut(stuck int) (cut floor.Cut, width int) {
	passes, widths := map[floor.Cell]int32{}, make([]int32, n.horizon+1)
	isCutOff := func(v floor.Cell, second int32) bool { return !n.isReached(node{v, second}) }
	for v := floor.Wall + 1; int(v) < n.floor.Size() && n.meter.Work(int(n.horizon)); v++ {
		for second := max(0, n.earliest[v]-1); second <= n.horizon; second++ {
			if isCutOff(v, second) {
				continue
			}
			for _, u := range n.floor.Sources(v) {
				if isCutOff(u, second) {
					widths[second]++
					break
				}
			}
			if at := (node{v, second}); second > 0 && n.links[n.index(at)].from != empty {
				if from := n.holder(at); isCutOff(from.cell, from.second) {
					passes[v]++
				}
			}
		}
	}
	return floor.NewCut(stuck, passes), int(max(1, slices.Min(widths)))
}
