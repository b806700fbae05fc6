package fileio

import (
	"iter"
	"slices"
	"strings"
	"testing"
)

// perfectMazes yields every maze of so many rooms that has one way between each two, as rows of cells.
func perfectMazes(rows, cols int) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for walls := range 1 << (2*rows*cols - rows - cols) {
			group, passages := make([]int, rows*cols), 0
			for i := range group {
				group[i] = i
			}
			maze := make([]string, 2*rows+1)
			for r := range maze {
				row := []byte(strings.Repeat("#", 2*cols+1))
				for c := 1; c < 2*cols && r > 0 && r < 2*rows; c++ {
					if r%2+c%2 == 1 {
						a, b := group[(r-1)/2*cols+(c-1)/2], group[r/2*cols+c/2]
						if walls, row[c] = walls/2, "#."[walls%2]; row[c] == '.' {
							passages++
							for i := range group {
								if group[i] == a {
									group[i] = b
								}
							}
						}
					} else if r%2 == 1 {
						row[c] = '.'
					}
				}
				maze[r] = string(row)
			}
			if passages == rows*cols-1 && slices.Min(group) == slices.Max(group) && !yield(maze) {
				return
			}
		}
	}
}

// A pen draws a maze with rooms so many characters wide. post gives a corner from the walls that meet at it.
type pen struct {
	width        int
	bar, upright string
	post         func(up, right, down, left bool) string
}

func (p pen) draw(maze []string) string {
	isWall := func(r, c int) bool { return r >= 0 && r < len(maze) && c >= 0 && c < len(maze[0]) && maze[r][c] == '#' }
	ink := func(wall bool, with string) string { return map[bool]string{true: with, false: " "}[wall] }
	var text strings.Builder
	for r := range maze {
		if p.bar == "_" && r%2 == 1 {
			continue // the line below draws these rooms too
		}
		line := ""
		for c := range maze[r] {
			switch {
			case c%2 == 1:
				line += strings.Repeat(ink(r%2 == 0 && isWall(r, c), p.bar), p.width)
			case r%2 == 1:
				line += ink(isWall(r, c), p.upright)
			case p.bar == "_" && isWall(r-1, c):
				line += p.upright
			default:
				line += p.post(isWall(r-1, c), isWall(r, c+1), isWall(r+1, c), isWall(r, c-1))
			}
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

func TestEverySmallMazeInThinWalls(t *testing.T) {
	always := func(post string) func(_, _, _, _ bool) string { return func(_, _, _, _ bool) string { return post } }
	between := func(_, right, _, left bool) string { return map[bool]string{true: "_", false: " "}[left && right] }
	beside := func(_, right, _, left bool) string { return map[bool]string{true: "_", false: " "}[left || right] }
	box := func(up, right, down, left bool) string {
		i := 0
		for bit, has := range []bool{up, right, down, left} {
			if has {
				i |= 1 << bit
			}
		}
		return string([]rune(" ╵╶└╷│┌├╴┘─┴┐┤┬┼")[i])
	}
	var pens []pen
	for width := 1; width <= 3; width++ {
		pens = append(pens, pen{width, "-", "|", always("+")}, pen{width, "-", "|", always("o")}, pen{width, "-", "|", always("#")},
			pen{width, "─", "│", box},
			pen{width, "_", "|", always(" ")}, pen{width, "_", "|", always(".")}, pen{width, "_", "|", between}, pen{width, "_", "|", beside})
	}
	for _, size := range [][2]int{{2, 2}, {2, 3}, {3, 2}, {2, 4}, {5, 2}, {3, 3}} {
		for closed := range perfectMazes(size[0], size[1]) {
			open, last := slices.Clone(closed), len(closed)-1
			open[0], open[last] = "#."+open[0][2:], open[last][:2*size[1]-1]+".#"
			for _, maze := range [][]string{closed, open} {
				for _, p := range pens {
					text := p.draw(maze)
					result, err := readString(text, ReadOptions{})
					if err != nil {
						t.Fatalf("%v, reading\n%s", err, text)
					}
					// Solid underscores with no upright inside may not show how wide a room is.
					if result.Pack.At(0).Cols() != len(maze[0]) && len(result.Doubts) == 1 {
						result = mustRead(t, text, ReadOptions{Legend: result.Doubts[0].Answers[1].Entries})
					} else if len(result.Doubts) == 1 && strings.HasPrefix(result.Doubts[0].Symbol, "rooms:") {
						result = mustRead(t, text, ReadOptions{Legend: result.Doubts[0].Answers[0].Entries})
					}
					if got := result.Pack.At(0).Text(); !slices.Equal(got, maze) || len(result.Doubts) > 0 {
						t.Fatalf("read %q with the doubts %v, want %q, from\n%s", got, result.Doubts, maze, text)
					}
				}
			}
		}
	}
}
