package level

import "slices"

// Info is everything about a level that is not on its grid.
type Info struct {
	Name       string
	Notes      string     // private: no game or booklet shows them
	PlayerText string     // what those show instead
	Properties []Property // the designer's own, in their order
	Areas      []Area
	Warps      []Warp  // of a world that was read from a game's maps; no file of ours holds these
	OpenDoors  Letters // doors that stand open during an escape
	OpenExits  bool    // anyone on an exit may leave by it during an escape
	InDoubt    bool    // its file may have been misread, so no answer about it is proved; no file holds this
	Expect     Expectations

	CellSize, WalkingSpeed Measure // by which an escape is told in metres and real seconds

	near *areaIndex // set by [Level.WithInfo]
}

// Property is a name and a value that mean something to the designer's game.
type Property struct{ Name, Value string }

// Expectations records what the designer intends. The zero value expects nothing.
type Expectations struct {
	StartValid     bool
	MinValidStarts int
	RequiredDoors  Letters // each must be required from the start
	MinRouteSteps  int     // of the shortest route from the start
	LimitEscape    bool    // whether MaxEscapeTime counts, since 0 seconds is a real limit
	MaxEscapeTime  int
	Order          Orders
	NoSoftlock     bool // play from the start can never get stuck
	MayGetStuck    bool // the player is meant to undo or restart, so a softlock is no fault
}

func (a Info) equal(b Info) bool {
	return a.Name == b.Name && a.Notes == b.Notes && a.PlayerText == b.PlayerText && a.OpenDoors == b.OpenDoors && a.OpenExits == b.OpenExits &&
		a.CellSize == b.CellSize && a.WalkingSpeed == b.WalkingSpeed &&
		a.Expect == b.Expect && a.InDoubt == b.InDoubt && slices.Equal(a.Properties, b.Properties) && slices.Equal(a.Areas, b.Areas) &&
		slices.EqualFunc(a.Warps, b.Warps, Warp.equal)
}

// version returns the first version of the native format that holds a.
func (a Info) version() int {
	switch {
	case a.PlayerText != "" || len(a.Areas) > 0 || a.Expect.MayGetStuck || a.Expect.Order != Orders{} || a.CellSize > 0 || a.WalkingSpeed > 0:
		return 3
	case a.OpenExits || a.Expect.NoSoftlock:
		return 2
	}
	return 1
}

// Info returns the level's description. The caller must not change its lists.
func (l *Level) Info() Info { return l.info }

// BlocksEscape reports whether t stops an adventurer: it is a wall, a hole, or a barrier other than a door
// that l lists as open.
func (l *Level) BlocksEscape(t Tile) bool {
	r := l.Rule(t)
	return r.Wall || r.Hole || r.IsBarrier() && !(t.IsDoor() && l.info.OpenDoors.Has(t.Letter()))
}

// BlocksEscapeAt reports whether the tile on c, or a crate, stops an adventurer.
func (l *Level) BlocksEscapeAt(c Cell) bool { return l.BlocksEscape(l.At(c)) || l.HasCrate(c) }

// EscapeExits returns the exits that an adventurer can stand on, in reading order.
func (l *Level) EscapeExits() []Cell { return slices.DeleteFunc(l.Exits(), l.BlocksEscapeAt) }

// WithInfo returns l with another description, or l itself if nothing differs.
func (l *Level) WithInfo(info Info) *Level {
	info.OpenDoors &= AllLetters
	info.Expect.RequiredDoors &= AllLetters
	if !info.Expect.LimitEscape {
		info.Expect.MaxEscapeTime = 0
	}
	if info.equal(l.info) {
		return l
	}
	next := *l
	next.info = info
	next.info.Properties = slices.Clip(slices.Clone(info.Properties))
	next.info.Areas = slices.Clip(slices.Clone(info.Areas))
	next.info.Warps, next.info.near = slices.Clip(slices.Clone(info.Warps)), indexAreas(info.Areas)
	return &next
}

// Doubted returns l, for what is made from its answers, with [Info.InDoubt] set as given.
func (l *Level) Doubted(inDoubt bool) *Level {
	info := l.info
	info.InDoubt = inDoubt
	return l.WithInfo(info)
}
