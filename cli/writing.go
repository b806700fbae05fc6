package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mazewright/export"
	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// writeFlags are the flags of every command that writes levels.
type writeFlags struct {
	format   fileio.Format
	lossy    bool
	wallTile string
	legend   string
}

func (f *writeFlags) addTo(cmd *cobra.Command) {
	addChoice(cmd, &f.format, fileio.Formats(), flagSpec{name: "to", usage: "write `FORMAT`, whatever the extension"})
	cmd.Flags().StringVar(&f.legend, "to-legend", "", "write a grid, a sheet or thin walls in the symbols of a `LEGEND`, such as 'X=wall,S=start'")
	cmd.Flags().BoolVar(&f.lossy, "lossy", false, "drop the tiles and marks that the format cannot hold, write a Tiled map afresh, and allow replacing a file that was read only in part")
}

// addWallTileTo is for the commands that may write to the file that they read.
func (f *writeFlags) addWallTileTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.wallTile, "wall-tile", "", "in a Tiled map, new walls are tile `SET/ID` (default like their neighbours)")
}

// destination is where and how levels are to be written.
type destination struct {
	path string
	fileio.WriteOptions
	lossy    bool
	wallTile string

	input     string
	originals []fileio.Original // the input, and then the files that are read with it
	edit      *fileio.MapEdit   // if the map that was read is written with the edit
	wholePack bool              // all of a file's levels are written
}

// destination takes the format from --to, or else from the extension; standard output has streamFormat.
func (f *writeFlags) destination(path string, streamFormat fileio.Format) (destination, error) {
	format, known := fileio.FormatFor(path)
	switch {
	case path == "":
		return destination{}, usagef("the name of the file to write is empty")
	case f.format != 0:
		format = f.format
	case path == stream:
		format = streamFormat
	case !known && readOnlyFormat(path).IsImage():
		return destination{}, usagef("%s would be a picture, not a level; the command render draws one", path)
	case !known && readOnlyFormat(path) != 0:
		return destination{}, usagef("%s cannot be written, since a file in the format %v is read-only here; make the change in its own editor, or write another format", path, readOnlyFormat(path))
	case !known:
		return destination{}, usagef("the name %q does not tell the format; add --to with %s", path, words.List(namesOf(fileio.Formats()), "or"))
	}
	symbols, err := legend.Parse(f.legend)
	if err == nil && len(symbols) > 0 && !format.HoldsSymbols() {
		err = fmt.Errorf("%v has symbols of its own; write text, csv or thin-walls", format)
	}
	if err != nil {
		return destination{}, usagef("--to-legend: %v", err)
	}
	return destination{path: path, WriteOptions: fileio.WriteOptions{Format: format, Legend: symbols}, lossy: f.lossy, wallTile: f.wallTile}, nil
}

// formatOf returns the format that --to gave, or else the one whose name is the extension of path.
func formatOf[F interface {
	comparable
	fmt.Stringer
}](path string, given F, formats []F) (F, error) {
	var none F
	if given != none {
		return given, nil
	}
	var extensions []string
	for _, format := range formats {
		extension := "." + format.String()
		if strings.EqualFold(filepath.Ext(path), extension) {
			return format, nil
		}
		extensions = append(extensions, extension)
	}
	return none, usagef("the name %q does not tell the format; end it in %s, or add --to", path, words.List(extensions, "or"))
}

func readOnlyFormat(path string) fileio.Format {
	for _, f := range fileio.ReadFormats() {
		if f.ReadOnly() && slices.Contains(f.Extensions(), strings.ToLower(filepath.Ext(path))) {
			return f
		}
	}
	return 0
}

func (d destination) name() string {
	if d.path == stream {
		return "<stdout>"
	}
	return d.path
}

func (d destination) losses(pack level.Pack) []fileio.Loss { return d.Losses(pack, d.path == stream) }

// writeLevels writes pack, unless the format cannot hold it or would drop what the user has not agreed to.
// If another program has changed the file since it was read, the result goes beside it.
func (con *console) writeLevels(ctx context.Context, d destination, pack level.Pack) error {
	err := con.tryWriting(ctx, d, pack)
	if e, ok := errors.AsType[*fileio.Error](err); ok && errors.Is(err, fileio.ErrChangedOnDisk) {
		d.path, d.wholePack = freePath(d.path), false
		if failure := con.tryWriting(ctx, d, pack); failure != nil {
			return errors.Join(err, failure)
		}
		e.Reason += "; the result is in " + d.path
	}
	return err
}

// freePath returns NAME.new.EXT, or the first free one of NAME.new2.EXT and on.
func freePath(path string) string {
	stem, extension := strings.TrimSuffix(path, filepath.Ext(path)), filepath.Ext(path)
	for n, free := 2, stem+".new"+extension; ; n++ {
		if _, err := os.Lstat(free); err != nil {
			return free
		}
		free = fmt.Sprintf("%s.new%d%s", stem, n, extension)
	}
}

func (con *console) tryWriting(ctx context.Context, d destination, pack level.Pack) error {
	if d.edit != nil {
		return con.writeMap(ctx, d, pack)
	}
	if err := d.refusal(pack); err != nil {
		return at(d.name(), err)
	}
	if d.path == stream {
		return d.Write(con.stdout, pack)
	}
	files, err := d.Files(d.path, pack)
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(export.WithLeftovers(files, d.path, d.Format, d.wholePack), func(file fileio.File) bool {
		return file.Write == nil && fileio.SameFile(file.Path, d.input)
	})
	for _, original := range d.originals {
		original.Guard(files)
	}
	return con.writeFiles(ctx, files)
}

