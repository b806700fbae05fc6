package textgrid

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

const quotes = "\"'`“”„‘’‚«»"

// startsList returns where the bracket or quote that opens a list of rows stands in line, or -1.
// Code may come before it, as in "maze = [" or "String[] maze = {".
func startsList(line source.Span) int {
	text := line.Text[:min(line.Len(), maxLineBytes)]
	quote := bytes.IndexAny(text, quotes)
	if quote < 0 {
		return -1
	}
	lead := bytes.TrimRightFunc(text[:quote], source.IsBlank)
	if len(lead) > 0 && !bytes.ContainsAny(lead[len(lead)-1:], "[{(=") {
		return -1
	}
	_, quoteSize := utf8.DecodeRune(text[quote:])
	first := line.To(len(text)).From(quote + quoteSize)
	if end := bytes.IndexAny(first.Text, quotes); end >= 0 {
		first = first.To(end)
	}
	// A line that is only in quotes is more often a title.
	isItem, k := len(lead) > 0 || bytes.ContainsAny(text, ","), kindOf(first)
	if k == drawn || isItem && k != prose && (allTiles(first) || k != size && k != word && width(first) > 2) {
		return quote
	}
	return -1
}

var (
	valueLists = source.Pattern(`[\[{(]\s*[\[{(]\s*([-\d]|(?i:true|false)\b)`)
	listValue  = source.Pattern(`^(-?\d{1,20}|(?i:true|false))(?:(\.0*)[^.\d])?`) // NumPy writes 1 as "1."
)

// FindList returns the text from the first row of a list of quoted rows on, if the text holds such a list.
func FindList(text source.Span) (source.Span, bool) {
	count := 0
	for line := range text.Lines() {
		if i := startsList(line); i >= 0 {
			list := text.Since(line).From(i)
			return list, !list.HasPrefix(`"""`) && !list.HasPrefix("'''")
		}
		if head := text.Since(line); bytes.ContainsAny(line.Text[:min(line.Len(), 200)], "[{(") {
			if match := valueLists().FindSubmatchIndex(head.Text[:min(head.Len(), 400)]); match != nil && match[0] < line.Len() {
				return head.From(match[2]), true
			}
		}
		count++
		if count > MaxMarginLines || !IsRemark(line) {
			break
		}
	}
	return text, false
}

// ReadList reads rows that are quoted as in a program: {"..", "#*"} or ['..', '#*'], or [['.', '.'], ['#', '*']] or [[0, 0], [1, 2]].
// It also reports whether the list is in braces with no code around it, as a judge writes it.
func ReadList(text source.Span, named legend.Legend) (g *Grid, judges bool, err error) {
	first, _ := FindList(text)
	lead := text.Before(first)
	code := bytes.TrimRightFunc(lead.Text, func(r rune) bool { return source.IsBlank(r) || strings.ContainsRune("[{(", r) })
	opening := lead.From(len(code)).Trim()
	g = &Grid{named: named}
	p := listParser{Grid: g, rest: first}
	for _, b := range opening.Text {
		if strings.IndexByte("[{(", b) >= 0 {
			p.depth++
		}
	}
	if p.depth > source.MaxNesting {
		return nil, false, tooDeep(opening)
	}
	if err := p.readItems(); err != nil {
		return nil, false, err
	}
	above := lead.To(bytes.LastIndexByte(lead.Before(opening).Text, '\n') + 1)
	below := p.rest.From(p.rest.Len() - len(bytes.TrimLeft(p.rest.Text, "]});, \n")))
	if err := checkRemarks(below); err != nil {
		return nil, false, err
	}
	judges = opening.Is("{") && lead.Before(opening).From(above.Len()).Trim().Empty()
	g.Skipped = !judges
	return g, judges, g.readMargins(above, below)
}

func tooDeep(place source.Span) error {
	return place.Limitf("the list is past the limit of %d levels of nesting", source.MaxNesting)
}

type listParser struct {
	*Grid
	rest    source.Span
	depth   int
	pending []source.Span // the strings since the last bracket
}

func (p *listParser) readItems() error {
	bare, nested := p.depth == 0, p.depth > 1
	for {
		p.rest = p.rest.TrimLeft()
		r, size := utf8.DecodeRune(p.rest.Text)
		var value []int
		if nested && r != ',' {
			value = listValue().FindSubmatchIndex(p.rest.Text[:min(p.rest.Len(), 40)])
		}
		var err error
		switch {
		case strings.ContainsRune(quotes, r):
			err = p.readString(size)
		case r == ',' || r == '+' || r == ';' && bare:
			p.rest = p.rest.From(1)
		case p.rest.HasPrefix("//") || p.rest.HasPrefix("# ") && !bare:
			_, p.rest, _ = p.rest.Cut('\n')
		case value != nil:
			if len(p.pending) == level.MaxSide {
				return tooWide(p.rest)
			}
			whole, withFraction := value[3], max(value[3], value[5])
			p.pending, p.rest = append(p.pending, p.rest.To(whole)), p.rest.From(withFraction)
		case bare:
			return p.flush(false)
		case p.rest.Empty():
			return p.rest.Errorf("the list of rows is not closed; the file may have been cut short")
		case strings.ContainsRune("[{(", r) && len(p.pending) == 0:
			p.depth++
			if p.depth > source.MaxNesting {
				return tooDeep(p.rest)
			}
			p.rest = p.rest.From(1)
		case strings.ContainsRune("]})", r):
			if len(p.rows) > 0 && len(p.pending) > 1 && !areCells(p.pending) {
				return p.pending[0].Errorf("a second list of rows starts here; keep one level in the file")
			}
			err = p.flush(nested && areCells(p.pending))
			p.rest = p.rest.From(1)
			p.depth--
			if p.depth == 0 {
				return err
			}
		default:
			return p.rest.Errorf("%q does not belong in a list of rows; put each row in quotes, with commas between", r)
		}
		if err != nil {
			return err
		}
	}
}

func (p *listParser) readString(quoteSize int) error {
	inner := p.rest.From(quoteSize)
	end := bytes.IndexAny(inner.Text[:min(inner.Len(), maxLineBytes)], quotes+"\n")
	switch {
	case end < 0 && inner.Len() > maxLineBytes:
		return tooWide(inner)
	case end < 0 || inner.Text[end] == '\n':
		return p.rest.Errorf("this row has no closing quote; add one")
	case len(p.pending) == level.MaxSide && areCells(p.pending) && p.depth > 1:
		return tooWide(inner)
	case len(p.pending) == level.MaxSide:
		return tooTall(inner)
	}
	_, size := utf8.DecodeRune(inner.Text[end:])
	row := inner.To(len(bytes.TrimSuffix(inner.Text[:end], []byte(`\n`))))
	p.pending, p.rest = append(p.pending, row), inner.From(end+size)
	return nil
}

func areCells(items []source.Span) bool {
	for _, item := range items {
		_, isNumber := item.Int()
		if utf8.RuneCount(item.Text) > 1 && (!isNumber || item.Len() > 3) && !item.Is("true") && !item.Is("false") {
			return false
		}
	}
	return len(items) > 0
}

// flush adds the pending strings, as the cells of one row or as a row each.
func (p *listParser) flush(cells bool) error {
	items := p.pending
	p.pending = p.pending[:0]
	if cells {
		values := make([]string, len(items))
		for i, item := range items {
			values[i] = string(item.Text)
		}
		return p.AddCells(values, items[len(items)-1], func(i int) source.Span { return items[i] })
	}
	for _, row := range items {
		if err := p.AddRow(row); err != nil {
			return err
		}
	}
	return nil
}
