package export

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mazewright/fileio"
)

// WithLeftovers adds to the files of an export to path those that an earlier one left and this one would not replace,
// for [Write] to move aside: the scenario of a map that now has no agents, and the numbered files of a pack that
// has shrunk, or the one file of a pack that has grown. One level that was picked from a pack says nothing of the pack's size.
func WithLeftovers(files []fileio.File, path string, format fileio.Format, wholePack bool) []fileio.File {
	stem := stemOf(path)
	var extensions, stems []string
	if format.NeedsScenario() {
		extensions = format.Extensions()
	}
	written := map[string]bool{}
	for _, file := range files {
		written[file.Path] = true
		if own, extension := stemOf(file.Path), filepath.Ext(file.Path); strings.TrimRight(own, "0123456789") == stem+"-" || own == stem {
			stems, extensions = append(stems, own), append(extensions, extension)
		}
	}
	if len(stems) == 0 {
		return files
	}
	first, isNumbered := files[0].Path, stems[0] != stem
	if wholePack && !format.HoldsPacks() {
		stems = append(append(stems, stem), earlierStems(stem+filepath.Ext(first), isNumbered)...)
	}
	slices.Sort(extensions)
	extensions = slices.Compact(extensions)
	for _, stem := range stems {
		for _, extension := range extensions {
			if old := stem + extension; !written[old] && isOrdinary(old) {
				written[old], files = true, append(files, fileio.File{Path: old})
			}
		}
	}
	return files
}

// earlierStems returns those of the numbered files of path, which count up from 1 with no gap. Unless the series is
// being written again, they may be someone's own files, and count only if all were written at once.
func earlierStems(path string, isNumbered bool) (stems []string) {
	const atOnce = 5 * time.Second
	for _, padding := range []int{9, 99, 999, 1000} {
		var run []string
		var times []time.Time
		for i := range padding {
			numbered := fileio.NumberedPath(path, i, padding)
			info, err := os.Stat(numbered)
			if err != nil {
				break
			}
			run, times = append(run, stemOf(numbered)), append(times, info.ModTime())
		}
		slices.SortFunc(times, time.Time.Compare)
		if len(run) > max(1, padding/10) && (isNumbered || times[len(times)-1].Sub(times[0]) < atOnce) {
			stems = append(stems, run...)
		}
	}
	return stems
}

func stemOf(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

func isOrdinary(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
