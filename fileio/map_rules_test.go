package fileio

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"mazewright/level"
)

// rulesOf lists the cells of a level's first row that are not wall or floor, and then its crates and portals.
func rulesOf(l *level.Level) string {
	var parts []string
	for col := range l.Cols() {
		if c := (level.Cell{Col: col}); l.At(c) != level.Floor && l.At(c) != level.Wall {
			parts = append(parts, fmt.Sprintf("%d:%v", col+1, l.RuleAt(c)))
		}
	}
	for _, c := range l.Marks(level.Crate) {
		parts = append(parts, fmt.Sprintf("crate %d", c.Col+1))
	}
	for i, ends := 0, l.Marks(level.Portal); i < len(ends); i += 2 {
		parts = append(parts, fmt.Sprintf("%d>%d", ends[i].Col+1, ends[i+1].Col+1))
	}
	return strings.Join(parts, " | ")
}

func TestRulesAndPortalsInALegend(t *testing.T) {
	for _, c := range []struct{ name, text, legend, want, doubt string }{
		{"properties", row(thing(1, "Door", "Count=2.0", "colour=Dark Red")), "type:Door=needs {count} {colour}", "1:needs 2 dark-red", ""},
		{"a value stays a word", row(thing(1, "Gem", "c=x;wins")), "type:Gem=gives {c}", "1:gives x-wins", ""},
		{"a missing property", row(thing(1, "Door", "c=red")), "type:Door=needs {count} {c}", "", "no value for {count}"},
		{"an unusable one", row(thing(1, "Door", "count=many")), "type:Door=needs {count} gold", "", "several words"},
		{"an unread one", row(thing(1, "Door", "c=red", "count=2")), "type:Door=needs {c}", "1:needs red", "Nothing reads property:count"},
		{"one that was left open", row(thing(1, "Door", "n=2")), "type:Door=needs {n} x,property:n=?", "1:needs 2 x", ""},
		{"one that is not locked", row(thing(1, "Door", "c=red", "locked=false")), "type:Door=needs {c}", "1:needs red", "property:locked/false"},
		{"a capture first", row(thing(1, "", "do1=give 3 gold now", "what=tin")), "property:do*/give {n} {what} *=gives {n} {what}", "1:gives 3 gold", ""},
		{"two that fit", row(thing(1, "", "do1=give a", "do2=give b")), "property:do*/give {x}=gives {x}", "", "both do1 and do2"},
		{"the earlier pattern", row(thing(1, "", "a=x", "b=give y")), "property:*/give {x}=gives {x},property:*/*=nothing", "1:gives y", ""},
		{"ignored by a pattern", row(thing(1, "lock", "hp1=2", "hp2=3")), "property:hp*=nothing", "1:spends small-key; once", ""},
		{"references", row(thing(1, "L", "to.1>2", "to.2>3"), thing(2, "G")), "type:L=toggles g{to},type:G=needs g{id}", "1:toggles g2; toggles g3 | 2:needs g2", ""},
		{"a direction", row(thing(1, "Belt", "way=North")), "type:Belt=carries {way}", "1:carries up", ""},
		{"a whole rule", row(thing(1, "T", "rule=sets a; once")), "type:T={rule}", "1:sets a; once", ""},
		{"no whole rule", row(thing(1, "T", "rule=wall")), "type:T={rule}", "", "is no rule"},
		{"rules that clash", row(thing(1, "A"), thing(2, "B")), "type:A=presses x,type:B=sets x", "1:presses x", "only plates"},
		{"a wide lock", row(`<object type="L" x="0" y="0" width="32" height="16"/>`), "type:L=spends x; once", "1:spends x; once | 2:spends x; once", "several cells"},
		{"a wide built-in lock", row(`<object type="lock" x="0" y="0" width="32" height="16"/>`), "", "1:spends small-key; once | 2:spends small-key; once", "several cells"},
		{"a crate by name alone", row(thing(1, "crate")), "", "", "Nothing says what type:crate is"},
		{"a crate on a target", row(thing(1, "B"), thing(1, "T"), thing(2, "H")), "type:B=crate,type:T=target,type:H=hole", "1:target | 2:hole | crate 1", ""},
		{"two crates", row(thing(1, "B"), thing(1, "B")), "type:B=crate", "crate 1", "shares a cell"},

		{"a key on ice", row(thing(1, "I"), thing(1, "key", "c=z"), thing(2, "door", "c=z")), "type:I=ice", "1:gives key-z; slides | 2:needs key-z", ""},
		{"a start on a target", row(thing(1, "start"), thing(1, "T")), "type:T=target", "1:target; starts", ""},
		{"an exit behind a lock", row(thing(1, "exit"), thing(1, "lock")), "", "1:spends small-key; once; wins", ""},
		{"two arrows", row(thing(1, "up"), thing(1, "left")), "", "1:enter up left; leave up left", ""},
		{"one door drawn twice", row(thing(1, "D"), thing(1, "D")), "type:D=needs x", "1:needs x", ""},
		{"a key in a door", row(thing(1, "door B"), thing(1, "small-key")), "", "1:gives small-key", "shares a cell"},
		{"a key on the start", row(thing(1, "small-key"), thing(1, "start")), "", "1:starts", "shares a cell"},
		{"treasure on ice", row(thing(1, "I"), thing(1, "treasure")), "type:I=ice", "1:gives treasure", "shares a cell"},
		{"an order that matters", row(thing(1, "A"), thing(1, "B")), "type:A=sets x,type:B=clears x", "1:clears x", "shares a cell"},

		{"a reference", row(thing(1, "P", "to>3"), thing(3, "Pad")), "type:P=portal", "1>3", ""},
		{"no reference", row(thing(1, "P")), "type:P=portal", "", "refers to nothing"},
		{"a point", wallRow(`P "fieldInstances": [{"__identifier": "at", "__value": {"cx": 2, "cy": 0}}],`), "type:P=portal", "1>3", ""},
		{"a shared value", row(thing(1, "P", "n=7"), thing(4, "P", "n=7")), "type:P=portal to property:n/{n}", "1>4 | 4>1", ""},
		{"a wide portal", row(`<object type="P" x="0" y="0" width="32" height="16"/>`), "type:P=portal to 3,0", "1>4 | 2>4", ""},
		{"two landings", row(thing(1, "P"), thing(2, "L"), thing(3, "L")), "type:P=portal to type:L", "", "has several"},
		{"no landing", row(thing(1, "P")), "type:P=portal to type:L", "", "not on its map"},
		{"into a wall", row(thing(1, "P", "x=5")), "type:P=portal to {x},0", "", "in a wall"},
		{"off the map", row(thing(1, "P", "x=-1")), "type:P=portal to {x},0", "", "outside its map"},
		{"a condition", row(thing(1, "P", "cond1=has pass")), "type:P=portal to 2,0", "1>3", "property:cond1"},
		{"another map", row(thing(1, "P", "map=b")), "type:P=portal to {map} at 1,1", "", "another map"},

		{"a grid", "#@k~D*b1.2#\n", "k=gives 2 gold,D=spends gold; once,~=ice,b=crate,1=portal to 2,2=floor",
			"2:starts | 3:gives 2 gold | 4:slides | 5:spends gold; once | 6:wins | crate 7 | 8>10", ""},
		{"a pair in a grid", "#O@O*#\n", "O=portal", "3:starts | 5:wins | 2>4 | 4>2", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := mustRead(t, c.text, withMapLegend(t, c.legend))
			if got := rulesOf(result.Pack.At(0)); got != c.want {
				t.Errorf("read %q, want %q", got, c.want)
			}
			if c.doubt != "" {
				wantMapDoubt(t, result, c.doubt)
			} else if len(result.Doubts) > 0 {
				t.Errorf("the doubts are %v", result.Doubts)
			}
		})
	}
}

