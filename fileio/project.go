package fileio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"mazewright/fileio/internal/gamemap"
	"mazewright/fileio/internal/legendfile"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
)

// Completion says what [CompleteLegend] did.
type Completion struct {
	Path       string // of the legend
	Maps       int    // the files that were read
	Added      legend.Legend
	Undecided  int     // entries of the legend, old and new
	InMaps     int     // doubts that need a change to a map
	Unreadable []error // for the maps that were passed over
}

// CompleteLegend writes or completes the legend of the Tiled maps and LDtk projects in and below a folder. It adds the
// meanings that are certain, and "?" for those in doubt, and changes no entry that is there. The error is an [*Error], or ctx's.
func CompleteLegend(ctx context.Context, folder string) (*Completion, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, &Error{Path: folder, Reason: "no such folder; name the one that holds a game's maps", Err: err}
	}
	found, err := legendfile.Find(filepath.Join(folder, LegendFile))
	if err != nil {
		return nil, exported(err, nil)
	}
	saved := &SavedLegend{*found, Snapshot(found.Path)}
	done := &Completion{Path: saved.Path}
	var census legendfile.Census
	for _, path := range gamemap.Search(folder).Maps {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if result, err := ReadFile(path, ReadOptions{NoWalls: true}); err != nil {
			done.Unreadable = append(done.Unreadable, err)
		} else if result.Map != nil {
			census.Add(result.Symbols, result.Doubts)
		}
	}
	if census.Maps == 0 {
		return nil, cmp.Or(append(done.Unreadable, &Error{Path: folder, Reason: "no Tiled map or LDtk project is in or below this folder"})...)
	}
	done.Added, done.Maps, done.InMaps = census.Complete(&saved.File), census.Maps, census.InMaps
	done.Undecided = len(saved.Legend) - len(saved.Legend.Decided())
	if len(done.Added) == 0 && saved.Exists() {
		return done, nil
	}
	err = saved.Save()
	if errors.Is(err, ErrChangedOnDisk) { // complete what the other program has saved
		return CompleteLegend(ctx, folder)
	}
	return done, err
}

// String sums c up in sentences.
func (c *Completion) String() string {
	text := fmt.Sprintf("Read %s, and added %s.", words.Count(c.Maps, "file"), words.Count(len(c.Added), "symbol"))
	if c.Undecided > 0 {
		text += fmt.Sprintf(` The legend has "?" for %s, each with a guess.`, words.Count(c.Undecided, "symbol"))
	}
	if c.InMaps > 0 {
		text += fmt.Sprintf(" The maps themselves give rise to %s, which check lists.", words.Count(c.InMaps, "doubt"))
	}
	return text
}
