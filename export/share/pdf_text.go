package share

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"

	"mazewright/internal/sprite"
	"mazewright/internal/words"
)

// document is a PDF that is measured in points, with the Go fonts embedded.
type document struct {
	pdf       *fpdf.Fpdf
	font      *sfnt.Font // the regular one; the bold has the same characters
	lacking   []rune
	pictures  map[sprite.Picture]fpdf.Template
	measuring bool // text and pictures are left undrawn
}

func newDocument(paper Paper, title string) *document {
	d := &document{pdf: fpdf.New("portrait", "pt", paper.String(), ""), pictures: map[sprite.Picture]fpdf.Template{}}
	d.font, _ = sfnt.Parse(goregular.TTF) // compiled in
	// The library writes into the bytes of a font as it makes a subset.
	d.pdf.AddUTF8FontFromBytes("go", "", slices.Clone(goregular.TTF))
	d.pdf.AddUTF8FontFromBytes("go", "B", slices.Clone(gobold.TTF))
	d.pdf.SetAutoPageBreak(false, 0)
	d.pdf.SetCellMargin(0)
	d.pdf.SetTitle(d.printable(title), true)
	d.pdf.SetCreator("Mazewright", true)
	return d
}

type textStyle struct {
	weight string
	size   float64
	grey   int
	lines  int // at most
}

var (
	titleStyle   = textStyle{"B", 15, 0, 2}
	leadStyle    = textStyle{"", 9.5, 0x30, 5}
	captionStyle = textStyle{"B", 9.5, 0x30, 1}
	rulesStyle   = textStyle{"", 8.5, 0x30, 16}
	keyStyle     = textStyle{"", 8.5, 0x30, 6}
	rulerStyle   = textStyle{"", 6.5, 0x50, 1}
	footerStyle  = textStyle{"", 8, 0x60, 1}
)

func (s textStyle) leading() float64 { return 1.35 * s.size }

// printable returns text on one line, with accents joined to their letters, and a question mark for each
// character that the font lacks.
func (d *document) printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1 // invisible anyway
		}
		if glyph, _ := d.font.GlyphIndex(nil, r); glyph != 0 && !unicode.IsControl(r) {
			return r
		}
		if !slices.Contains(d.lacking, r) {
			d.lacking = append(d.lacking, r)
		}
		return '?'
	}, norm.NFC.String(strings.Join(strings.Fields(text), " ")))
}

func (d *document) lackingNote() string {
	const most = 8
	var named []string
	for _, r := range d.lacking[:min(most, len(d.lacking))] {
		named = append(named, fmt.Sprintf("%q", r))
	}
	if len(d.lacking) > most {
		named = append(named, fmt.Sprintf("%d more", len(d.lacking)-most))
	}
	return fmt.Sprintf("The booklet's font lacks %s, and a question mark stands for each.", words.List(named, "and"))
}

func (d *document) width(s textStyle, text string) float64 {
	d.pdf.SetFont("go", s.weight, s.size)
	return d.pdf.GetStringWidth(text)
}

// wrap breaks text into lines, and cuts it short if it has too many for the style.
func (d *document) wrap(s textStyle, text string, width float64) []string {
	lines := d.pdf.SplitText(d.printable(text), width-d.width(s, "…"))
	if len(lines) > s.lines {
		lines = append(lines[:s.lines-1], lines[s.lines-1]+"…")
	}
	return lines
}

// line prints text that is printable, from its top left.
func (d *document) line(s textStyle, text string, x, y float64) {
	if !d.measuring {
		d.pdf.SetFont("go", s.weight, s.size)
		d.pdf.SetTextColor(s.grey, s.grey, s.grey)
		d.pdf.Text(x, y+s.size, text)
	}
}

// paragraph prints any text at the top of a place, and returns its height.
func (d *document) paragraph(s textStyle, text string, place area) float64 {
	lines := d.wrap(s, text, place.width)
	for i, line := range lines {
		d.line(s, line, place.x, place.y+float64(i)*s.leading())
	}
	return float64(len(lines)) * s.leading()
}

func (d *document) bookmark(text string, y float64) { d.pdf.Bookmark(d.printable(text), 0, y) }
