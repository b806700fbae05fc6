package render

import (
	"strconv"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/solver/keys"
)

// VerdictShade returns how cells with a verdict look.
func VerdictShade(v keys.Verdict) Shade {
	switch v {
	case keys.Valid:
		return Shade{Color: green, Strength: 0.3, Sign: sprite.Tick}
	case keys.Boring:
		return Shade{Color: orange, Strength: 0.22, Sign: sprite.Dash}
	case keys.Unsolvable:
		return Shade{Color: purple, Strength: 0.24, Sign: sprite.Cross}
	case keys.Unknown:
		return Shade{Color: rgb(0x808080), Strength: 0.24, Sign: sprite.Number, Label: "?"}
	}
	return Shade{}
}

func newShading(l *level.Level, shades []Shade, indexOf func(level.Cell) uint8) *Shading {
	s := &Shading{Rows: l.Rows(), Cols: l.Cols(), Index: make([]uint8, 0, l.Rows()*l.Cols()), Shades: shades}
	for c := range l.Bounds().Cells() {
		s.Index = append(s.Index, indexOf(c))
	}
	return s
}

// Verdicts shades each candidate cell by its verdict.
func Verdicts(starts *keys.Starts) *Shading {
	shades := []Shade{{}, VerdictShade(keys.Valid), VerdictShade(keys.Boring), VerdictShade(keys.Unsolvable), VerdictShade(keys.Unknown)}
	return newShading(starts.Level(), shades, func(c level.Cell) uint8 { return uint8(starts.At(c)) })
}

// Lit returns s with the cells that can be reached lit up and the others dimmed. They keep their signs.
func Lit(l *level.Level, s *Shading, reach *keys.Reach) *Shading {
	var shades []Shade
	for _, shade := range s.Shades {
		dim, lit := shade, shade
		dim.Strength /= 3
		lit.Color, lit.Strength = sky, 0.5
		shades = append(shades, dim, lit)
	}
	return newShading(l, shades, func(c level.Cell) uint8 {
		index := 2 * s.Index[c.Row*s.Cols+c.Col]
		if reach.Has(c) {
			index++
		}
		return index
	})
}

// DeadCells shades the cells that are not live, which has an entry for each in reading order.
func DeadCells(l *level.Level, live []bool) *Shading {
	return newShading(l, []Shade{{}, {Color: rgb(0xd55e00), Strength: 0.26, Sign: sprite.Cross}}, func(c level.Cell) uint8 {
		if live[c.Row*l.Cols()+c.Col] {
			return 0
		}
		return 1
	})
}

// heatShade returns the look of a cell whose figure is share of the greatest.
func heatShade(share float32) Shade {
	return Shade{Color: sprite.Mix(rgb(0xf0d442), rgb(0xd53e00), share), Strength: 0.3 + 0.35*share}
}

// Difficulty shades each valid start by the number of doors that it needs.
func Difficulty(l *level.Level, heat *keys.Heat) *Shading {
	shades := make([]Shade, heat.Max+1)
	for doors := 1; doors <= heat.Max; doors++ {
		shades[doors] = heatShade(float32(doors-1) / float32(max(1, heat.Max-1)))
		shades[doors].Sign, shades[doors].Label = sprite.Number, strconv.Itoa(doors)
	}
	return newShading(l, shades, func(c level.Cell) uint8 { return uint8(heat.At(c)) })
}
