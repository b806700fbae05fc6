package tilemap

// What a map says of play, beyond the meanings that it was read with. Nothing here changes a level: it only raises doubts.

import (
	"cmp"
	"slices"
	"strings"

	"mazewright/fileio/internal/guess"
	"mazewright/fileio/legend"
	"mazewright/level"
)

var (
	conditionWords = strings.Fields("require required need needed")
	passableWords  = strings.Fields("walkable passable traversable")
	// In the name of a property, these say that a thing does more than its meaning does.
	behaviourWords = strings.Fields(`breakable destructible destroyable bombable crumble crumbling secret fake pushable movable moveable
		slippery ice damage hurt kill deadly lethal oneway way when until unless cond condition timer timed`)
	// In the name of a layer or a terrain, these say that its tiles are more than art.
	playWords = slices.Concat(behaviourWords, strings.Fields(`door gate key lock lever switch button crate portal teleport teleporter warp
		water lava acid pit hole spike trap hazard danger ledge conveyor`))
	// A flag with one of these in its name says only what a key, a door or the like is, or how it looks.
	plainFlagWords = slices.Concat(roleWords, strings.Fields("pickup collectible interactive interactable flip flipped vertical horizontal animated visible shadow light glow"))
)

func (p Property) isOn() bool {
	return slices.Contains([]string{"true", "1", "t", "yes"}, strings.ToLower(p.Value))
}

func (p Property) isOff() bool {
	return slices.Contains([]string{"false", "0", "f", "no"}, strings.ToLower(p.Value))
}

// SaysSolid reports whether p makes a thing solid by another value than true, as walkable=false and collides=1 do.
func (p Property) SaysSolid() bool {
	return !p.Reference && p.Value != "true" && (p.isOn() && namesSolid(p.Name) || p.isOff() && guess.HasWord(p.Name, passableWords))
}

func namesSolid(name string) bool {
	return guess.NamesWall(name) && !guess.HasWord(name, strings.Fields("no not id type layer group mask"))
}

// unread finds the properties that may be part of the rule of u.
func (r *Reading) unread(u *Use) {
	t := u.tile
	hasRule := u.rule != nil || u.IsPortal() || u.Meaning == legend.Crate || t.Kind().Lettered || u.Meaning == legend.Stairs ||
		slices.Contains([]level.Tile{level.SmallKey, level.Lock, level.Lever, level.GateShut, level.GateOpen}, t)
	if !hasRule && t == 0 && !u.isEdge {
		return
	}
	for _, p := range u.heeded[:min(len(u.heeded), mostProperties)] {
		isSet := p.Value != "" && p.Value != "false"
		isSort := isSet && p.Value != "true" && (guess.HasWord(p.Name, sortWords) || guess.HasWord(p.Name, lockWords))
		switch {
		case slices.Contains(u.followed, p.Name):
		case t == level.Lock && isSort && !u.named:
			r.fault(u, u.mainSymbol(), "%s was taken for a lock that any small key opens, though it says what sort it is.", legend.Door, legend.Of(level.Lock)).wholesale = true
		case hasRule && (p.Reference || isNumber(p.Value)),
			hasRule && isSort && !t.Kind().Lettered,
			(hasRule || t == level.Exit) && p.Value == "true" && guess.HasWord(p.Name, conditionWords),
			u.IsPortal() && isSet && (guess.HasWord(p.Name, conditionWords) || guess.HasWord(p.Name, []string{"cond", "condition", "locked"})),
			t == level.Exit && isSet && (guess.HasWord(p.Name, lockWords) || guess.HasWord(p.Name, conditionWords)),
			r.saysMore(u, p, hasRule) && !r.reader.names(p):
			f := r.fault(u, p.symbol(), "Nothing reads %s, which may be part of the rule of "+escaped(u.subject())+".", legend.Nothing)
			if series := strings.TrimRight(f.symbol, "0123456789"); series != f.symbol && len(guess.Words(p.Name)) == 2 { // such as cond1, cond2
				f.answers = append(f.answers, legend.Answer{Title: "None of its series affects play", Entries: legend.Legend{{Symbol: series + "*", Meaning: legend.Nothing}}})
			}
		case (t.IsDoor() || u.rule != nil && u.rule.IsBarrier()) && p.Value == "false" && strings.EqualFold(p.Name, "locked"):
			r.fault(u, p.symbolWithValue(), "A door with %s was taken to need its key all the same.", floor)
		case t == level.Wall && p.isOff() && namesSolid(p.Name) && !r.reader.names(p) && !strings.HasPrefix(u.entry, "tile:"):
			r.fault(u, p.symbolWithValue(), "A wall with %s was taken to be solid all the same.", floor, wall)
		}
	}
}

