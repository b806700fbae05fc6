package files

import (
	"slices"
	"strings"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// previewArt returns a plan's picture, or the art of a map's first level, and decodes its symbols' pictures. It waits for the disk.
func previewArt(opened *editor.Opened) fileio.Art {
	if opened != nil && opened.Plan != nil {
		return opened.Plan.Art
	}
	if opened == nil || opened.Map == nil {
		return nil
	}
	for _, u := range opened.Symbols {
		if u.Picture != nil {
			u.Picture.Bounds()
		}
	}
	art, _ := opened.Map.Art(opened.Pack.At(0).Info().Name) // the window says what is missing, once the map is open
	return art
}

// pick turns the list to what is on a cell of the preview.
func (r *readAs) pick(c level.Cell) {
	if r.opened == nil || r.opened.Map == nil {
		return
	}
	symbol := r.opened.Map.SymbolAt(r.opened.Pack.At(0).Info().Name, c)
	if i := slices.IndexFunc(r.symbols.uses, func(u legend.Use) bool { return strings.EqualFold(u.Symbol, symbol) }); i >= 0 {
		r.preview.Ring(c)
		r.symbols.list.Select(i)
		r.symbols.list.ScrollTo(i)
	}
}
