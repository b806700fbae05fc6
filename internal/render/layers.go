package render

import (
	"image/color"

	"mazewright/internal/base/picture"
	"mazewright/level"
)

// surface is where the layers above the ground are drawn. Positions are in cells.
type surface interface {
	// visible returns the cells worth drawing.
	visible() level.Rect
	// detailed reports whether cells are large enough for pictures.
	detailed() bool
	line(run level.Rect, width float64, c color.NRGBA)
	picture(p picture.Picture, row, col float64)
	outline(r level.Rect, c color.NRGBA, filled bool)
}

func put(to surface, p picture.Picture, c level.Cell) { to.picture(p, float64(c.Row), float64(c.Col)) }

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
		to.picture(picture.Picture{Name: f.Mark.String(), Label: f.Label, Color: f.Color}, f.Row, f.Col)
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
	if start, ok := s.Level.Start(); ok {
		put(to, picture.OfTile(level.Start), start)
	}
	exits := 0
	for c := range s.Level.Find(level.Exit) {
		put(to, picture.OfTile(level.Exit), c)
		exits++
		if exits > 20 {
			break
		}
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
	var tiles []byte
	for r := view.Min.Row; r < view.Max.Row; r++ {
		tiles = s.row(r, tiles)
		for c := view.Min.Col; c < view.Max.Col; c++ {
			tile, opacity := tiles[c], float32(1)
			if tile&proposed != 0 {
				opacity = 0.7
				if !hasPicture(tile) {
					// What a proposal would remove still shows, or pointing at a door would hide it.
					tile, opacity = s.Level.Row(r)[c], 0.55
				}
			}
			if hasPicture(tile) {
				p := s.tilePicture(level.Tile(tile &^ proposed))
				p.Color = Fade(p.Color, opacity)
				to.picture(p, float64(r), float64(c))
			}
		}
	}
}

func (s *Scene) tilePicture(t level.Tile) picture.Picture {
	p := picture.OfTile(t)
	if s.OpenDoors && t.IsDoor() && !s.Level.BlocksEscape(t) {
		p.Name = picture.OpenDoor
	}
	return p
}

func (s *Scene) drawMarks(to surface, m level.Mark) {
	view := to.visible()
	draw := func(cells []level.Cell, opacity float32) {
		p := s.Theme.markPicture(m)
		p.Color = Fade(p.Color, opacity)
		for _, c := range cells {
			if view.Contains(c) {
				put(to, p, c)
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
