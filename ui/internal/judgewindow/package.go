package judgewindow

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"mazewright/export"
	"mazewright/fileio"
	"mazewright/internal/words"
	"mazewright/judge"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

func (w *Window) usualFolder() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(w.Prefs.Folders[prefs.Judge], w.Prefs.Folders[prefs.Levels], home)
}

// packageIn returns dir if it holds a package, and otherwise the problem's folder within it.
func (w *Window) packageIn(dir string) string {
	if _, err := judge.OpenPackage(dir); err == nil || filepath.Base(dir) == w.problem.ShortName() {
		return dir
	}
	return filepath.Join(dir, w.problem.ShortName())
}

// openPackage opens the chosen package, and turns to its problem.
func (w *Window) openPackage() (*judge.Package, error) {
	if w.folder.path() == "" {
		return nil, errors.New("choose a package's folder first")
	}
	k, err := judge.OpenPackage(w.folder.path())
	if err == nil {
		w.problem = k.Problem
	}
	return k, err
}

func (w *Window) packagePage() page {
	title, author, seed := widgets.NewField(""), newOptionalField("optional"), widgets.NewField("1")
	widths, samples := newOptionalField("optional, such as 1-6, 12"), newOptionalField("optional: tests' names, with commas")
	format := widgets.NewChoice([]string{"The folder's, or else legacy", judge.Legacy: "Kattis legacy", judge.Kattis2025: "Kattis 2025-09"}, nil)
	own, scored := widgets.NewCheck("Add the editor's levels as tests", nil), widgets.NewCheck("Give points for groups of widths", nil)
	own.Set(true)
	scored.Set(true)
	forRooms, forLevels := widgets.Column(8, widgets.Labelled("My widths", widths), checkRow(scored)), checkRow(own)
	return page{
		name: "Package", verb: "Write the Package", hasFolder: true,
		about: "Write a problem package for Kattis, DOMjudge, DMOJ and Polygon: a statement, generated tests and yours, validators, and right and wrong solutions.",
		form: widgets.Column(8, widgets.Labelled("Format", format), widgets.Labelled("Title", title), widgets.Labelled("Author", author),
			widgets.Labelled("Seed", seed), widgets.Labelled("More samples", samples), forRooms, forLevels),
		sync: func() {
			setHint(title, w.problem.Title())
			widgets.SetVisible(forRooms, w.problem == judge.PuzzleRooms)
			widgets.SetVisible(forLevels, w.problem != judge.PuzzleRooms)
		},
		prepare: func() (work, error) {
			if w.folder.path() == "" {
				return nil, errors.New("choose a folder for the package first")
			}
			options := judge.PackageOptions{
				Format: judge.Format(format.SelectedIndex()), PassFail: !scored.Checked, Title: title.Text, Author: author.Text,
				Samples: namesIn(samples),
			}
			var seedErr, err error
			options.Seed, seedErr = readSeed(seed)
			if w.problem == judge.PuzzleRooms && !isBlank(widths) {
				options.Cases, err = widthsCase(widths)
			} else if w.problem != judge.PuzzleRooms && own.Checked {
				options.Cases, err = w.levelCases(0, w.Editor.Pack().Len()-1)
			}
			return w.writePackage(w.problem, w.folder.path(), options), cmp.Or(seedErr, err)
		},
	}
}

func (w *Window) writePackage(problem judge.Problem, dir string, options judge.PackageOptions) work {
	return func(j job) (result, error) {
		options.Progress = j.progress
		summary, err := problem.WritePackage(j, dir, options)
		if taken, ok := errors.AsType[*judge.ExistsError](err); ok && taken.IsPackage {
			retry := func(choice judge.Existing) {
				options.Existing = choice
				w.begin(w.writePackage(problem, dir, options))
			}
			return result{
				headline: "Nothing was written", color: widgets.Faint, text: taken.Error() + ".",
				listing: judge.Listing("You changed or added", strings.Join(taken.Changes, "\n")),
				ask:     func() { w.askToReplace(taken, retry) },
			}, nil
		}
		if err != nil {
			return result{}, err
		}
		j.report(func() { w.Prefs.Change(func(p *prefs.Prefs) { p.SetFolder(prefs.Judge, filepath.Dir(dir)) }) })
		r := success("Package written", fmt.Sprintf("%s has %s and %s.", dir, words.Count(summary.Samples, "sample"), words.Count(summary.Secret, "secret test")), summary.Notes...)
		r.listing = judge.Listing("Kept, since you changed or added them", strings.Join(summary.Kept, "\n"))
		return r, nil
	}
}

func (w *Window) askToReplace(taken *judge.ExistsError, replace func(judge.Existing)) {
	const title, mostListed = "Replace the package?", 8
	answer := func(label string, choice judge.Existing) widgets.Answer {
		return widgets.Answer{Label: label, Run: func() { replace(choice) }}
	}
	changes, discard := taken.Changes, answer("Discard My Changes", judge.DiscardChanges)
	if more := len(changes) - mostListed; more > 0 {
		changes = append(changes[:mostListed:mostListed], fmt.Sprintf("and %d more", more))
	}
	message := taken.Error() + ". You changed or added:\n" + strings.Join(changes, "\n")
	switch {
	case len(changes) == 0:
		widgets.Confirm(w.win, title, taken.Error()+". You have changed nothing in it. Its generated tests would be replaced.", widgets.Cancel, answer("Replace", judge.KeepChanges))
	case taken.CanKeep:
		widgets.Ask(w.win, title, message, widgets.Cancel, discard, answer("Keep Them", judge.KeepChanges))
	default:
		widgets.Confirm(w.win, title, message, widgets.Cancel, discard)
	}
}

func (w *Window) zipPage() page {
	scored := widgets.NewCheck("Keep the points, for a scored contest", nil)
	forRooms := checkRow(scored)
	return page{
		name: "DOMjudge", verb: "Save the Zip…", hasFolder: true, form: widgets.Column(0, forRooms),
		sync:  func() { widgets.SetVisible(forRooms, w.problem.HasGroups()) },
		about: "Save a package as it stands, with its time limit, in the zip that DOMjudge imports. The zip's name becomes the problem's short name.",
		prepare: func() (work, error) {
			k, err := w.openPackage()
			if err != nil {
				return nil, err
			}
			archive, err := k.Zip(scored.Checked && k.Problem.HasGroups())
			if err != nil {
				return nil, err
			}
			request := picker.Request{
				Mode: picker.SaveFile, Purpose: prefs.Judge, Title: "Save the zip for DOMjudge", Dir: filepath.Dir(k.Dir),
				Name: filepath.Base(k.Dir) + ".zip", Filter: "Zip archives", Extensions: []string{".zip"},
			}
			w.Picker.Pick(w.win, request, func(path string) {
				w.begin(func(j job) (result, error) {
					_, err := export.Write(j, []fileio.File{{Path: path, Write: archive.Write}})
					return success("Zip saved", fmt.Sprintf("%s has a time limit of %v.", path, k.Limits.Time), archive.Notes()...), err
				})
			})
			return nil, nil
		},
	}
}