// subject is what a sentence on the properties of u calls it. Tiles that only their layer makes walls are one thing.
func (u *Use) subject() string {
	if u.Type == "" && u.Name == "" && u.entry != "" {
		return u.entry
	}
	return cmp.Or(u.mainSymbol(), "an object")
}

// saysMore reports whether the name and the value of p suggest that u does not play as its meaning does.
func (r *Reading) saysMore(u *Use, p Property, hasRule bool) bool {
	has := func(words ...string) bool { return guess.HasWord(p.Name, words) }
	switch {
	case p.Value == "":
		return false
	case p.isOff():
		return has("enabled") || !hasRule && has("active") || u.tile == level.Exit && has("open") || u.tile == level.Floor && p.SaysSolid()
	case has(behaviourWords...):
		return true
	case u.Meaning == legend.Stairs && has(mapWords...),
		(u.tile.Rule().IsBarrier() || u.rule != nil && u.rule.IsBarrier()) && has("unlock", "unlocked", "trigger", "event", "quest", "script", "direction", "side"):
		return !p.Tag
	case hasRule:
		return p.Value == "true" && !p.Tag && !has(plainFlagWords...) && !has(lockWords...) && !namesSolid(p.Name)
	case u.tile == level.Wall:
		return p.Reference || has(lockWords...) || has(passableWords...)
	case u.tile == level.Floor:
		return p.isOn() && namesSolid(p.Name)
	case u.tile == level.Start:
		return !p.Tag && has("key", "inventory", "item")
	case u.tile == level.Exit: // among many maps, one that leads on is no win
		return has("min", "minimum", "cost", "price") || len(r.maps) > 1 && (p.Reference || has(mapWords...) || has(targetWords...) || has("next"))
	}
	return false
}

// names reports whether an entry of the legend gives a meaning to what has p.
func (g *glossary) names(p Property) bool {
	return g.legend.first(p.symbolWithValue()) != "" || p.Value == "true" && g.legend.first(p.symbol()) != "" || slices.ContainsFunc(g.patterns, p.fits)
}

// suggestsPlay reports whether a symbol that has no meaning, such as "layer:Lava", is named for something that affects play.
func (r *Reader) suggestsPlay(symbol string) bool {
	s := r.symbol(symbol)
	name := s.name[strings.LastIndexByte(s.name, '/')+1:]
	return s.sort != "tile" && s.Meaning == "" && guess.HasWord(name, playWords) && !guess.HasWord(name, artWords)
}

// isNamesake reports whether a game's thing with the name of u is likely to play in another way than ours:
// its treasure is optional, its rope is an item, and a lever with no gate works something that was not read.
func (r *Reading) isNamesake(u *Use) bool {
	if u.tile == level.Lever {
		return len(r.Level.DrawnWith(level.Lever.Rule().Opens)) == 0
	}
	return u.tile == level.Treasure || u.tile.Kind().Arrow != 0 || u.Meaning == legend.Rope || u.Meaning == legend.Adventurer
}

// unlikeItsLayer finds the fault of what its layer makes wall or floor, though it is named for something else.
func (r *Reading) unlikeItsLayer(u *Use) {
	symbol := u.mainSymbol()
	if own := r.reader.suggested(symbol); own != "" && own != u.Meaning || u.Meaning == floor && r.reader.suggestsPlay(symbol) {
		r.fault(u, symbol, "%s was taken for "+u.Meaning.String()+", like the rest of its layer.", own, u.Meaning).wholesale = true
	}
}

// showsFloor reports whether u is on a cell where nothing else was read.
func (r *Reading) showsFloor(u *Use) bool {
	return u.Count > len(u.cells) || slices.ContainsFunc(u.cells, func(c level.Cell) bool {
		_, isPortal := r.Level.PortalEnd(c)
		return r.Level.At(c) == level.Floor && !r.Level.HasCrate(c) && !isPortal
	})
}

// unreadOfMap finds the conditions that someone else's map has on itself, such as the gems that it takes to win.
func (r *Reading) unreadOfMap(m *Map) {
	for _, own := range m.Info.Properties {
		p := Property{Name: own.Name, Value: own.Value}
		if m.Draw != nil && p.Value != "" && !p.isOff() && guess.HasWord(p.Name, conditionWords) && !r.reader.ignores(p.Name) {
			r.reader.symbol(p.symbol()).valued++
			r.fault(nil, p.symbol(), "Nothing reads the map's own %s, which may be a rule of the game.", legend.Nothing)
		}
	}
}
