package judgewindow

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/editor"
	"mazewright/internal/base/words"
	"mazewright/internal/judge"
	"mazewright/internal/prefs"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/widgets"
)

func readSeed(f *widgets.Field) (uint64, error) {
	seed, err := f.Number("the seed", 0, math.MaxInt32)
	return uint64(seed), err
}

// packageIn returns a problem's folder within dir, or beside it if dir is itself named for a problem.
func packageIn(dir string, problem judge.Problem) string {
	if slices.ContainsFunc(judge.Problems(), func(p judge.Problem) bool { return p.ShortName() == filepath.Base(dir) }) {
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, problem.ShortName())
}

func (w *Window) usualFolder() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(w.Prefs.Folders[prefs.Judge], w.Prefs.Folders[prefs.Levels], home)
}

func (w *Window) packagePage() page {
	title, author, seed, widths := widgets.NewField(""), widgets.NewField(""), widgets.NewField("1"), widgets.NewField("")
	author.SetPlaceHolder("optional")
	widths.SetPlaceHolder("optional, such as 1-6, 12")
	own, widthsRow := widgets.NewCheck("Add the editor's levels as tests", nil), widgets.Labelled("My widths", widths)
	own.Set(true)
	folder := w.newPathField(picker.OpenFolder, "Choose where to put the package")
	folder.picked = func(dir string) string { return packageIn(dir, w.problem) }

	inputs := func() ([]judge.Input, error) {
		if w.problem == judge.PuzzleRooms {
			if strings.TrimSpace(widths.Text) == "" {
				return nil, nil
			}
			list, err := judge.ParseWidths(widths.Text)
			return []judge.Input{judge.OfWidths(list...)}, err
		}
		var inputs []judge.Input
		for i := 0; own.Checked && i < w.Editor.Pack().Len(); i++ {
			inputs = append(inputs, w.problem.Of(w.Editor.Pack().At(i)))
			if _, err := inputs[i].Text(); err != nil {
				return nil, fmt.Errorf("%s cannot be a test, so mend it or leave the editor's levels out: %w", editor.LevelName(w.Editor.Pack(), i), err)
			}
		}
		return inputs, nil
	}
	return page{
		name: "Package", verb: "Write the Package",
		about: "Write a problem package for Kattis and DMOJ: a statement, generated tests and yours, validators, and right and wrong solutions.",
		form: widgets.Column(8, widgets.Labelled("New folder", folder.Container), widgets.Labelled("Title", title), widgets.Labelled("Author", author), widgets.Labelled("Seed", seed),
			widthsRow, widgets.Margin(0, -6, own)),
		sync: func() {
			if title.PlaceHolder != w.problem.Title() {
				title.SetPlaceHolder(w.problem.Title())
				parent := w.usualFolder()
				if path := folder.path(); path != "" {
					parent = filepath.Dir(path)
				}
				folder.set(packageIn(parent, w.problem))
			}
			widgets.SetVisible(widthsRow, w.problem == judge.PuzzleRooms)
			widgets.SetVisible(own, w.problem != judge.PuzzleRooms)
		},
		prepare: func() (work, error) {
			if folder.path() == "" {
				return nil, errors.New("choose a folder for the package first")
			}
			seed, seedErr := readSeed(seed)
			inputs, err := inputs()
			return w.writePackage(w.problem, folder.path(), judge.PackageOptions{Inputs: inputs, Seed: seed, Title: title.Text, Author: author.Text}), cmp.Or(seedErr, err)
		},
	}
}

func (w *Window) writePackage(problem judge.Problem, dir string, options judge.PackageOptions) work {
	return func(j job) (result, error) {
		options.Progress = j.progress
		summary, err := problem.Package(j, dir, options)
		if taken, ok := errors.AsType[*judge.ExistsError](err); ok && taken.IsPackage {
			options.Replace = true
			j.report(func() {
				widgets.Confirm(w.win, "Replace the package?", dir+" already holds a package. Its tests and the files that Mazewright writes would be replaced.",
					widgets.Cancel, widgets.Answer{Label: "Replace", Run: func() { w.begin(w.writePackage(problem, dir, options)) }})
			})
			return result{headline: "Nothing was written", color: widgets.Faint, text: dir + " already holds a package."}, nil
		}
		if err == nil {
			j.report(func() {
				w.folder.set(dir)
				w.Prefs.Change(func(p *prefs.Prefs) { p.SetFolder(prefs.Judge, filepath.Dir(dir)) })
			})
		}
		return success("Package written", fmt.Sprintf("%s has %s and %s. %s",
			dir, words.Count(summary.Samples, "sample"), words.Count(summary.Secret, "secret test"), widgets.Sentence(summary.Note))), err
	}
}