func TestAGridRefusesMeaningsThatItCannotHave(t *testing.T) {
	for entries, want := range map[string]string{
		"X=needs {c}": "no properties", "X=portal": "not on two cells", "X=portal to Y": "not in the grid", "X=portal to #": "on 2 cells", "X=starts; target": "second start",
	} {
		_, err := Read(strings.NewReader("#@X*#\n"), "a.txt", withMapLegend(t, entries))
		wantError(t, err, "a.txt:1:3", want)
	}
}

func TestAMapWithMoreRulesThanALevelHoldsIsInDoubt(t *testing.T) {
	objects := []string{thing(1, "wall")}
	for col := 2; col < level.MaxOwnTiles+3; col++ {
		objects = append(objects, thing(col, "G"))
	}
	result := mustRead(t, objectsMap(1, 200, objects...), withMapLegend(t, "type:G=needs g{id}"))
	wantMapDoubt(t, result, "limit of 180")
	for col := 1; col <= level.MaxOwnTiles; col++ {
		if got := result.Pack.At(0).RuleAt(level.Cell{Col: col}).String(); got != fmt.Sprint("needs g", col+1) {
			t.Fatalf("column %d has %q", col+1, got)
		}
	}
}

func TestALineOnEdgesBarsJustThoseSteps(t *testing.T) {
	// It runs down between the columns 2 and 3 of the first two rows, and then left under column 2. A key and a door lie beside it.
	const line = `<object type="wall" x="32" y="0"><polyline points="0,0 0,32 -16,32"/></object>`
	result := mustRead(t, objectsMap(3, 3, line, `<object type="small-key" at=1,3 />`, `<object type="exit" at=3,2 />`), ReadOptions{})
	l, barred := result.Pack.At(0), ""
	for c := range l.Bounds().Cells() {
		for _, d := range []level.Direction{level.Up, level.Down, level.Left, level.Right} {
			if to := c.Step(d); l.Contains(to) && (l.RuleAt(c).NoLeave|l.RuleAt(to).NoEnter)&d.Way() != 0 {
				barred += fmt.Sprintf("%d%d%v ", c.Row+1, c.Col+1, d.Way())
			}
		}
	}
	if want := "12right 13left 22down 22right 23left 32up "; barred != want || len(result.Doubts) > 0 || l.At(level.Cell{Col: 2}) != level.SmallKey || !l.HasExit() {
		t.Errorf("%sare barred, want %s; %q, with the doubts %v", barred, want, l.Text(), result.Doubts)
	}
	wantMapDoubt(t, mustRead(t, objectsMap(3, 3, line, `<object type="small-key" at=1,3 />`, `<object type="lock" at=1,2 />`), ReadOptions{}), "thin wall")
}

