package share

import (
	"cmp"
	"errors"
	"image/color"
	"maps"
	"math"
	"slices"

	"codeberg.org/go-pdf/fpdf"

	"mazewright/internal/sprite"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
)

// zoneColors leave red to the bottleneck and to what is blocked.
var zoneColors = []uint32{0x1c7ed6, 0xd9660b, 0x12876a, 0x8a4fe0, 0xa67c00, 0xb83fc4, 0x0c8f9e, 0x5c940d, 0x9c6644, 0x5568e8}

func zoneColor(zone int32) color.NRGBA {
	if zone == 0 {
		return grey(0x50)
	}
	return sprite.RGB(zoneColors[int(zone-1)%len(zoneColors)])
}

func paleOf(c color.NRGBA) color.NRGBA { return sprite.Mix(grey(0xff), c, 0.25) }

func grey(shade uint8) color.NRGBA { return color.NRGBA{shade, shade, shade, 0xff} }

func (d *document) fill(c color.NRGBA) { d.pdf.SetFillColor(int(c.R), int(c.G), int(c.B)) }

func (d *document) stroke(c color.NRGBA, width float64) {
	d.pdf.SetDrawColor(int(c.R), int(c.G), int(c.B))
	d.pdf.SetLineWidth(width)
}

// floorPlan prints the whole level as large as fits in a place, with a line of key, and returns its height.
func (b *layout) floorPlan(s *sheet, place area) float64 {
	const around = 2*badgeRadius + 16 // for the exits' badges, and the rulers beyond them
	cells, key := s.Level.Bounds(), s.key()
	keyHeight := float64(len(b.wrap(detailStyle, key, place.width))) * detailStyle.leading()
	side := cellSide(cells, area{width: place.width - 2*around + 12, height: place.height - 2*around + 12 - keyHeight})
	g := pdfSurface{b.document, cells, place.x + (place.width-side*float64(cells.Cols())+12)/2, place.y + around - 4, side}

	for row := range cells.Rows() {
		for from, to := 0, 0; from < cells.Cols(); from = to {
			zone := s.zoneAt(level.Cell{Row: row, Col: from})
			for to < cells.Cols() && s.zoneAt(level.Cell{Row: row, Col: to}) == zone {
				to++
			}
			if zone > 0 {
				b.fill(paleOf(zoneColor(zone)))
				b.pdf.Rect(g.x(from), g.y(row), side*float64(to-from), side*1.02, "F")
			}
		}
	}
	scene := render.Scene{Level: s.Level, Theme: render.Light, OpenDoors: true, HideMarks: true}
	for _, rope := range s.Level.Marks(level.Rope) {
		scene.Figures = append(scene.Figures, render.Figure{Mark: level.Rope, Row: float64(rope.Row), Col: float64(rope.Col), Color: render.Light.Rope})
	}
	if side < leastDetail {
		scene.Figures = nil
	}
	b.grid(&scene, cells, g.left, g.top, side)
	b.rulers(cells, g.left, g.top, side, 2*badgeRadius+3)
	g.people(s)
	g.blocks(s.Blocked)
	g.trouble(s)
	g.arrows(s)
	g.areas(s.Level.Info().Areas)
	for i, exit := range s.Losses[:min(len(s.Losses), mostExits)] {
		x, y := g.beside(s.Level, exit.Cells)
		b.badge(i+1, x, y)
	}
	height := 2*around - 12 + side*float64(cells.Rows())
	return height + b.paragraph(detailStyle, key, area{x: place.x, y: place.y + height, width: place.width})
}

func (s *sheet) key() string {
	var parts []string
	note := func(present bool, part string) {
		if present {
			parts = append(parts, part)
		}
	}
	note(true, "each dot is one "+s.Wording.One)
	note(len(s.Losses) > 0, "each colour is the exit to use")
	note(len(s.troubleCells()) > 0, "red rings mark what holds the crowd up")
	note(len(s.Blocked) > 0, "crossed cells are blocked")
	note(s.Level.Info().CellSize > 0, "a cell is "+s.Wording.Length(1, ""))
	return words.Capital(words.List(parts, "and")) + "."
}

func (g pdfSurface) centre(c level.Cell) (x, y float64) {
	return g.x(c.Col) + g.side/2, g.y(c.Row) + g.side/2
}

func (g pdfSurface) people(s *sheet) {
	radius := 0.2 * g.side
	for _, c := range s.Level.Marks(level.Adventurer) {
		x, y := g.centre(c)
		g.fill(zoneColor(s.zoneAt(c)))
		if g.side < leastDetail {
			g.pdf.Rect(x-radius, y-radius, 2*radius, 2*radius, "F") // a tenth of the bytes of a circle
		} else {
			g.pdf.Circle(x, y, radius, "F")
		}
	}
}

func (g pdfSurface) blocks(blocked []level.Rect) {
	g.stroke(render.Light.Alert, 1.2)
	for _, r := range blocked {
		g.Outline(r, render.Light.Alert, false)
		g.pdf.Line(g.x(r.Min.Col), g.y(r.Min.Row), g.x(r.Max.Col), g.y(r.Max.Row))
		g.pdf.Line(g.x(r.Min.Col), g.y(r.Max.Row), g.x(r.Max.Col), g.y(r.Min.Row))
	}
}

