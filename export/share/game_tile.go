package share

import (
	"fmt"
	"slices"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// gameTile is a tile's rule, as game/rules.js reads it, and its look, as in game/pack.js.
type gameTile struct {
	Needs    []gameClause `json:"needs,omitempty"`
	Effects  []gameClause `json:"effects,omitempty"`
	NoEnter  string       `json:"noEnter,omitempty"`
	NoLeave  string       `json:"noLeave,omitempty"`
	Carries  string       `json:"carries,omitempty"`
	Presses  rule.Item    `json:"presses,omitempty"`
	Resets   bool         `json:"resets,omitempty"`
	Once     bool         `json:"once,omitempty"`
	Wins     bool         `json:"wins,omitempty"`
	Slides   bool         `json:"slides,omitempty"`
	Target   bool         `json:"target,omitempty"`
	Hole     bool         `json:"hole,omitempty"`
	Wall     bool         `json:"wall,omitempty"`
	MustTake bool         `json:"mustTake,omitempty"`

	Name     string       `json:"name"`
	Picture  int          `json:"picture"`
	Used     int          `json:"used,omitempty"`
	When     []gameClause `json:"when,omitempty"`
	Switched int          `json:"switched,omitempty"`
	Opens    bool         `json:"opens,omitempty"`
	Lettered bool         `json:"lettered,omitempty"`
	News     string       `json:"news,omitempty"`
}

type gameClause struct {
	Verb  string    `json:"verb,omitempty"` // of an effect
	Item  rule.Item `json:"item"`
	Count int       `json:"count"`
	Hint  string    `json:"hint,omitempty"` // of a need
}

func (g *gamePack) tile(l *level.Level, t level.Tile) gameTile {
	r, kind := l.Rule(t), l.Kind(t)
	tile := gameTile{
		NoEnter: movesOf(r.NoEnter), NoLeave: movesOf(r.NoLeave), Carries: movesOf(r.Carries), Presses: r.Presses,
		Resets: r.Resets, Once: r.Once, Wins: r.Wins, Slides: r.Slides, Target: r.Target, Hole: r.Hole, Wall: r.Wall, MustTake: r.MustTake,
		Name: l.Name(t), Opens: kind.Lettered && r.IsBarrier(), Lettered: kind.Lettered, News: newsOf(l, t),
	}
	for _, c := range r.Needs {
		tile.Needs = append(tile.Needs, gameClause{Item: c.Item, Count: c.Count, Hint: play.NeedHint(l, t, c)})
	}
	for _, c := range r.Effects {
		tile.Effects = append(tile.Effects, gameClause{Verb: c.Verb.String(), Item: c.Item, Count: c.Count})
	}
	if t != level.Floor && t != level.Wall {
		g.addPictures(&tile, l, t)
	}
	return tile
}

func movesOf(ways rule.Ways) (letters string) {
	for _, d := range level.Directions() {
		if ways&d.Way() != 0 {
			letters += string(rune(d))
		}
	}
	return letters
}

func (g *gamePack) addPictures(tile *gameTile, l *level.Level, t level.Tile) {
	r, drawn := l.Rule(t), sprite.OfTiles(l)[t]
	first, switched := drawn, drawn.Swapped()
	switch subject := r.Subject(); {
	case len(r.Needs) > 0 && !slices.ContainsFunc(r.Needs, func(need rule.Clause) bool { return !l.IsSwitched(need.Item) }):
		for _, need := range r.Needs {
			tile.When = append(tile.When, gameClause{Item: need.Item, Count: need.Count})
		}
		if !r.IsBarrier() { // it is drawn open, which it is while its needs are met
			first, switched = switched, first
		} else if switched == drawn {
			switched = drawn.Used()
		}
	case subject.Verb == rule.Toggles || subject.Verb == rule.Sets:
		tile.When = []gameClause{{Item: subject.Item, Count: 1}}
	}
	if tile.Picture = g.picture(first); tile.When != nil {
		tile.Switched = g.picture(switched)
	}
	switch {
	case r.Once && !r.UsedUp().Only():
		tile.Used = g.picture(drawn) // it still does something
	case tile.Opens || r.Hole || r.Once && !r.Only(rule.Gives, rule.Once): // a trace of each key would add much to the file, and little to the game
		tile.Used = g.picture(drawn.Used())
	}
}

// newsOf returns what a player is told on entering t, until it is used up.
func newsOf(l *level.Level, t level.Tile) string {
	r := l.Rule(t)
	if r.Resets {
		return "The crates are back where they began."
	}
	for _, c := range r.Effects {
		switch c.Verb {
		case rule.Spends:
			return fmt.Sprintf("You spent %s on %s.", l.Wanted(c), l.The(t))
		case rule.Gives:
			return fmt.Sprintf("You took %s.", l.A(t))
		case rule.Sets, rule.Toggles:
			return fmt.Sprintf("You worked %s.", l.The(t))
		}
	}
	if r.Once && (len(r.Needs) > 0 || r.NoEnter != 0) || l.Kind(t).Lettered {
		return fmt.Sprintf("You opened %s.", l.The(t))
	}
	return ""
}
