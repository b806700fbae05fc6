package source

import "bytes"

// TidyJSON mends in place what people and word processors do to JSON: // comments, a comma after the last
// item, typographic quotes and no-break spaces. It refuses nesting past the limit, and stops after the first value.
func TidyJSON(s Span) error {
	if s.Empty() || s.file.tidied == &s.Text[0] {
		return nil
	}
	err := tidyJSON(s)
	if err == nil {
		s.file.tidied = &s.Text[0]
	}
	return err
}

func tidyJSON(s Span) error {
	text, depth, comma := s.Text, 0, -1
	for i := 0; i < len(text); i++ {
		switch b := text[i]; b {
		case ' ', '\n', '\t':
			continue
		case ',':
			comma = i
			continue
		case '"':
			i += 1 + closingQuote(text[i+1:], `"`)
		case '{', '[':
			if depth++; depth > MaxNesting {
				return s.From(i).Limitf("the JSON is past the limit of %d levels of nesting", MaxNesting)
			}
		case '}', ']':
			if comma >= 0 {
				text[comma] = ' '
			}
			if depth--; depth <= 0 {
				return nil
			}
		case '/':
			if s.From(i).HasPrefix("//") {
				comment, _, _ := s.From(i).Cut('\n')
				for k := range comment.Text {
					comment.Text[k] = ' '
				}
				s.file.lostComments = true
				continue
			}
		case "\u00a0"[0]:
			if s.From(i).HasPrefix("\u00a0") {
				copy(text[i:], "  ")
				continue
			}
		case "“"[0]:
			if s.From(i).HasPrefix("“") {
				i += straighten(text[i:])
			}
		}
		comma = -1
	}
	return nil
}

// LostComments reports whether [TidyJSON] has removed a comment from the file.
func (f *File) LostComments() bool { return f.lostComments }

// closingQuote returns the index of the first quote that is not escaped, or the length of text.
func closingQuote(text []byte, quote string) int {
	for i := 0; ; i++ {
		skip := bytes.Index(text[i:], []byte(quote))
		if skip < 0 {
			return len(text)
		}
		i += skip
		escaped := false
		for k := i - 1; k >= 0 && text[k] == '\\'; k-- {
			escaped = !escaped
		}
		if !escaped {
			return i
		}
	}
}

// straighten replaces the typographic quotes that text starts with, padding them so that nothing moves.
// It returns where the closing one stands.
func straighten(text []byte) int {
	end := copy(text, `  "`)
	end += closingQuote(text[end:], "”")
	copy(text[end:], `"  `)
	return end
}

// TidyXML straightens the quotes around attributes in place, if a word processor has curled the first.
func TidyXML(s Span) {
	if _, first, _ := s.Cut('='); !first.HasPrefix("“") {
		return
	}
	for text, found := s.Text, true; found; {
		if _, text, found = bytes.Cut(text, []byte("=")); bytes.HasPrefix(text, []byte("“")) {
			text = text[straighten(text):]
		}
	}
}
