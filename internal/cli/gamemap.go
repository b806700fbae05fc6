package cli

import (
	"cmp"
	"fmt"
	"strings"

	"mazewright/fileio/legend"
	"mazewright/internal/base/words"
	"mazewright/internal/render"
)

// describeMapSymbols lists what a legend can name in a map besides its layers.
func describeMapSymbols(symbols []legend.Use) string {
	const mostListed = 25
	var lines []string
	for _, s := range symbols {
		if !strings.HasPrefix(s.Symbol, "layer:") || strings.Contains(s.Symbol, "#") {
			lines = append(lines, fmt.Sprintf("\n  %q: %s", s.Symbol, words.Figure(s.Count)))
		}
	}
	if more := len(lines) - mostListed; more > 0 {
		lines = append(lines[:mostListed], fmt.Sprintf("\n  and %d more", more))
	}
	return "\nOr give meanings with --legend SYMBOL=MEANING, to layer:NAME or to these:" + cmp.Or(strings.Join(lines, ""), " none")
}

// artOf returns the art of a level from a Tiled or LDtk file. If it has none, that is only remarked on.
func (con *console) artOf(from source) render.Art {
	if from.file.Map == nil {
		con.remark(from.place(), "It is not a Tiled or LDtk file, so --art has no effect.")
		return nil
	}
	art, notes := from.file.Map.Art(from.level.Info().Name)
	for _, note := range notes {
		con.remark(from.place(), note)
	}
	if art == nil {
		con.remark(from.place(), "It has no art to draw, so the plain tiles were drawn.")
		return nil
	}
	return art
}
