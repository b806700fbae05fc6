// Beam search: the ranking and cutting of a layer.

package sweep

// A rank orders states for the beam, best first. It is the bound in fine units, plus a charge for each loop
// that threatens, plus some noise to part equals.
const (
	perWaste  = 32
	perLoop   = 24
	noiseBits = 5
	ranks     = 32 * perWaste
)

// ranking is a worker's tally of its children's ranks.
type ranking struct {
	ranks [symbols][]uint16
	tally [ranks]int32
}

// rank ranks the children. No bound is less than least.
//
// The heuristic allows loops, and the cheapest way to finish is to join the plugs in pairs, first with second and
// so on. An arch at an even position would then close into a loop. A free end can shift the pairs by one.
func (w *worker) rank(st *step, least int32) {
	clear(w.tally[:])
	for s, children := range w.children {
		list := resized(w.ranks[s], cap(children))[:len(children)]
		for i := range children {
			c := &children[i]
			loops, shifted := c.links.arches()
			if c.links.singles() < int(st.site.endsOwed) {
				loops = min(loops, shifted)
			}
			noise := (c.open*golden ^ c.plugs + uint64(c.links)*31 + st.salt) * golden >> (64 - noiseBits)
			rank := min(int(int32(c.bound)-least)*perWaste+loops*perLoop+int(noise), ranks-1)
			list[i] = uint16(rank)
			w.tally[rank]++
		}
		w.ranks[s] = list
	}
}

// narrow makes the next layer from the workers' children, keeping at most beam of them.
// It returns the least bound among those that it dropped.
func (sw *Sweeper) narrow(workers []worker, beam int) (dropped int32) {
	count, least := 0, int32(infinite)
	for i := range workers {
		least = min(least, workers[i].least)
		for _, children := range workers[i].children {
			count += len(children)
		}
	}
	next := sw.layer[:0]
	if cap(next) < min(count, beam) {
		next = make([]state, 0, min(2*count, beam))
	}
	if count <= beam {
		for s := range symbols {
			for i := range workers {
				next = append(next, workers[i].children[s]...)
			}
		}
		sw.layer = next
		return infinite
	}

	together(len(workers), func(i int) { workers[i].rank(&sw.step, least) })
	cutoff, spare := cutoffRank(workers, beam)
	dropped = infinite
	for s := range symbols {
		for i := range workers {
			children := workers[i].children[s]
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
	sw.layer = next
	return dropped
}

// cutoffRank returns the first rank whose states do not all fit in the beam, and how many of them do.
func cutoffRank(workers []worker, beam int) (cutoff uint16, spare int) {
	for spare = beam; ; cutoff++ {
		count := 0
		for i := range workers {
			count += int(workers[i].tally[cutoff])
		}
		if count > spare {
			return cutoff, spare
		}
		spare -= count
	}
}
