package cli

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/spf13/cobra"

	"mazewright/fileio"
	"mazewright/internal/words"
	"mazewright/judge"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// designFlags are those that room and lengthen share.
type designFlags struct {
	read   readFlags
	write  writeFlags
	output string
	json   bool
}

func (f *designFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "also write the level with the design applied to `FILE`; - prints only that")
	f.write.addTo(cmd)
	f.write.addWallTileTo(cmd)
	addJSONFlag(cmd, &f.json)
	f.read.addTo(cmd, "the first")
}

type roomFlags struct {
	designFlags
	options room.Options
}

func (con *console) roomCommand() *cobra.Command {
	var f roomFlags
	cmd := &cobra.Command{
		Use:   "room ROWSxCOLS|FILE",
		Short: "Design the room with the longest shortest walk",
		Long: `Design the room with the longest shortest walk.

It prints the distance, then the rows: S and E for the ends, # for walls. A FILE
keeps its walls, start and exit, and the route passes its waypoints, keys, doors
and marks. If time runs out, or on Ctrl+C, it prints the best design found.`,
		Example: `  mazewright room 4x10
  mazewright room 16x16 --time 30s --json
  mazewright room outline.txt --output room.maze
  mazewright room castle.maze --area 2,2:9,12 --from-scratch`,
		Args:              arguments("ROWSxCOLS or FILE"),
		ValidArgsFunction: completeFiles(1),
		RunE:              func(cmd *cobra.Command, args []string) error { return con.room(cmd.Context(), args[0], &f) },
	}
	addTimeFlag(cmd, &f.options.Budget, room.DefaultBudget, "search for at most `TIME`")
	addFlag(cmd, &f.options.Area, parseBlock, flagSpec{name: "area", usage: "design only the block between two corners, `R,C:R,C`"})
	addFlag(cmd, &f.options.Exit, parseCell, flagSpec{name: "exit", usage: "of several exits, end on the one at `R,C` (default the nearest to the start)"})
	cmd.Flags().BoolVar(&f.options.FromScratch, "from-scratch", false, "keep nothing that is drawn in the area")
	f.addTo(cmd)
	return cmd
}

func (con *console) room(ctx context.Context, arg string, f *roomFlags) error {
	to, err := f.destination()
	if err != nil {
		return err
	}
	to.remember(arg, &f.read)
	from, err := con.roomSource(ctx, arg, f)
	if err != nil {
		return err
	}
	if to != nil {
		if err := con.checkKeepsSource(to, from, &f.read, level.Single(from.level)); err != nil {
			return err
		}
	}
	analysis, err := con.analyze(ctx, from.level, solver.Request{Parts: solver.Room, Room: f.options})
	if err != nil {
		return err
	}
	design := analysis.Room.Value
	if design == nil {
		return from.failure(suggestLengthen(analysis.Room.Err))
	}
	design.Proved = design.Proved && !from.inDoubt()
	if f.output != stream {
		if err := con.printDesign(design, f.json); err != nil {
			return err
		}
	}
	con.remarkAll(from.place(), designRemarks(design, f))
	if to == nil {
		return nil
	}
	if solver.MeasureSnake(ctx, from.level, design).StrandsStart {
		con.remark(to.name(), "The design counts doors as open, and leaves the start unsolvable.")
	}
	return con.writeLevels(ctx, *to, level.Single(design.Level))
}

// suggestLengthen adds to the reason why there is no snake.
func suggestLengthen(err error) error {
	if f, ok := errors.AsType[*outcome.Failure](err); ok && f.Kind != outcome.Lacking {
		return &outcome.Failure{Kind: f.Kind, Cells: f.Cells, Reason: f.Reason + ". The lengthen command needs no single route: it adds walls that make the real walk longest"}
	}
	return err
}

