package tilemap

// A proposal is a rule, a crate or a portal that the names of a thing and of its properties suggest. No map is
// read with one: it is only the first answer to a doubt.

import (
	"cmp"
	"slices"
	"strings"

	"mazewright/fileio/internal/guess"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

var (
	countWords  = strings.Fields("count amount number quantity qty cost price required")
	itemWords   = slices.Concat(sortWords, lockWords, strings.Fields("item channel"))
	mapWords    = strings.Fields("map level scene world room")
	targetWords = strings.Fields("target destination dest to entrance spawn spot landing")
	portalWords = strings.Fields("portal warp teleport teleporter transition")
)

// proposer knows what a proposal for one thing needs to know of the others in a file.
type proposer struct {
	objects []*Use
	byID    map[string]*Use
	byValue map[string][]*Use // the objects that have a name or a value, in lower case
	made    map[*Use]legend.Legend
}

func newProposer(readings []*Reading) *proposer {
	p := &proposer{byID: map[string]*Use{}, byValue: map[string][]*Use{}, made: map[*Use]legend.Legend{}}
	note := func(u *Use, value string) {
		if value = strings.ToLower(value); value != "" && len(p.byValue[value]) < mostProperties {
			p.byValue[value] = append(p.byValue[value], u)
		}
	}
	sorts := map[string]int{}
	for _, reading := range readings {
		for _, l := range reading.Layers {
			for i := range l.ObjectUses {
				u := &l.ObjectUses[i]
				p.byID[u.object.ID] = u
				note(u, u.Name)
				for _, property := range u.heeded {
					note(u, property.Value)
				}
				if sorts[u.mainSymbol()]++; sorts[u.mainSymbol()] <= 3 && len(p.objects) < 1000 { // a few of each sort
					p.objects = append(p.objects, u)
				}
			}
		}
	}
	return p
}

// propose returns the entry for u, and then those of the things that its rule goes with.
func (p *proposer) propose(u *Use) legend.Legend {
	if u.rule != nil || u.IsPortal() || u.unusable != nil {
		return nil
	}
	if command, ok := proposeCommand(u); ok {
		return legend.Legend{command}
	}
	symbol := u.mainSymbol()
	entries := legend.Legend{{Symbol: symbol, Meaning: cmp.Or(p.portalOf(u), byName(u))}}
	if entries[0].Meaning == "" {
		entries = p.locksOf(u)
	}
	isUnsound := func(e legend.Entry) bool { // a property's name may hold anything
		_, err := legend.ParseMeaning(e.Meaning.String())
		return err != nil || e.Symbol == ""
	}
	if slices.ContainsFunc(entries, isUnsound) {
		return nil
	}
	return entries
}

func (u *Use) hasWord(words ...string) bool {
	return guess.HasWord(cmp.Or(u.Type, u.Name), words)
}

// blank returns "{name}" for the first property that has one of the words in its name and passes a test, or "".
func (u *Use) blank(words []string, test func(Property) bool) string {
	for _, p := range u.heeded {
		if p.Value != "" && p.Value != "true" && p.Value != "false" && test(p) && (words == nil || guess.HasWord(p.Name, words)) {
			return "{" + strings.TrimPrefix(p.symbol(), "property:") + "}"
		}
	}
	return ""
}

func isCount(p Property) bool     { return !p.Reference && isNumber(p.Value) }
func isText(p Property) bool      { return !p.Reference && !isNumber(p.Value) }
func isReference(p Property) bool { return p.Reference }

func byName(u *Use) legend.Meaning {
	way := u.blank(strings.Fields("direction dir facing"), isText)
	switch {
	case u.hasWord("conveyor", "belt") && way != "":
		return legend.Meaning("carries " + way)
	case u.hasWord("pushable", "movable", "moveable", "boulder"), u.hasWord("crate", "box") && !u.hasWord("target", "goal"):
		return legend.Crate
	case u.hasWord("ice", "slippery"):
		return legend.Ice
	case u.hasWord("hole", "pit"):
		return legend.Hole
	case u.hasWord("target") && !u.hasWord(portalWords...) || u.hasWord("crate", "box"):
		return legend.Target
	}
	return ""
}

// command finds a map's file and then two numbers, as in "teleport player,cave.tmx,3,4,0.3".
var command = source.Pattern(`^([^*{}]{0,80}?[ ,])?[^\s,*{}:=]+\.(?:tmx|tmj|json)([, ]+)\d+([, ]+)\d+([, ].*)?$`)

func proposeCommand(u *Use) (legend.Entry, bool) {
	for _, p := range u.heeded {
		if !strings.Contains(p.Value, ".") || strings.ContainsAny(p.Name, "/*{}") || len(p.Name) > 50 {
			continue
		}
		if parts := command().FindStringSubmatch(p.Value); parts != nil {
			name := strings.TrimRight(p.Name, "0123456789")
			if name != p.Name {
				name += "*"
			}
			symbol := "property:" + name + "/" + parts[1] + "{map}" + parts[2] + "{x}" + parts[3] + "{y}*"
			return legend.Entry{Symbol: symbol, Meaning: "portal to {map} at {x},{y}"}, len(symbol) <= legend.MaxPatternLength
		}
	}
	return legend.Entry{}, false
}

func (p *proposer) portalOf(u *Use) legend.Meaning {
	toMap, x, y := u.blank(mapWords, isText), u.blank([]string{"x", "col", "column"}, isCount), u.blank([]string{"y", "row"}, isCount)
	spot, isPortal := p.landingOf(u, toMap), u.hasWord(portalWords...)
	if x != "" && y != "" {
		spot = x + "," + y
	}
	switch {
	case u.object == nil:
	case toMap != "" && spot != "":
		return legend.Meaning("portal to " + toMap + " at " + spot)
	case isPortal && u.blank(nil, isReference) != "" && !p.isReturned(u):
		return legend.Portal
	case isPortal && spot != "":
		return legend.Meaning("portal to " + spot)
	}
	return ""
}

// isReturned reports whether what u refers to refers back to it, as the ends of stairs do.
func (p *proposer) isReturned(u *Use) bool {
	other := p.byID[u.references()[0]]
	return other != nil && slices.Contains(other.references(), u.objectID())
}

// landingOf returns a symbol with a blank for the object that a property of u names.
func (p *proposer) landingOf(u *Use, toMap string) (symbol string) {
	for _, own := range u.heeded {
		blank := "{" + own.Name + "}"
		if blank == toMap || own.Value == "" || !isText(own) || !guess.HasWord(own.Name, targetWords) {
			continue
		}
		for _, other := range p.byValue[strings.ToLower(own.Value)] {
			i := slices.IndexFunc(other.heeded, func(theirs Property) bool { return theirs.Value == own.Value && theirs.Name != own.Name })
			if other != u && strings.EqualFold(other.Name, own.Value) {
				return "name:" + blank
			} else if other != u && i >= 0 {
				return "property:" + other.heeded[i].Name + "/" + blank
			}
		}
		if toMap != "" { // it may be in a map that is not at hand
			symbol = cmp.Or(symbol, "name:"+blank)
		}
	}
	return symbol
}

// role returns the built-in kind of tile that u is or seems to be, or floor.
func (u *Use) role() level.Tile {
	if u.hasWord("switch", "button", "plate") && !u.named && !u.hasWord(mapWords...) {
		return level.Lever
	}
	return cmp.Or(u.Meaning, guess.ByName(cmp.Or(u.Type, u.Name))).Tile().Kind().Tile
}

func isOpener(role level.Tile) bool { return role.IsKey() || role == level.SmallKey }

func isBarrier(role level.Tile) bool {
	return role.IsDoor() || role == level.Lock || role == level.GateShut || role == level.GateOpen
}

// item returns the blank by which u says what it gives or needs.
func (u *Use) item() string {
	paired := func(p Property) bool { return slices.Contains(u.followed, p.Name) && isText(p) }
	return cmp.Or(u.blank(nil, paired), u.blank(itemWords, isText))
}

// locksOf proposes rules for keys and doors that built-in ones cannot be: with counts, or in colours that are used up.
func (p *proposer) locksOf(u *Use) legend.Legend {
	role, count := u.role(), u.blank(countWords, isCount)
	switch {
	case role == level.Lever:
		return p.switchOf(u)
	case !isOpener(role) && !isBarrier(role), count == "" && (role != level.Lock && role != level.SmallKey || u.item() == ""):
		return nil
	}
	entries := legend.Legend{lockOf(u)}
	for _, other := range p.objects {
		theirs := other.role()
		isKin := isOpener(theirs) || theirs.IsDoor() || theirs == level.Lock
		if isKin && other.rule == nil && (other.item() == "") == (u.item() == "") && entries.Meaning(other.mainSymbol()) == "" && p.portalOf(other) == "" {
			entries = append(entries, lockOf(other))
		}
	}
	return entries
}

func lockOf(u *Use) legend.Entry {
	role := u.role()
	amount := strings.TrimSpace(u.blank(countWords, isCount) + " " + cmp.Or(u.item(), "small-key"))
	text := "needs " + amount
	if isOpener(role) {
		text = "gives " + amount
	} else if role == level.Lock || u.blank([]string{"cost", "price"}, isCount) != "" {
		text = "spends " + amount + "; once"
	}
	return legend.Entry{Symbol: u.mainSymbol(), Meaning: legend.Meaning(text)}
}

// switchOf proposes rules for a lever, a button or a plate, and for the gates that it refers to or has the colour of.
func (p *proposer) switchOf(u *Use) legend.Legend {
	verb := "toggles "
	if u.hasWord("plate") {
		verb = "presses "
	} else if u.hasWord("button") {
		verb = "sets "
	}
	gate := func(other *Use, item string) legend.Entry {
		if other.role() == level.GateOpen {
			item = "no " + item
		}
		return legend.Entry{Symbol: other.mainSymbol(), Meaning: legend.Meaning("needs " + item)}
	}
	if target := u.blank(nil, isReference); target != "" {
		other := p.byID[u.references()[0]]
		if other == nil || u.Meaning == legend.Key && verb == "sets " { // which pairs as a key does
			return nil
		}
		return legend.Legend{{Symbol: u.mainSymbol(), Meaning: legend.Meaning(verb + "gate-" + target)}, gate(other, "gate-{id}")}
	}
	entries := legend.Legend{{Symbol: u.mainSymbol(), Meaning: legend.Meaning(verb + u.item())}}
	for _, other := range p.objects {
		if isBarrier(other.role()) && other.hasWord("gate") && other.item() != "" {
			entries = entries.With(gate(other, other.item()))
		}
	}
	return entries
}

// answer returns the proposal that would settle a fault, if there is one.
func (p *proposer) answer(f fault) (legend.Answer, bool) {
	entries, known := p.made[f.use]
	if !known {
		entries = p.propose(f.use)
		p.made[f.use] = entries
	}
	if len(entries) == 0 {
		return legend.Answer{}, false
	}
	a := legend.Answers(entries[0].Symbol, entries[0].Meaning)[0]
	a.Entries, a.Proposed = entries, true
	return a, true
}
