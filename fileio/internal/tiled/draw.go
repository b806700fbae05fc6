package tiled

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// draw puts the map in a picture as Tiled draws it, without the outlines of shapes.
func (m *Map) draw(p *art.Picture) {
	low, high := art.Point{}, art.Pt(image.Pt(m.cols, m.rows))
	if m.infinite {
		low, high = p.Bounds()
	}
	p.Place(p.Sprite(art.Box(art.Solid, high.Sub(low), m.background)), low)
	for _, own := range m.layers {
		l := own.effective()
		switch {
		case l.hidden:
		case l.kind == tileLayer:
			m.drawTiles(p, &l)
		case l.kind == objectLayer:
			m.drawObjects(p, &l)
		default:
			clip, from, to := m.Load(l.image), low, high
			if !l.repeatX {
				to.X = from.X
			}
			if !l.repeatY {
				to.Y = from.Y
			}
			p.Repeat(p.Sprite(art.Box(clip, m.inCells(art.Pt(clip.Rect.Size())), l.tint)), m.inCells(l.offset), from, to)
		}
	}
}

// clip returns a tile's image: that of its first frame, if it is animated.
func (m *Map) clip(set *tileset, index uint32) art.Clip {
	if first := set.tile(index).firstFrame; first != nil {
		index = *first
	}
	if t := set.tile(index); t.image != (art.File{}) {
		clip := m.Load(t.image)
		if t.part.Empty() {
			return clip
		}
		return clip.Part(t.part)
	}
	sheet, step := m.Load(set.image), set.tileSize.Add(image.Pt(set.spacing, set.spacing))
	columns := (sheet.Rect.Dx() - set.margin + set.spacing) / max(step.X, 1)
	if columns < 1 {
		return art.Clip{}
	}
	corner := image.Pt(set.margin+int(index)%columns*step.X, set.margin+int(index)/columns*step.Y)
	return sheet.Part(image.Rectangle{corner, corner.Add(set.tileSize)})
}

// tileSprite returns a tile in a box of the given size, or its own if that is zero, rotated about the box's
// bottom left corner. It also returns how far from there the sprite is placed.
func (m *Map) tileSprite(p *art.Picture, set usedTileset, id uint32, size art.Point, rotation float64, tint color.NRGBA) (art.SpriteID, art.Point) {
	clip := m.clip(set.tileset, set.index(id))
	natural := art.Pt(clip.Rect.Size())
	size = cmp.Or(size, natural)
	scale := size.Div(natural)
	if set.keepsAspect {
		scale = art.Point{X: min(scale.X, scale.Y), Y: min(scale.X, scale.Y)}
	}
	if id&tilemap.FlipDiagonal != 0 {
		size.X, size.Y = size.Y, size.X
	}
	centre := art.Point{X: size.X / 2, Y: -size.Y / 2}.Add(set.offset.Mul(scale))
	across, down := tilemap.Flip(art.Point{X: natural.X * scale.X}, id), tilemap.Flip(art.Point{Y: natural.Y * scale.Y}, id)
	vector := func(v art.Point) art.Point { return m.inCells(v.Rotate(rotation)) }
	return p.Sprite(art.Sprite{Clip: clip, Across: vector(across), Down: vector(down), Tint: tint}), vector(centre.Sub(across.Add(down).Scale(0.5)))
}

func (m *Map) drawTiles(p *art.Picture, l *layer) {
	type look struct {
		sprite art.SpriteID
		offset art.Point
	}
	type placed struct {
		row, col int32
		*look
	}
	looks := map[uint32]*look{}
	var tiles []placed
	l.decode(l.chunks, func(first level.Cell, ids []uint32) error { // it has been read before, without error
		for i, id := range ids {
			if id&tilemap.IDBits == 0 {
				continue
			}
			found := looks[id]
			if found == nil {
				set, size := m.tilesetOf(id), art.Point{}
				if set.gridSized {
					size = art.Pt(m.tileSize)
				}
				sprite, offset := m.tileSprite(p, set, id, size, 0, l.tint)
				found = &look{sprite, offset.Add(m.inCells(l.offset))}
				looks[id] = found
			}
			tiles = append(tiles, placed{int32(first.Row), int32(first.Col + i), found})
		}
		return nil
	})
	down, right := 1, 1
	if strings.HasSuffix(m.renderOrder, "up") {
		down = -1
	}
	if strings.HasPrefix(m.renderOrder, "left") {
		right = -1
	}
	slices.SortFunc(tiles, func(a, b placed) int { return cmp.Or(down*cmp.Compare(a.row, b.row), right*cmp.Compare(a.col, b.col)) })
	for _, t := range tiles {
		p.Place(t.sprite, art.Point{X: float64(t.col), Y: float64(t.row) + 1}.Add(t.offset))
	}
}

func (m *Map) drawObjects(p *art.Picture, l *layer) {
	objects := slices.Clone(l.objects)
	if !l.listOrder {
		slices.SortStableFunc(objects, func(a, b *object) int { return cmp.Compare(a.at.Y, b.at.Y) })
	}
	for _, o := range objects {
		if o.GID&tilemap.IDBits == 0 || o.Hidden {
			continue
		}
		set := m.tilesetOfObject(o)
		sprite, offset := m.tileSprite(p, set, o.GID, o.size, o.Rotation, art.Fade(l.tint, valueOr(o.opacity, 1)))
		bottomLeft := set.corner(o.size).Add(art.Point{Y: o.size.Y}).Rotate(o.Rotation)
		p.Place(sprite, m.inCells(l.offset.Add(o.at).Add(bottomLeft)).Add(offset))
	}
}