// destination returns nil without --output.
func (f *designFlags) destination() (*destination, error) {
	switch {
	case f.output == "" && f.write != (writeFlags{}):
		return nil, usagef("--to, --to-legend, --wall-tile and --lossy need --output")
	case f.output == "":
		return nil, nil
	case f.output == stream && f.json:
		return nil, usagef("--json and --output - both need standard output; give one of them")
	}
	to, err := f.write.destination(f.output, fileio.Text)
	return &to, err
}

// roomSource returns the level in a file, or an empty one of a size.
func (con *console) roomSource(ctx context.Context, arg string, f *roomFlags) (source, error) {
	from, err := con.sizeOrLevel(ctx, arg, &f.read)
	if err != nil {
		return source{}, err
	}
	if err := checkBlockOnGrid(from.level, "area", f.options.Area); err != nil {
		return source{}, err
	}
	if exit := f.options.Exit; exit != nil && !from.level.RuleAt(*exit).Wins {
		return source{}, usagef("--exit names %v, which is not an exit", *exit)
	}
	return from, nil
}

func (con *console) sizeOrLevel(ctx context.Context, arg string, f *readFlags) (source, error) {
	if !sizePattern.MatchString(arg) {
		if arg != stream && !looksLikeFile(arg) {
			return source{}, usagef("%q is neither a file nor a size; give rows and columns, such as 4x10", arg)
		}
		return con.readLevel(ctx, arg, f)
	}
	if !reflect.DeepEqual(*f, readFlags{}) {
		return source{}, usagef("%s is a size, so the flags for reading a file do not apply", arg)
	}
	size, err := parseSize(arg)
	if err != nil {
		return source{}, usageError{err}
	}
	l, err := level.New(size.rows, size.cols)
	return source{l, arg, 1, &fileio.Result{Pack: level.Single(l), Overwritable: true}}, err
}

func (con *console) printDesign(design *room.Design, asJSON bool) error {
	if !asJSON {
		_, err := con.stdout.Write(judge.RoomText(design))
		return err
	}
	levelDistance := 0
	if design.Area != design.Level.Bounds() {
		levelDistance = design.LevelDistance
	}
	return con.printJSON(struct {
		Distance      int      `json:"distance"`
		Proved        bool     `json:"proved"`
		UpperBound    int      `json:"upperBound"`
		Rows          []string `json:"rows"`
		LevelDistance int      `json:"levelDistance,omitempty"`
	}{design.Distance, design.Proved, design.UpperBound, design.Rows(), levelDistance})
}

// designRemarks returns what the printed design does not show.
func designRemarks(design *room.Design, f *roomFlags) (remarks []string) {
	if !design.Proved && !f.json {
		remarks = append(remarks, fmt.Sprintf("Best found, not proved; at most %d is possible.", design.UpperBound))
	}
	if len(design.Erased) > 0 {
		remarks = append(remarks, fmt.Sprintf("The design erases %s.", words.List(design.Erased, "and")))
	}
	switch steps := words.Count(design.LevelDistance, "step"); {
	case design.Bypassed:
		remarks = append(remarks, fmt.Sprintf("The whole level takes only %s, by a way round the design; lengthen --area counts the whole level.", steps))
	case design.LevelDistance > 0 && design.Area != design.Level.Bounds() && !f.json:
		remarks = append(remarks, fmt.Sprintf("The whole level takes %s.", steps))
	}
	if others := len(design.RemovedExits); others > 0 && f.options.Exit == nil {
		end := design.Route[len(design.Route)-1]
		remarks = append(remarks, fmt.Sprintf("Of %d exits, the room ends on the one on %s; --exit picks another.", others+1, design.Level.Locate(end)))
	}
	switch cut := design.CutOff; {
	case len(cut) == 1:
		remarks = append(remarks, fmt.Sprintf("The design cuts off %v.", cut[0]))
	case len(cut) > 1:
		remarks = append(remarks, fmt.Sprintf("The design cuts off %d corridors; the first is %v.", len(cut), cut[0]))
	}
	return remarks
}
