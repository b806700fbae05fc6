package sprite

import (
	"bytes"
	"fmt"
	"testing"

	"mazewright/level"
)

func TestATileWithNoPictureGetsOneFromItsRule(t *testing.T) {
	cases := [][3]string{
		{"", "gives red", "small-key R"}, {"", "spends red; once", "lock R"},
		{"", "gives gem", "treasure G"}, {"", "needs 3 gem", "door3 G"},
		{"", "gives 5 gold", "coin 5Go"}, {"", "spends gold", "toll Go"},
		{"Bombs", "gives bombs", "bomb B"}, {"", "needs bombs; once", "cracked-wall B"}, {"Bomb door", "needs bombs", "door B"},
		{"Deep water", "needs flippers", "water F"}, {"", "gives map", "chest M"},
		{"", "toggles s1", "lever S1"}, {"", "needs s1", "gate-shut S1"}, {"", "needs no s1", "gate-open S1"}, {"", "sets s2", "button S2"},
		{"", "presses p", "plate P"}, {"", "needs p", "gate-shut P"}, {"", "needs key-c", "door C"}, {"", "gives 鍵", "chest 1"},
		{"", "carries up", "conveyorU "}, {"", "slides", "ice "}, {"", "hole", "hole "}, {"", "target", "target "}, {"", "resets", "reset "},
		{"", "enter right; once", "door "}, {"", "enter up down left; leave up down right", "plain "}, {"", "wins; needs red", "exit R"}, {"", "", "waypoint "},
		{"", "starts; target", "start-target "},
	}
	var own []level.OwnTile
	for _, c := range cases {
		own = append(own, level.OwnTile{Name: c[0], Rule: c[1], Picture: "no such picture"})
	}
	pictures := Among(nil, own...)
	for i := range cases {
		p := pictures[i]
		if got := p.Name + p.Label + " " + p.Badge; got != cases[i][2] {
			t.Errorf("%q is drawn as %q, want %q", cases[i][1], got, cases[i][2])
		}
	}
}

func TestTilesOfOneItemShareAColourAndDifferFromOthersWithoutIt(t *testing.T) {
	mine := RGB(0x123456)
	own := []level.OwnTile{{Rule: "gives blue"}, {Rule: "spends blue; once"}, {Rule: "gives boss"}, {Rule: "spends boss; once", Color: mine}}
	for i := range 80 {
		own = append(own, level.OwnTile{Rule: fmt.Sprint("gives b", i)}, level.OwnTile{Rule: fmt.Sprint("spends b", i, "; once")})
	}
	p, badges := Among(nil, own...), map[string]bool{}
	if p[0].Color != ColorIn("Blue") || p[2].Color != mine || p[4].Color == p[6].Color {
		t.Errorf("the colours are %v, %v, %v and %v", p[0].Color, p[2].Color, p[4].Color, p[6].Color)
	}
	for i := 0; i < len(p); i += 2 {
		if p[i].Color != p[i+1].Color || p[i].Badge != p[i+1].Badge || badges[p[i].Badge] {
			t.Errorf("%q and its lock are drawn as %v and %v", own[i].Rule, p[i], p[i+1])
		}
		badges[p[i].Badge] = true
	}
}

func TestEveryChoiceAndEverySideLooksDifferent(t *testing.T) {
	var own []level.OwnTile
	for _, name := range Choices() {
		own = append(own, level.OwnTile{Picture: name})
	}
	for _, text := range []string{"enter up down left; leave up down right", "enter right; once", "carries up"} {
		tile := level.OwnTile{Rule: text}
		own = append(own, tile, tile.Turned(level.Direction.Opposite))
	}
	var seen [][]byte
	pictures := Among(nil, own...)
	for i := range own {
		p := pictures[i]
		p.Color = RGB(steel)
		pixels := p.Image(32).Pix
		for j, other := range seen {
			if bytes.Equal(pixels, other) {
				t.Errorf("%v looks like %v", own[i], own[j])
			}
		}
		seen = append(seen, pixels)
	}
}