func TestProposalsSettleTheirDoubts(t *testing.T) {
	for want, text := range map[string]string{
		"type:door=needs {count} {needs},type:key=gives {metal}":     row(thing(1, "key", "metal=tin"), thing(2, "door", "needs=tin", "count=2")),
		"type:lock=spends {colour}; once,type:key=gives {colour}":    row(thing(1, "lock", "colour=red"), thing(2, "key", "colour=red")),
		"type:lever=toggles gate-{opens},type:Bars=needs gate-{id}":  row(thing(1, "lever", "opens>2"), thing(2, "Bars")),
		"type:Plate=presses {colour},type:Gate=needs {colour}":       row(thing(1, "Plate", "colour=red"), thing(2, "Gate", "colour=red")),
		"type:Teleporter=portal":                                     row(thing(1, "Teleporter", "target>2"), thing(2, "start")),
		"type:Warp=portal to name:{target}":                          row(thing(1, "Warp", "target=Porch"), named("Porch", thing(2, "start"))),
		"type:Road=portal to {map} at {toX},{toY}":                   row(thing(1, "Road", "map=b", "toX=1", "toY=2")),
		"type:Road=portal to {map} at property:label/{spot}":         row(thing(1, "Road", "map=b", "spot=N"), thing(2, "start", "label=N")),
		"property:act*/go {map},{x},{y}*=portal to {map} at {x},{y}": row(thing(1, "event", "act1=go b.tmx,3,4,0.5")),
		"type:WoodenCrate=crate":                                     row(thing(1, "WoodenCrate")),
		"type:Conveyor=carries {direction}":                          row(thing(1, "Conveyor", "direction=left")),
	} {
		t.Run(want, func(t *testing.T) {
			d := wantMapDoubt(t, mustRead(t, text, ReadOptions{}), "")
			if len(d.Answers) == 0 || d.Answers[0].Entries.String() != want {
				t.Fatalf("the answers to %q are %v", d.Message, d.Answers)
			}
			for _, left := range mustRead(t, text, ReadOptions{Legend: d.Answers[0].Entries}).Doubts {
				if !strings.Contains(left.Message, "another map") {
					t.Errorf("it leaves %q", left.Message)
				}
			}
			dir := t.TempDir()
			put(t, dir, "a.tmx", text)
			if _, err := CompleteLegend(t.Context(), dir); err != nil {
				t.Fatal(err)
			}
			written := contents(t, filepath.Join(dir, LegendFile))
			for _, e := range d.Answers[0].Entries {
				if !strings.Contains(written, fmt.Sprintf("Best guess: %q", e.Meaning)) || !strings.Contains(written, fmt.Sprintf(`%q: "?"`, e.Symbol)) {
					t.Errorf("%v is not proposed in\n%s", e, written)
				}
			}
		})
	}
}

