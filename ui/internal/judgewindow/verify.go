package judgewindow

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/judge"
	"mazewright/ui/internal/widgets"
)

func (w *Window) verifyPage() page {
	limits := newLimitsForm()
	return page{
		name: "Submissions", verb: "Run All Submissions", hasFolder: true,
		about: "Compile each program in the package's submissions folder, run it on the tests, and hold it to what its folder expects. " +
			"C, C++, Python, Java and Go are run where they are installed, with your rights.",
		form: limits.Container,
		sync: func() { limits.sync(w.problem) },
		prepare: func() (work, error) {
			k, err := w.openPackage()
			chosen, limitsErr := limits.read()
			table := widgets.Column(0, tableRow(widgets.Section, nil, "Submission", "Expected", "Verdict", "Time", "Memory"))
			return func(j job) (result, error) {
				j.report(func() { w.result.show(result{headline: "Working…", color: widgets.Faint, table: table}) })
				verified, err := k.Verify(j, judge.VerifyOptions{Limits: chosen, Progress: j.progress, OnSubmission: func(s judge.Submission) {
					j.report(func() { table.Add(submissionRow(s)); w.result.Refresh() })
				}})
				r := success("As expected", verified.String()+".")
				r.table = table
				if !verified.Passed() {
					r.headline, r.color = "Not as expected", theme.ColorNameError
				}
				return r, err
			}, cmp.Or(err, limitsErr)
		},
	}
}

// tableRow lays out a mark, which may be nil, a name and figures.
func tableRow(style widgets.Style, mark fyne.Resource, name string, figures ...string) *fyne.Container {
	right := widgets.Row(0)
	for _, figure := range figures {
		right.Add(widgets.Sized(64, 0, widgets.NewLine(style, figure)))
	}
	return widgets.Between(widgets.Sized(20, 0, widget.NewIcon(mark)), widgets.NewLine(style, name), right)
}

func submissionRow(s judge.Submission) fyne.CanvasObject {
	var mark fyne.Resource
	time, memory := "", ""
	if s.Time > 0 {
		mark = theme.NewSuccessThemedResource(theme.ConfirmIcon())
		time, memory = fmt.Sprintf("%.2f s", s.Time.Seconds()), fmt.Sprintf("%.1f MB", s.Memory)
	}
	detail := widgets.Column(2, widgets.NewText(widgets.Caption, s.Detail))
	if s.Surprise {
		mark = theme.NewErrorThemedResource(theme.CancelIcon())
		detail.Add(widgets.NewText(widgets.Code, s.Errors))
	}
	return widgets.Column(2, widget.NewSeparator(), tableRow(widgets.Small, mark, s.Name, s.Expected, s.Verdict, time, memory), widgets.Margin(0, 26, detail), widgets.Sized(0, 2, widgets.Row(0)))
}
