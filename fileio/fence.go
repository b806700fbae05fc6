package fileio

import (
	"bytes"
	"errors"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
)

// maxFences bounds the work of trying each code block of a document.
const maxFences = 20

// readFenced reads the one code block that holds a level, or the whole text if it has no blocks.
func (r *reading) readFenced() error {
	blocks := codeBlocks(r.text)
	if len(blocks) == 0 {
		return r.readFormat()
	}
	var found, failed *reading
	var failure error
	for _, block := range blocks {
		attempt := &reading{options: r.options, path: r.path, text: block, partial: true}
		switch err := attempt.readFormat(); {
		case errors.Is(err, ErrLimit):
			return err
		case err != nil && (failed == nil || holdsRows(block) && !holdsRows(failed.text)):
			failed, failure = attempt, err
		case err != nil:
		case found != nil:
			return block.TrimLeft().Errorf("a second level starts here; keep one code block with a level in the file")
		default:
			found = attempt
		}
	}
	if found == nil || failed != nil && holdsRows(failed.text) {
		*r = *failed
		return failure
	}
	*r = *found
	return nil
}

// holdsRows reports whether a code block that cannot be read was meant as a level: two lines of one length, with walls.
func holdsRows(block source.Span) bool {
	first, rest := block.NextLine()
	second, _ := rest.NextLine()
	return !second.Empty() && !textgrid.IsRemark(first) && !textgrid.IsRemark(second) &&
		max(first.Len()-second.Len(), second.Len()-first.Len()) <= 1
}

// codeBlocks returns the contents of the Markdown code blocks in text.
func codeBlocks(text source.Span) []source.Span {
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
		if language, after, _ := inside.Cut('\n'); textgrid.IsRemark(language) {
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
