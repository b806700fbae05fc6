package judge

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"mazewright/internal/contest"
	"mazewright/judge/kit"
	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// roomGroups returns the judge's groups of tests.
func roomGroups() []kit.Group {
	return []kit.Group{{Number: 1, Points: 8, Widest: 6}, {Number: 2, Points: 8, Widest: 12}, {Number: 3, Points: 19, Widest: contest.MaxRoomWidth}}
}

// RoomText returns a design as the judge's output for one room: the distance, then the rows.
func RoomText(design *room.Design) []byte {
	return fmt.Appendf(nil, "%d\n%s\n", design.Distance, strings.Join(design.Rows(), "\n"))
}

func solveRooms(ctx context.Context, in Input) (solution, error) {
	solved := map[int]solution{} // by width
	var all solution
	for _, width := range in.Widths {
		if _, known := solved[width]; !known {
			design, err := bestRoom(ctx, width)
			if err != nil {
				return solution{}, err
			}
			solved[width] = solution{RoomText(design), []int{design.Distance}}
		}
		all.text, all.best = append(all.text, solved[width].text...), append(all.best, solved[width].best...)
	}
	return all, nil
}

func bestRoom(ctx context.Context, width int) (*room.Design, error) {
	blank, err := level.New(contest.RoomRows, width)
	if err != nil {
		return nil, err
	}
	design, err := room.Solve(ctx, blank, room.Options{})
	switch {
	case ctx.Err() != nil: // the solver would hand over its best so far
		return nil, ctx.Err()
	case err == nil && !design.Proved:
		return nil, &outcome.Failure{Kind: outcome.OverBudget, Reason: fmt.Sprintf("no room of width %d was proved best in time", width)}
	}
	return design, err
}

func randomRooms(random *rand.Rand, size int) Input {
	return OfWidths(randomWidths(random, 1+random.IntN(min(size, contest.MaxRooms)), min(4*size, contest.MaxRoomWidth))...)
}

func randomWidths(random *rand.Rand, count, widest int) []int {
	widths := make([]int, count)
	for i := range widths {
		widths[i] = 1 + random.IntN(widest)
	}
	return widths
}

func roomsCases(_ context.Context, random *rand.Rand) ([]Case, error) {
	cases := caseList{{OfWidths(2, 3), "two-rooms", "Two small rooms.", true}}
	cases.add(OfWidths(1), "smallest", "The smallest input.")
	cases.add(OfWidths(5, 2, 5, 1, 6, 4, 3), "any-order", "Widths repeat, and narrow rooms follow wide ones.")
	narrowest := 1
	for _, g := range roomGroups() {
		cases.add(OfWidths(g.Widest), "widest", "The group's widest room.")
		for widths := range slices.Chunk(shuffled(random, span(narrowest, g.Widest)), contest.MaxRooms) {
			cases.add(OfWidths(widths...), "each-width", "Each width from %d to %d is in one test of this name.", narrowest, g.Widest)
		}
		for _, count := range []int{3, 10, 25, contest.MaxRooms} {
			widths := randomWidths(random, count, g.Widest)
			widths[random.IntN(count)] = narrowest + random.IntN(g.Widest-narrowest+1) // so that no earlier group holds it
			cases.add(OfWidths(widths...), "random", "%d rooms of random widths.", count)
		}
		cases.add(OfWidths(slices.Repeat([]int{g.Widest}, contest.MaxRooms)...), "largest", "The most rooms, all of the group's greatest width.")
		narrowest = g.Widest + 1
	}
	cases.add(OfWidths(span(contest.MaxRoomWidth-contest.MaxRooms+1, contest.MaxRoomWidth)...), "widest-distinct", "The most rooms, of the greatest widths, so that no answer can be used twice.")
	return cases, nil
}
