package share

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"codeberg.org/go-pdf/fpdf"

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
	title     string
	paper     fpdf.SizeType // upright
	landscape bool          // of the pages to come
}

func newLayout(paper Paper, title string) *layout {
	b := &layout{document: newDocument(paper, title), title: title}
	b.paper.Wd, b.paper.Ht = b.pdf.GetPageSize()
	return b
}

// newPage returns the places for a number of articles.
func (b *layout) newPage(articles int) []area {
	if b.landscape {
		// The library would place pictures on a "landscape" page by its upright height.
		b.pdf.AddPageFormat("portrait", fpdf.SizeType{Wd: b.paper.Ht, Ht: b.paper.Wd})
	} else {
		b.pdf.AddPage()
	}
	whole := b.places(1)[0]
	foot, number := whole.y+whole.height+8, strconv.Itoa(b.pdf.PageNo())
	b.paragraph(footerStyle, b.title, area{x: whole.x, y: foot, width: whole.width - 50})
	b.line(footerStyle, number, whole.x+whole.width-b.width(footerStyle, number), foot)
	return b.places(articles)
}

func (b *layout) places(articles int) (places []area) {
	cols := 1 + min(1, articles/4)
	rows := max(1, articles/cols)
	width, height := b.paper.Wd, b.paper.Ht
	if b.landscape {
		width, height = height, width
	}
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
		apart := b.takeLongKey(&a)
		switch {
		case ctx.Err() != nil:
			return
		case a.sheet != nil:
			free = nil
			b.sheet(a.sheet)
		case perPage > 1 && b.sideIn(a, b.places(perPage)[0]) >= leastCell:
			if len(free) == 0 {
				free = b.newPage(perPage)
			}
			b.article(a, free[0])
			free = free[1:]
		default:
			free = nil
			b.alone(ctx, a)
		}
		for len(apart) > 0 {
			place := b.newPage(1)[0]
			height := b.heading(article{title: "Key: " + a.title}, place)
			_, apart = b.explain(apart, area{place.x, place.y + height, place.width, place.height - height})
			free = nil
		}
	}
}

// takeLongKey takes own tiles out of an article's key if they would crowd its grid, and returns them.
func (b *layout) takeLongKey(a *article) []keyEntry {
	builtIn, own := partKey(a.key)
	page := b.places(1)[0]
	page.height *= 0.4
	b.measuring = true
	_, rest := b.explain(own, page)
	b.measuring = false
	if len(rest) == 0 {
		return nil
	}
	a.key = builtIn
	return own
}

// alone gives an article a page, which is turned if a wide level then prints much larger.
func (b *layout) alone(ctx context.Context, a article) {
	upright := b.sideIn(a, b.places(1)[0])
	b.landscape = a.cells.Cols() > a.cells.Rows()
	b.landscape = b.landscape && b.sideIn(a, b.places(1)[0]) >= max(1.2*upright, leastCell)
	if b.landscape || upright >= leastCell {
		b.article(a, b.newPage(1)[0])
	} else {
		b.inParts(ctx, a)
	}
	b.landscape = false
}

func (b *layout) sideIn(a article, place area) float64 {
	return cellSide(a.cells, b.roomForGrid(a, place))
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
	room, cells := b.roomForGrid(a, place), a.cells
	side := cellSide(cells, room)
	b.bookmark(a.title, place.y)
	b.heading(a, place)
	b.grid(&a.scene, cells, room.x+(room.width-side*float64(cells.Cols()))/2, room.y, side).route(a.route)
	place.y = room.y + side*float64(cells.Rows())
	b.keyAndRules(a, place)
}

// inParts cuts a level into equal parts, which repeat their neighbours' edge cells to show how they join.
// The parts of a long, low level share pages.
func (b *layout) inParts(ctx context.Context, a article) {
	whole, room := a.cells, b.roomForGrid(a, b.places(1)[0])
	captioned := captionStyle.leading() + rulerSize // the height above each part
	split := func(cells int, length float64) (parts, stride int) {
		most := int(length/leastCell) - 1
		parts = max(1, (cells-1+most-1)/most)
		return parts, (cells - 1 + parts - 1) / parts
	}
	down, rows := split(whole.Rows(), room.height-captioned)
	across, cols := split(whole.Cols(), room.width-rulerSize)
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
			corner := whole.Min.Add(level.Cell{Row: i / across * rows, Col: i % across * cols})
			part := level.Rect{Min: corner, Max: corner.Add(size)}.Intersect(whole)
			b.line(captionStyle, fmt.Sprintf("Part %d of %d (%d across, %d down): rows %d to %d, columns %d to %d",
				i+1, parts, across, down, part.Min.Row+1, part.Max.Row, part.Min.Col+1, part.Max.Col), place.x, place.y+6)
			place.y += captioned
			b.grid(&a.scene, part, place.x+rulerSize, place.y, side).route(a.route)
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
	builtIn, own := partKey(a.key)
	for _, entry := range builtIn {
		width := keyPicture + gap + b.width(rulesStyle, entry.name)
		if x+width > place.width {
			x, y = 0, y+keyPicture+gap
		}
		b.picture(entry.picture, place.x+x, place.y+y, keyPicture)
		b.line(rulesStyle, entry.name, place.x+x+keyPicture+gap, place.y+y+(keyPicture-rulesStyle.leading())/2)
		x += width + 3*gap
	}
	if len(builtIn) > 0 {
		y += keyPicture + gap
	}
	place.y += y
	height := b.paragraph(rulesStyle, a.rules, place)
	place.y += height
	place.height = math.Inf(1)
	ownHeight, _ := b.explain(own, place)
	return y + height + ownHeight
}

func partKey(key []keyEntry) (builtIn, own []keyEntry) {
	for _, entry := range key {
		if entry.isOwn {
			own = append(own, entry)
		} else {
			builtIn = append(builtIn, entry)
		}
	}
	return builtIn, own
}

// explain prints as many entries as fit, each with its rule, and in two columns where there is room.
// It returns their height, and those that are left.
func (b *layout) explain(entries []keyEntry, place area) (height float64, rest []keyEntry) {
	const gap, leastWidth = 4, 240
	cols := min(2, max(1, int(place.width/leastWidth)))
	width := (place.width + gutter) / float64(cols)
	for len(entries) > 0 && height+keyStyle.leading()*float64(keyStyle.lines)+gap <= place.height {
		row, tallest := entries[:min(cols, len(entries))], float64(keyPicture)
		for i, entry := range row {
			x, y := place.x+float64(i)*width, place.y+height+gap
			b.picture(entry.picture, x, y, keyPicture)
			tallest = max(tallest, b.paragraph(keyStyle, entry.name+": "+entry.help, area{x: x + keyPicture + gap, y: y + 1, width: width - gutter - keyPicture}))
		}
		entries, height = entries[len(row):], height+gap+tallest
	}
	return height, entries
}
