package textgrid

import (
	"fmt"
	"slices"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

var floor, wall = legend.Of(level.Floor), legend.Of(level.Wall)

// choose returns the meaning that the legend gives the symbol of d. If it gives none, the grid is in doubt, and is read
// by the first answer. A doubt that is raised again gains the new cells.
func (g *Grid) choose(d legend.Doubt) legend.Meaning {
	if m := g.named.Meaning(d.Symbol); m != "" {
		return m
	}
	if i := slices.IndexFunc(g.Doubts, func(old legend.Doubt) bool { return old.Symbol == d.Symbol }); i < 0 {
		g.Doubts = append(g.Doubts, d)
	} else if len(g.Doubts[i].Cells) < legend.MaxDoubtCells {
		g.Doubts[i].Cells = append(g.Doubts[i].Cells, d.Cells...)
	}
	return d.Answers[0].Entries[0].Meaning
}

// lineSymbol names a line by its text and not by its number, since a saved legend applies to many files.
func lineSymbol(line source.Span) string { return "line:" + string(line.Trim().Text) }

// keeps reports whether a line at the grid's edge, which could be a row or something else, is a row.
func (g *Grid) keeps(line source.Span, likely bool, other string) bool {
	message := fmt.Sprintf("Line %d, %s, may be a row of the grid, or %s.", line.Line(), source.Quote(line.Trim().Text), other)
	d := legend.Either(lineSymbol(line), message, floor, "It is a row", legend.Nothing, "Leave it out")
	if !likely {
		slices.Reverse(d.Answers)
	}
	return g.choose(d) != legend.Nothing
}

// CellsOf returns the first cells with a symbol, for a doubt to point at.
func (g *Grid) CellsOf(name string) (cells []level.Cell) {
	for c := range g.cellsOf(g.symbol(name)) {
		if cells = append(cells, c); len(cells) == legend.MaxDoubtCells {
			break
		}
	}
	return cells
}
