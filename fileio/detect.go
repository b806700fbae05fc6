package fileio

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
)

// opening is a text, with the lines by which a format recognises it: the titles at the top, and the first line after them.
type opening struct {
	text   source.Span
	lines  []openingLine
	legend legend.Legend
}

type openingLine struct{ line, rest source.Span }

// detect returns the format of text.
func detect(text source.Span, named legend.Legend) Format {
	o := &opening{text: text, legend: named}
	numbered := 0
	for line, rest := range openingLines(text) {
		o.lines = append(o.lines, openingLine{line, rest})
		numbered += len(line.Ints(1))
		if numbered > 3 { // which is past any titles
			break
		}
	}
	return codecs[slices.IndexFunc(codecs, func(c *codec) bool { return c.recognises(o) })].format
}

// find returns the text from the first opening line at which starts is true.
func (o *opening) find(starts func(line, rest source.Span) bool) (source.Span, bool) {
	for _, l := range o.lines {
		if starts(l.line, l.rest) {
			return o.text.Since(l.line), true
		}
	}
	return o.text.End(), false
}

// numbers returns the text from the first line of numbers, which alone can open a judge's file.
func (o *opening) numbers() source.Span {
	text, _ := o.find(func(line, _ source.Span) bool { return len(line.Ints(4)) > 0 })
	return text
}

// json returns the text from the JSON object on, if there is one.
func (o *opening) json() (source.Span, bool) {
	return o.find(func(line, _ source.Span) bool { return startsJSON(o.text.Since(line)) })
}

// firstField returns the first field of the JSON object that is one of names, or "".
func (o *opening) firstField(names ...string) (first string) {
	if text, ok := o.json(); ok && source.TidyJSON(text) == nil {
		j := source.NewJSON(text)
		j.Object(func(name string, _ source.Span) error {
			if slices.Contains(names, name) {
				first = name
				return errEnough
			}
			return j.Skip()
		})
	}
	return first
}

// openingLines yields the titles at the top of text and the first line after them, each with the text that follows it.
// A very long line is cut short.
func openingLines(text source.Span) iter.Seq2[source.Span, source.Span] {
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

// skipTitles moves the text on to the first opening line at which starts is true, and returns the title above it.
// If there is no such line, the text stays as it is.
func (r *reading) skipTitles(starts func(line, rest source.Span) bool) (title string) {
	skipped := false
	for line, rest := range openingLines(r.text) {
		if starts(line, rest) {
			if skipped {
				r.leaveOut(otherText)
				r.note("The text above line %d was taken for a title.", line.Line())
			}
			r.text = r.text.Since(line)
			return title
		}
		skipped, title = true, cmp.Or(title, textgrid.Title(line))
	}
	return ""
}

// skipRemarks allows a few closing words in the text that follows a level.
// It returns the first line that could be more of the level, or an empty span.
func (r *reading) skipRemarks(rest source.Span) source.Span {
	count := 0
	for line := range rest.Lines() {
		count++
		if count > textgrid.MaxMarginLines || !textgrid.IsRemark(line) || textgrid.Title(line) == "" ||
			bytes.ContainsAny(line.Trim().Text[:1], `{["<`) {
			return line.Trim()
		}
	}
	if count > 0 {
		r.leaveOut(otherText)
		r.note("The text from line %d on was left out.", rest.TrimLeft().Line())
	}
	return rest.End()
}

// startsJSON reports whether text opens an object, and not a list of rows in braces.
func startsJSON(text source.Span) bool {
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

// loneList returns the list of an object that holds nothing else, as in {"maze": ["..", "#*"]}.
func loneList(text source.Span) (list source.Span, ok bool) {
	j := source.NewJSON(text)
	err := j.Object(func(name string, _ source.Span) (err error) {
		if ok || name == "levels" || name == "layers" || j.Peek() != '[' {
			return errEnough
		}
		list, err = j.Raw()
		ok = true
		return err
	})
	return list, ok && err == nil && j.Rest().TrimLeft().Empty()
}
