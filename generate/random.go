// Package generate makes levels from a seed: key mazes and crowds.
//
// One seed gives one level on every platform. So generators take all their randomness from
// newRandom, compute with whole numbers and never depend on the order of a map.
package generate

import "math/rand/v2"

// newRandom returns the random source for a seed. PCG is a fixed algorithm, and IntN, Perm and
// Shuffle draw the same numbers from it on 32-bit and 64-bit machines.
func newRandom(seed uint64) *rand.Rand {
	const stream = 0x6d617a6577726974
	return rand.New(rand.NewPCG(seed, stream))
}
