package judgewindow

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/judge"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/widgets"
)

// fromFile hands an open file to read.
func fromFile[T any](path string, read func(*os.File) (T, error)) (value T, err error) {
	f, err := os.Open(path)
	if err != nil {
		return value, err
	}
	defer f.Close()
	return read(f)
}

func (w *Window) validatePage() page {
	input := w.newPathField(picker.OpenFile, "Choose an input")
	return page{
		name: "Validate", verb: "Validate", about: "Hold an input to the judge's format and limits, byte for byte.",
		form: widgets.Labelled("Input", input.Container),
		run: func() error {
			path, problem := input.path(), w.problem
			if path == "" {
				return errors.New("choose an input file first")
			}
			w.begin(func(job) func() {
				r, err := fromFile(path, func(f *os.File) (result, error) {
					err := problem.Validate(f)
					if breach, ok := errors.AsType[*judge.Breach](err); ok {
						return result{headline: "Not valid", color: theme.ColorNameError, text: fmt.Sprintf("%s:%v", filepath.Base(path), breach)}, nil
					}
					return result{headline: "Valid", color: theme.ColorNameSuccess, text: fmt.Sprintf("%s keeps every rule of %s.", filepath.Base(path), problem.Title())}, err
				})
				if err != nil {
					return w.failing(err)
				}
				return w.showing(r)
			})
			return nil
		},
	}
}

func (w *Window) checkPage() page {
	input, output := w.newPathField(picker.OpenFile, "Choose an input"), w.newPathField(picker.OpenFile, "Choose an output")
	useLevel := widgets.NewCheck("", func(bool) { w.Sync() })
	inputRow := widgets.Labelled("Input", input.Container)
	return page{
		name: "Check", verb: "Check", about: "Replay a contestant's output, and see its first fault on the grid.",
		form: widgets.Column(8, widgets.Margin(0, -6, widgets.Sized(1, 0, useLevel)), inputRow, widgets.Labelled("Output", output.Container)),
		sync: func() {
			if text := "Use the editor's level, " + editor.LevelName(w.Editor.Pack(), w.Editor.Index()); text != useLevel.Text {
				useLevel.SetText(text)
			}
			widgets.SetVisible(inputRow, !useLevel.Checked)
		},
		run: func() error {
			problem, inputPath, outputPath := w.problem, input.path(), output.path()
			in, fromLevel := problem.Of(w.Editor.Level()), useLevel.Checked
			if inputPath == "" && !fromLevel || outputPath == "" {
				return errors.New("choose an input and an output first")
			}
			w.begin(func(j job) func() {
				var err error
				if !fromLevel {
					in, err = fromFile(inputPath, func(f *os.File) (judge.Input, error) { return problem.Read(f, inputPath) })
				}
				if err != nil {
					return w.failing(err)
				}
				report, err := fromFile(outputPath, func(f *os.File) (judge.Report, error) { return in.Check(j, f) })
				if err != nil {
					return w.failing(err)
				}
				return w.showing(reportResult(problem, report))
			})
			return nil
		},
	}
}
