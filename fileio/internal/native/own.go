package native

import (
	"errors"
	"image/color"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/internal/sprite"
	"mazewright/level"
)

// placed is something that was read, and where.
type placed[T any] struct {
	items  []T
	places []source.Span
}

// list reads at most so many items.
func list[T any](j Reader, most int, what string, item func() (T, error)) (all placed[T], err error) {
	err = j.Array(func() error {
		place := j.Here()
		if len(all.items) == most {
			return place.Limitf("this is past the limit of %d %s in a level; use fewer", most, what)
		}
		next, err := item()
		all.items, all.places = append(all.items, next), append(all.places, place)
		return err
	})
	return all, err
}

func (j Reader) ownTile() (tile level.OwnTile, err error) {
	place := j.Here()
	err = j.fields(func(name string) (known bool, err error) {
		switch name {
		case "symbol":
			tile.Symbol, err = parsed(j, parseSymbol)
		case "name":
			tile.Name, err = j.String()
		case "rule":
			tile.Rule, err = j.String()
		case "verb":
			tile.Verb, err = j.String()
		case "picture":
			tile.Picture, err = j.String()
		case "color":
			tile.Color, err = parsed(j, sprite.ParseHex)
		default:
			return false, nil
		}
		return true, err
	})
	if err == nil && tile.Symbol == 0 {
		err = place.Errorf(`this tile has no symbol; add one, as in "symbol": "1"`)
	}
	return tile, err
}

func parseSymbol(text string) (rune, error) {
	if symbol := []rune(text); len(symbol) == 1 {
		return symbol[0], nil
	}
	return 0, errors.New(`a symbol must be one character, as in "1"`)
}

func appendOwnTile(b []byte, tile level.OwnTile) []byte {
	text := func(before, value string) { b = source.AppendJSONString(append(b, before...), value) }
	text(`{"symbol": `, string(tile.Symbol))
	text(`, "name": `, tile.Name)
	text(`, "rule": `, tile.Rule)
	if tile.Verb != "" {
		text(`, "verb": `, tile.Verb)
	}
	if tile.Picture != "" {
		text(`, "picture": `, tile.Picture)
	}
	if tile.Color != (color.NRGBA{}) {
		text(`, "color": `, sprite.Hex(tile.Color))
	}
	return append(b, '}')
}

// grid returns the level with the given rows and own tiles. If there are no rows, the error is at place.
func grid(rows []source.Span, own placed[level.OwnTile], place source.Span) (*level.Level, error) {
	if len(own.items) == 0 || len(rows) == 0 {
		return textgrid.StandardLevel(rows, place)
	}
	text := make([]string, len(rows))
	for r, row := range rows {
		text[r] = string(row.Text[:min(row.Len(), utf8.UTFMax*(level.MaxSide+1))])
	}
	if err := rows[0].CheckSize(len(rows), utf8.RuneCountInString(text[0])); err != nil {
		return nil, err
	}
	l, err := level.FromRows(text, own.items...)
	if e, ok := errors.AsType[*level.OwnTileError](err); ok {
		return nil, own.places[e.Index].Errorf("%v", e).Because(e)
	}
	if e, ok := errors.AsType[*level.CellError](err); ok {
		before := string([]rune(text[e.Cell.Row])[:e.Cell.Col])
		return nil, rows[e.Cell.Row].From(len(before)).Errorf("%s", e.Reason).Because(e)
	}
	return l, err
}

func (j Reader) area() (area level.Area, err error) {
	place := j.Here()
	var corners []level.Cell
	err = j.fields(func(name string) (known bool, err error) {
		switch name {
		case "name":
			area.Name, err = j.String()
		case "from", "to":
			var corner level.Cell
			corner, err = j.cell()
			corners = append(corners, corner)
		case "floor":
			area.Floor, err = j.Bool()
		default:
			return false, nil
		}
		return true, err
	})
	if err != nil {
		return area, err
	}
	if len(corners) != 2 {
		return area, place.Errorf(`an area needs two opposite corners, as in "from": [1, 1], "to": [5, 8]`)
	}
	area.Rect = level.Span(corners[0], corners[1])
	return area, nil
}

func appendArea(b []byte, area level.Area) []byte {
	b = source.AppendJSONString(append(b, `{"name": `...), area.Name)
	b = appendCell(append(b, `, "from": `...), area.Rect.Min)
	b = appendCell(append(b, `, "to": `...), area.Rect.Last())
	if area.Floor {
		b = append(b, `, "floor": true`...)
	}
	return append(b, '}')
}
