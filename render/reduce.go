// Downsampling with a separable box filter, for views in which a cell is smaller than a pixel.

package render

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"slices"

	"mazewright/level"
)

// reduction is a picture of a whole level in which each pixel is the mean of its cells. That reads every
// cell, so it keeps what it was made from, and remakes only the lines of pixels whose cells change.
type reduction struct {
	img            *image.RGBA
	side           float64
	bounds         level.Rect
	colors         [][256]uint32
	tiles, shadeOf []byte // for each cell in reading order
	across, down   []filter
}

// filter gives the share, in 256ths, that each of some neighbouring cells has in a pixel.
type filter struct {
	first   int
	weights []uint64
}

// filters returns those of the pixels along one side of a level. Each cell counts as two cells wide, so
// the walls and passages that alternate in a maze have equal shares in every pixel, and make no moiré.
func filters(cells, pixels int, side float64) []filter {
	all := make([]filter, pixels)
	for i := range all {
		from, to := float64(i)/side, float64(i+1)/side
		first, last := max(0, int(from-0.5)), min(cells-1, int(to+0.5))
		sums := []float64{0}
		for c := first; c <= last; c++ {
			sums = append(sums, sums[c-first]+max(0, min(to, float64(c)+1.5)-max(from, float64(c)-0.5)))
		}
		// Rounding the running sums makes the weights add up to exactly 256.
		rounded := func(j int) uint64 { return uint64(math.Round(256 * sums[j] / sums[len(sums)-1])) }
		all[i].first = first
		for j := range sums[1:] {
			all[i].weights = append(all[i].weights, rounded(j+1)-rounded(j))
		}
	}
	return all
}

// update returns the picture of s with side pixels to a cell.
func (r *reduction) update(s *Scene, side float64) *image.RGBA {
	rows, cols := s.Level.Rows(), s.Level.Cols()
	if bounds := s.Level.Bounds(); side != r.side || bounds != r.bounds {
		area := View{Side: side}.Pixels(bounds)
		*r = reduction{
			img: image.NewRGBA(area), side: side, bounds: bounds, tiles: make([]byte, rows*cols), shadeOf: make([]byte, rows*cols),
			across: filters(cols, area.Dx(), side), down: filters(rows, area.Dy(), side),
		}
	}
	colors := s.flatColors()
	recolored, changed := !slices.Equal(colors, r.colors), make([]bool, rows)
	r.colors = colors
	var tiles []byte
	for row := range rows {
		tiles = s.row(row, tiles)
		oldTiles, oldShades := r.tiles[row*cols:][:cols], r.shadeOf[row*cols:][:cols]
		changed[row] = recolored || !bytes.Equal(tiles, oldTiles) || !bytes.Equal(s.shadeRow(row), oldShades)
		if changed[row] {
			copy(oldTiles, tiles)
			copy(oldShades, s.shadeRow(row))
		}
	}
	wide := make([]uint64, len(colors)<<8)
	for i := range wide {
		wide[i] = widen(colors[i>>8][i&0xff])
	}
	sums := make([]uint64, cols)
	for y, f := range r.down {
		if slices.Contains(changed[f.first:][:len(f.weights)], true) {
			r.paintLine(y, wide, sums)
		}
	}
	return r.img
}

// paintLine averages down each column into sums, and then across.
func (r *reduction) paintLine(y int, colors, sums []uint64) {
	clear(sums)
	for i, weight := range r.down[y].weights {
		at := (r.down[y].first + i) * len(sums)
		tiles, shadeOf := r.tiles[at:][:len(sums)], r.shadeOf[at:][:len(sums)]
		for c := range sums {
			sums[c] += weight * colors[int(shadeOf[c])<<8|int(tiles[c])]
		}
	}
	out := pixelRow(r.img, 0, len(r.across), y)
	for x, f := range r.across {
		var sum uint64
		for i, column := range sums[f.first:][:len(f.weights)] {
			sum += f.weights[i] * (column >> 8 & evenBytes)
		}
		binary.LittleEndian.PutUint32(out[4*x:], narrow(sum>>8&evenBytes))
	}
}
