package judge

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"mazewright/internal/contest"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// checkRooms walks each of a contestant's rooms. best holds the greatest distance for each.
func checkRooms(ctx context.Context, in Input, best []int, output *tokens) (report Report, err error) {
	for i, width := range in.Widths {
		report, err = checkRoom(ctx, width, best[i], output)
		if err != nil {
			return Report{}, err
		}
		if report.Verdict != Accepted {
			return report.wrong("room %d (width %d): %s", i+1, width, report.Fault), nil
		}
	}
	return report, nil
}

func checkRoom(ctx context.Context, width, best int, output *tokens) (Report, error) {
	stated, err := output.number("the distance")
	if err != nil {
		return Report{}.wrong("%v", err), nil
	}
	report := readRoom(width, output)
	if report.Verdict != Accepted {
		return report, nil
	}
	walk, err := room.Measure(ctx, report.Level)
	if outcome.KindOf(err) == outcome.Impossible {
		ends := slices.AppendSeq(slices.Collect(report.Level.Find(level.Start)), report.Level.Find(level.Exit))
		return report.at(ends...).wrong("no walk leads from S to E"), nil
	}
	if err != nil {
		return Report{}, err
	}
	report.Walks = [][]level.Cell{walk}
	switch moves := len(walk) - 1; {
	case moves != stated:
		return report.wrong("the stated distance is %d, but the shortest walk has %s", stated, words.Count(moves, "move")), nil
	case moves < best:
		return report.wrong("valid, but %d where %d is possible", moves, best), nil
	case moves > best:
		return Report{}, beatenError(moves, best)
	}
	return report, nil
}

var roomTiles = map[byte]level.Tile{'S': level.Start, 'E': level.Exit, '#': level.Wall, '.': level.Floor}

// readRoom reads the rows of a room into the report's level, and accepts them if they have one S and one E.
func readRoom(width int, output *tokens) (report Report) {
	blank, err := level.New(contest.RoomRows, width)
	if err != nil {
		return report.wrong("%v", err)
	}
	draft := blank.Edit()
	cellsOf := map[byte][]level.Cell{}
	for r := range contest.RoomRows {
		row := output.next
		if len(row) == 0 || len(bytes.Trim(row, "SE#.")) > 0 {
			return report.wrong("%v", output.expected(fmt.Sprintf("row %d, made of S, E, # and .", r+1)))
		}
		if len(row) != width {
			return report.wrong("line %d: row %d is %d wide", output.line, r+1, len(row))
		}
		for c, character := range output.take() {
			cell := level.Cell{Row: r, Col: c}
			cellsOf[character] = append(cellsOf[character], cell)
			draft.Set(cell, roomTiles[character])
		}
	}
	report.Level = draft.Level()
	for _, end := range []byte("SE") {
		switch cells := cellsOf[end]; len(cells) {
		case 0:
			return report.wrong("there is no %c", end)
		case 1:
		default:
			return report.at(cells...).wrong("%c is on both %v and %v", end, cells[0], cells[1])
		}
	}
	return report
}
