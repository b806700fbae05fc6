package world

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// joiner turns the warps of a reading into portals.
type joiner struct {
	*World
	*tilemap.Reading
	parts   map[*tilemap.Map]tilemap.Part
	ends    map[level.Cell]level.Cell // of the portals so far, by their starts
	portals []level.Cell
	warps   []level.Warp
	byBase  map[string]*tilemap.Map // made when it is first needed
}

// join reports whether it could tell where a warp leads, or that it leads nowhere.
func (j *joiner) join(w tilemap.Warp) bool {
	ends, fault, known := j.land(w)
	switch {
	case !known:
		return false
	case len(ends) > 1:
		j.DoubtWarp(w, "%s leads to something of which its map has several, so it was left out.", w.Cells...)
		return true
	case fault == "":
		if opened := !w.IsOutside() && j.open(w, ends[0]); !opened && j.Level.At(ends[0]) == level.Wall {
			fault = "leads into the wall at " + j.Level.Locate(ends[0]) // which no portal shows
		}
	}
	j.warps = append(j.warps, level.Warp{Name: nameOf(w), Cells: j.ownCells(w, ends), Fault: fault})
	return true
}

// nameOf returns `The warp "Cellar"`, or for one without a name `The warp (Door object 7)`.
func nameOf(w tilemap.Warp) string {
	if strings.HasPrefix(w.Object, `"`) {
		return "The warp " + w.Object
	}
	return "The warp (" + w.Object + ")"
}

// ownCells leaves out those on which another warp's portal starts, unless there are no others.
func (j *joiner) ownCells(w tilemap.Warp, ends []level.Cell) []level.Cell {
	own := slices.DeleteFunc(slices.Clone(w.Cells), func(c level.Cell) bool {
		end, taken := j.ends[c]
		return taken && !slices.Contains(ends, end)
	})
	if len(own) == 0 {
		return w.Cells
	}
	return own
}

// land returns the cells that a warp may lead to, or else why there are none. It is not known if the map was not read.
func (j *joiner) land(w tilemap.Warp) (ends []level.Cell, fault string, known bool) {
	m, ends := w.From, w.Ends
	switch key := keyOfTarget(w); {
	case w.ID != "":
		return nil, "refers to an entity that is in no level", len(j.Others) == 0
	case w.Map == "":
	default:
		if m, known = j.find(key); !known {
			isElsewhere := slices.ContainsFunc(j.Others, func(other *tilemap.Map) bool { return strings.EqualFold(keyOf(other), key) })
			return nil, fmt.Sprintf("leads to %q, and there is no such map%s", w.Map, j.likeliest(w, key)), !isElsewhere
		} else if m == nil {
			return nil, "", false
		}
		ends = []level.Cell{w.Cell.Sub(j.parts[m].Corner).Add(j.parts[m].Block.Min)}
		if w.At != "" {
			ends = j.Find(m, w.At)
		}
	}
	switch part := j.parts[m]; {
	case len(ends) == 0:
		return nil, fmt.Sprintf("leads to %s, and %s has nothing of the kind", w.At, m.Name), true
	case len(ends) > 1, part.Block.Contains(ends[0]):
		return ends, "", true
	case w.At == "":
		return nil, fmt.Sprintf("leads to x %d, y %d, outside %s, where x is %d to %d and y is %d to %d", w.Cell.Col, w.Cell.Row, m.Name,
			part.Corner.Col, part.Corner.Col+part.Block.Cols()-1, part.Corner.Row, part.Corner.Row+part.Block.Rows()-1), true
	}
	if _, onAMap := j.Level.MapAt(ends[0]); onAMap && w.Map == "" && m.Identifier != "" && strings.HasPrefix(w.At, "id:") {
		return ends, "", true // LDtk's references may lead to any level
	}
	return nil, fmt.Sprintf("leads to %s, which lies outside %s", w.At, m.Name), true
}

// likeliest names a map in another folder that has the name which a warp gives.
func (j *joiner) likeliest(w tilemap.Warp, key string) string {
	if j.byBase == nil {
		j.byBase = map[string]*tilemap.Map{}
		for _, m := range slices.Backward(slices.Concat(j.groups...)) {
			j.byBase[strings.ToLower(filepath.Base(keyOf(m)))] = m
		}
	}
	m := j.byBase[strings.ToLower(filepath.Base(key))]
	if m == nil {
		return ""
	}
	path, _ := filepath.Rel(filepath.Dir(w.From.File), m.File)
	return fmt.Sprintf("; from this map's folder, the path of one with that name is %q", filepath.ToSlash(path))
}

// open starts a portal on each cell of a warp that play can enter, and reports whether there was one.
func (j *joiner) open(w tilemap.Warp, end level.Cell) (opened bool) {
	walls := 0
	for _, c := range w.Cells {
		switch other, taken := j.ends[c]; {
		case j.Level.At(c) == level.Wall:
			walls++
		case taken && other != end:
			j.DoubtWarp(w, "%s is on a cell twice, and leads to different places. The first was taken.", c)
		case taken:
			opened = true
		case c != end:
			opened, j.ends[c], j.portals = true, end, append(j.portals, c, end)
		}
	}
	if walls == len(w.Cells) {
		j.DoubtWarp(w, "%s is on a wall, so nobody can enter it. Move it onto the floor.", w.Cells...)
	}
	return opened
}
