package share

import (
	"context"
	"fmt"
	"strconv"

	"mazewright/level"
)

// Paper is a size of page.
type Paper uint8

// The sizes.
const (
	A4 Paper = iota
	Letter
)

// Papers returns every size.
func Papers() []Paper { return []Paper{A4, Letter} }

// String returns the size's name on the command line.
func (p Paper) String() string { return [...]string{"a4", "letter"}[p] }

// LevelsPerPage returns the choices for [Options.PerPage].
func LevelsPerPage() []int { return []int{1, 2, 4, 6} }

// Lengths on the page, in points.
const (
	margin       = 40
	gutter       = 24
	leastCell    = 10 // 3.5 mm: the letter on a key can still be read
	leastDetail  = 5  // a smaller cell gets no lines round it
	greatestCell = 44
	rulerSize    = 18
	keyPicture   = 14
)

// area is a part of a page, from its top left.
type area struct{ x, y, width, height float64 }

// layout places articles on pages.
type layout struct {
	*document
	title string
}

func newLayout(paper Paper, title string) *layout {
	return &layout{newDocument(paper, title), title}
}

// newPage returns the places for a number of articles.
func (b *layout) newPage(articles int) []area {
	b.pdf.AddPage()
	whole := b.places(1)[0]
	foot, number := whole.y+whole.height+8, strconv.Itoa(b.pdf.PageNo())
	b.paragraph(footerStyle, b.title, area{x: whole.x, y: foot, width: whole.width - 50})
	b.line(footerStyle, number, whole.x+whole.width-b.width(footerStyle, number), foot)
	return b.places(articles)
}

func (b *layout) places(articles int) (places []area) {
	cols := 1 + min(1, articles/4)
	rows := max(1, articles/cols)
	width, height := b.pdf.GetPageSize()
	across, down := (width-2*margin+gutter)/float64(cols), (height-2*margin+gutter)/float64(rows)
	for i := range rows * cols {
		places = append(places, area{margin + across*float64(i%cols), margin + down*float64(i/cols), across - gutter, down - gutter})
	}
	return places
}

// section starts a page, and puts up to perPage articles on each. One that would then be too small to
// read gets a page to itself, or is cut into parts.
func (b *layout) section(ctx context.Context, articles []article, perPage int) {
	var free []area
	for _, a := range articles {
		fits := func(place area) bool { return cellSide(a.scene.Level.Bounds(), b.roomForGrid(a, place)) >= leastCell }
		switch {
		case ctx.Err() != nil:
			return
		case a.sheet != nil:
			free = nil
			b.sheet(a.sheet)
		case fits(b.places(perPage)[0]):
			if len(free) == 0 {
				free = b.newPage(perPage)
			}
			b.article(a, free[0])
			free = free[1:]
		case fits(b.places(1)[0]):
			free = nil
			b.article(a, b.newPage(1)[0])
		default:
			free = nil
			b.inParts(ctx, a)
		}
	}
}

func cellSide(cells level.Rect, room area) float64 {
	return min(room.width/float64(cells.Cols()), room.height/float64(cells.Rows()), greatestCell)
}

// roomForGrid returns what the article's text leaves of a place.
func (b *layout) roomForGrid(a article, place area) area {
	b.measuring = true
	above, below := b.heading(a, place), b.keyAndRules(a, place)
	b.measuring = false
	return area{place.x, place.y + above, place.width, place.height - above - below}
}

func (b *layout) article(a article, place area) {
	room, cells := b.roomForGrid(a, place), a.scene.Level.Bounds()
	side := cellSide(cells, room)
	b.bookmark(a.title, place.y)
	b.heading(a, place)
	b.grid(&a.scene, cells, room.x+(room.width-side*float64(cells.Cols()))/2, room.y, side)
	place.y = room.y + side*float64(cells.Rows())
	b.keyAndRules(a, place)
}

