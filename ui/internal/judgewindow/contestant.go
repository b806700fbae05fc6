package judgewindow

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"mazewright/internal/words"
	"mazewright/judge"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// commandForm asks for a contestant's program.
type commandForm struct {
	*fyne.Container
	w      *Window
	field  *widgets.Field
	limits limitsForm
	driver *widgets.Text
}

func (w *Window) newCommandForm() *commandForm {
	c := &commandForm{w: w, field: newOptionalField("python3 solution.py"), limits: newLimitsForm()}
	c.field.OnChanged = func(text string) { w.command = text }
	c.driver = widgets.NewText(widgets.Caption, "For a C++ class, paste the package's attachments/driver.cpp below it and compile that.")
	choose := widgets.NewButton("Choose…", func() {
		w.Picker.Pick(w.win, picker.Request{Mode: picker.OpenFile, Purpose: prefs.Judge, Title: "Choose a program"}, func(path string) {
			c.field.SetText(strings.TrimSpace(c.interpreter() + " " + judge.JoinCommand(path)))
		})
	})
	c.Container = widgets.Column(4, widgets.Labelled("Command", widgets.Between(nil, c.field, choose)),
		widgets.NewText(widgets.Caption, "It runs with your rights and without a shell, reads standard input and writes standard output. For a script, type its interpreter and then choose it."),
		c.driver,
		c.limits.Container)
	return c
}

// interpreter returns what is typed, if that is just a name such as "python3".
func (c *commandForm) interpreter() string {
	if typed := strings.TrimSpace(c.field.Text); !strings.ContainsAny(typed, ` /\`) {
		return typed
	}
	return ""
}

func (c *commandForm) sync() {
	c.limits.sync(c.w.problem)
	if c.field.Text != c.w.command {
		c.field.SetText(c.w.command)
	}
	widgets.SetVisible(c.driver, c.w.problem == judge.MazeWithKeys)
}

func (c *commandForm) program() (judge.Program, error) {
	command := c.field.Text
	args, err := judge.SplitCommand(command)
	if err != nil {
		return judge.Program{}, err
	}
	c.w.Prefs.Change(func(p *prefs.Prefs) { p.Command = command })
	limits, err := c.limits.read()
	return judge.Program{Args: args, Limits: limits}, err
}

func runResult(run judge.Run) result {
	r := reportResult(run.Input.Problem, run.Report)
	r.listing = run.Stderr()
	return r
}

func (w *Window) testPage() page {
	command, cases := w.newCommandForm(), widgets.Column(0)
	addCase := func(c judge.CaseResult) {
		verdict := widgets.NewLabel(widgets.Strong, "")
		verdict.SetColored(c.Verdict.Code(), verdictColor(c.Verdict))
		line := widgets.Between(widgets.Sized(34, 0, verdict), widgets.NewLine(widgets.Body, c.Name), widgets.NewLabel(widgets.Quiet, fmt.Sprintf("%.2f s", c.Time.Seconds())))
		var row *widgets.Tappable
		row = widgets.NewTappable(widgets.Margin(3, 4, line), func() {
			for _, other := range cases.Objects {
				other.(*widgets.Tappable).SetChosen(other == row)
			}
			r := runResult(c.Run)
			r.text = c.Name + "\n" + r.text
			w.result.show(r)
		})
		cases.Add(row)
	}
	return page{
		name: "Test", verb: "Run the Tests", hasFolder: true,
		about: "Run a contestant's program on every test of a package. Click a test to see it.",
		form:  widgets.Column(8, command.Container, cases),
		sync:  command.sync,
		prepare: func() (work, error) {
			k, err := w.openPackage()
			if err != nil {
				return nil, err
			}
			program, err := command.program()
			widgets.SetObjects(cases)
			return func(j job) (result, error) {
				tested, err := k.Test(j, program, judge.TestOptions{
					Progress: j.progress, OnCase: func(c judge.CaseResult) { j.report(func() { addCase(c) }) },
				})
				return testResult(tested), err
			}, err
		},
	}
}

// testResult sums a test run up, and shows its first failure.
func testResult(tested judge.TestResult) result {
	failed := tested.Failed()
	if len(failed) == 0 {
		return success("Accepted", tested.Score()+".")
	}
	r := runResult(failed[0].Run)
	r.text = fmt.Sprintf("%s.\nThe first to fail is %s. %s", tested.Score(), failed[0].Name, r.text)
	return r
}

func (w *Window) stressPage() page {
	command, seed, length := w.newCommandForm(), widgets.NewField("1"), newOptionalField(fmt.Sprint(judge.DefaultStressTime.Seconds()))
	return page{
		name: "Stress", verb: "Look for a Fault",
		about: "Run a contestant's program on generated inputs until it fails, and shrink that input to a minimal one.",
		form:  widgets.Column(8, command.Container, widgets.Labelled("Seconds in all", length), widgets.Labelled("Seed", seed)),
		sync:  command.sync,
		prepare: func() (work, error) {
			problem := w.problem
			seed, seedErr := readSeed(seed)
			length, lengthErr := readSeconds(length, "the time in all")
			program, err := command.program()
			return func(j job) (result, error) {
				stressed, err := problem.Stress(j, program, judge.StressOptions{Seed: seed, Time: length, Progress: j.progress})
				if stressed.Failure != nil {
					return counterexampleResult(stressed.Failure), nil
				}
				return success("No fault found", "It got all "+words.Count(stressed.Cases, "input")+" right."), err
			}, cmp.Or(err, lengthErr, seedErr)
		},
	}
}

func counterexampleResult(c *judge.Counterexample) result {
	r := runResult(c.Run)
	r.counterexample = c
	if !c.Minimal {
		r.text += " Shrinking was cut short, so a smaller input may fail too."
	}
	r.listing = judge.Listing("Input", string(c.Text)) + c.Outputs()
	return r
}
