package judgewindow

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/judge"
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
		prepare: func() (work, error) {
			path, problem := input.path(), w.problem
			if path == "" {
				return nil, errors.New("choose an input file first")
			}
			return func(job) (result, error) {
				return fromFile(path, func(f *os.File) (result, error) {
					err := problem.Validate(f)
					if breach, ok := errors.AsType[*judge.Breach](err); ok {
						return result{headline: "Not valid", color: theme.ColorNameError, text: fmt.Sprintf("%s:%v", filepath.Base(path), breach)}, nil
					}
					return success("Valid", fmt.Sprintf("%s keeps every rule of %s.", filepath.Base(path), problem.Title())), err
				})
			}, nil
		},
	}
}

func (w *Window) checkPage() page {
	input, output := w.newPathField(picker.OpenFile, "Choose an input"), w.newPathField(picker.OpenFile, "Choose an output")
	useLevel := widgets.NewCheck("", func(bool) { w.Sync() })
	inputRow := widgets.Labelled("Input", input.Container)
	return page{
		name: "Check", verb: "Check", about: "Replay a contestant's output, and see its first fault on the grid.",
		form: widgets.Column(8, checkRow(useLevel), inputRow, widgets.Labelled("Output", output.Container)),
		sync: func() {
			if text := "Use the editor's level, " + editor.LevelName(w.Editor.Pack(), w.Editor.Index()); text != useLevel.Text {
				useLevel.SetText(text)
			}
			widgets.SetVisible(inputRow, !useLevel.Checked)
		},
		prepare: func() (work, error) {
			problem, inputPath, outputPath := w.problem, input.path(), output.path()
			in, fromLevel := problem.Of(w.Editor.Level()), useLevel.Checked
			if inputPath == "" && !fromLevel || outputPath == "" {
				return nil, errors.New("choose an input and an output first")
			}
			return func(j job) (r result, err error) {
				if !fromLevel {
					in, err = fromFile(inputPath, func(f *os.File) (judge.Input, error) { return problem.Read(f, inputPath) })
				}
				if err != nil {
					return r, err
				}
				report, err := fromFile(outputPath, func(f *os.File) (judge.Report, error) { return in.Check(j, f) })
				return reportResult(problem, report), err
			}, nil
		},
	}
}
