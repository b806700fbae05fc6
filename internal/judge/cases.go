package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// testCase is an input with its purpose.
type testCase struct {
	Input
	name, purpose string
	sample        bool
}

type caseList []testCase

// add appends a secret test.
func (l *caseList) add(in Input, name, purpose string, args ...any) {
	*l = append(*l, testCase{Input: in, name: name, purpose: fmt.Sprintf(purpose, args...)})
}

// newRandom returns the source of all chance in a package or a stress run. PCG is a fixed
// algorithm, so one seed gives the same inputs on every platform.
func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x6a75646765)) }

// shuffled returns a copy of list in random order.
func shuffled[E any](random *rand.Rand, list []E) []E {
	list = slices.Clone(list)
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}
