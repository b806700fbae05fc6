package judgewindow

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"mazewright/editor"
	"mazewright/judge"
	"mazewright/ui/internal/widgets"
)

// checkRow lines a check box up with the labels, and keeps its text from widening the form.
func checkRow(c *widgets.Check) *fyne.Container { return widgets.Margin(0, -6, widgets.Sized(1, 0, c)) }

func newOptionalField(hint string) *widgets.Field {
	f := widgets.NewField("")
	f.SetPlaceHolder(hint)
	return f
}

func setHint(f *widgets.Field, hint string) {
	if f.PlaceHolder != hint {
		f.SetPlaceHolder(hint)
	}
}

func isBlank(f *widgets.Field) bool { return strings.TrimSpace(f.Text) == "" }

// readOptional returns 0, which stands for the default, if the field is empty.
func readOptional(f *widgets.Field, name string, most int) (int, error) {
	if isBlank(f) {
		return 0, nil
	}
	return f.Number(name, 1, most)
}

func readSeconds(f *widgets.Field, name string) (time.Duration, error) {
	seconds, err := readOptional(f, name, 3600)
	return time.Duration(seconds) * time.Second, err
}

func readSeed(f *widgets.Field) (uint64, error) {
	seed, err := f.Number("the seed", 0, math.MaxInt32)
	return uint64(seed), err
}

// limitsForm asks for limits other than the judge's.
type limitsForm struct {
	*fyne.Container
	seconds, megabytes *widgets.Field
}

func newLimitsForm() limitsForm {
	seconds, megabytes := widgets.NewField(""), widgets.NewField("")
	return limitsForm{widgets.Column(8, widgets.Labelled("Seconds a test", seconds), widgets.Labelled("Megabytes", megabytes)), seconds, megabytes}
}

func (f limitsForm) sync(p judge.Problem) {
	setHint(f.seconds, fmt.Sprintf("%g, as the judge allows", p.Limits().Time.Seconds()))
	setHint(f.megabytes, fmt.Sprintf("%d, as the judge allows", p.Limits().Memory))
}

func (f limitsForm) read() (judge.Limits, error) {
	seconds, timeErr := readSeconds(f.seconds, "the time for a test")
	megabytes, memoryErr := readOptional(f.megabytes, "the memory", 1<<20)
	return judge.Limits{Time: seconds, Memory: megabytes}, cmp.Or(timeErr, memoryErr)
}

// levelCases returns the editor's levels from first to last as tests, if the judge allows them all.
func (w *Window) levelCases(first, last int) (cases []judge.Case, err error) {
	pack := w.Editor.Pack()
	for i := first; i <= last; i++ {
		in, name := w.problem.Of(pack.At(i)), editor.LevelName(pack, i)
		if _, err := in.Text(); err != nil {
			return nil, fmt.Errorf("%s cannot be a test, so mend it or leave it out: %w", name, err)
		}
		cases = append(cases, judge.OwnCase(in, name))
	}
	return cases, nil
}

func widthsCase(f *widgets.Field) ([]judge.Case, error) {
	widths, err := judge.ParseWidths(f.Text)
	return []judge.Case{judge.OwnCase(judge.OfWidths(widths...), "widths")}, err
}
