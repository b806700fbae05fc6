package sweep

// A rank orders states for the beam, best first. It is the bound in fine units, plus charges that
// favour states that are easy to join up, plus a little noise to part equals.
const (
	perWaste = 32
	ranks    = 32 * perWaste
)

var PerPlug, PerArch, PerEnd, Noise, Horizon = 0, 8, 0, 4, 0

// ranking is a worker's tally of its children's ranks.
type ranking struct {
	ranks [symbols][]uint16
	tally [ranks]int32
}

// rank ranks the children. No bound is less than least.
func (w *worker) rank(least int32, rowsLeft int, salt uint64) {
	clear(w.tally[:])
	perPlug, perArch := PerPlug, PerArch
	if rowsLeft < Horizon {
		perArch *= 2
	}
	for s, children := range w.children {
		list := resized(w.ranks[s], cap(children))[:len(children)]
		for i := range children {
			c := &children[i]
			noise := (c.open*golden ^ c.plugs + uint64(c.links)*31 + salt) * golden >> (64 - Noise)
			rank := int(int32(c.bound)-least)*perWaste + c.links.count()*perPlug + c.links.arches()*perArch + c.links.singles()*PerEnd + int(noise)
			rank = min(rank, ranks-1)
			list[i] = uint16(rank)
			w.tally[rank]++
		}
		w.ranks[s] = list
	}
}

// gather makes the next layer from the workers' children, keeping at most width of them.
// It returns the least bound among those that it dropped.
func gather(layer []state, workers []worker, width int, ranked bool) (next []state, dropped int32) {
	next, dropped = layer[:0], never
	cutoff, spare := uint16(ranks), width
	for rank := 0; ranked && rank < ranks; rank++ {
		count := 0
		for i := range workers {
			count += int(workers[i].tally[rank])
		}
		if count > spare {
			cutoff = uint16(rank)
			break
		}
		spare -= count
	}
	for s := range symbols {
		for i := range workers {
			children := workers[i].children[s]
			if cutoff == ranks {
				next = append(next, children...)
				continue
			}
			for j, rank := range workers[i].ranks[s] {
				if rank == cutoff && spare > 0 {
					spare--
				} else if rank >= cutoff {
					dropped = min(dropped, int32(children[j].bound))
					continue
				}
				next = append(next, children[j])
			}
		}
	}
	return next, dropped
}
