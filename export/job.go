package export

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"mazewright/export/share"
	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/judge"
	"mazewright/level"
)

// Job is one export. Several levels become a numbered file each; for a judge, an input and an answer each.
type Job struct {
	Kind    Kind
	Levels  level.Pack
	Picked  bool            // they are only some of their pack
	InDoubt bool            // the reading of one of them is, so no answer counts as proved
	Widths  []int           // if the kind needs them
	Share   share.Options   // if the kind is a form of sharing
	Blocked []level.Rect    // cells that an evacuation sheet takes as walls
	Legend  legend.Legend   // if the kind needs one
	Map     *fileio.GameMap // to draw pictures over its art
}

func (j Job) inputs() []judge.Input {
	if j.Kind.NeedsWidths() {
		return []judge.Input{judge.OfWidths(j.Widths...)}
	}
	inputs := make([]judge.Input, j.Levels.Len())
	for i, l := range j.Levels.All() {
		inputs[i].Level = l
		if j.Kind.ForJudge() {
			inputs[i] = j.Kind.problem.Of(l)
		}
	}
	return inputs
}

func (j Job) options() fileio.WriteOptions {
	return fileio.WriteOptions{Format: j.Kind.format, Legend: j.Legend}
}

// Losses returns what the export would drop, and what would stop it.
func (j Job) Losses() []fileio.Loss {
	if j.Kind.format != 0 {
		return j.options().Losses(j.Levels, false)
	}
	if !j.Kind.ForJudge() {
		return nil
	}
	var losses []fileio.Loss
	for i, in := range j.inputs() {
		for _, loss := range in.Losses() {
			loss.Level = i
			losses = append(losses, loss)
		}
	}
	return losses
}

// Output is an export that is worked out, and only needs a place.
type Output struct {
	Notes []string // sentences for the user

	job   Job
	parts []part
	files [][][]byte // by level and then by part
}

// Make solves whatever the export needs, without the things that Losses lists. It writes nothing,
// so a level that has no answer leaves no part of a pack behind.
func (j Job) Make(ctx context.Context) (*Output, error) {
	o := &Output{job: j, parts: j.Kind.parts}
	if j.Kind.IsLevel() {
		return o, nil
	}
	for i, l := range j.Levels.All() {
		j.Levels = j.Levels.With(i, l.Doubted(j.InDoubt))
	}
	if j.Kind.Form != 0 {
		var file bytes.Buffer
		notes, err := j.Kind.Form.Write(ctx, &file, j.Levels, j.Share)
		return &Output{Notes: notes, job: j, files: [][][]byte{{file.Bytes()}}}, err
	}
	if j.Kind.drawing != nil {
		o.parts = j.Kind.drawing.parts(j.Map)
	}
	if j.Kind.ID == sheetID {
		o.parts = sheetParts(j.Blocked)
	}
	inputs := j.inputs()
	if j.Kind.ForJudge() && len(inputs) > 1 {
		o.parts = []part{judgeInput, judgeAnswer}
	}
	for i, in := range inputs {
		files, err := o.makeParts(ctx, in)
		if err != nil && len(inputs) > 1 {
			err = fmt.Errorf("level %d: %w", i+1, err)
		}
		if err != nil {
			return nil, err
		}
		o.files = append(o.files, files)
	}
	return o, nil
}

func (o *Output) makeParts(ctx context.Context, in judge.Input) (files [][]byte, err error) {
	if o.job.Kind.ForJudge() {
		in, err = in.Stripped()
		if err != nil {
			return nil, err
		}
	}
	for _, p := range o.parts {
		var text bytes.Buffer
		if err := p.write(ctx, &text, in); err != nil {
			return nil, err
		}
		files = append(files, text.Bytes())
	}
	return files, nil
}

// Files returns what to [Write] for the path that the user chose.
func (o *Output) Files(path string) (files []fileio.File, err error) {
	if o.job.Kind.format != 0 {
		files, err = o.job.options().Files(path, o.job.Levels)
	}
	for i, texts := range o.files {
		numbered := fileio.NumberedPath(path, i, len(o.files))
		for k, text := range texts {
			if len(o.parts) > 1 {
				numbered = strings.TrimSuffix(numbered, filepath.Ext(numbered)) + o.parts[k].extension
			}
			files = append(files, fileio.File{Path: numbered, Write: func(w io.Writer) error { return writeBytes(w, text) }})
		}
	}
	isPack := !o.job.Picked && o.job.Kind.Form == 0 && !o.job.Kind.NeedsWidths()
	return WithLeftovers(files, path, o.job.Kind.format, isPack), err
}
