package codec

import (
	"bytes"
	"errors"
	"slices"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
)

// maxFences bounds the work of trying each code block of a document.
const maxFences = 20

// ReadFenced reads the code blocks that hold levels, or the whole text if it has no blocks.
func (r *Reading) ReadFenced(read func(*Reading) error) error {
	blocks := CodeBlocks(r.Text)
	if len(blocks) == 0 {
		return read(r)
	}
	before, _, _ := cutFence(r.Text)
	if holdsRows(before) {
		blocks = slices.Insert(blocks, 0, before)
	}
	// A block of one word, such as a program's answer, is also a row of keys. It counts only if there is nothing better.
	if better := slices.DeleteFunc(slices.Clone(blocks), isOneRemark); len(better) > 0 {
		blocks = better
	}
	var found []*Reading
	var failed *Reading
	var failure error
	for _, block := range blocks {
		attempt := &Reading{Options: r.Options, Path: r.Path, Text: block, Result: Result{Extras: OtherText}}
		err := read(attempt)
		switch {
		case err == nil:
			found = append(found, attempt)
		case errors.Is(err, source.ErrLimit) || holdsRows(block):
			*r = *attempt
			return err
		case failed == nil:
			failed, failure = attempt, err
		}
	}
	if found == nil {
		*r = *failed
		return failure
	}
	if len(found) > 1 {
		r.Format = found[0].Format
		return r.Join(found, nil)
	}
	*r = *found[0]
	return nil
}

func isOneRemark(block source.Span) bool {
	line, rest := block.NextLine()
	return rest.TrimLeft().Empty() && textgrid.IsRemark(line) && len(line.Ints(2)) < 2
}

// holdsRows reports whether text was meant as a level: after any title, it has two lines of about one length that are no prose.
func holdsRows(text source.Span) bool {
	for first, rest := range OpeningLines(text) {
		second, _ := rest.NextLine()
		if difference := first.Len() - second.Trim().Len(); !textgrid.IsRemark(first) {
			return !second.Empty() && !textgrid.IsRemark(second) && -1 <= difference && difference <= 1
		}
	}
	return false
}

// CodeBlocks returns the contents of the Markdown code blocks in text.
func CodeBlocks(text source.Span) []source.Span {
	if text.TrimLeft().HasPrefix("<") {
		return nil // a fence in XML is part of somebody's notes
	}
	var blocks []source.Span
	for len(blocks) < maxFences {
		_, inside, ok := cutFence(text)
		if !ok {
			break
		}
		// A chat may put the first row on the fence's own line, where a language belongs.
		if language, after, _ := inside.Cut('\n'); textgrid.IsRemark(language) || language.Is("c++") || language.Is("c#") {
			inside = after
		}
		inside, text, _ = cutFence(inside)
		if !inside.TrimLeft().Empty() {
			blocks = append(blocks, inside)
		}
	}
	return blocks
}

// cutFence splits text around the first ``` or ~~~ that starts or ends a line.
func cutFence(text source.Span) (before, after source.Span, found bool) {
	for _, mark := range []string{"`", "~"} {
		if !bytes.Contains(text.Text, []byte(mark+mark+mark)) {
			continue
		}
		if bytes.Contains(text.Text, []byte(`"`+mark+`"`)) && textgrid.IsDeclared(text) {
			continue // it is the symbol of a tile, as ~ is of ice
		}
		for rest := text; ; {
			i := bytes.Index(rest.Text, []byte(mark+mark+mark))
			if i < 0 {
				break
			}
			fence := rest.From(i)
			before, rest = text.Before(fence), fence.From(fence.Len()-len(bytes.TrimLeft(fence.Text, mark)))
			lead := bytes.TrimRight(before.Text, " \t")
			startsLine := len(lead) == 0 || lead[len(lead)-1] == '\n'
			if startsLine && (mark == "`" || rest.Empty() || fence.Before(rest).Len() == 3) ||
				mark == "`" && (rest.Empty() || rest.Text[0] == '\n') {
				return before, rest, true
			}
		}
	}
	return text, text.End(), false
}
