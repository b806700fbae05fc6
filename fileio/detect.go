package fileio

import (
	"bytes"
	"errors"
	"iter"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
)

// detect names the format of text by its first line that is not a title.
func detect(text source.Span) Format {
	for line, rest := range openingLines(text) {
		switch numbers := line.Ints(4); {
		case startsJSON(text.Since(line)):
			return jsonFormat(text.Since(line))
		case startsXML(line):
			return TMX
		case startsMovingAI(line) || startsScenario(line):
			return MovingAI
		case len(numbers) >= 3 && startsCrowd(text.Since(line)):
			return CrossTheMaze
		case len(numbers) == 1 && startsRooms(rest):
			return PuzzleRooms
		}
	}
	if _, ok := textgrid.FindList(text); ok && !isQuotedSheet(text) {
		return Text
	}
	if _, ok := textgrid.FindSeparator(text); ok {
		return CSV
	}
	return Text
}

// isQuotedSheet tells "#",".","*" on each line from a list of rows.
func isQuotedSheet(text source.Span) bool {
	list, _ := textgrid.FindList(text)
	_, ok := textgrid.FindSeparator(text)
	first, _, _ := list.Cut('\n')
	return ok && !bytes.ContainsAny(text.Before(list).Text, "[{(") && !bytes.HasSuffix(first.Trim().Text, []byte(","))
}

// openingLines yields the titles at the top of text and the first line after them, each with the text that follows it.
func openingLines(text source.Span) iter.Seq2[source.Span, source.Span] {
	return func(yield func(line, rest source.Span) bool) {
		for range textgrid.MaxMarginLines {
			var line source.Span
			if line, text = text.NextLine(); line.Empty() || !yield(line.Trim(), text) || !textgrid.IsRemark(line) {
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
				r.partial = true
				r.note("The text above line %d was taken for a title.", line.Line())
			}
			r.text = r.text.Since(line)
			return title
		}
		if skipped = true; title == "" {
			title = textgrid.Title(line)
		}
	}
	return ""
}

// skipRemarks allows a few closing words in the text that follows a level.
// It returns the first line that could be more of the level, or an empty span.
func (r *reading) skipRemarks(rest source.Span) source.Span {
	count := 0
	for line := range rest.Lines() {
		if count++; count > textgrid.MaxMarginLines || !textgrid.IsRemark(line) || textgrid.Title(line) == "" ||
			bytes.ContainsAny(line.Trim().Text[:1], `{["<`) {
			return line.Trim()
		}
	}
	if count > 0 {
		r.partial = true
		r.note("The text from line %d on was left out.", rest.TrimLeft().Line())
	}
	return rest.End()
}

// startsJSON reports whether text opens an object, and not a list of rows in braces.
func startsJSON(text source.Span) bool {
	if text = text.TrimLeft(); !text.HasPrefix("{") {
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
