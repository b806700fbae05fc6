package files

import (
	"errors"

	"mazewright/fileio/legend"
	"mazewright/ui/internal/widgets"
)

// askLegend asks for the symbols to write in, starting from those of the last such export or else of the open file.
func (x *exportRun) askLegend(then func()) {
	field := widgets.NewField(x.f.Editor.Document.File().Legend.String())
	if last, _ := x.f.lastExport(); last.Legend != "" {
		field.SetText(last.Legend)
	}
	field.SetPlaceHolder("X=wall,space=floor,S=start,G=exit")
	read := func() error {
		symbols, err := legend.Parse(field.Text)
		if err == nil && len(symbols) == 0 {
			err = errors.New("give at least one symbol, as in X=wall")
		}
		x.choice.Legend = symbols.String()
		return err
	}
	(&widgets.Sheet{
		Title: x.title(), Focus: field, Width: 520,
		Content: widgets.Column(8,
			widgets.NewText(widgets.Body, "Each tile is written as the first symbol that means it, or else as usual."),
			widgets.Labelled("Legend", field)),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Export…", Try: read, Run: then}},
	}).Show(x.f.Win)
}
