package ldtk

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/tilemap"
)

// draw puts a level in a picture as LDtk draws it. An entity or an IntGrid that has no image is drawn in its colour.
func (p *project) draw(picture *art.Picture, file *levelFile) {
	picture.Place(picture.Sprite(art.Box(art.Solid, p.inCells(file.Width, file.Height), art.ParseColor(file.Color))), art.Point{})
	place, crop := file.ImagePlace, file.ImagePlace.Crop
	clip := p.Load(art.File{Path: file.Image}).Part(image.Rect(art.Floor(crop[0]), art.Floor(crop[1]), art.Floor(crop[0]+crop[2]), art.Floor(crop[1]+crop[3])))
	size := art.Point{X: crop[2] * place.Scale[0], Y: crop[3] * place.Scale[1]}.Scale(1 / float64(p.cell))
	picture.Place(picture.Sprite(art.Box(clip, size, art.White)), art.Point{X: place.Corner[0], Y: place.Corner[1]}.Scale(1/float64(p.cell)))

	for _, l := range slices.Backward(file.Layers) {
		if l.hidden() {
			continue
		}
		tint := art.Fade(art.White, l.Opacity)
		if l.Type == "IntGrid" && p.sheet(l.Tileset).Rect.Empty() {
			p.drawValues(picture, &l)
		}
		for _, t := range slices.Concat(l.AutoTiles, l.Tiles) {
			clip := p.tileClip(&l, t)
			size := p.inCells(clip.Rect.Dx(), clip.Rect.Dy())
			across, down := tilemap.Flip(art.Point{X: size.X}, t.flips()), tilemap.Flip(art.Point{Y: size.Y}, t.flips())
			sprite := picture.Sprite(art.Sprite{Clip: clip, Across: across, Down: down, Tint: art.Fade(tint, *cmp.Or(t.Alpha, new(1.0)))})
			picture.Place(sprite, p.inCells(t.At[0]+l.OffsetX, t.At[1]+l.OffsetY).Add(size.Sub(across).Sub(down).Scale(0.5)))
		}
		for _, e := range l.Entities {
			p.drawEntity(picture, &l, e, tint)
		}
	}
}

func (p *project) sheet(tileset int) art.Clip {
	return p.Load(art.File{Path: p.tilesets[tileset].Path})
}

func (p *project) tileClip(l *layer, t tile) art.Clip {
	side := p.tilesets[l.Tileset].GridSize
	return p.sheet(l.Tileset).Part(image.Rect(0, 0, side, side).Add(image.Pt(t.Source[0], t.Source[1])))
}

func (p *project) drawValues(picture *art.Picture, l *layer) {
	sprites := map[uint32]art.SpriteID{0: 0}
	for i, value := range l.Values {
		if _, known := sprites[value]; !known {
			_, _, color := p.valueDef(l, value)
			sprites[value] = picture.Sprite(art.Box(art.Solid, p.inCells(l.GridSize, l.GridSize), art.Fade(art.ParseColor(color), l.Opacity)))
		}
		picture.Place(sprites[value], p.inCells(i%l.Cols*l.GridSize+l.OffsetX, i/l.Cols*l.GridSize+l.OffsetY))
	}
}

// entityClip is empty for LDtk's own icons, which are not in the project.
func (p *project) entityClip(e entity) art.Clip {
	return p.sheet(e.Tile.Tileset).Part(image.Rect(0, 0, e.Tile.W, e.Tile.H).Add(image.Pt(e.Tile.X, e.Tile.Y)))
}

func (p *project) entityColor(e entity) color.NRGBA {
	return art.ParseColor(cmp.Or(e.Color, p.entities[e.Def].Color))
}

// drawEntity stretches the tiles that LDtk would slice or crop.
func (p *project) drawEntity(picture *art.Picture, l *layer, e entity, tint color.NRGBA) {
	corner, size := p.box(l, e)
	clip := p.entityClip(e)
	natural, fitted := p.inCells(clip.Rect.Dx(), clip.Rect.Dy()), size
	switch mode := p.entities[e.Def].RenderMode; {
	case clip.Rect.Empty():
		clip, tint = art.Solid, art.Multiply(tint, art.Fade(p.entityColor(e), 0.55))
	case mode == "Repeat":
		picture.Repeat(picture.Sprite(art.Box(clip, natural, tint)), corner, corner, corner.Add(size))
		return
	case mode == "FitInside":
		fitted = natural.Scale(min(size.X/natural.X, size.Y/natural.Y))
	case mode == "FullSizeUncropped":
		fitted = natural
	}
	picture.Place(picture.Sprite(art.Box(clip, fitted, tint)), corner.Add(size.Sub(fitted).Mul(art.Point{X: e.Pivot[0], Y: e.Pivot[1]})))
}