func (con *console) writeMap(ctx context.Context, d destination, pack level.Pack) error {
	d.edit.Pack = pack
	edited, err := d.edit.To(d.path)
	if e, ok := errors.AsType[*fileio.Error](err); ok && errors.Is(err, fileio.ErrNoWallTile) {
		e.Reason += " with --wall-tile"
	} else if ok && errors.Is(err, fileio.ErrCannotUpdate) && !fileio.SameFile(d.path, d.edit.Original.Path) {
		e.Reason += ". With --lossy, a new map is written without its layers"
	}
	if err != nil {
		return err
	}
	con.remarkAll(d.name(), edited.Notes)
	switch {
	case d.path == stream:
		return edited.Files[0].Write(con.stdout)
	case fileio.SameFile(d.path, d.edit.Original.Path):
		d.edit.Original.Guard(edited.Files)
		return fileio.SaveAll(ctx, edited.Files...)
	}
	return con.writeFiles(ctx, edited.Files)
}

func (d destination) refusal(pack level.Pack) error {
	const mostListed = 20
	if d.path == stream && pack.Len() > 1 && !d.Format.HoldsPacks() {
		return fmt.Errorf("%v holds one level, and there are %d; pick one with --level, or name a file to get a numbered file for each", d.Format, pack.Len())
	}
	var lines []string
	gravest := fileio.DropsDetails
	for _, loss := range d.losses(pack) {
		if loss.Kind == fileio.Breach || loss.Kind == fileio.DropsTiles && !d.lossy {
			lines, gravest = append(lines, describeLoss(loss, pack)), max(gravest, loss.Kind)
		}
	}
	if len(lines) == 0 {
		return nil
	}
	heading := fmt.Sprintf("not written, since %v would drop tiles or marks; choose another format, or add --lossy", d.Format)
	if gravest == fileio.Breach {
		heading = fmt.Sprintf("not written, since it would break the rules of %v; mend the level, or choose another format", d.Format)
	}
	return errors.New(heading + indented(abridged(lines, mostListed)))
}

func describeLoss(loss fileio.Loss, pack level.Pack) string {
	text := loss.Message
	if pack.Len() > 1 {
		text = fmt.Sprintf("Level %d: %s", loss.Level+1, text)
	}
	switch len(loss.Cells) {
	case 0:
		return text
	case 1:
		return fmt.Sprintf("%s See %s.", text, pack.At(loss.Level).Locate(loss.Cells[0]))
	}
	return fmt.Sprintf("%s The first is on %s.", text, pack.At(loss.Level).Locate(loss.Cells[0]))
}

// remember notes what the input holds. Call it before reading that. The destination may be nil.
func (d *destination) remember(path string, f *readFlags) {
	if d == nil || path == stream {
		return
	}
	d.input = path
	format, known := fileio.FormatFor(path)
	if known && format != d.Format && !d.Format.NeedsScenario() && !fileio.SameFile(path, d.path) {
		return // it is neither replaced nor edited, so it need not be read twice
	}
	d.originals = []fileio.Original{fileio.Snapshot(path), fileio.Snapshot(f.options.Scenario)}
	if format.NeedsScenario() && d.Format == format {
		for _, extension := range format.Extensions() { // one of a map and its scenario brings the other
			d.originals = append(d.originals, fileio.Snapshot(strings.TrimSuffix(path, filepath.Ext(path))+extension))
		}
	}
}

// checkKeepsSource refuses to replace the file that was read with less than it holds. A Tiled map keeps all that it has.
func (con *console) checkKeepsSource(d *destination, from source, f *readFlags, pack level.Pack) error {
	d.KeepLineEnds = d.path != stream && export.CheckSources(d.path, from.path) != nil
	if from.file.Map != nil && d.Format.IsGameMap() && !d.lossy {
		if d.Format == from.file.Format && len(d.originals) > 0 && d.originals[0].Digest != "" {
			d.edit = &fileio.MapEdit{Original: d.originals[0], Options: f.withWalls()}
			if d.wallTile != "" {
				d.edit.WallTile = "tile:" + strings.TrimPrefix(d.wallTile, "tile:")
			}
			return nil
		}
		if from.file.Extras != "" {
			con.remark(d.name(), fmt.Sprintf("It will be a new map, without %s.", from.file.Extras))
		}
	}
	lost := "all that it holds besides the level"
	if pack.Len() < from.file.Pack.Len() {
		lost = "its other levels"
	} else if from.file.Overwritable {
		return nil
	}
	if d.lossy || d.path == stream {
		return nil
	}
	for _, path := range fileio.Paths(d.path, pack, d.Format) {
		if export.CheckSources(path, from.path, f.options.Scenario) != nil {
			return at(path, fmt.Errorf("not replaced, since that would drop %s; write to another file, or add --lossy", lost))
		}
	}
	return nil
}

// save writes the file that an argument names, or standard output for "-". It never replaces one of the sources.
func (con *console) save(ctx context.Context, path string, write func(io.Writer) error, sources ...string) error {
	if path == stream {
		return write(con.stdout)
	}
	return con.writeFiles(ctx, []fileio.File{{Path: path, Write: write}}, sources...)
}

// writeFiles tells of each backup even under --quiet, since it is a file that nobody asked for.
func (con *console) writeFiles(ctx context.Context, files []fileio.File, sources ...string) error {
	kept, err := export.Write(ctx, files, sources...)
	for _, old := range kept {
		if old.Leftover {
			con.notef("%s: note: It was left over from an earlier export, so it is now %s.", old.Path, old.Backup)
		} else {
			con.notef("%s: note: It held %s, so it is kept as %s.", old.Path, old.Loss, old.Backup)
		}
	}
	return err
}
