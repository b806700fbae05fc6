package judge

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/escape"
)

// PlanText returns a plan as the judge's output: the time, then a line for each adventurer.
func PlanText(plan *escape.Plan) []byte { return planText(plan, plan.Time+1) }

// planText cuts each move string to a length.
func planText(plan *escape.Plan, moves int) []byte {
	text := fmt.Appendln(nil, plan.Time)
	for _, w := range plan.Walks() {
		text = fmt.Appendln(text, w.Start.Row+1, w.Start.Col+1, w.Rope.Row+1, w.Rope.Col+1, w.Moves[:moves])
	}
	return text
}

func solveCrowd(ctx context.Context, in Input) (solution, error) {
	plan, err := escape.Solve(ctx, in.Level, escape.Options{})
	if err != nil {
		return solution{}, err
	}
	if in.Problem.IsOfficial() {
		return solution{planText(plan, plan.Time), []int{plan.Time}}, nil
	}
	return solution{PlanText(plan), []int{plan.Time}}, nil
}

// replayFactor and replaySlack say which stated times are worth replaying. Far above the best
// time, a plan is wrong anyway, and its walks would only fill memory.
const replayFactor, replaySlack = 10, 1000

// checkCrowd replays a contestant's plan. best holds the least time.
func checkCrowd(_ context.Context, in Input, best []int, output *tokens) (Report, error) {
	report, least := Report{Level: in.Level}, best[0]
	time, err := output.number("the time")
	if err != nil {
		return report.wrong("%v", err), nil
	}
	if time > replayFactor*least+replaySlack {
		return report.wrong("the stated time is %d, where %d is possible", time, least), nil
	}
	walks, err := readWalks(len(in.Level.Marks(level.Adventurer)), output)
	if err != nil {
		return report.wrong("%v", err), nil
	}
	for i, w := range walks {
		if in.Problem.IsOfficial() && len(w.Moves) != time {
			return report.wrong("walk %d has %s, but the contest needs exactly T, which is %d", i+1, words.Count(len(w.Moves), "move"), time), nil
		}
	}
	err = escape.Check(in.Level, time, walks, escape.AllowTrading)
	if fault, ok := errors.AsType[*escape.Fault](err); ok {
		if in.Level.Contains(fault.Cell) {
			report = report.at(fault.Cell)
		}
		if fault.Second >= 0 {
			report.Walks, report.Second = trace(in.Level, walks, fault.Second)
		}
		return report.wrong("%v", fault), nil
	}
	report.Walks, report.Second = trace(in.Level, walks, time)
	switch {
	case report.Second < least:
		return Report{}, beatenError(report.Second, least)
	case report.Second < time:
		report = report.wrong("the stated time is %d, but everyone has left after %s", time, words.Count(report.Second, "second"))
	case time > least:
		report = report.wrong("valid, but %d where %d is possible", time, least)
	}
	return report, nil
}

func readWalks(count int, output *tokens) ([]escape.Walk, error) {
	walks := make([]escape.Walk, count)
	for i := range walks {
		if len(output.next) == 0 {
			return nil, fmt.Errorf("the output ends after %d of %s", i, words.Count(count, "walk"))
		}
		w := &walks[i]
		for part, what := range [...]string{"a start's row", "a start's column", "a rope's row", "a rope's column"} {
			n, err := output.number(what)
			if err != nil {
				return nil, err
			}
			*[...]*int{&w.Start.Row, &w.Start.Col, &w.Rope.Row, &w.Rope.Col}[part] = n - 1
		}
		// A plan of 0 seconds may have no moves, and then the next line's number follows.
		if len(output.next) > 0 && (output.next[0] < '0' || output.next[0] > '9') {
			w.Moves = string(output.take())
		}
	}
	return walks, nil
}

// trace follows well-formed walks until the given second, and returns them in the level's order,
// with the last second at which anyone is inside. One who steps off the grid stays on its edge.
func trace(l *level.Level, walks []escape.Walk, until int) (cells [][]level.Cell, last int) {
	movesFrom := make(map[level.Cell]string, len(walks))
	for _, w := range walks {
		movesFrom[w.Start] = strings.TrimRight(w.Moves, "P")
	}
	for _, cell := range l.Marks(level.Adventurer) {
		moves, walk := movesFrom[cell], []level.Cell{cell}
		for _, move := range []byte(moves[:min(until, len(moves))]) {
			if move != 'S' && l.Contains(cell.Step(level.Direction(move))) {
				cell = cell.Step(level.Direction(move))
			}
			walk = append(walk, cell)
		}
		cells, last = append(cells, walk), max(last, len(walk)-1)
	}
	return cells, last
}
