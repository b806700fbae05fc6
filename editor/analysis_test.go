package editor

import (
	"context"
	"strings"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
)

func (d *desk) validStarts() int {
	d.t.Helper()
	d.Until(d.t, "the starts are counted", func() bool { return d.Starts.Verdicts.Ready() })
	return d.Starts.Verdicts.Value.Valid
}

func (d *desk) design() *solver.Design {
	d.t.Helper()
	d.Until(d.t, "the search ends", func() bool { return d.Room.Search().Current && !d.Room.Search().Running })
	if a := d.Room.Search(); a.Err != nil {
		d.t.Fatal(a.Err)
	}
	return d.Room.Search().Value.Design
}

func TestAStaleAnswerIsNeverCurrent(t *testing.T) {
	d := newDesk(t, ".a./#.#/.A*")
	d.changed = func() {
		if a := d.Starts.Verdicts; a.Ready() && !a.Value.Level().SameTiles(d.Level()) {
			t.Errorf("the answer for %q passes for that of %q", a.Value.Level().Text(), d.Level().Text())
		}
	}
	d.SetPuzzle(Starts)
	if got := d.validStarts(); got != 3 {
		t.Fatalf("%d valid starts, want 3", got)
	}
	d.paint(at(1, 1))
	// This answer is queued for the UI thread by the time that the next edit is made.
	for _, task := range d.analysis.tasks {
		task.Wait()
	}
	d.paint(at(1, 3))
	if got := d.validStarts(); got != 1 {
		t.Errorf("%d valid starts, want 1", got)
	}
}

func TestANewTaskCancelsTheLast(t *testing.T) {
	var (
		loop  leveltest.Loop
		task  Task
		heard []string
	)
	task.Start(loop.Post, 0, func(ctx context.Context, report func(func())) {
		<-ctx.Done()
		report(func() { heard = append(heard, "first") })
	})
	task.Start(loop.Post, 0, func(_ context.Context, report func(func())) {
		report(func() { heard = append(heard, "second") })
	})
	task.Wait()
	loop.Drain()
	if strings.Join(heard, " ") != "second" {
		t.Errorf("heard from %v, want only the second", heard)
	}
}

func TestPointingExplainsAndPreviews(t *testing.T) {
	d := newDesk(t, ".a./#.#/.A*")
	d.Pointer.Point(at(2, 2), Modifiers{})
	d.Until(t, "all is known", func() bool { return d.Starts.Explanation.Ready() && d.Tools.Preview.Value.Counts != nil })
	if why := d.Starts.Explanation.Value; why.Verdict != keys.Valid || why.Sentence != "take a, open A" {
		t.Errorf("the cell is %v: %s", why.Verdict, why.Sentence)
	}
	if p := d.Tools.Preview.Value; p.Counts.Valid != 0 || p.Level.At(at(2, 2)) != level.Wall {
		t.Errorf("a click would leave %d valid starts in %q", p.Counts.Valid, p.Level.Text())
	}
}

func TestABrokenExpectationIsAProblemAtOnce(t *testing.T) {
	d := newDesk(t, "@aA*")
	d.Describe("Expect", func(i *level.Info) { i.Expect.MinRouteSteps = 4 })
	d.Until(t, "the problems are known", func() bool { return d.Overview.Problems.Ready() && !d.Overview.Problems.Running })
	if p := d.Overview.Problems.Value; len(p) != 1 || p[0].Kind != solver.BrokenExpectation {
		t.Errorf("the problems are %v", p)
	}
}

func TestApplyingADesignIsOneStepAndKeepsTheDescription(t *testing.T) {
	d := newDesk(t, "@../.../..*")
	d.SetPuzzle(Room)
	best := d.design().Distance
	d.Describe("Rename", func(i *level.Info) { i.Name = "Hall" })
	d.Room.Apply()
	if got := leveltest.Explore(d.Level(), at(1, 1)).Win; got != best || d.Level().Info().Name != "Hall" || d.UndoName() != "Apply room design" {
		t.Errorf("%q has distance %d after %q, want %d", d.Level().Info().Name, got, d.UndoName(), best)
	}
	d.Undo()
	d.want("@../.../..*")
}

func TestAnotherGoesRoundEveryDesign(t *testing.T) {
	d := newDesk(t, "@./.*")
	d.SetPuzzle(Room)
	var shown []string
	for range 4 {
		shown = append(shown, strings.Join(d.design().Rows(), "/"))
		d.Room.Another()
	}
	if _, total := d.Room.DesignNumber(); total != 2 || shown[0] == shown[1] || shown[2] != shown[0] || shown[3] != shown[1] {
		t.Errorf("showed %v, of %d designs", shown, total)
	}
}

func TestADesignThatPutsADoorBeforeItsKeyWarns(t *testing.T) {
	for rows, want := range map[string]bool{"@Aa*": true, "@aA*": false} {
		d := newDesk(t, rows)
		d.SetPuzzle(Room)
		if d.design().StrandsStart != want {
			t.Errorf("%s: the warning is %v", rows, !want)
		}
	}
}

func TestStopKeepsTheBestDesignSoFar(t *testing.T) {
	d := newDesk(t, ".")
	d.Resize(40, 40, Anchor{}, level.Floor)
	d.SetPuzzle(Room)
	d.Until(t, "there is a design", func() bool { return d.Room.Search().Value.Design != nil })
	before := d.Room.Search().Value.Design.Distance
	d.Room.Stop()
	if kept := d.design(); kept.Distance < before || kept.Proved {
		t.Errorf("kept %d (proved: %v) after showing %d", kept.Distance, kept.Proved, before)
	}
}

func TestOpeningADoorReplansTheEscape(t *testing.T) {
	d := newDesk(t, ".A./...")
	d.place(level.Adventurer, at(1, 1))
	d.place(level.Rope, at(1, 3))
	d.SetPuzzle(Escape)
	for _, want := range []int{4, 2} {
		d.Until(t, "there is a plan", func() bool { return d.Escape.Plan.Ready() && !d.Escape.Plan.Running })
		if got := d.Escape.Plan.Value.Plan.Time; got != want {
			t.Errorf("the escape takes %d, want %d", got, want)
		}
		d.Describe("Open", func(i *level.Info) { i.OpenDoors = level.AllLetters })
	}
}

func TestPlayCollectsKeysAndComparesWithTheSolver(t *testing.T) {
	d := newDesk(t, "a@A*")
	d.Playtest.Start(at(1, 2))
	play := d.Playtest.Play()
	d.Playtest.Walk(level.Right)
	if play.Steps() != 0 || play.Blocked() != "Door A needs key a." {
		t.Errorf("after %d steps: %q", play.Steps(), play.Blocked())
	}
	d.Playtest.Walk(level.Left)
	d.Playtest.TakeBack(5)
	if len(play.Held()) != 0 || play.now().Board.At(at(1, 1)) != level.Key(0) {
		t.Error("taking the move back did not put the key back")
	}
	for _, move := range "LULRLRRRR" {
		d.Playtest.Walk(level.Direction(move))
	}
	d.Until(t, "the solver has finished", func() bool { return d.Playtest.Par.Ready() })
	if !play.Won() || play.Steps() != 6 || d.Playtest.Par.Value != (Par{4, true}) {
		t.Errorf("won: %v, in %d steps against %+v", play.Won(), play.Steps(), d.Playtest.Par.Value)
	}
	d.Playtest.Start(at(1, 3))
	d.wantRefusal("door A")
}
