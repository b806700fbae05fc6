package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"mazewright/fileio"
	"mazewright/internal/base/words"
	"mazewright/level"
)

// writeFlags are the flags of every command that writes levels.
type writeFlags struct {
	format fileio.Format
	lossy  bool
}

func (f *writeFlags) addTo(cmd *cobra.Command) {
	addChoice(cmd, &f.format, fileio.Formats(), flagSpec{name: "to", usage: "write `FORMAT`, whatever the extension"})
	cmd.Flags().BoolVar(&f.lossy, "lossy", false, "drop the tiles and marks that the format cannot hold")
}

// destination is where and how levels are to be written.
type destination struct {
	path   string
	format fileio.Format
	lossy  bool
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
	case !known:
		return destination{}, usagef("the name %q does not tell the format; add --to with %s", path, words.List(namesOf(fileio.Formats()), "or"))
	}
	return destination{path, format, f.lossy}, nil
}

func (d destination) name() string {
	if d.path == stream {
		return "<stdout>"
	}
	return d.path
}

func (d destination) losses(pack level.Pack) []fileio.Loss {
	if d.path == stream {
		return fileio.StreamLosses(pack, d.format)
	}
	return fileio.Losses(pack, d.format)
}

// writeLevels writes pack, unless the format cannot hold it or would drop what the user has not agreed to.
func (con *console) writeLevels(d destination, pack level.Pack) error {
	if err := d.refusal(pack); err != nil {
		return at(d.name(), err)
	}
	if d.path == stream {
		return fileio.Write(con.stdout, pack, d.format)
	}
	return fileio.WriteFile(d.path, pack, d.format)
}

func (d destination) refusal(pack level.Pack) error {
	const mostListed = 20
	if d.path == stream && pack.Len() > 1 && !d.format.HoldsPacks() {
		return fmt.Errorf("%v holds one level, and there are %d; pick one with --level, or name a file to get a numbered file for each", d.format, pack.Len())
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
	if more := len(lines) - mostListed; more > 0 {
		lines = append(lines[:mostListed], fmt.Sprintf("and %d more", more))
	}
	heading := fmt.Sprintf("not written, since %v would drop tiles or marks; choose another format, or add --lossy", d.format)
	if gravest == fileio.Breach {
		heading = fmt.Sprintf("not written, since it would break the rules of %v; mend the level, or choose another format", d.format)
	}
	return errors.New(heading + "\n  " + strings.Join(lines, "\n  "))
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
		return fmt.Sprintf("%s See %v.", text, loss.Cells[0])
	}
	return fmt.Sprintf("%s The first is on %v.", text, loss.Cells[0])
}

// checkKeepsSource refuses to replace the file that was read with less than it holds.
func (d destination) checkKeepsSource(from source, f *readFlags, pack level.Pack) error {
	lost := "all that it holds besides the level"
	if pack.Len() < from.file.Pack.Len() {
		lost = "its other levels"
	} else if from.file.Overwritable {
		return nil
	}
	if d.lossy || d.path == stream {
		return nil
	}
	for _, path := range fileio.Paths(d.path, pack, d.format) {
		if from.path != stream && sameFile(path, from.path) || sameFile(path, f.options.Scenario) {
			return at(path, fmt.Errorf("not replaced, since that would drop %s; write to another file, or add --lossy", lost))
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// save writes the file that an argument names, whole or not at all, or standard output for "-".
func (con *console) save(path string, write func(io.Writer) error) error {
	if path == stream {
		return write(con.stdout)
	}
	return fileio.SafeSave(path, write)
}
