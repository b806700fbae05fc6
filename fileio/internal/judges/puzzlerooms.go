package judges

import (
	"bytes"
	"strconv"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/guess"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
	"mazewright/internal/budget"
	"mazewright/internal/contest"
	"mazewright/internal/grid"
	"mazewright/internal/words"
	"mazewright/level"
)

// IsPuzzleRooms reports whether a lone number is followed by a room, or by the widths of the judge's input.
func IsPuzzleRooms(o *codec.Opening) bool {
	first, text := o.Numbers().NextLine()
	if len(first.Ints(2)) != 1 {
		return false
	}
	rows, _, _ := cutRoom(text)
	if rows.TrimLeft().Empty() {
		return isWidths(text)
	}
	other := func(r rune) bool {
		return r != 'S' && r != 'E' && r != '#' && r != '.' && r != '…' && !source.IsBlank(r)
	}
	ends := 0
	for line := range rows.Lines() {
		if bytes.ContainsFunc(line.Text, other) {
			return ends == 2 && textgrid.IsRemark(line)
		}
		ends += bytes.Count(line.Text, []byte{'S'}) + bytes.Count(line.Text, []byte{'E'})
	}
	return ends == 2 && bytes.IndexByte(rows.Text, 'S') >= 0 && bytes.IndexByte(rows.Text, 'E') >= 0
}

func isWidths(text source.Span) bool {
	count := 0
	for line := range text.Lines() {
		if width, ok := line.Trim().Int(); !ok || width < 1 || width > contest.MaxRoomWidth || line.Trim().HasPrefix("0") {
			return false
		}
		count++
		if count > contest.MaxRooms {
			break
		}
	}
	return count > 0
}

// cutRoom splits text around its first line that is one number. It gives up where no room could still go on.
func cutRoom(text source.Span) (rows, distance, rest source.Span) {
	rest = text
	for range level.MaxSide + 2*textgrid.MaxMarginLines {
		distance, rest = rest.NextLine()
		if distance.Empty() {
			break
		}
		if _, ok := distance.Trim().Int(); ok {
			return text.Before(distance), distance.Trim(), rest
		}
	}
	return text, text.End(), text.End()
}

// roomNotation reads the tiles of a text grid too, since rooms of our own may keep them.
var roomNotation = textgrid.Alphabet{Hint: "use S, E, # or a dot", Meaning: func(symbol string) legend.Meaning {
	switch symbol {
	case "S":
		return legend.Of(level.Start)
	case "E":
		return legend.Of(level.Exit)
	}
	return guess.Usual(symbol)
}}

func ReadPuzzleRooms(r *codec.Reading) error {
	title := r.SkipTitles(func(line, _ source.Span) bool { return len(line.Ints(2)) == 1 })
	rows, distance, rest := cutRoom(r.Text)
	if !rows.TrimLeft().Empty() {
		distance, rest = r.Text.To(0), r.Text
	}
	if isWidths(rest) {
		return distance.Errorf("this is a Puzzle Rooms input, which lists widths and holds no level; " +
			"solve it as the judge's problem, and open the output")
	}
	type room struct{ stated, rows source.Span }
	var found []room
	for stated := distance; len(found) == 0 || !stated.Empty(); stated = distance {
		if len(found) == level.MaxLevels {
			return stated.Limitf("this room is past the limit of 1,000 levels in a pack; split the file")
		}
		rows, distance, rest = cutRoom(rest)
		if rows.TrimLeft().Empty() {
			return stated.Errorf("no rows follow this distance; add the room or remove the line")
		}
		found = append(found, room{stated, rows})
	}
	rooms := make([]*level.Level, len(found))
	for i, room := range found {
		var err error
		rooms[i], err = readRoom(r, room.rows, room.stated)
		if err != nil {
			return err
		}
	}
	if len(rooms) == 1 {
		rooms[0] = rooms[0].WithInfo(level.Info{Name: title})
	}
	var err error
	r.Pack, err = level.NewPack(rooms...)
	return err
}

func readRoom(r *codec.Reading, rows, stated source.Span) (*level.Level, error) {
	g, err := textgrid.ReadPlain(rows, nil)
	if err != nil {
		return nil, err
	}
	if starts, ends := g.Count("S")+g.Count("@"), g.Count("E"); starts > 1 || ends > 1 {
		return nil, rows.TrimLeft().Errorf("this room has %s and %s; it needs one S and one E, "+
			"and each room needs its distance on a line above it", words.Count(starts, "start"), words.Count(ends, "end"))
	}
	l, err := g.Level(roomNotation, rows)
	if err != nil {
		return nil, err
	}
	if g.Skipped {
		r.LeaveOut(codec.OtherText)
	}
	if len(r.Notes) >= maxRoomNotes {
		return l, nil
	}
	r.Notes = append(r.Notes, g.Notes...)
	if claim, ok := stated.Int(); ok && l.Rows()*l.Cols() <= maxCheckedRoom {
		if distance, reached := roomDistance(l); !reached {
			r.Note("Line %d gives the distance %d, but no walk leads from the start to the end.", stated.Line(), claim)
		} else if distance != claim {
			r.Note("Line %d gives the distance %d, but the room's is %d.", stated.Line(), claim, distance)
		}
	}
	return l, nil
}

// Notes on stated distances are a courtesy, which must not make a huge file slow to open or to refuse.
const maxRoomNotes, maxCheckedRoom = 10, 64 * 64

// roomDistance returns the moves of the shortest walk from the start to an exit, with doors open.
func roomDistance(l *level.Level) (moves int, reached bool) {
	start, ok := l.Start()
	if !ok {
		return 0, false
	}
	g := grid.New(l)
	search := grid.NewBFS(g.Layout, budget.Endless())
	exit := search.Find(func(_, to grid.Index) bool { return g.Tiles[to] != level.Wall },
		func(at grid.Index) bool { return g.Tiles[at] == level.Exit }, g.Index(start))
	return search.Distance(exit), exit != grid.None
}

func WritePuzzleRooms(w *codec.Writing) {
	for _, l := range w.Pack.All() {
		distance, _ := roomDistance(l)
		w.WriteString(strconv.Itoa(distance) + "\n")
		w.WriteRows(l, "@S*E")
	}
}

func CheckPuzzleRooms(a *codec.Audit) {
	l := a.Level
	if a.Index == contest.MaxRooms {
		a.Add(codec.Breach, nil, "The judge allows %d rooms in a file, and the pack has more.", contest.MaxRooms)
	}
	if l.Rows() != contest.RoomRows || l.Cols() > contest.MaxRoomWidth {
		a.Add(codec.Breach, nil, "The judge's rooms have %d rows and at most %d columns, and the level is %dx%d.",
			contest.RoomRows, contest.MaxRoomWidth, l.Rows(), l.Cols())
	}
	_, hasStart := l.Start()
	if !hasStart {
		a.Add(codec.Breach, nil, "A room needs a start, and the level has none.")
	}
	if cells, n := a.Find(level.Exit); n != 1 {
		a.Add(codec.Breach, cells, "A room needs exactly one exit, and the level has %s.", words.Count(n, "exit"))
	} else if _, reached := roomDistance(l); hasStart && !reached {
		a.Add(codec.Breach, cells, "No walk leads from the start to the exit, so the room has no distance.")
	}
}
