package render

import (
	"image/color"
	"math"
	"strconv"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// Surface is where the layers above the ground are drawn. Positions are in cells.
type Surface interface {
	// Visible returns the cells worth drawing.
	Visible() level.Rect
	// Detailed reports whether cells are large enough for pictures.
	Detailed() bool
	Line(run level.Rect, width float64, c color.NRGBA)
	Picture(p sprite.Picture, row, col float64)
	Outline(r level.Rect, c color.NRGBA, filled bool)
}

func put(to Surface, p sprite.Picture, c level.Cell) { to.Picture(p, float64(c.Row), float64(c.Col)) }

// DrawLayers draws all that lies above the ground. Screen and files share it, so they agree.
func (s *Scene) DrawLayers(to Surface) {
	view := to.Visible()
	s.drawEditsOverArt(to)
	for _, route := range s.Routes {
		for _, run := range route.Runs {
			if !run.Intersect(view).Empty() {
				to.Line(run, route.Width, route.Color)
			}
		}
	}
	if to.Detailed() {
		// Under the pictures, whose colours the rings would tint.
		s.drawSpots(to)
		s.drawTilePictures(to)
	} else {
		s.drawEnds(to)
	}
	s.drawMarks(to, level.Stairs)
	s.drawMarks(to, level.Rope)
	s.drawMarks(to, level.Adventurer)
	for _, f := range s.Figures {
		to.Picture(f.Picture(), f.Row, f.Col)
	}
	if !to.Detailed() {
		s.drawSpots(to)
	}
	for _, link := range s.Links {
		link.draw(to)
	}
	for i, c := range s.Checkpoints {
		put(to, sprite.Picture{Name: sprite.Dot, Color: s.Theme.Ink}, c)
		put(to, sprite.Picture{Name: sprite.Number, Label: strconv.Itoa(i + 1), Color: s.Theme.Floor}, c)
	}
	for _, box := range s.Boxes {
		to.Outline(box.Rect, box.Color, box.Filled)
	}
}

// drawEnds keeps the start and the first exits in sight, where a cell may have no pixel of its own.
func (s *Scene) drawEnds(to Surface) {
	if start, ok := s.Level.Start(); ok {
		put(to, sprite.OfTile(level.Start), start)
	}
	exits := 0
	for c := range s.Level.Find(level.Exit) {
		put(to, sprite.OfTile(level.Exit), c)
		exits++
		if exits > 20 {
			break
		}
	}
}

func (s *Scene) drawSpots(to Surface) {
	view := to.Visible()
	for _, spot := range s.Spots {
		for _, c := range spot.Cells {
			if view.Contains(c) {
				to.Outline(level.Span(c, c), spot.Color, true)
			}
		}
	}
}

func (s *Scene) drawTilePictures(to Surface) {
	view := to.Visible()
	var tiles []byte
	for r := view.Min.Row; r < view.Max.Row; r++ {
		tiles = s.row(r, tiles)
		row := s.Level.Row(r)
		for c := view.Min.Col; c < view.Max.Col; c++ {
			now, drawn := tiles[c], row[c]
			if !hasPicture(now) && !hasPicture(drawn) {
				continue
			}
			p := sprite.OfTile(level.Tile(drawn))
			if hasPicture(now) {
				p = sprite.OfTile(level.Tile(now &^ proposed))
			}
			switch t := level.Tile(now); {
			case now&proposed != 0 && hasPicture(now):
				p.Color = Fade(p.Color, 0.7)
			case now&proposed != 0:
				// What a proposal would remove still shows, or pointing at a door would hide it.
				p.Color = Fade(p.Color, 0.55)
			case t == level.Floor, s.OpenDoors && t.IsDoor() && !s.Level.BlocksEscape(t):
				p = p.Used()
			}
			to.Picture(p, float64(r), float64(c))
		}
	}
}

func (s *Scene) drawMarks(to Surface, m level.Mark) {
	view, usual := to.Visible(), s.Theme.markPicture(m)
	draw := func(cells []level.Cell, from int, opacity float32) {
		for i := from; i < len(cells); i++ {
			if !view.Contains(cells[i]) {
				continue
			}
			p := usual
			if m == level.Stairs {
				p = sprite.OfStairs(i / 2)
			}
			p.Color = Fade(p.Color, opacity)
			put(to, p, cells[i])
		}
	}
	drawn := s.Level.Marks(m)
	if !s.HideMarks || m == level.Stairs {
		draw(drawn, 0, 1)
	}
	// New marks go on the end of the list.
	if p := s.proposal(); p != nil {
		draw(p.Marks(m), len(drawn), 0.6)
	}
}

func (link Link) draw(to Surface) {
	span := link.To.Sub(link.From)
	if d, adjacent := link.From.Toward(link.To); adjacent {
		to.Picture(sprite.Picture{Name: sprite.Arrow, Label: string(rune(d)), Color: link.Color},
			float64(link.From.Row)+float64(span.Row)/2, float64(link.From.Col)+float64(span.Col)/2)
		return
	}
	p, pieces := sprite.Picture{Name: sprite.Speck, Color: link.Color}, math.Round(3*math.Hypot(float64(span.Row), float64(span.Col)))
	// The dots keep off the pictures on the two ends.
	for i := 2.0; i <= pieces-2; i++ {
		to.Picture(p, float64(link.From.Row)+float64(span.Row)*i/pieces, float64(link.From.Col)+float64(span.Col)*i/pieces)
	}
}