// troubleCells returns the few cells that limit the escape or prevent it.
func (s *sheet) troubleCells() []level.Cell {
	const most = 40
	if f, ok := errors.AsType[*outcome.Failure](s.Failure); ok {
		return f.Cells[:min(len(f.Cells), 1)]
	}
	switch {
	case s.Plan == nil:
		return nil
	case s.Plan.Limit.Kind == escape.Bottleneck:
		return s.Plan.Limit.Cells[:min(len(s.Plan.Limit.Cells), most)]
	}
	return s.Plan.Limit.Cells[:min(len(s.Plan.Limit.Cells), 1)]
}

// trouble rings those cells, with one ring for those that lie close together.
func (g pdfSurface) trouble(s *sheet) {
	radius := max(1.1*g.side, 7)
	g.stroke(render.Light.Alert, 1.4)
	var ringed []level.Cell
	for _, c := range s.troubleCells() {
		if !slices.ContainsFunc(ringed, func(other level.Cell) bool {
			return g.side*math.Hypot(float64(c.Row-other.Row), float64(c.Col-other.Col)) < 1.5*radius
		}) {
			x, y := g.centre(c)
			g.pdf.Circle(x, y, radius, "D")
			ringed = append(ringed, c)
		}
	}
}

// arrows shows the busiest moves that lie well apart, among those that lead to their zone's exit.
func (g pdfSurface) arrows(s *sheet) {
	if s.Plan == nil {
		return
	}
	const few, most, least = 6, 24, 5 // past the first few, an arrow stands for at least so many people
	const apart, length = 52, 8
	type step struct{ from, to level.Cell }
	counts := map[step]int{}
	for _, r := range s.Plan.Routes {
		for second := range r.Leaves() {
			move := step{r.At(second), r.At(second + 1)}
			if _, isStep := move.from.Toward(move.to); isStep && s.zoneAt(move.from) == s.zoneAt(r.Rope()) && (move.to != r.Rope() || r.Leaves() == 1) {
				counts[move]++
			}
		}
	}
	var drawn []fpdf.PointType
	for _, move := range slices.SortedFunc(maps.Keys(counts), func(a, b step) int {
		return cmp.Or(counts[b]-counts[a], a.from.Compare(b.from), a.to.Compare(b.to))
	}) {
		x, y := g.centre(move.from)
		if len(drawn) == most || len(drawn) >= few && counts[move] < least || slices.ContainsFunc(drawn, func(p fpdf.PointType) bool { return math.Hypot(p.X-x, p.Y-y) < max(apart, 2*g.side) }) {
			continue
		}
		drawn = append(drawn, fpdf.PointType{X: x, Y: y})
		way := move.to.Sub(move.from)
		var outline []fpdf.PointType
		for _, p := range [][2]float64{{1, 0}, {0.1, 0.6}, {0.1, 0.2}, {-1, 0.2}, {-1, -0.2}, {0.1, -0.2}, {0.1, -0.6}} {
			ahead, aside := length*p[0], length*p[1]
			outline = append(outline, fpdf.PointType{X: x + ahead*float64(way.Col) - aside*float64(way.Row), Y: y + ahead*float64(way.Row) + aside*float64(way.Col)})
		}
		g.fill(sprite.Mix(zoneColor(s.zoneAt(move.from)), grey(0), 0.35))
		g.stroke(grey(0xff), 0.6)
		g.pdf.Polygon(outline, "FD")
	}
}

// areas prints each name at the top of its area, or as much of it as fits.
func (g pdfSurface) areas(areas []level.Area) {
	style := textStyle{"B", 7.5, 0x10, 1}
	var taken []area
	for _, a := range areas {
		name, room := g.printable(a.Name), max(g.side*float64(a.Rect.Cols()), 50)
		for letters := []rune(name); g.width(style, name) > room; name = string(letters) + "…" {
			letters = letters[:len(letters)-1]
		}
		label := area{y: g.y(a.Rect.Min.Row) + 2, width: g.width(style, name) + 4, height: style.leading()}
		label.x = g.x(a.Rect.Min.Col) + (g.side*float64(a.Rect.Cols())-label.width)/2
		for slices.ContainsFunc(taken, label.overlaps) && label.y < g.y(a.Rect.Max.Row) {
			label.y += label.height + 1
		}
		if label.y >= g.y(a.Rect.Max.Row)+2 || name == "" {
			continue
		}
		taken = append(taken, label)
		g.fill(grey(0xff))
		g.pdf.Rect(label.x, label.y, label.width, label.height, "F")
		g.line(style, name, label.x+2, label.y)
	}
}

func (a area) overlaps(b area) bool {
	return a.x < b.x+b.width && b.x < a.x+a.width && a.y < b.y+b.height && b.y < a.y+a.height
}

// beside returns where an exit's badge goes: on the side that people leave towards, or else above it.
func (g pdfSurface) beside(l *level.Level, exit []level.Cell) (x, y float64) {
	first, last, out := exit[0], exit[len(exit)-1], level.Cell{Row: -1}
	for _, d := range level.Directions() {
		if behind := l.At(first.Step(d.Opposite())); l.At(first.Step(d)) == level.Wall && behind != level.Wall && !l.Rule(behind).Wins {
			out = level.Cell{}.Step(d)
		}
	}
	away := g.side/2 + badgeRadius + 2
	return (g.x(first.Col)+g.x(last.Col+1))/2 + away*float64(out.Col), (g.y(first.Row)+g.y(last.Row+1))/2 + away*float64(out.Row)
}
