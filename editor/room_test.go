package editor

import (
	"slices"
	"strings"
	"testing"

	"mazewright/examples"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// deadEndKey has no snake. Its walk is 7 steps, and 13 with two walls.
const deadEndKey = "a.@##/...A*/...##"

func TestEverySolvableExampleGetsADesign(t *testing.T) {
	for _, example := range examples.All() {
		pack, err := example.Pack()
		if err != nil {
			t.Fatal(err)
		}
		for i, l := range pack.All() {
			if start, drawn := l.Start(); !drawn || leveltest.Explore(l, start).Win == leveltest.Never {
				continue
			}
			d := newDesk(t, ".")
			d.Document.Load(File{}, pack)
			d.ShowLevel(i)
			d.SetPuzzle(Room)
			d.Until(t, "there is an answer", func() bool { return d.Room.Search().Value.Design != nil || d.Room.Search().Err != nil })
			if a := d.Room.Search(); a.Err != nil {
				t.Errorf("%v, level %d: %v", example.Title, i+1, a.Err)
			}
			d.Close()
		}
	}
}

func TestTheFiguresAreTheWholeLevelsRealWalk(t *testing.T) {
	d := newDesk(t, deadEndKey)
	d.SetPuzzle(Room)
	d.Selection.Set(level.Span(at(1, 1), at(1, 3)))
	best := d.design()
	if before := d.Room.Search().Value.Before; before.Walk != 7 || best.Walk != 9 || !best.Proved {
		t.Errorf("from %d to %d (proved: %v)", before.Walk, best.Walk, best.Proved)
	}
}

func TestAPointOfTheChartIsPreviewedAndApplied(t *testing.T) {
	d := newDesk(t, deadEndKey)
	d.Room.Choose(RoomChoices{MaxWalls: 2})
	d.SetPuzzle(Room)
	d.design()
	chart := d.Room.Search().Value.Chart
	d.Room.Preview(1)
	if shown := d.design(); len(chart) != 3 || chart[0] != 7 || chart[2] != 13 || shown.Walk != chart[1] || shown.Walls != 1 || shown.Proved {
		t.Fatalf("chart %v shows %d with %d walls (proved: %v)", chart, shown.Walk, shown.Walls, shown.Proved)
	}
	d.Room.Apply()
	if applied := d.design(); !d.Room.Search().Value.Applied || applied.Walk != chart[1] || !applied.Level.SameTiles(d.Level()) {
		t.Errorf("after Apply it offers %q", applied.Level.Text())
	}
	d.Room.Again()
	d.design()
	if d.Room.Search().Value.Applied {
		t.Error("it does not search again")
	}
	d.Undo()
	d.want(deadEndKey)
}

func TestCheckpointsAndStartsChangeTheWalk(t *testing.T) {
	d := newDesk(t, "...*/...*")
	via := Checkpoints{}.Toggle(at(1, 2)).Toggle(at(2, 3)).Toggle(at(2, 1)).Toggle(at(1, 2))
	d.Room.Choose(RoomChoices{MaxWalls: 1, Starts: level.Span(at(1, 1), at(2, 1)), Via: via})
	d.SetPuzzle(Room)
	if best := d.design(); !slices.Equal(via.All(), []level.Cell{at(2, 3), at(2, 1)}) || d.Room.Search().Value.Before.Walk != 7 || best.Walk != 11 {
		t.Errorf("by %v the walk grows from %d to %d", via.All(), d.Room.Search().Value.Before.Walk, best.Walk)
	}
}

func TestAnUnsolvableLevelIsCalledSo(t *testing.T) {
	d := newDesk(t, "a#@A*")
	d.SetPuzzle(Room)
	d.Until(t, "the search fails", func() bool { return d.Room.Search().Err != nil })
	if a := d.Room.Search(); a.Value.Snake || !strings.Contains(a.Err.Error(), "make the level solvable") {
		t.Errorf("%v (of a snake: %v)", a.Err, a.Value.Snake)
	}
}

func TestFromScratchLastsForOneLevel(t *testing.T) {
	for name, next := range map[string]func(*desk){
		"another file":  func(d *desk) { d.Document.Load(File{}, d.Pack()) },
		"another level": func(d *desk) { d.DuplicateLevel() },
		"applying it":   func(d *desk) { d.Room.Apply() },
	} {
		d := newDesk(t, deadEndKey)
		d.Room.Choose(RoomChoices{FromScratch: true})
		d.SetPuzzle(Room)
		if erased := d.design().Erased; len(erased) != 2 {
			t.Errorf("it erases %q", erased)
		}
		next(d)
		if d.Room.Choices().FromScratch {
			t.Errorf("it outlasts %s", name)
		}
	}
}
