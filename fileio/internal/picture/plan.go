package picture

// A floor plan's walls are found by morphology: an opening removes thin lines, and what is left is sorted by its
// connected parts, of which lettering and furniture drop out.

import (
	"image"
	"image/draw"
	"slices"
)

// Plan is the walls of a picture that has no cells of its own.
type Plan struct {
	Bounds    image.Rectangle // of the walls; empty if there are none
	Thickness int             // of a usual wall, in pixels

	picture *Picture
	walls   mask
}

// mask is a set of pixels.
type mask struct {
	set           []bool
	width, height int
}

// runs calls f with each stretch of set pixels, across or down, as its first index, the step to the next, and its length.
func (m mask) runs(across bool, f func(first, step, length int)) {
	if across {
		for y := range m.height {
			for x, from := 0, 0; x <= m.width; x++ {
				if x == m.width || !m.set[y*m.width+x] {
					if x > from {
						f(y*m.width+from, 1, x-from)
					}
					from = x + 1
				}
			}
		}
		return
	}
	from := make([]int, m.width) // row by row, which is far faster than column by column
	for y := range m.height + 1 {
		for x := range from {
			if y == m.height || !m.set[y*m.width+x] {
				if y > from[x] {
					f(from[x]*m.width+x, m.width, y-from[x])
				}
				from[x] = y + 1
			}
		}
	}
}

// thickness returns for each pixel the shorter of the two runs through it.
func (m mask) thickness() []uint16 {
	thickness := make([]uint16, len(m.set))
	for _, across := range []bool{true, false} {
		m.runs(across, func(first, step, length int) {
			for i := first; i < first+step*length; i += step {
				if across || length < int(thickness[i]) {
					thickness[i] = uint16(min(length, 1<<16-1))
				}
			}
		})
	}
	return thickness
}

// open keeps the pixels that lie in some square of set pixels with the given side.
func (m mask) open(side int) {
	for _, across := range []bool{true, false} { // leaves the last corner of each square
		m.runs(across, func(first, step, length int) {
			for i := range min(length, side-1) {
				m.set[first+i*step] = false
			}
		})
	}
	for _, across := range []bool{true, false} {
		m.runs(across, func(first, step, _ int) {
			for i := 1; i < side; i++ {
				m.set[first-i*step] = true
			}
		})
	}
}

// A part is a connected set of pixels.
type part struct {
	image.Rectangle
	pixels []int32
}

func (m mask) parts() (parts []part) {
	left := slices.Clone(m.set)
	for first := range left {
		if !left[first] {
			continue
		}
		p := part{pixels: []int32{int32(first)}}
		left[first] = false
		for n := 0; n < len(p.pixels); n++ {
			x, y := int(p.pixels[n])%m.width, int(p.pixels[n])/m.width
			p.Rectangle = p.Union(image.Rect(x, y, x+1, y+1))
			for _, next := range [4]image.Point{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
				if i := next.Y*m.width + next.X; next.In(image.Rect(0, 0, m.width, m.height)) && left[i] {
					left[i], p.pixels = false, append(p.pixels, int32(i))
				}
			}
		}
		parts = append(parts, p)
	}
	return parts
}

func (m mask) erase(p part) {
	for _, i := range p.pixels {
		m.set[i] = false
	}
}

// percentile returns the least value that the given percentage of a histogram's counts lie at or below.
func percentile(counts []int, percent float64) int {
	total, sum := 0, 0
	for _, n := range counts {
		total += n
	}
	return max(0, slices.IndexFunc(counts, func(n int) bool { sum += n; return sum > 0 && float64(sum) >= float64(total)*percent/100 }))
}

// ink returns the pixels that stand out from the paper, which is dark on a blueprint. Coloured ones count only
// if most are coloured. isWall overrules that for the colours that it has.
func (p *Picture) ink(isWall map[int]bool) mask {
	light, coloured := make([]uint8, len(p.pixels)), make([]bool, len(p.pixels))
	var counts [256]int
	row := image.NewRGBA(image.Rect(0, 0, p.width, 1))
	for y := range p.height {
		draw.Draw(row, row.Rect, p.decoded, p.decoded.Bounds().Min.Add(image.Pt(0, y)), draw.Src)
		for x := range p.width {
			r, g, b, white := int(row.Pix[4*x]), int(row.Pix[4*x+1]), int(row.Pix[4*x+2]), 255-int(row.Pix[4*x+3])
			i := y*p.width + x
			light[i], coloured[i] = uint8((3*r+6*g+b)/10+white), max(r, g, b)-min(r, g, b) > 80
			counts[light[i]]++
		}
	}
	paper, darkest := percentile(counts[:], 75), percentile(counts[:], 0.2)
	if paper < 128 {
		paper, darkest = percentile(counts[:], 50), percentile(counts[:], 99.8)
	}
	m, balance := mask{make([]bool, len(light)), p.width, p.height}, 0
	for i, l := range light {
		if m.set[i] = 5*(int(l)-paper)*(darkest-paper) > 2*(darkest-paper)*(darkest-paper); m.set[i] && coloured[i] {
			balance--
		} else if m.set[i] {
			balance++
		}
	}
	for i := range m.set {
		m.set[i] = m.set[i] && (balance < 0 || !coloured[i])
		if len(isWall) > 0 {
			if wall, ok := isWall[int(p.pixels[i])]; ok {
				m.set[i] = wall
			}
		}
	}
	return m
}

// Plan finds the walls. isWall says, by index, which of the colours that a legend names are walls.
func (p *Picture) Plan(isWall map[int]bool) *Plan {
	walls := p.ink(isWall)
	thickness := walls.thickness()
	counts := make([]int, 1<<16)
	for _, t := range thickness {
		counts[t]++
	}
	counts[0] = 0
	usual := percentile(counts, 60)
	mostlyThicker := func(p part, than int) bool {
		thick := 0
		for _, i := range p.pixels {
			if int(thickness[i]) > than {
				thick++
			}
		}
		return 3*thick >= len(p.pixels)
	}
	// Letters are small, thinner than the walls, and stand in a line.
	small := slices.DeleteFunc(walls.parts(), func(part part) bool {
		return 10*max(part.Dx(), part.Dy()) > max(p.width, p.height) || usual > 2 && mostlyThicker(part, usual-1)
	})
	for _, letter := range lettering(small) {
		walls.erase(letter)
	}
	walls.open(max(min(3, usual-1), usual/5, min(2, usual)))
	plan := &Plan{Thickness: usual, picture: p, walls: walls}
	for _, part := range walls.parts() {
		// A thin line that stands by itself is furniture, and a speck is what the opening has left of one.
		if !mostlyThicker(part, usual/3) || 3*max(part.Dx(), part.Dy()) < 2*usual || len(part.pixels) < 4 {
			walls.erase(part)
		} else {
			plan.Bounds = plan.Bounds.Union(part.Rectangle)
		}
	}
	return plan
}

// lettering returns the parts that have another beside them, no further away than half their height.
func lettering(parts []part) (letters []part) {
	const nearest = 500 // in the order of their top edges, which bounds the work in a noisy scan
	for i, p := range parts {
		beside := func(q part) bool {
			reach := min(p.Dy(), q.Dy())/2 + 1
			return q.Rectangle != p.Rectangle && image.Rect(p.Min.X-reach, p.Min.Y, p.Max.X+reach, p.Max.Y).Overlaps(q.Rectangle)
		}
		if slices.ContainsFunc(parts[max(0, i-nearest):min(len(parts), i+nearest)], beside) {
			letters = append(letters, p)
		}
	}
	return letters
}
