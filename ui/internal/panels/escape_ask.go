package panels

import (
	"cmp"
	"fmt"
	"strings"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// askHeadCount asks how many people a fill is to make up.
func askHeadCount(sh *shell.Shell) {
	heads := cmp.Or(sh.Editor.Tools.Density().Heads, 20)
	field := widgets.NewField(fmt.Sprint(heads))
	(&widgets.Sheet{
		Title: "Fill with a Head Count", Focus: field, OnClosed: sh.Changed,
		Content: widgets.Column(8, widgets.NewText(widgets.Body, "Each area that you fill gets so many people, with those who are there already."), widgets.Labelled("People", field)),
		Answers: []widgets.Answer{widgets.Cancel, {
			Label: "OK", Run: func() { fillWithPeople(sh, editor.Density{Heads: heads}) },
			Try: func() (err error) {
				heads, err = field.Number("the head count", 1, level.MaxMarks)
				return err
			},
		}},
	}).Show(sh.Win)
}

// askScale asks for the level's cell size and walking speed.
func askScale(sh *shell.Shell) {
	info := sh.Editor.Level().Info()
	size, speed := widgets.NewField(cmp.Or(info.CellSize, 0.5).String()), widgets.NewField(cmp.Or(info.WalkingSpeed, escape.UsualSpeed).String())
	var cellSize, walkingSpeed level.Measure
	read := func() (err error) {
		if cellSize, walkingSpeed = 0, 0; strings.TrimSpace(size.Text) == "" {
			return nil
		}
		if cellSize, err = level.ParseMeasure(size.Text); err != nil {
			return fmt.Errorf("for the cell size, %w", err)
		}
		if walkingSpeed, err = level.ParseMeasure(speed.Text); err != nil {
			return fmt.Errorf("for the speed, %w", err)
		}
		return nil
	}
	(&widgets.Sheet{
		Title: "Cell Size and Walking Speed", Focus: size,
		Content: widgets.Column(8,
			widgets.NewText(widgets.Body, "With these, the escape is told in metres and real seconds. A cell holds one person. Leave its size empty for one cell a second."),
			widgets.Labelled("Cell, in m", size), widgets.Labelled("Speed, in m/s", speed)),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "OK", Try: read, Run: func() {
			sh.Editor.Describe("Set the scale", func(info *level.Info) { info.CellSize, info.WalkingSpeed = cellSize, walkingSpeed })
		}}},
	}).Show(sh.Win)
}
