package depgraph

import (
	"bytes"
	"context"
	"encoding/xml"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
)

func graphOf(t rapid.TB, l *level.Level) *keys.Dependencies {
	t.Helper()
	a, err := solver.Analyze(context.Background(), l, solver.Request{Parts: solver.Dependencies})
	if err != nil || a.Dependencies.Err != nil {
		t.Fatal(err, a.Dependencies.Err)
	}
	return a.Dependencies.Value
}

func generatedGraph(t rapid.TB, seed uint64) *keys.Dependencies {
	t.Helper()
	l, err := generate.Maze(context.Background(), 50, 50, generate.MazeOptions{Doors: 26, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	return graphOf(t, l)
}

func eitherDoor(t *testing.T) *keys.Dependencies {
	return graphOf(t, leveltest.Parse(t, ".A*C.", ".#B#.", ".#.#.", "a@.b."))
}

func checkLayout(t rapid.TB, d *keys.Dependencies) *Layout {
	t.Helper()
	l := Arrange(d)
	for i, n := range l.Nodes {
		if n.Center.X < n.Width/2 || n.Center.X+n.Width/2 > l.Width || n.Center.Y < n.Height/2 || n.Center.Y+n.Height/2 > l.Height {
			t.Fatalf("%s is outside the layout", n.Label)
		}
		for _, dx := range []float32{-0.49, 0, 0.49} {
			if under, _ := l.NodeAt(Point{n.Center.X + dx*n.Width, n.Center.Y}); under != i {
				t.Fatalf("%s lies under node %d", n.Label, under)
			}
		}
	}
	for _, e := range l.Edges {
		from, onFrom := l.NodeAt(e.Points[0])
		to, onTo := l.NodeAt(e.Arrow[0])
		if !onFrom || !onTo || from != e.From || to != e.To || e.Dashed != (l.Nodes[e.To].Kind == keys.ChoiceNode) {
			t.Fatalf("edge %v joins %d to %d", e, from, to)
		}
		for _, p := range e.Points[1:] {
			if n, hit := l.NodeAt(p); hit {
				t.Fatalf("edge %v passes through %s", e, l.Nodes[n].Label)
			}
		}
	}
	return l
}

func TestLayoutOfAnyLevelIsClear(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.Grid(7, 8, ".....##ABCDEFabcdef").Filter(func(l *level.Level) bool { return l.Cols() > 1 }).Draw(t, "level")
		checkLayout(t, graphOf(t, l.With(level.Cell{}, level.Start).With(level.Cell{Row: l.Rows() - 1, Col: l.Cols() - 1}, level.Exit)))
	})
}

func TestTwentySixDoorsFitThePanelAndFlowDown(t *testing.T) {
	graphs := []*keys.Dependencies{graphOf(t, leveltest.Parse(t, "@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ*"))}
	for seed := range uint64(8) {
		graphs = append(graphs, generatedGraph(t, seed))
	}
	for i, d := range graphs {
		l := checkLayout(t, d)
		if l.Width != panelWidth || slices.ContainsFunc(l.Edges, func(e Edge) bool { return e.Arrow[0].Y <= e.Points[0].Y }) {
			t.Errorf("graph %d is %v wide, or has an edge that points up", i, l.Width)
		}
		if diff := cmp.Diff(l, Arrange(d)); diff != "" {
			t.Errorf("graph %d has two layouts:\n%s", i, diff)
		}
	}
}

func TestGraphThatNeedsNoCrossingHasNone(t *testing.T) {
	d := graphOf(t, leveltest.Parse(t, "cB@Ad", "##a##", "##b##", "##D##", "##C##", "##*##"))
	edges := breakCycles(d)
	s := newLayering(Arrange(d).Nodes, edges, assignRows(d, edges))
	if s.crossings() == 0 {
		t.Fatal("the graph starts untangled, so it tests nothing")
	}
	s.reduceCrossings()
	if s.crossings() != 0 {
		t.Errorf("%d crossings", s.crossings())
	}
}

const awkwardName = `<b>"Tom" &amp; \N Jérôme\`

// svgTexts returns what an SVG file displays.
func svgTexts(t *testing.T, svg []byte) (texts []string) {
	t.Helper()
	type group struct {
		Texts    []string `xml:"text"`
		Children []group  `xml:",any"`
	}
	var root group
	if err := xml.Unmarshal(svg, &root); err != nil {
		t.Fatal(err)
	}
	for queue := []group{root}; len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
		texts = append(texts, queue[0].Texts...)
	}
	return slices.Sorted(slices.Values(texts))
}

func TestSVGShowsNameAndNodes(t *testing.T) {
	var svg bytes.Buffer
	if err := WriteSVG(&svg, eitherDoor(t), awkwardName); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{awkwardName, "A", "B", "C", Legend, "a", "b", "exit", "or", "start"}, svgTexts(t, svg.Bytes())); diff != "" {
		t.Error(diff)
	}
	if n := strings.Count(svg.String(), "stroke-dasharray"); n != 2 {
		t.Errorf("%d dashed edges, want 2", n)
	}
}

func TestGraphvizShowsNameAndNodes(t *testing.T) {
	tooltest.Require(t, "dot")
	for _, name := range []string{awkwardName, awkwardName + strings.Repeat("é", 2500)} {
		var dot bytes.Buffer
		if err := WriteDOT(&dot, eitherDoor(t), name); err != nil {
			t.Fatal(err)
		}
		command := exec.CommandContext(t.Context(), "dot", "-Tsvg")
		command.Stdin = &dot
		svg, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff([]string{name, "A", "B", "C", "a", "b", "exit", "or", "start"}, svgTexts(t, svg)); diff != "" {
			t.Error(diff)
		}
		if edges := bytes.Count(svg, []byte(`class="edge"`)); edges != 7 {
			t.Errorf("%d edges, want 7", edges)
		}
	}
}

func BenchmarkArrange26Doors(b *testing.B) {
	d := generatedGraph(b, 3)
	for b.Loop() {
		Arrange(d)
	}
}
