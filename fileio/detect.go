package fileio

import (
	"bytes"
	"iter"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
)

// detect names the format of text by its first line that is not a title.
func detect(text source.Span) Format {
	numbered := false // only the first line of numbers can open a judge's file
	for line, rest := range openingLines(text) {
		numbers := line.Ints(4)
		switch {
		case startsJSON(text.Since(line)):
			return jsonFormat(text.Since(line))
		case startsXML(line):
			return TMX
		case startsMovingAI(line) || startsScenario(line, rest):
			return MovingAI
		case !numbered && len(numbers) >= 3 && startsCrowd(text.Since(line)):
			return CrossTheMaze
		case !numbered && len(numbers) == 1 && startsRooms(rest):
			return PuzzleRooms
		}
		numbered = numbered || len(numbers) > 0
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
	return ok && !bytes.ContainsAny(text.Before(list).Text, "[{(")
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

// jsonFormat tells a Tiled map from a native file by the first field that only one of them has.
func jsonFormat(text source.Span) Format {
	if source.TidyJSON(text) != nil {
		return Native // whose reader gives the error
	}
	if _, ok := loneList(text); ok {
		return Text
	}
	format := Native
	j := source.NewJSON(text)
	j.Object(func(name string, _ source.Span) error {
		switch name {
		case "format", "levels":
			return errEnough
		case "compressionlevel", "infinite", "layers", "nextlayerid", "orientation", "tiledversion", "tilesets", "tilewidth":
			format = TMJ
			return errEnough
		}
		return j.Skip()
	})
	return format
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
