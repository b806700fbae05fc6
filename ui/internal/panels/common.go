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

// Contents names what is on a cell, with the rule of an own tile: "adventurer 3 on floor in the Crypt".
func Contents(l *level.Level, c level.Cell) string {
	var marks []string
	for _, m := range editor.MarksOn(l, c) {
		name := fmt.Sprintf("%v %d", m.Mark, m.Index+1)
		switch end, startsPortal := l.PortalEnd(c); {
		case m.Mark == level.Stairs:
			end, _ = l.OtherEnd(c)
			name = fmt.Sprintf("stairs (to %s)", l.Locate(end))
		case m.Mark == level.Portal && startsPortal:
			name = fmt.Sprintf("portal (to %s)", l.Locate(end))
		case m.Mark == level.Portal:
			name = fmt.Sprintf("end of the portal from %s", l.Locate(l.Marks(level.Portal)[m.Index-1]))
		case m.Mark == level.Crate:
			name = "crate"
		}
		marks = append(marks, name)
	}
	text := strings.TrimSpace(l.Name(l.At(c)) + " " + l.In(c))
	if len(marks) > 0 {
		text = strings.Join(marks, " and ") + " on " + text
	}
	if l.Kind(l.At(c)).Own != nil {
		text += ". " + l.Explain(l.At(c))
	}
	return text
}
