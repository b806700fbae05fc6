package judge

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Case is a test: an input with its name and purpose.
type Case struct {
	Input
	Name, Purpose string
	Sample        bool
}

// ownPurpose begins the description of a designer's test, by which it is known again in a package.
const ownPurpose = "From the designer: "

// OwnCase returns a test of the designer's.
func OwnCase(in Input, name string) Case {
	return Case{Input: in, Name: name, Purpose: ownPurpose + oneLine(name)}
}

// safeName returns a name in the characters that every judge and file system takes.
func safeName(name string) string {
	const longest = 40
	unaccented := regexp.MustCompile(`[\pM'’]`).ReplaceAllString(norm.NFKD.String(name), "")
	safe := strings.Join(regexp.MustCompile(`[a-z0-9]+`).FindAllString(strings.ToLower(unaccented), -1), "-")
	return cmp.Or(strings.TrimSuffix(safe[:min(len(safe), longest)], "-"), "level")
}

type caseList []Case

// add appends a secret test.
func (l *caseList) add(in Input, name, purpose string, args ...any) {
	*l = append(*l, Case{Input: in, Name: name, Purpose: fmt.Sprintf(purpose, args...)})
}

// generatedCases returns the tests of a package. The official form takes those within its limits.
func (p Problem) generatedCases(ctx context.Context, seed uint64) ([]Case, error) {
	cases, err := p.rules().cases(ctx, newRandom(seed))
	for i := range cases {
		cases[i].Problem = p
	}
	return slices.DeleteFunc(cases, func(c Case) bool { return p.IsOfficial() && !c.allowed() }), err
}

// randomInput returns an input that the judge allows. Size 1 is tiny, and 30 is large.
func (p Problem) randomInput(random *rand.Rand, size int) Input {
	for {
		in := p.rules().random(random, size)
		in.Problem = p
		if in.allowed() {
			return in
		}
	}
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
