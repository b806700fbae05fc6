package text

import (
	"cmp"
	"fmt"
	"slices"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/picture"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// leastPlan is the number of cells along a side past which a picture's own cells may be only its pixels.
const leastPlan = 150

// readPlan resamples a picture, if the options ask for that or its own cells make no level. It doubts those
// cells where they only may be wrong, and then leaves the reading to its caller.
func readPlan(r *codec.Reading, p *picture.Picture, cells *picture.Cells, colours []legend.Use) (done bool, err error) {
	size, own := r.Options.Size, codec.Size{Rows: cells.Rows, Cols: cells.Cols}
	isChosen := size != codec.Size{}
	mayBePlan := cells.Side > 0 && max(own.Rows, own.Cols) > leastPlan && (p.Rounded || cells.Strokes)
	mayBePlan = mayBePlan || p.Rounded && cells.Blank // its lines are pale or coloured
	if !mayBePlan && (!isChosen || size == own) {
		return false, nil
	}
	isWall := map[int]bool{}
	for i, c := range p.Colours {
		if m := r.Legend.Meaning(c.Name); m != "" {
			isWall[i] = m == wall
		}
	}
	plan := p.Plan(isWall)
	if !isChosen && (plan.Bounds.Empty() || !p.Rounded && plan.Thickness < 3*cells.Side) {
		return false, nil
	}
	if plan.Bounds.Empty() {
		return true, r.Text.Errorf("this picture has no lines to take for walls; choose one that shows a plan or a maze")
	}
	r.Plan = &codec.Plan{Width: plan.Bounds.Dx(), Height: plan.Bounds.Dy(), Side: plan.LikelySide()}
	size = cmp.Or(size, r.Plan.SizeFor(r.Plan.Side))
	if !isChosen {
		r.Doubt(legend.Doubt{Message: fmt.Sprintf("The picture may have no cells of its own; choose a size for it, such as --size %dx%d.", size.Rows, size.Cols)})
	}
	isUnknown := func(u legend.Use) bool { return u.Meaning == "" }
	if size == own || !isChosen && !p.Rounded && max(own.Rows, own.Cols) <= level.MaxSide && !slices.ContainsFunc(colours, isUnknown) {
		return false, nil
	}
	if err := r.Text.CheckSize(size.Rows, size.Cols); err != nil {
		return true, err
	}
	resampled := plan.Resample(size.Rows, size.Cols)
	if r.Plan.Art, err = resampled.Tracing(); err != nil {
		return true, err
	}
	r.Note("The picture was resampled to %d x %d cells: its thick lines became walls, and its thin lines and lettering were left out.", size.Rows, size.Cols)

	// Colours count only where the legend gives them a meaning, since a plan's are mostly those of signs and rooms.
	r.Symbols = append(colours, legend.Use{Symbol: ".", Meaning: floor}, legend.Use{Symbol: "#", Meaning: wall})
	err = takeCells(r, size.Rows, size.Cols, func(row, col int) int {
		colour := resampled.At(row, col)
		if named, ok := isWall[colour]; resampled.IsWall(row, col) {
			return len(colours) + 1
		} else if ok && !named {
			return colour
		}
		return len(colours)
	})
	r.Symbols = slices.DeleteFunc(r.Symbols[:len(colours)], func(u legend.Use) bool { return r.Legend.Meaning(u.Symbol) == "" })
	return true, err
}
