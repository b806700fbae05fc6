package native

import (
	"errors"
	"image/color"

	"mazewright/fileio/internal/source"
	"mazewright/internal/sprite"
	"mazewright/level"
)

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

// AppendOwnTile appends a JSON object.
func AppendOwnTile(b []byte, tile level.OwnTile) []byte {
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
		case "map":
			area.Map, err = j.Bool()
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

// AppendArea appends a JSON object.
func AppendArea(b []byte, area level.Area) []byte {
	b = source.AppendJSONString(append(b, `{"name": `...), area.Name)
	b = appendCell(append(b, `, "from": `...), area.Rect.Min)
	b = appendCell(append(b, `, "to": `...), area.Rect.Last())
	if area.Floor {
		b = append(b, `, "floor": true`...)
	}
	if area.Map {
		b = append(b, `, "map": true`...)
	}
	return append(b, '}')
}
