package share

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/advice"
	"mazewright/solver/escape"
)

// sheet is one page about a level's escape, for a reader who has not seen the editor.
type sheet struct {
	*advice.Study
	title string
	zones []int32 // by cell: the place in Losses, from 1, of the exit to use; nil if there is no plan
}

func newSheet(ctx context.Context, study *advice.Study, title string) (s *sheet, err error) {
	s = &sheet{Study: study, title: title}
	if s.Plan != nil {
		var exits []escape.ExitUse
		for _, loss := range s.Losses {
			exits = append(exits, loss.ExitUse)
		}
		s.zones, err = s.Plan.Zones(ctx, s.Level, exits)
	}
	return s, err
}

// WriteSheet writes the evacuation sheet of a study, as a PDF of one page.
func WriteSheet(ctx context.Context, w io.Writer, study *advice.Study, paper Paper) (notes []string, err error) {
	s, err := newSheet(ctx, study, cmp.Or(study.Level.Info().Name, "Evacuation"))
	if err != nil {
		return nil, err
	}
	b := newLayout(paper, s.title)
	b.sheet(s)
	if len(b.lacking) > 0 {
		notes = append(notes, b.lackingNote())
	}
	return notes, render.Encode(ctx, w, b.pdf.Output)
}

var (
	headlineStyle = textStyle{"B", 12, 0, 2}
	cautionStyle  = textStyle{"B", 9.5, 0, 2}
	entryStyle    = textStyle{"", 9, 0, 2}
	detailStyle   = textStyle{"", 8.5, 0x40, 5}
)

const (
	sectionGap          = 12
	leastChart          = 70
	fewExits, mostExits = 4, 30 // that are listed in full, and at all
	mostChanges         = 7
)

// sheet fills a page. The text takes what it needs, the floor as much as it can use, and the chart the rest.
func (b *layout) sheet(s *sheet) {
	page := b.newPage(1)[0]
	b.bookmark(s.title, page.y)
	half := (page.width - gutter) / 2
	listed := min(len(s.Losses), mostExits)
	lists := func(y float64) float64 {
		return max(b.exitsAndLimit(s, listed, area{page.x, y, half, 0}), b.helps(s, area{page.x + half + gutter, y, half, 0})) + sectionGap
	}
	y, bottom := page.y+b.sheetHeading(s, page)+sectionGap, page.y+page.height
	// Exits are listed in full for as long as that takes no room from the floor.
	wanted := page.width*float64(s.Level.Rows())/float64(s.Level.Cols()) + 3*rulerSize
	b.measuring = true
	for listed > fewExits && y+wanted+lists(0)+leastChart+sectionGap > bottom {
		listed--
	}
	listsHeight := lists(0)
	b.measuring = false
	y += b.floorPlan(s, area{page.x, y, page.width, bottom - y - listsHeight - leastChart - sectionGap}) + sectionGap
	y += lists(y)
	if s.Plan != nil {
		b.remaining(s, area{page.x, y, page.width, bottom - y})
	}
}

// column prints paragraphs one below another.
type column struct {
	*layout
	place area // its height is what has been printed
}

func (c *column) add(style textStyle, text string, indent float64) {
	if text != "" {
		c.place.height += c.paragraph(style, text, area{x: c.place.x + indent, y: c.y(), width: c.place.width - indent})
	}
}

func (c *column) skip(height float64) { c.place.height += height }

func (c *column) y() float64 { return c.place.y + c.place.height }

func (b *layout) sheetHeading(s *sheet, page area) float64 {
	c := column{b, area{x: page.x, y: page.y, width: page.width}}
	c.add(titleStyle, s.title, 0)
	c.add(headlineStyle, s.Headline(), 0)
	c.add(leadStyle, s.Comparison(s.Wording), 0)
	c.add(leadStyle, s.Level.Info().PlayerText, 0)
	if s.Level.Info().InDoubt {
		c.add(cautionStyle, "The file of this floor may have been misread, so nothing on this sheet is proved of it.", 0)
	}
	if s.Plan == nil {
		return c.place.height
	}
	c.skip(4)
	top := c.y()
	c.add(cautionStyle, escape.Caution, 9)
	c.add(detailStyle, s.Assumptions(), 9)
	b.fill(render.Light.Alert)
	b.pdf.Rect(page.x, top+1, 3, c.y()-top, "F")
	return c.place.height
}

