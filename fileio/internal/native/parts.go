package native

import (
	"errors"
	"slices"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/level"
)

// Parts is what a file has said of a level, with the places for faults. Text grids share it for their own tiles and areas.
type Parts struct {
	Info  level.Info
	Rows  []source.Span
	Crowd *source.Crowd

	own                    []level.OwnTile
	tilePlaces, areaPlaces []source.Span
}

// NewParts returns those of no level yet.
func NewParts() *Parts { return &Parts{Crowd: source.NewCrowd()} }

// ReadTile adds the own tile that a JSON object describes.
func (p *Parts) ReadTile(text source.Span) error { return readAlone(text, p.addTile) }

// ReadArea adds the named area that a JSON object describes.
func (p *Parts) ReadArea(text source.Span) error { return readAlone(text, p.addArea) }

func readAlone(text source.Span, read func(Reader) error) error {
	if err := source.TidyJSON(text); err != nil {
		return err
	}
	j := Reader{source.NewJSON(text), new(int)}
	if err := read(j); err != nil {
		return err
	}
	if rest := j.Rest().TrimLeft(); !rest.Empty() {
		return rest.Errorf("more follows the closing brace; give it a line of its own")
	}
	return nil
}

func (p *Parts) addTile(j Reader) error {
	if len(p.own) == level.MaxOwnTiles {
		return j.Here().Limitf("this is past the limit of %d own tiles in a level; use fewer", level.MaxOwnTiles)
	}
	p.tilePlaces = append(p.tilePlaces, j.Here())
	tile, err := j.ownTile()
	p.own = append(p.own, tile)
	return err
}

func (p *Parts) addArea(j Reader) error {
	if len(p.Info.Areas) == level.MaxAreas {
		return j.Here().Limitf("this is past the limit of 10,000 named areas in a level; use fewer")
	}
	p.areaPlaces = append(p.areaPlaces, j.Here())
	area, err := j.area()
	p.Info.Areas = append(p.Info.Areas, area)
	return err
}

// IsSymbol reports whether a character stands for a tile, built in or read so far.
func (p *Parts) IsSymbol(symbol rune) bool {
	_, isBuiltIn := level.ParseTile(symbol)
	return isBuiltIn || slices.ContainsFunc(p.own, func(tile level.OwnTile) bool { return tile.Symbol == symbol })
}

// Level puts the parts together. If there are no rows, the error is at place.
func (p *Parts) Level(place source.Span) (*level.Level, error) {
	l, err := p.grid(place)
	if err != nil {
		return nil, err
	}
	for i, area := range p.Info.Areas {
		if area.Rect.Intersect(l.Bounds()) != area.Rect {
			return nil, p.areaPlaces[i].Errorf("the area %s reaches outside the %dx%d grid", source.Quote(area.Name), l.Rows(), l.Cols())
		}
	}
	return p.Crowd.Place(l.WithInfo(p.Info))
}

func (p *Parts) grid(place source.Span) (*level.Level, error) {
	if len(p.own) == 0 || len(p.Rows) == 0 {
		return textgrid.StandardLevel(p.Rows, place)
	}
	text := make([]string, len(p.Rows))
	for r, row := range p.Rows {
		text[r] = string(row.Text[:min(row.Len(), utf8.UTFMax*(level.MaxSide+1))])
	}
	if err := p.Rows[0].CheckSize(len(text), utf8.RuneCountInString(text[0])); err != nil {
		return nil, err
	}
	l, err := level.FromRows(text, p.own...)
	if e, ok := errors.AsType[*level.OwnTileError](err); ok {
		return nil, p.tilePlaces[e.Index].Errorf("%v", e).Because(e)
	}
	if e, ok := errors.AsType[*level.CellError](err); ok {
		row, before := p.Rows[e.Cell.Row], string([]rune(text[e.Cell.Row])[:e.Cell.Col])
		return nil, row.From(min(len(before), row.Len())).Errorf("%s", e.Reason).Because(e)
	}
	return l, err
}
