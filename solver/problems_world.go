package solver

import (
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/connectivity"
)

// checkWarps reports each warp that leads nowhere or into a wall, and returns the portals that are thus accounted for.
func (in *inspection) checkWarps() (starts map[level.Cell]bool) {
	l, starts := in.Level, map[level.Cell]bool{}
	for _, w := range l.Info().Warps {
		for _, c := range w.Cells {
			if end, ok := l.PortalEnd(c); ok && w.Fault == "" && l.At(end) == level.Wall {
				w.Fault = "leads into the wall at " + l.Locate(end)
			}
			starts[c] = true
		}
		if w.Fault != "" {
			in.report(BrokenWarp, Error, fmt.Sprintf("%s %s %s.", w.Name, l.Place(w.Cells[0]), w.Fault), w.Cells...)
		}
	}
	return starts
}

// checkConnections finds the maps that play cannot reach, and its traps. In a single level
// with an exit, the search for softlocks says more.
func (in *inspection) checkConnections() {
	l := in.Level
	start, hasStart := l.Start()
	if !hasStart || !l.IsWorld() && (l.HasGoal() || !l.IsDungeon()) {
		return
	}
	survey, err := connectivity.From(in.ctx, l, start)
	if err != nil {
		return
	}
	for _, m := range l.Maps() {
		if c, reached := entrance(l, survey, m); !reached {
			in.report(UnreachableMap, Warning, fmt.Sprintf("Play cannot reach %s from the start, even with every barrier open.", m.Name), c)
		}
	}
	if l.Info().Expect.MayGetStuck {
		return
	}
	for _, trap := range survey.Traps {
		goal := "the main part of the game"
		if l.HasExit() {
			goal += " or to an exit"
		}
		in.report(Trap, Warning, fmt.Sprintf("With every barrier open, play can go from %s into a trap of %s%s, and from there it cannot get to %s.",
			l.Locate(trap.From), words.Count(len(trap.Cells), "cell"), inMaps(l, trap.Cells), goal), trap.Cells...)
	}
}

// entrance reports whether play reaches a map, and if not returns a cell to look at: if possible an open one.
func entrance(l *level.Level, survey *connectivity.Survey, m level.Area) (_ level.Cell, reached bool) {
	shown, isOpen := m.Rect.Min, false
	for c := range m.Rect.Intersect(l.Bounds()).Cells() {
		if survey.Reaches(c) {
			return c, true
		}
		if !isOpen && l.At(c) != level.Wall {
			own, _ := l.MapAt(c) // maps may overlap
			shown, isOpen = c, own == m
		}
	}
	return shown, false
}

// inMaps returns " in cave.tmx and pit.tmx", or "" outside a world.
func inMaps(l *level.Level, cells []level.Cell) string {
	const mostNamed = 3
	var names []string
	seen := map[string]bool{}
	for _, c := range cells {
		if m, ok := l.MapAt(c); ok && !seen[m.Name] {
			seen[m.Name], names = true, append(names, m.Name)
		}
	}
	switch more := len(names) - mostNamed; {
	case len(names) == 0:
		return ""
	case more > 0:
		names = append(names[:mostNamed], words.Count(more, "more map"))
	}
	return " in " + words.List(names, "and")
}

// tellScope says what is checked of a world that lacks a start or an exit, and what is not.
func (in *inspection) tellScope() {
	l := in.Level
	sound := len(l.Info().Warps)
	for _, p := range in.found {
		if p.Kind == BrokenWarp {
			sound--
		}
	}
	warps := fmt.Sprintf("Of %s in %s, %s on an open cell.", words.Count(len(l.Info().Warps), "warp"), words.Count(len(l.Maps()), "map"),
		map[bool]string{true: "1 lands", false: words.Figure(sound) + " land"}[sound == 1])
	if len(l.Info().Warps) == 0 {
		warps = "Nothing was read as a warp."
	}
	switch _, hasStart := l.Start(); {
	case !hasStart:
		in.report(NoStart, Hint, warps+" The world has no start, so unreachable maps and traps were not looked for.")
	case !l.HasGoal():
		in.report(NoExit, Hint, warps+" The world has no exit, so maps and traps were checked with every barrier open: "+
			"it is not proved that the player can open them.")
	}
}

// strayPortalEnds returns those that are in a wall, and belong to no warp.
func strayPortalEnds(l *level.Level, warps map[level.Cell]bool) (cells []level.Cell) {
	for portal := range slices.Chunk(l.Marks(level.Portal), 2) {
		for _, c := range portal {
			if l.At(c) == level.Wall && !warps[portal[0]] {
				cells = append(cells, c)
			}
		}
	}
	return cells
}
