package files

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/widgets"
)

// previewArt returns a plan's picture, or the art of a map's level, and decodes its symbols' pictures. It waits for the disk.
func previewArt(opened *editor.Opened, index int) fileio.Art {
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
	art, _ := opened.Map.Art(opened.Pack.At(min(index, opened.Pack.Len()-1)).Info().Name) // the window says what is missing, once the map is open
	return art
}

// previewPane returns the preview, with the choice of a level and of its size.
func (r *readAs) previewPane() fyne.CanvasObject {
	r.levels = widgets.NewChoice(nil, func(i int) {
		r.index = i
		r.reread()
	})
	r.levels.Hide()
	zoom := func(icon fyne.Resource, tip string, factor float64) fyne.CanvasObject {
		return widgets.NewIconButton(icon, tip, func() { r.preview.Zoom(factor) })
	}
	zooms := widgets.Row(0, zoom(theme.ZoomOutIcon(), "Zoom out", 1/1.5), zoom(theme.ZoomInIcon(), "Zoom in", 1.5), zoom(theme.ZoomFitIcon(), "Show all", 0))
	return widgets.Frame(nil, widgets.Between(nil, r.levels, widgets.Middle(zooms)), nil, nil, r.preview)
}

// showLevel puts the chosen level in the preview, and returns it.
func (r *readAs) showLevel(opened *editor.Opened, art fileio.Art) *level.Level {
	var names []string
	for i := range opened.Pack.Len() {
		names = append(names, fmt.Sprintf("%d. %s", i+1, opened.Pack.At(i).Info().Name))
	}
	r.shown, r.index, r.symbol = opened, min(r.index, len(names)-1), ""
	r.levels.Set(names, r.index)
	widgets.SetVisible(r.levels, len(names) > 1)
	r.preview.Set(opened.Pack.At(r.index), art)
	return opened.Pack.At(r.index)
}

// pick turns the list to what is on a cell of the preview. While painting, all of that sort get the meaning in the bar.
func (r *readAs) pick(c level.Cell) {
	if r.shown == nil || r.shown.Map == nil {
		return
	}
	if c != r.picked || r.symbol == "" {
		r.picked, r.symbol = c, r.shown.Map.SymbolAt(r.shown.Pack.At(r.index).Info().Name, c)
	}
	if !r.symbols.reveal(r.symbol) {
		return
	}
	r.preview.Ring(c)
	if symbol := r.symbols.shown[r.symbols.index(r.symbol)].Symbol; r.preview.Paints && r.bar.meaning != "" && r.options.Legend.Meaning(symbol) != r.bar.meaning {
		r.symbols.give(r.bar.meaning, symbol)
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
