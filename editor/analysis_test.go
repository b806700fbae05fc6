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
	d.Until(d.t, "the starts are counted", func() bool { return d.Verdicts().Ready() })
	return d.Verdicts().Value.Valid
}

func (d *desk) design() *Design {
	d.t.Helper()
	d.Until(d.t, "the search ends", func() bool { return d.RoomSearch().Current && !d.RoomSearch().Running })
	if a := d.RoomSearch(); a.Err != nil {
		d.t.Fatal(a.Err)
	}
	return d.RoomSearch().Value.Design
}

func TestAStaleAnswerIsNeverCurrent(t *testing.T) {
	d := newDesk(t, ".a./#.#/.A*")
	d.changed = func() {
		if a := d.Verdicts(); a.Ready() && !a.Value.Level().SameTiles(d.Level()) {
			t.Errorf("the answer for %q passes for that of %q", a.Value.Level().Text(), d.Level().Text())
		}
	}
	d.SetPuzzle(Starts)
	if got := d.validStarts(); got != 3 {
		t.Fatalf("%d valid starts, want 3", got)
	}
	d.paint(at(1, 1))
	// This answer is queued for the UI thread by the time that the next edit is made.
	d.analysis.starts.verdicts.task.Wait()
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
	d.Point(at(2, 2), Modifiers{})
	d.Until(t, "all is known", func() bool { return d.Explanation().Ready() && d.Preview().Value.Counts != nil })
	if why := d.Explanation().Value; why.Verdict != keys.Valid || why.Sentence != "take a, open A" {
		t.Errorf("the cell is %v: %s", why.Verdict, why.Sentence)
	}
	if p := d.Preview().Value; p.Counts.Valid != 0 || p.Level.At(at(2, 2)) != level.Wall {
		t.Errorf("a click would leave %d valid starts in %q", p.Counts.Valid, p.Level.Text())
	}
}

func TestABrokenExpectationIsAProblemAtOnce(t *testing.T) {
	d := newDesk(t, "@aA*")
	d.Describe("Expect", func(i *level.Info) { i.Expect.MinRouteSteps = 4 })
	d.Until(t, "the problems are known", func() bool { return d.Problems().Ready() && !d.Problems().Running })
	if p := d.Problems().Value; len(p) != 1 || p[0].Kind != solver.BrokenExpectation {
		t.Errorf("the problems are %v", p)
	}
}

func TestApplyingADesignIsOneStepAndKeepsTheDescription(t *testing.T) {
	d := newDesk(t, "@../.../..*")
	d.SetPuzzle(Room)
	best := d.design().Distance
	d.Describe("Rename", func(i *level.Info) { i.Name = "Hall" })
	d.ApplyDesign()
	d.Until(t, "it is measured", func() bool { return d.PresentRoute().Ready() })
	if got := d.PresentRoute().Value.Distance; got != best || d.Level().Info().Name != "Hall" || d.UndoName() != "Apply room design" {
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
		d.AnotherDesign()
	}
	if _, total := d.DesignNumber(); total != 2 || shown[0] == shown[1] || shown[2] != shown[0] || shown[3] != shown[1] {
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
	d.Resize(40, 40, Anchor{})
	d.SetPuzzle(Room)
	d.Until(t, "there is a design", func() bool { return d.RoomSearch().Value.Design != nil })
	before := d.RoomSearch().Value.Design.Distance
	d.StopSearch()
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
		d.Until(t, "there is a plan", func() bool { return d.EscapePlan().Ready() && !d.EscapePlan().Running })
		if got := d.EscapePlan().Value.Plan.Time; got != want {
			t.Errorf("the escape takes %d, want %d", got, want)
		}
		d.Describe("Open", func(i *level.Info) { i.OpenDoors = level.AllLetters })
	}
}

func TestPlayCollectsKeysAndComparesWithTheSolver(t *testing.T) {
	d := newDesk(t, "a@A*")
	d.StartPlay(at(1, 2))
	play := d.Play()
	d.Walk(level.Right)
	if play.Steps() != 0 || play.Blocked() != "Door A needs key a." {
		t.Errorf("after %d steps: %q", play.Steps(), play.Blocked())
	}
	d.Walk(level.Left)
	d.TakeBack(5)
	if play.Keys() != 0 || play.Board().At(at(1, 1)) != level.Key(0) {
		t.Error("taking the move back did not put the key back")
	}
	for _, move := range "LULRLRRRR" {
		d.Walk(level.Direction(move))
	}
	d.Until(t, "the solver has finished", func() bool { return d.Par().Ready() })
	if !play.Won() || play.Steps() != 6 || d.Par().Value != (Par{4, true}) {
		t.Errorf("won: %v, in %d steps against %+v", play.Won(), play.Steps(), d.Par().Value)
	}
	d.StartPlay(at(1, 3))
	d.wantRefusal("door A")
}
