package editor

import (
	"testing"

	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
)

func (d *desk) safety() Safety {
	d.t.Helper()
	d.Until(d.t, "the start's state is known", func() bool { return d.Starts.Safety.Ready() && !d.Starts.Safety.Running })
	return d.Starts.Safety.Value
}

func TestASoftlockIsFoundAndRepaired(t *testing.T) {
	d := newDesk(t, "*&@!&.")
	d.SetPuzzle(Starts)
	stuck := d.safety()
	if stuck.State != keys.CanGetStuck || stuck.Softlock.Route != "RR" || !stuck.Softlock.Shortest || len(stuck.Repairs.Fixes) == 0 {
		t.Fatalf("got %+v", stuck)
	}
	d.Until(t, "the list shows it", func() bool {
		return d.Overview.Standing(0) == solver.Standing{State: keys.CanGetStuck, Steps: 4, Shortest: true}
	})
	d.Until(t, "it is a problem", func() bool {
		return len(d.Overview.Problems.Value) == 1 && d.Overview.Problems.Value[0].Kind == solver.Softlock
	})

	d.Apply("Repair", stuck.Repairs.Fixes[0].Level)
	if safe := d.safety(); safe.State != keys.Safe || safe.Repairs != nil {
		t.Errorf("got %+v", safe)
	}
}

func TestALevelWithNoExitHasATour(t *testing.T) {
	d := newDesk(t, "b.A@a")
	d.SetPuzzle(Starts)
	d.Until(t, "the tour is found", func() bool { return d.Starts.Tour.Ready() })
	if got := d.Starts.Tour.Value.Walkthrough.Route; got != "RLLLL" {
		t.Errorf("got %q", got)
	}
}

func TestTheLackOfAnExitStandsOnlyUntilOneIsDrawn(t *testing.T) {
	d := newDesk(t, "@..")
	d.SetPuzzle(Starts)
	d.Until(t, "the exit is missed", func() bool { return d.Starts.Verdicts.Err != nil })
	d.paint(at(1, 2))
	if d.Starts.Verdicts.Err == nil {
		t.Error("a wall took the lack away, so the panel would flicker")
	}
	d.Palette.SetInk(TileInk(level.Exit))
	d.paint(at(1, 3))
	if err := d.Starts.Verdicts.Err; err != nil {
		t.Errorf("with an exit, and before the new answer: %v", err)
	}
}
