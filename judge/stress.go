package judge

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"mazewright/internal/words"
	"mazewright/level"
)

const (
	// DefaultStressTime is how long Stress looks for a fault, unless it is told otherwise.
	DefaultStressTime = 3 * time.Second
	// Each try at shrinking may cost a whole time limit, so it ends after shrinkTime or, if that is
	// longer, shrinkLimits of them.
	shrinkTime, shrinkLimits = 30 * time.Second, 6
	// tinyCases are always tried: most faults show on one, and then little is left to shrink.
	tinyCases = 30
)

// StressOptions adjusts Stress.
type StressOptions struct {
	Seed uint64
	// Time is when to stop making random inputs; 0 is DefaultStressTime.
	// A few tiny inputs and the generated cases of a package are tried however long they take.
	Time     time.Duration
	Progress func(Progress)
}

// StressResult is what Stress found.
type StressResult struct {
	Cases   int             // inputs tried, up to and including the first that failed
	Failure *Counterexample // nil if the program got them all right
}

// Counterexample is the smallest input found that a program gets wrong.
// Its Input.Level is the level to open; Puzzle Rooms has none.
type Counterexample struct {
	Run
	Text    []byte // the input, as the program received it
	Output  string // what the program wrote, without control characters
	Answer  []byte // a right output
	Minimal bool   // no smaller variant fails; false if shrinking was cut short
}

// Outputs lists what the program wrote, and what would have been right.
func (c *Counterexample) Outputs() string {
	return Listing("Its output", c.Output) + c.Stderr() + Listing("A right output", string(c.Answer))
}

// Stress runs a program on generated inputs until it answers wrongly, crashes or times out, and
// then shrinks that input. One seed tries the same inputs in the same order.
// If it is cancelled, the result so far comes with the context's error.
func (p Problem) Stress(ctx context.Context, program Program, options StressOptions) (StressResult, error) {
	s := &stress{ctx: ctx, program: program, progress: options.Progress, tried: map[string]bool{}}
	err := s.search(p, options.Seed, cmp.Or(options.Time, DefaultStressTime))
	if err == nil && s.Failure != nil {
		err = s.shrink()
	}
	return s.StressResult, err
}

type stress struct {
	StressResult
	ctx      context.Context
	program  Program
	progress reporter
	tried    map[string]bool
}

func (s *stress) search(p Problem, seed uint64, budget time.Duration) error {
	began, random := time.Now(), newRandom(seed)
	planned, err := plannedInputs(s.ctx, p, seed, random)
	for i := 0; err == nil && s.Failure == nil; i++ {
		done := float64(time.Since(began)) / float64(budget)
		var in Input
		switch {
		case i < len(planned):
			in, done = planned[i], min(done, float64(i)/float64(len(planned)))
		case done >= 1:
			return nil
		default:
			// Mostly small inputs, where odd shapes are likely, and now and then a large one.
			in = p.randomInput(random, 3+random.IntN(1+random.IntN(1+random.IntN(30))))
		}
		s.progress.report(done, "%s passed", words.Count(s.Cases, "input"))
		var ran bool
		ran, err = s.try(in)
		if ran {
			s.Cases++
		}
	}
	return err
}

// plannedInputs returns the inputs that every run tries: tiny ones and a package's, the smallest first.
func plannedInputs(ctx context.Context, p Problem, seed uint64, random *rand.Rand) ([]Input, error) {
	var inputs []Input
	for i := range tinyCases {
		inputs = append(inputs, p.randomInput(random, 1+(i+6)/7))
	}
	cases, err := p.generatedCases(ctx, seed)
	for _, c := range cases {
		inputs = append(inputs, c.Input)
	}
	slices.SortStableFunc(inputs, func(a, b Input) int { return cmp.Compare(a.size(), b.size()) })
	return inputs, err
}

// size roughly measures how much of an input there is to read and to shrink.
func (in Input) size() int {
	if in.Level != nil {
		return in.Level.Rows()*in.Level.Cols() + 2*len(in.Level.Marks(level.Adventurer))
	}
	return len(in.Widths) * slices.Max(in.Widths)
}

// try runs the program on an input, and makes that the failure if it goes wrong. It passes over
// an input that was tried before, or that is no smaller than the failure so far.
func (s *stress) try(in Input) (ran bool, err error) {
	text, err := in.Text()
	if err != nil || s.tried[string(text)] || s.Failure != nil && !simpler(text, s.Failure.Text) {
		return false, err
	}
	s.tried[string(text)] = true
	right, err := in.solve(s.ctx)
	if err != nil {
		return false, err
	}
	run, output, err := s.program.run(s.ctx, solvedInput{in, text, right})
	if err == nil && run.Verdict != Accepted {
		s.Failure = &Counterexample{Run: run, Text: text, Output: printable(string(output)), Answer: right.text}
	}
	return err == nil, err
}

// simpler orders inputs by length and then as text, so that shrinking always ends.
func simpler(a, b []byte) bool {
	return len(a) < len(b) || len(a) == len(b) && string(a) < string(b)
}

// shrink moves to a simpler variant of the failure for as long as one fails too. After each move
// it carries on from the same place in the list of variants, since those before it seldom start
// to fail. It ends when a whole list passes.
func (s *stress) shrink() error {
	began, budget := time.Now(), max(shrinkTime, shrinkLimits*s.program.Time)
	for resumeAt := 0; ; {
		before, place := s.Failure, 0
		for variant := range before.Input.variants() {
			if place >= resumeAt {
				spent := time.Since(began)
				if spent > budget {
					return nil
				}
				s.progress.report(float64(spent)/float64(budget), "%v; shrinking an input of %s", before.Verdict, words.Count(len(before.Text), "byte"))
				if _, err := s.try(variant); err != nil {
					return err
				}
			}
			if s.Failure != before {
				break
			}
			place++
		}
		switch {
		case s.Failure != before && len(s.Failure.Text) > len(before.Text)*3/4:
			resumeAt = place
		case s.Failure != before || resumeAt > 0: // after a bold move, bold ones are worth trying again
			resumeAt = 0
		default:
			s.Failure.Minimal = true
			return nil
		}
	}
}
