package editor

import (
	"strings"
	"testing"

	"mazewright/level"
)

func TestMovingCarriesMarksInOrderAndUncoversWhatItPassed(t *testing.T) {
	d := newDesk(t, "a#.B./.....")
	d.place(level.Adventurer, at(2, 5), at(1, 1), at(2, 1))
	d.Tools.SetTool(Select)
	d.paint(at(1, 1), at(1, 2))
	d.paint(at(1, 1), at(1, 3))
	d.want("..a#./.....")
	d.Selection.Nudge(level.Down)
	d.want("...B./..a#.")
	d.wantMarks(level.Adventurer, at(2, 5), at(2, 3), at(2, 1))
	d.paint(at(2, 3), at(9, -9))
	d.want("...B./a#...")
}

func TestTurnsKeepEveryTileAndMark(t *testing.T) {
	for turn, want := range map[Turn]struct {
		rows string
		rope level.Cell
	}{
		FlipLeftRight: {"cba./fed./....", at(1, 3)},
		FlipTopBottom: {"def./abc./....", at(2, 1)},
		RotateRight:   {"da../eb../fc..", at(1, 2)},
		RotateLeft:    {"cf../be../ad..", at(3, 1)},
	} {
		d := newDesk(t, "abc./def./....")
		d.place(level.Rope, at(1, 1))
		d.Selection.Set(level.Span(at(1, 1), at(2, 3)))
		d.Selection.Turn(turn)
		d.want(want.rows)
		d.wantMarks(level.Rope, want.rope)
	}
}

func TestRotatingWhatWouldNotFitGrowsTheGrid(t *testing.T) {
	d := newDesk(t, "abc.")
	d.Selection.Set(level.Span(at(1, 1), at(1, 3)))
	d.Selection.Turn(RotateRight)
	d.want(".a../.b../.c..")
}

func TestTheClipboardIsTextAndStillCarriesMarks(t *testing.T) {
	d := newDesk(t, "A#../....")
	d.place(level.Rope, at(1, 1))
	d.Selection.Set(level.Span(at(1, 1), at(1, 2)))
	text := d.Selection.Cut()
	if !strings.Contains(text, `"A#"`) {
		t.Errorf("the clipboard holds %q", text)
	}
	d.Selection.Deselect()
	d.Pointer.SetCursor(at(2, 4))
	d.paste(strings.ReplaceAll(text, "\n", "\r\n"))
	d.want("..../..A#")
	d.wantMarks(level.Rope, at(2, 3))
}

func TestAMazeFromAChatJustAppears(t *testing.T) {
	const chat = "Try this:\r\n```\r\n  .a.\r\n  #.#\r\n  .A*\r\n```\r\n"
	blank := newDesk(t, "...../.....")
	blank.paste(chat)
	blank.want(".a./#.#/.A*")

	drawn := newDesk(t, "...#")
	drawn.paste(chat)
	drawn.want(".a.#/#.#./.A*.")
	drawn.paste("")
	drawn.wantRefusal("clipboard")
}

func TestShiftArrowsGrowAndShrinkTheSelection(t *testing.T) {
	d := newDesk(t, ".../.../...")
	d.Pointer.SetCursor(at(2, 2))
	for _, direction := range []level.Direction{level.Right, level.Down, level.Left, level.Left} {
		d.Selection.Extend(direction)
	}
	if want := level.Span(at(2, 1), at(3, 2)); d.Selection.Area() != want {
		t.Errorf("the selection is %v, want %v", d.Selection.Area(), want)
	}
}

func TestReshapingMovesMarksWithTheirCells(t *testing.T) {
	for _, c := range []struct {
		edit  func(*desk)
		rows  string
		ropes []level.Cell
	}{
		{func(d *desk) { d.Resize(4, 5, Anchor{Middle, Middle}, level.Floor) }, "...../.ab../.cd../.....", []level.Cell{at(3, 3), at(2, 2)}},
		{func(d *desk) { d.Resize(1, 2, Anchor{Far, Far}, level.Floor) }, "d.", []level.Cell{at(1, 1)}},
		{func(d *desk) { d.Selection.Crop() }, "ab/cd", []level.Cell{at(2, 2), at(1, 1)}},
		{func(d *desk) { d.Selection.Insert(level.Down) }, "ab./.../cd.", []level.Cell{at(3, 2), at(1, 1)}},
		{func(d *desk) { d.Selection.Insert(level.Left) }, ".ab./.cd.", []level.Cell{at(2, 3), at(1, 2)}},
		{func(d *desk) { d.Selection.DeleteRows() }, "cd.", []level.Cell{at(1, 2)}},
		{func(d *desk) { d.Selection.DeleteColumns() }, "b./d.", []level.Cell{at(2, 1)}},
	} {
		d := newDesk(t, "ab./cd.")
		d.place(level.Rope, at(2, 2), at(1, 1))
		c.edit(d)
		d.want(c.rows)
		d.wantMarks(level.Rope, c.ropes...)
	}
}
