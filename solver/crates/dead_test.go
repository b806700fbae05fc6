package crates

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
)

func TestDeadCells(t *testing.T) {
	for rows, want := range map[string]string{
		"..../.1../....": "xxxx/x..x/xxxx",
		".1../..../....": "x..x/x..x/xxxx",
		"...4..1":        "xxx....",
		"...5..1":        "x......",
		"..<..2":         "xxxx..",
		"..3/##./##2":    "x../xx./xx.",
		"..6/##./##2":    "xxx/xx./xx.",
	} {
		l := leveltest.Own(t, strings.Split(rows, "/"), "1=Target=target", "2=Hole=hole", "3=Belt=carries down", "4=Lever=toggles x", "5=Key=gives y", "6=Ice=slides")
		var got []byte
		for i, live := range Live(l) {
			if i > 0 && i%l.Cols() == 0 {
				got = append(got, '/')
			}
			got = append(got, map[bool]byte{true: '.', false: 'x'}[live])
		}
		if string(got) != want {
			t.Errorf("%s gives %s, want %s", rows, got, want)
		}
	}
}

// If no push leads from a dead cell to a live one, and goals are live, no crate gets from a dead cell to a goal.
func TestPlayNeverPushesACrateOutOfTheDeadCells(t *testing.T) {
	fromDead := 0
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.AnyRules.Draw(t, "level")
		live, g := Live(l), play.New(l)
		isLive := func(c level.Cell) bool { return live[c.Row*l.Cols()+c.Col] }
		if !slices.Equal(slices.DeleteFunc(l.Where(IsGoal), isLive), nil) {
			t.Fatalf("a goal is dead in %s", leveltest.Describe(l))
		}
		var queue []play.State
		seen := map[play.State]bool{}
		for c := range l.Bounds().Cells() {
			if s, ok := g.Begin(c); ok {
				queue = append(queue, s)
			}
		}
		for i := 0; i < min(len(queue), 2000); i++ {
			for _, move := range level.Moves() {
				var motion play.Motion
				next, obstacle := g.Move(queue[i], move, &motion)
				if obstacle != play.None {
					continue
				}
				if path := motion.Crate; len(path) > 0 && !isLive(path[0]) {
					if fromDead++; slices.ContainsFunc(path, isLive) {
						t.Fatalf("a crate goes along %v in %s", path, leveltest.Describe(l))
					}
				}
				if !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	})
	if fromDead == 0 {
		t.Error("no crate was pushed from a dead cell, so nothing was tested")
	}
}
