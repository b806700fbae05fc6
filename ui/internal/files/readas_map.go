package files

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/widgets"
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

// completeLegend does what the command init does, for the folder that the map's legend is in or would go to.
func (r *readAs) completeLegend() {
	widgets.Busy(r.f.Win, "Reading the project", func(ctx context.Context) func() {
		var done *fileio.Completion
		saved, err := fileio.FindLegend(r.path)
		if err == nil {
			done, err = fileio.CompleteLegend(ctx, filepath.Dir(saved.Path))
		}
		return func() {
			if errors.Is(err, context.Canceled) {
				return
			} else if err != nil {
				widgets.Alert(r.f.Win, "The symbols were not listed", err)
				return
			}
			text := fmt.Sprintf("%v\nSettle the doubts in this window, or edit %s.", done, done.Path)
			if len(done.Unreadable) > 0 {
				text += fmt.Sprintf("\n%s could not be read. The first: %s", words.Count(len(done.Unreadable), "map"), readFailure(done.Unreadable[0]))
			}
			widgets.Ask(r.f.Win, "The legend is saved", text, widgets.Answer{Label: "OK"})
			r.reread()
		}
	})
}
