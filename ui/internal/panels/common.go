package panels

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/outcome"
	"mazewright/ui/internal/widgets"
)

func scrolling(content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewVScroll(widgets.Margin(8, panelMargin, content))
}

// staleColor returns the colour of a headline, which is faint while it is not for this level.
func staleColor(current bool) fyne.ThemeColorName {
	if current {
		return theme.ColorNameForeground
	}
	return theme.ColorNameDisabled
}

// failureText says why there is no answer, and what to draw.
func failureText(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, context.Canceled):
		return "The search was stopped before it had an answer."
	}
	return widgets.Sentence(err.Error())
}

// drawFailure rings the cells that stand in the way of an answer.
func drawFailure(s *render.Scene, err error) {
	if f, ok := errors.AsType[*outcome.Failure](err); ok {
		s.Spots = append(s.Spots, render.Spot{Cells: f.Cells, Color: s.Theme.Alert})
	}
}

// Contents names what is on a cell: "adventurer 3 on floor".
func Contents(l *level.Level, c level.Cell) string {
	var marks []string
	for _, m := range editor.MarksOn(l, c) {
		name := fmt.Sprintf("%v %d", m.Mark, m.Index+1)
		if m.Mark == level.Stairs {
			end, _ := l.OtherEnd(c)
			name = fmt.Sprintf("stairs (to %v)", end)
		}
		marks = append(marks, name)
	}
	if len(marks) == 0 {
		return l.At(c).String()
	}
	return strings.Join(marks, " and ") + " on " + l.At(c).String()
}
