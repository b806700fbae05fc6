package render

import (
	"image"
	"image/color"
	"image/draw"
	"maps"
	"slices"
	"strconv"

	"mazewright/internal/grid"
	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/solver/keys"
)

// Stages is the look of a level's [keys.Progress].
type Stages struct {
	*keys.Progress
	Shading *Shading
	Badges  []Badge
}

// Badge writes a number on a disc.
type Badge struct {
	Cell   level.Cell
	Number int
	Color  color.NRGBA
	Aside  bool // on the cell's corner, so that what is on the cell still shows
}

// Neighbours in this order differ for colour-blind eyes too, and the badges tell the rest apart.
var stageColors = []color.NRGBA{green, rgb(0xd9a400), blue, rgb(0xd55e00), rgb(0x8a63d2), rgb(0x7a9a1e), rgb(0xd6408f), rgb(0x1fa7c4)}

// NeverShade is the look of a cell that no play enters.
var NeverShade = Shade{Color: rgb(0x808894), Strength: 0.3, Sign: sprite.Cross}

// StageShade returns the look of the cells of a stage, counted from 1.
func StageShade(stage int) Shade {
	return Shade{Color: stageColors[(stage-1)%len(stageColors)], Strength: 0.24, SparesArt: true}
}

// NewStages shades each stage, and numbers each of its patches.
func NewStages(p *keys.Progress) *Stages {
	l, shades := p.Level(), []Shade{{}}
	for i := range p.Stages {
		shades = append(shades, StageShade(i+1))
	}
	shades = append(shades, NeverShade)
	shading := newShading(l, shades, func(c level.Cell) uint8 {
		if p.IsNever(c) {
			return uint8(len(shades) - 1)
		}
		return uint8(p.At(c))
	})
	return &Stages{p, shading, badgesOf(p)}
}

// badgesOf puts one on the bare floor nearest the middle of each patch.
func badgesOf(p *keys.Progress) (badges []Badge) {
	const mostBadges = 2000
	l := p.Level()
	g := grid.New(l)
	numbered, aside := map[int]bool{}, map[int]level.Cell{}
	marked, seen := g.Set(l.Marked()), g.Set(nil)
	for first := range l.Bounds().Cells() {
		stage := p.At(first)
		if stage == 0 || seen[g.Index(first)] || len(badges) == mostBadges {
			continue
		}
		seen[g.Index(first)] = true
		patch, sum := []level.Cell{first}, level.Cell{}
		for i := 0; i < len(patch); i++ {
			sum = sum.Add(patch[i])
			for _, d := range level.Directions() {
				if next := patch[i].Step(d); p.At(next) == stage && !seen[g.Index(next)] {
					seen[g.Index(next)], patch = true, append(patch, next)
				}
			}
		}
		middle := level.Cell{Row: sum.Row / len(patch), Col: sum.Col / len(patch)}
		far := func(c level.Cell) int {
			d, cramped := c.Sub(middle), 0
			for near := range level.Span(c.Sub(level.Cell{Row: 1, Col: 1}), c.Add(level.Cell{Row: 1, Col: 1})).Cells() {
				if l.At(near) != level.Floor || marked[g.Index(near)] { // a large badge would cover it
					cramped += 30
				}
			}
			return d.Row*d.Row + d.Col*d.Col + cramped
		}
		if bare := slices.DeleteFunc(patch, func(c level.Cell) bool { return l.At(c) != level.Floor || marked[g.Index(c)] }); len(bare) > 0 {
			badges = append(badges, Badge{slices.MinFunc(bare, func(a, b level.Cell) int { return far(a) - far(b) }), stage, StageShade(stage).Color, false})
			numbered[stage] = true
		} else {
			aside[stage] = first
		}
	}
	for _, stage := range slices.Sorted(maps.Keys(aside)) { // or a number would be missing
		if !numbered[stage] {
			badges = append(badges, Badge{aside[stage], stage, StageShade(stage).Color, true})
		}
	}
	return badges
}

// ShowStages draws the stages, and rings each place of no return.
func (s *Scene) ShowStages(stages *Stages) {
	s.Shading, s.Badges = stages.Shading, stages.Badges
	for _, place := range stages.NoReturn {
		s.Spots = append(s.Spots, Spot{[]level.Cell{place.To}, s.Theme.Alert})
	}
}

func (b Badge) pictures(ink color.NRGBA) [2]sprite.Picture {
	return [2]sprite.Picture{{Name: sprite.Dot, Color: b.Color}, {Name: sprite.Number, Label: strconv.Itoa(b.Number), Color: ink}}
}

func (b Badge) offset() float64 {
	if b.Aside {
		return 0.6
	}
	return 0
}

func (b Badge) draw(to Surface, ink color.NRGBA) {
	for _, p := range b.pictures(ink) {
		to.Picture(p, float64(b.Cell.Row)-b.offset(), float64(b.Cell.Col)+b.offset())
	}
}

// enlargeBadges keeps the numbers readable on small cells. It leaves out those that would overlap.
func (v *Viewport) enlargeBadges(s *Scene) {
	const most = 100
	side := v.pixels(22)
	if !s.shaded() || v.view.Side >= float64(side) {
		return
	}
	v.badges.view.Side = float64(side)
	v.badges.prepareCaches()
	var drawn []image.Rectangle
	for _, b := range s.Badges {
		r := image.Rect(0, 0, side, side).Add(centre(v.view.Pixels(level.Span(b.Cell, b.Cell)))).Sub(image.Pt(side/2, side/2))
		r = r.Add(image.Pt(1, -1).Mul(int(b.offset() * float64(side))))
		if len(drawn) == most || !r.In(v.area()) || slices.ContainsFunc(drawn, r.Overlaps) {
			continue
		}
		drawn = append(drawn, r)
		for _, p := range b.pictures(Light.Floor) {
			draw.Draw(v.img, r, v.badges.sprite(p), image.Point{}, draw.Over)
		}
	}
}
