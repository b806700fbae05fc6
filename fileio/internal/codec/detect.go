package codec

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
)

// Opening is a text, with the lines by which a format recognises it: the titles at the top, and the first line after them.
type Opening struct {
	Text   source.Span
	lines  []openingLine
	Legend legend.Legend
}

type openingLine struct{ line, rest source.Span }

// Detect returns the format of text.
func Detect(text source.Span, named legend.Legend) Format {
	if textgrid.IsDeclared(text) { // its rows may look like anything
		return Text
	}
	o := &Opening{Text: text, Legend: named}
	numbered := 0
	for line, rest := range OpeningLines(text) {
		o.lines = append(o.lines, openingLine{line, rest})
		numbered += len(line.Ints(1))
		if numbered > 3 { // which is past any titles
			break
		}
	}
	return Table[slices.IndexFunc(Table, func(c *Codec) bool { return c.Recognises(o) })].Format
}

// Find returns the text from the first opening line at which starts is true.
func (o *Opening) Find(starts func(line, rest source.Span) bool) (source.Span, bool) {
	for _, l := range o.lines {
		if starts(l.line, l.rest) {
			return o.Text.Since(l.line), true
		}
	}
	return o.Text.End(), false
}

// Numbers returns the text from the first line of numbers, which alone can open a judge's file.
func (o *Opening) Numbers() source.Span {
	text, _ := o.Find(func(line, _ source.Span) bool { return len(line.Ints(4)) > 0 })
	return text
}

// JSON returns the text from the JSON object on, if there is one.
func (o *Opening) JSON() (source.Span, bool) {
	return o.Find(func(line, _ source.Span) bool { return StartsJSON(o.Text.Since(line)) })
}

// FirstField returns the first field of the JSON object that is one of names, or "".
func (o *Opening) FirstField(names ...string) (first string) {
	if text, ok := o.JSON(); ok && source.TidyJSON(text) == nil {
		j := source.NewJSON(text)
		j.Object(func(name string, _ source.Span) error {
			if slices.Contains(names, name) {
				first = name
				return source.ErrEnough
			}
			return j.Skip()
		})
	}
	return first
}

// OpeningLines yields the titles at the top of text and the first line after them, each with the text that follows it.
// A very long line is cut short.
func OpeningLines(text source.Span) iter.Seq2[source.Span, source.Span] {
	const enough = 4096 // to recognise a line by
	return func(yield func(line, rest source.Span) bool) {
		for range textgrid.MaxMarginLines {
			var line source.Span
			line, text = text.NextLine()
			if start := line.TrimLeft(); line.Empty() || !yield(start.To(min(start.Len(), enough)).Trim(), text) || !textgrid.IsRemark(line) {
				return
			}
		}
	}
}

// SkipTitles moves the text on to the first opening line at which starts is true, and returns the title above it.
// If there is no such line, the text stays as it is.
func (r *Reading) SkipTitles(starts func(line, rest source.Span) bool) (title string) {
	skipped := false
	for line, rest := range OpeningLines(r.Text) {
		if starts(line, rest) {
			if skipped {
				r.LeaveOut(OtherText)
				r.Note("The text above line %d was taken for a title.", line.Line())
			}
			r.Text = r.Text.Since(line)
			return title
		}
		skipped, title = true, cmp.Or(title, textgrid.Title(line))
	}
	return ""
}

// SkipRemarks allows a few closing words in the text that follows a level.
// It returns the first line that could be more of the level, or an empty span.
func (r *Reading) SkipRemarks(rest source.Span) source.Span {
	count := 0
	for line := range rest.Lines() {
		count++
		if count > textgrid.MaxMarginLines || !textgrid.IsRemark(line) || textgrid.Title(line) == "" ||
			bytes.ContainsAny(line.Trim().Text[:1], `{["<`) {
			return line.Trim()
		}
	}
	if count > 0 {
		r.LeaveOut(OtherText)
		r.Note("The text from line %d on was left out.", rest.TrimLeft().Line())
	}
	return rest.End()
}

// StartsJSON reports whether text opens an object, and not a list of rows in braces.
func StartsJSON(text source.Span) bool {
	text = text.TrimLeft()
	if !text.HasPrefix("{") {
		return false
	}
	for text = text.From(1).TrimLeft(); text.HasPrefix("//"); text = text.TrimLeft() {
		_, text, _ = text.Cut('\n')
	}
	first := text.Text[:min(text.Len(), 256)]
	end := bytes.IndexAny(first, ":,}")
	return end > 0 && first[end] == ':' && (text.HasPrefix(`"`) || text.HasPrefix("“")) &&
		bytes.Count(first[:end], []byte(`"`))+bytes.Count(first[:end], []byte("”"))*2 == 2
}

// LoneList returns the list of an object that holds nothing else, as in {"maze": ["..", "#*"]}.
func LoneList(text source.Span) (list source.Span, ok bool) {
	j := source.NewJSON(text)
	err := j.Object(func(name string, _ source.Span) (err error) {
		if ok || name == "levels" || name == "layers" || j.Peek() != '[' {
			return source.ErrEnough
		}
		list, err = j.Raw()
		ok = true
		return err
	})
	return list, ok && err == nil && j.Rest().TrimLeft().Empty()
}

// OpenJSON moves the text on to the object in it, and mends what is only a matter of typing.
func (r *Reading) OpenJSON() error {
	r.SkipTitles(func(line, _ source.Span) bool { return line.HasPrefix("{") })
	r.Text = r.Text.TrimLeft()
	if !r.Text.HasPrefix("{") && !r.Text.HasPrefix("//") {
		return r.Text.Errorf("a %s is JSON, which starts with {; read the file in another format", r.Format.Title())
	}
	return source.TidyJSON(r.Text)
}
