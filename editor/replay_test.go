package editor

import (
	"regexp"
	"strings"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
)

// FuzzReplay pastes any text, and then the line that the shared game would copy for any name and moves.
func FuzzReplay(f *testing.F) {
	f.Add("Act 1: keys", "RLLL", "Level 1: RR\r\n")
	f.Add("", "RRTD", "Level 2: U")
	f.Add("Two\r\nlines", "DRRUL", "#.#\n.@*")
	f.Add(" Level 1 ", "RRTLL", "Nowhere: R")
	f.Add("\n", "T", "No start: R")
	lineBreaks, notMoves := regexp.MustCompile(`[\r\n]+`), regexp.MustCompile(`[^UDLRT]`)
	f.Fuzz(func(t *testing.T, name, moves, text string) {
		dungeon := leveltest.Stairs(t, leveltest.Parse(t, "*&@!.#?>", "A=a/:#.."), at(1, 5), at(2, 8))
		pack, err := level.NewPack(
			leveltest.Parse(t, "@*"),
			dungeon.WithInfo(level.Info{Name: name}),
			leveltest.Parse(t, ".*").WithInfo(level.Info{Name: "No start"}),
		)
		if err != nil {
			t.Fatal(err)
		}
		d := deskOn(t, pack)
		d.Close() // no analysis

		switch recognised := d.Playtest.Replay(text); {
		case d.Playtest.Play() != nil && recognised:
			d.wantReplayOf(strings.ToUpper(strings.TrimSpace(text[strings.LastIndex(text, ":")+1:])))
		case d.Playtest.Play() != nil || d.Index() != 0:
			t.Fatalf("%q is not replayed, but changed what is shown", text)
		case recognised:
			d.wantRefusal("no level with that name and a start")
		case len(d.refusals) > 0:
			t.Fatalf("%q is not moves, but is refused: %v", text, d.refusals)
		}

		d.Playtest.Stop()
		d.ShowLevel(1)
		moves = "R" + notMoves.ReplaceAllString(moves, "")
		line := lineBreaks.ReplaceAllString(LevelName(pack, 1), " ") + ": " + moves
		if !d.Playtest.Replay(line) || d.Playtest.Play() == nil || d.Index() != 1 {
			t.Fatalf("%q is not replayed on its level: %v", line, d.refusals)
		}
		d.wantReplayOf(moves)
		if d.Document.Modified() || !d.Pack().Equal(pack) {
			t.Error("a replay changed the pack")
		}
	})
}

// wantReplayOf checks that the playtest holds the moves up to the first illegal one, which is reported.
func (d *desk) wantReplayOf(moves string) {
	d.t.Helper()
	p, game := d.Playtest.Play(), play.New(d.Level())
	start, _ := d.Level().Start()
	state, _ := game.Begin(start)
	if p.Steps() != 0 || p.Cell() != start {
		d.t.Fatalf("the replay begins on %v after %d moves", p.Cell(), p.Steps())
	}
	legal := 0
	for _, move := range moves {
		next, obstacle := game.Step(state, level.Direction(move))
		if obstacle != play.None {
			d.wantRefusal("so the replay ends before it")
			break
		}
		state, legal = next, legal+1
		p.Seek(legal)
		if p.now().State != state || p.Won() != game.Won(state) {
			d.t.Fatalf("after move %d of %s the player is on %v, want %+v", legal, moves, p.Cell(), state)
		}
	}
	if p.Len() != legal || len(d.refusals) > 0 {
		d.t.Fatalf("%d moves of %s are replayed, want %d; refusals: %v", p.Len(), moves, legal, d.refusals)
	}
}

func TestPastedMovesFindTheirLevel(t *testing.T) {
	twin := leveltest.Parse(t, "@..*").WithInfo(level.Info{Name: "Twin"})
	puzzle := leveltest.Marked(t, leveltest.Own(t, []string{"@...%"}, "%=Target=target"), level.Crate, at(1, 3))
	pack, _ := level.NewPack(twin, twin, puzzle)
	d := deskOn(t, pack)
	d.Close() // no analysis
	if d.Playtest.Replay("rr") {
		t.Error("a row of keys is taken for moves")
	}
	for _, c := range []struct {
		text, moves string
		index       int
	}{
		{"Twin (level 2): RR", "RR", 1}, {"Level 3: rR", "rR", 2}, {"3r", "rRR", 2}, {"Solution: rl", "rl", 2}, {"Best\nr\nRR\n", "rRR", 2},
	} {
		d.Playtest.Stop()
		if !d.Playtest.Replay(c.text) || d.Index() != c.index || d.Playtest.Moves() != c.moves {
			t.Errorf("%q gives %q on level %d; refusals: %v", c.text, d.Playtest.Moves(), d.Index()+1, d.refusals)
		}
	}
	d.Playtest.Replay("rrrrx")
	d.wantRefusal("'x' is no move")
}