func (b *layout) exitsAndLimit(s *sheet, listed int, place area) float64 {
	c, w := column{b, place}, s.Wording
	if s.Plan == nil {
		c.add(captionStyle, "Why not", 0)
		c.add(detailStyle, words.Capital(s.Failure.Error())+".", 0)
		return c.place.height
	}
	c.add(captionStyle, map[bool]string{true: "Exits, by what their loss costs", false: "Ways out"}[len(s.Losses) > 0], 0)
	byRope := len(s.Plan.Routes)
	var others []string
	for i, exit := range s.Losses {
		if byRope -= exit.Adventurers; i >= listed {
			others = append(others, fmt.Sprintf("%s at exit %d", words.Figure(exit.Adventurers), i+1))
			continue
		}
		c.skip(3)
		b.badge(i+1, place.x+badgeRadius, c.y()+badgeRadius+1)
		c.add(entryStyle, fmt.Sprintf("%s at %s", w.Count(exit.Adventurers), escape.Place(s.Level, exit.Cells[0])), 2*badgeRadius+5)
		c.add(detailStyle, fmt.Sprintf("%s wide. %s.", w.Length(len(exit.Cells), "cell"), exit.Describe(w, s.Plan)), 2*badgeRadius+5)
	}
	c.skip(3)
	if len(others) > 0 {
		c.add(rulesStyle, "Also "+words.List(others, "and")+".", 0)
	}
	if byRope > 0 {
		c.add(detailStyle, w.Count(byRope)+" by rope, each of which serves one.", 0)
	}
	c.skip(6)
	c.add(captionStyle, map[bool]string{true: "The bottleneck", false: "Why not faster"}[s.Plan.Limit.Kind == escape.Bottleneck], 0)
	c.add(detailStyle, s.Plan.Limit.Reason, 0)
	return c.place.height
}

func (b *layout) helps(s *sheet, place area) float64 {
	c := column{b, place}
	c.add(captionStyle, "What helps", 0)
	// The best of each kind comes before the second best of any.
	listed := slices.Clone(s.Advice.Changes)
	for i := len(listed) - 1; len(listed) > mostChanges; i-- {
		if slices.ContainsFunc(listed[:i], func(better advice.Change) bool { return better.Kind == listed[i].Kind }) {
			listed = slices.Delete(listed, i, i+1)
		}
	}
	for _, change := range listed {
		c.skip(3)
		c.add(entryStyle, change.Describe(s.Level), 0)
		c.add(detailStyle, change.Gain(s.Wording, s.Plan), 0)
	}
	c.skip(3)
	if len(listed) == 0 {
		c.add(entryStyle, "No single change was found that helps.", 0)
	}
	c.add(detailStyle, s.Advice.Extent(), 0)
	return c.place.height
}

// remaining charts how many are inside at each moment.
func (b *layout) remaining(s *sheet, place area) {
	const axis = 26 // the room for the counts
	b.line(captionStyle, fmt.Sprintf("%s remaining, at best", words.Capital(s.Wording.Many)), place.x, place.y)
	top := captionStyle.leading() + 6
	chart := area{place.x + axis, place.y + top, place.width - axis, place.height - top - rulerStyle.leading()}
	counts, everyone := s.Plan.Remaining(), len(s.Plan.Routes)
	x := func(second int) float64 { return chart.x + chart.width*float64(second)/float64(max(1, s.Plan.Time)) }
	y := func(count int) float64 { return chart.y + chart.height*(1-float64(count)/float64(everyone)) }

	b.fill(paleOf(render.Light.Accent))
	b.stroke(render.Light.Accent, 1)
	b.pdf.MoveTo(x(0), y(0))
	for second, count := range counts[:s.Plan.Time] {
		b.pdf.LineTo(x(second), y(count))
		b.pdf.LineTo(x(second+1), y(count))
	}
	b.pdf.LineTo(x(s.Plan.Time), y(0))
	b.pdf.DrawPath("FD")
	b.stroke(grey(0xa0), 0.3)
	for _, count := range slices.Compact([]int{0, everyone / 2, everyone}) {
		text := words.Figure(count)
		b.pdf.Line(chart.x, y(count), chart.x+chart.width, y(count))
		b.line(rulerStyle, text, chart.x-3-b.width(rulerStyle, text), y(count)-rulerStyle.leading()/2)
	}
	const ticks = 4
	for i := range min(ticks, s.Plan.Time) {
		second := s.Plan.Time * i / min(ticks, s.Plan.Time)
		b.pdf.Line(x(second), chart.y, x(second), y(0))
		b.line(rulerStyle, s.Wording.Seconds(second), x(second), y(0)+1)
	}
	end := s.Wording.Time(s.Plan.Time)
	b.line(rulerStyle, end, chart.x+chart.width-b.width(rulerStyle, end), y(0)+1)
}

const badgeRadius = 6.5

// badge prints an exit's number, in the colour of its zone.
func (b *layout) badge(number int, x, y float64) {
	if b.measuring {
		return
	}
	style, text := textStyle{"B", 8, 0xff, 1}, strconv.Itoa(number)
	b.fill(zoneColor(int32(number)))
	b.pdf.Circle(x, y, badgeRadius, "F")
	b.line(style, text, x-b.width(style, text)/2, y-style.leading()/2)
}

func (s *sheet) zoneAt(c level.Cell) int32 {
	if s.zones == nil {
		return 0
	}
	return s.zones[c.Row*s.Level.Cols()+c.Col]
}