// inParts cuts a level into equal parts, which repeat their neighbours' edge cells to show how they join.
// The parts of a long, low level share pages.
func (b *layout) inParts(ctx context.Context, a article) {
	l, room := a.scene.Level, b.roomForGrid(a, b.places(1)[0])
	captioned := captionStyle.leading() + rulerSize // the height above each part
	split := func(cells int, length float64) (parts, stride int) {
		most := int(length/leastCell) - 1
		parts = max(1, (cells-1+most-1)/most)
		return parts, (cells - 1 + parts - 1) / parts
	}
	down, rows := split(l.Rows(), room.height-captioned)
	across, cols := split(l.Cols(), room.width-rulerSize)
	size, parts := level.Cell{Row: rows + 1, Col: cols + 1}, down*across
	perPage := max(1, min(parts, int(room.height/(captioned+leastCell*float64(size.Row)))))
	side := cellSide(level.Rect{Max: size}, area{width: room.width - rulerSize, height: room.height/float64(perPage) - captioned})
	for first := 0; first < parts && ctx.Err() == nil; first += perPage {
		place := b.newPage(1)[0]
		if first == 0 {
			b.bookmark(a.title, place.y)
		}
		place.y += b.heading(a, place)
		for i := first; i < min(first+perPage, parts); i++ {
			corner := level.Cell{Row: i / across * rows, Col: i % across * cols}
			part := level.Rect{Min: corner, Max: corner.Add(size)}.Intersect(l.Bounds())
			b.line(captionStyle, fmt.Sprintf("Part %d of %d (%d across, %d down): rows %d to %d, columns %d to %d",
				i+1, parts, across, down, part.Min.Row+1, part.Max.Row, part.Min.Col+1, part.Max.Col), place.x, place.y+6)
			place.y += captioned
			b.grid(&a.scene, part, place.x+rulerSize, place.y, side)
			b.rulers(part, place.x+rulerSize, place.y, side, 0)
			place.y += side * float64(part.Rows())
		}
		b.keyAndRules(a, place)
	}
}

// rulers numbers the rows and columns of a part, at a gap from it.
func (b *layout) rulers(part level.Rect, x, y, side, gap float64) {
	every := 5
	for float64(every)*side < 20 {
		every *= 2
	}
	for n := part.Min.Col/every*every + every; n <= part.Max.Col; n += every {
		text := strconv.Itoa(n)
		b.line(rulerStyle, text, x+(float64(n-part.Min.Col)-0.5)*side-b.width(rulerStyle, text)/2, y-gap-rulerStyle.leading()-1)
	}
	for n := part.Min.Row/every*every + every; n <= part.Max.Row; n += every {
		text := strconv.Itoa(n)
		b.line(rulerStyle, text, x-gap-3-b.width(rulerStyle, text), y+(float64(n-part.Min.Row)-0.5)*side-rulerStyle.leading()/2)
	}
}

// heading prints what stands above the grid, and returns its height.
func (b *layout) heading(a article, place area) float64 {
	height := b.paragraph(titleStyle, a.title, place)
	place.y += height
	return height + b.paragraph(leadStyle, a.lead, place) + 8
}

// keyAndRules prints what stands below the grid, and returns its height.
func (b *layout) keyAndRules(a article, place area) float64 {
	const gap = 4
	x, y := 0.0, 2.0*gap
	for _, entry := range a.key {
		width := keyPicture + gap + b.width(rulesStyle, entry.name)
		if x+width > place.width {
			x, y = 0, y+keyPicture+gap
		}
		b.picture(entry.picture, place.x+x, place.y+y, keyPicture)
		b.line(rulesStyle, entry.name, place.x+x+keyPicture+gap, place.y+y+(keyPicture-rulesStyle.leading())/2)
		x += width + 3*gap
	}
	if len(a.key) > 0 {
		y += keyPicture + gap
	}
	place.y += y
	return y + b.paragraph(rulesStyle, a.rules, place)
}
