package render

import (
	"image/color"

	"mazewright/level"
)

// surface is where the layers above the ground are drawn. Positions are in cells.
type surface interface {
	// visible returns the cells worth drawing.
	visible() level.Rect
	// detailed reports whether cells are large enough for pictures.
	detailed() bool
	line(run level.Rect, width float64, c color.NRGBA)
	picture(p picture, row, col float64)
	outline(r level.Rect, c color.NRGBA, filled bool)
}

// drawLayers draws all that lies above the ground. Screen and files share it, so they agree.
func (s *Scene) drawLayers(to surface) {
	view := to.visible()
	for _, route := range s.Routes {
		for _, run := range route.Runs {
			if !run.Intersect(view).Empty() {
				to.line(run, route.Width, route.Color)
			}
		}
	}
	if to.detailed() {
		// Under the pictures, whose colours the rings would tint.
		s.drawSpots(to)
		s.drawTilePictures(to)
	} else {
		s.drawEnds(to)
	}
	s.drawMarks(to, level.Rope)
	s.drawMarks(to, level.Adventurer)
	for _, f := range s.Figures {
		p := markPicture(f.Mark, f.Color)
		p.label = f.Label
		to.picture(p, f.Row, f.Col)
	}
	if !to.detailed() {
		s.drawSpots(to)
	}
	for _, box := range s.Boxes {
		to.outline(box.Rect, box.Color, box.Filled)
	}
}

// drawEnds keeps the start and the first exits in sight, where a cell may have no pixel of its own.
func (s *Scene) drawEnds(to surface) {
	draw := func(t level.Tile, c level.Cell) {
		p, _ := tilePicture(byte(t))
		to.picture(p, float64(c.Row), float64(c.Col))
	}
	if start, ok := s.Level.Start(); ok {
		draw(level.Start, start)
	}
	exits := 0
	for c := range s.Level.Find(level.Exit) {
		if draw(level.Exit, c); exits == 20 {
			break
		}
		exits++
	}
}

func (s *Scene) drawSpots(to surface) {
	view := to.visible()
	for _, spot := range s.Spots {
		for _, c := range spot.Cells {
			if view.Contains(c) {
				to.outline(level.Span(c, c), spot.Color, true)
			}
		}
	}
}

func (s *Scene) drawTilePictures(to surface) {
	view := to.visible()
	var open level.Letters
	if s.OpenDoors {
		open = s.Level.Info().OpenDoors
	}
	var tiles []byte
	for r := view.Min.Row; r < view.Max.Row; r++ {
		tiles = s.row(r, tiles)
		for c := view.Min.Col; c < view.Max.Col; c++ {
			if kind := groundOf[tiles[c]]; kind == bareFloor || kind == solidWall {
				continue
			}
			p, ok := tilePicture(tiles[c])
			if !ok {
				// What a proposal would remove still shows, or pointing at a door would hide it.
				p, ok = tilePicture(s.Level.Row(r)[c])
				p.color = Fade(p.color, 0.55)
			}
			if p.tile.IsDoor() && open.Has(p.tile.Letter()) {
				p.subject = ofOpenDoor
			}
			if ok {
				to.picture(p, float64(r), float64(c))
			}
		}
	}
}

func (s *Scene) drawMarks(to surface, m level.Mark) {
	view := to.visible()
	draw := func(cells []level.Cell, opacity float32) {
		p := markPicture(m, Fade(s.Theme.markColor(m), opacity))
		for _, c := range cells {
			if view.Contains(c) {
				to.picture(p, float64(c.Row), float64(c.Col))
			}
		}
	}
	drawn := s.Level.Marks(m)
	if !s.HideMarks {
		draw(drawn, 1)
	}
	// New marks go on the end of the list.
	if p := s.proposal(); p != nil && len(p.Marks(m)) > len(drawn) {
		draw(p.Marks(m)[len(drawn):], 0.6)
	}
}

// groundKind is what lies under a cell's picture.
type groundKind uint8

const (
	underPicture groundKind = iota
	bareFloor
	solidWall
	proposedFloor
	proposedWall
	groundKinds
)

var groundOf = func() (kinds [256]groundKind) {
	for tile := proposed; tile < len(kinds); tile++ {
		kinds[tile] = proposedFloor
	}
	kinds[level.Floor], kinds[level.Wall], kinds[level.Wall|proposed] = bareFloor, solidWall, proposedWall
	return kinds
}()

func (k groundKind) isWall() bool { return k == solidWall || k == proposedWall }