func TestEditsOfAMapWithRulesKeepItsObjects(t *testing.T) {
	options := withMapLegend(t, "type:Gem=gives {c},type:Vault=needs {n} {c},type:Box=crate,type:P=portal to type:L")
	text := objectsMap(1, 9, thing(1, "Gem", "c=red", "art=ruby"), thing(2, "Vault", "n=2", "c=red", "art=oak"), thing(3, "Box"), thing(4, "P"), thing(5, "L"), thing(9, "wall"))
	at := func(cols ...int) (cells []level.Cell) {
		for _, col := range cols {
			cells = append(cells, level.Cell{Col: col - 1})
		}
		return cells
	}
	marks := func(kind level.Mark, cols ...int) func(*level.Level) *level.Level {
		return func(l *level.Level) *level.Level {
			l, _ = l.WithMarks(kind, at(cols...))
			return l
		}
	}
	tile := func(l *level.Level, col int) int { return int(l.At(at(col)[0])) }
	for _, c := range []struct {
		name    string
		edit    func(*level.Level) *level.Level
		objects int
		refusal string
	}{
		{"a move", func(l *level.Level) *level.Level { return painted(l, 1, 7, tile(l, 2), 1, 2, '.') }, 6, ""},
		{"a copy", func(l *level.Level) *level.Level { return painted(l, 1, 7, tile(l, 2)) }, 7, ""},
		{"the loss of the first own tile", func(l *level.Level) *level.Level { return painted(l, 1, 1, '.') }, 5, ""},
		{"more crates", marks(level.Crate, 6, 7), 7, ""},
		{"a portal's start", marks(level.Portal, 7, 5), 6, ""},
		{"a portal's end", marks(level.Portal, 4, 8), 6, ""},
		{"a portal turned round", marks(level.Portal, 5, 4), 6, ""},
		{"no portal", marks(level.Portal), 5, ""},
		{"a new portal", marks(level.Portal, 4, 5, 7, 8), 6, "portal"},
		{"a new rule", func(l *level.Level) *level.Level {
			l, _ = l.Redefined(func(o level.OwnTile) level.OwnTile { o.Rule = strings.Replace(o.Rule, "2", "3", 1); return o })
			return l
		}, 6, "vault"},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := put(t, t.TempDir(), "a.tmx", text)
			want := c.edit(mustReadFile(t, path, options).Pack.At(0))
			err := updateMap(path, options, level.Single(want), "")
			if c.refusal != "" {
				if wantError(t, err, c.refusal); contents(t, path) != text {
					t.Error("the map was changed")
				}
				return
			}
			// The editor goes on with its own level, whose bytes are no longer those of the map's.
			want = painted(want, 1, 6, '*')
			if err := cmp.Or(err, updateMap(path, options, level.Single(want), "")); err != nil {
				t.Fatal(err)
			}
			after := contents(t, path)
			if got := rulesOf(mustReadFile(t, path, options).Pack.At(0)); got != rulesOf(want) || strings.Count(after, "<object ") != c.objects+1 || !strings.Contains(after, "oak") {
				t.Errorf("it reads as %q, want %q:\n%s", got, rulesOf(want), after)
			}
		})
	}
}
