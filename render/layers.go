package render

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/level/rule"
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
	pictures := sprite.OfTiles(s.Level)
	if to.Detailed() && len(s.Level.OwnKinds()) > 0 {
		s.drawTilePictures(to, pictures, true)
	}

	if len(s.Routes) > 0 && (s.Art != nil || s.Level.Has(func(r *rule.Rule) bool { return r.Slides })) {
		for _, route := range s.Routes { // an edge, since ice or art may have the route's colour
			Route{route.Runs, s.Theme.Floor, 2 * route.Width}.draw(to)
		}
	}
	for _, route := range s.Routes {
		route.draw(to)
	}
	if to.Detailed() {
		// Under the pictures, whose colours the rings would tint.
		s.drawSpots(to)
		s.drawTilePictures(to, pictures, false)
	} else {
		s.drawEnds(to, pictures)
	}
	for _, m := range [...]level.Mark{level.Stairs, level.Portal, level.Crate, level.Rope, level.Adventurer} {
		s.drawMarks(to, m)
	}
	for _, b := range s.Badges {
		if s.shaded() && to.Detailed() && view.Contains(b.Cell) {
			b.draw(to, Light.Floor)
		}
	}
	for _, f := range s.Figures {
		to.Picture(f.Picture(), f.Row, f.Col)
	}
	if !to.Detailed() {
		s.drawSpots(to)
	}
	s.drawLights(to)
	for _, link := range s.Links {
		link.draw(to)
	}
	for i, c := range s.Checkpoints {
		Badge{Cell: c, Number: i + 1, Color: s.Theme.Ink}.draw(to, s.Theme.Floor)
	}
	for _, box := range s.Boxes {
		to.Outline(box.Rect, box.Color, box.Filled)
	}
}

// drawEnds keeps the start and the first exits in sight, where a cell may have no pixel of its own.
func (s *Scene) drawEnds(to Surface, pictures *sprite.Set) {
	if start, ok := s.Level.Start(); ok {
		put(to, pictures[s.Level.At(start)], start)
	}
	exits := 0
	for _, t := range s.Level.DrawnWith(func(r *rule.Rule) bool { return r.Wins }) {
		for c := range s.Level.Find(t) {
			if exits++; exits > 20 {
				return
			}
			put(to, pictures[t], c)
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

// A far view may hold a million locks.
const mostRings, mostLines = 2000, 12

func (s *Scene) drawLights(to Surface) {
	view, rings := to.Visible(), 0
	for _, t := range s.Lit.Tiles {
		for c := range s.Level.Find(t) {
			if c.Row >= view.Max.Row || rings == mostRings {
				break
			}
			if !view.Contains(c) {
				continue
			}
			to.Outline(level.Span(c, c), s.Theme.Glow, true)
			if rings++; rings <= mostLines && to.Detailed() && !isStep(s.Lit.From, c) {
				Link{s.Lit.From, c, s.Theme.Glow}.draw(to)
			}
		}
	}
}

// drawTilePictures draws either the pictures that are ground, which go under routes, or the others.
func (s *Scene) drawTilePictures(to Surface, pictures *sprite.Set, ground bool) {
	view, shades, proposal, offered := to.Visible(), s.shades(), s.proposal(), pictures
	if proposal != nil {
		offered = sprite.OfTiles(proposal)
	}
	var tiles []byte
	for r := view.Min.Row; r < view.Max.Row; r++ {
		tiles = s.row(r, tiles)
		row := s.Level.Row(r)
		for c := view.Min.Col; c < view.Max.Col; c++ {
			now, drawn := tiles[c], level.Tile(row[c])
			if !hasPicture(now) && !hasPicture(row[c]) {
				continue
			}
			p := pictures[drawn]
			switch {
			case now == proposedPicture:
				if !ground {
					p = offered[proposal.Row(r)[c]]
					p.Color = Fade(p.Color, 0.7)
					to.Picture(p, float64(r), float64(c))
				}
				continue
			case p.IsGround() != ground:
				continue
			case now == proposedWall || now == proposedFloor:
				// What a proposal would remove still shows, or pointing at a door would hide it.
				p.Color = Fade(p.Color, 0.55)
			case now == byte(level.Floor):
				p = afterPlay(p, s.Level.Rule(drawn))
			case s.OpenDoors && drawn.IsDoor() && !s.Level.BlocksEscape(drawn):
				p = p.Used()
			default:
				p = pictures[now]
			}
			if shade := shades[s.shadeRow(r)[c]]; ground && shade.Sign != "" { // its tint and sign must show through ice
				p.Color = Fade(p.Color, 0.45)
				to.Picture(p, float64(r), float64(c))
				p = s.Theme.square(byte(level.Floor), shade).sign
			}
			to.Picture(p, float64(r), float64(c))
		}
	}
}

// afterPlay returns the picture of a tile that has gone from the board: it was used up, or a switch has opened or shut it.
func afterPlay(p sprite.Picture, r *rule.Rule) sprite.Picture {
	switch isSwitched := !r.Once && len(r.Needs) > 0; {
	case isSwitched && (p.Swapped() != p || !r.IsBarrier()):
		return p.Swapped()
	case r.Forces() || r.Target || r.Wins || r.Presses != "": // these outlast the first entry
		return p
	}
	return p.Used()
}

func (s *Scene) drawMarks(to Surface, m level.Mark) {
	view, usual := to.Visible(), s.Theme.markPicture(m)
	draw := func(cells []level.Cell, from int, opacity float32) {
		for i := from; i < len(cells); i++ {
			if !view.Contains(cells[i]) || m == level.Crate && slices.Contains(s.pushed, cells[i]) {
				continue
			}
			p := usual
			switch m {
			case level.Stairs:
				p = sprite.OfStairs(i / 2)
			case level.Portal:
				start, end := sprite.OfPortal(i / 2)
				p = [2]sprite.Picture{start, end}[i%2]
			case level.Crate:
				p = sprite.OfCrate(s.Level.RuleAt(cells[i]))
			}
			p.Color = Fade(p.Color, opacity)
			put(to, p, cells[i])
		}
	}
	drawn := cmp.Or(s.Board, s.Level).Marks(m)
	if !s.HideMarks || m != level.Adventurer && m != level.Rope {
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
