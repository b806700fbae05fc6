package tilemap

// Each way in which a reading may be wrong is a fault of one tile or object. Faults with one message make a doubt.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mazewright/fileio/legend"
	"mazewright/level"
)

// thinShape is the symbol by which a legend says what becomes of walls that are lines, or thinner than a cell.
const thinShape = "shape:thin"

const secondStart = "Of several starts the first was taken, and %s was left out."

type fault struct {
	symbol, message string
	answers         []legend.Answer
	use             *Use         // nil if it is not about one
	cells           []level.Cell // nil for those of the use
	// wholesale is set if the answers are right for all that the symbol names. Other answers are offered only
	// if it names nothing but what has this fault.
	wholesale bool
	inFile    bool
	ofStart   bool
	ofWarp    bool
}

// fault takes a message with a %s for the symbol, and the meanings that would settle it.
func (r *Reading) fault(u *Use, symbol, message string, meanings ...legend.Meaning) *fault {
	f := fault{symbol: symbol, message: fmt.Sprintf(message, symbol), answers: legend.Answers(symbol, meanings...), use: u}
	_, f.wholesale = legend.Entry{Symbol: symbol, Meaning: legend.Nothing}.Ignores()
	if symbol == "" {
		f.message, f.answers = fmt.Sprintf(message, "an object without a type or a name"), nil
	}
	r.faults = append(r.faults, f)
	return &r.faults[len(r.faults)-1]
}

// isOfMeaning reports whether another meaning for its thing may settle f.
func (f fault) isOfMeaning() bool {
	return f.use != nil && len(f.answers) > 0 && !f.inFile && (f.symbol == f.use.mainSymbol() || strings.HasPrefix(f.symbol, "property:"))
}

// escaped returns a map's text as a part of a fault's message.
func escaped(text string) string { return strings.ReplaceAll(text, "%", "%%") }

// misplaced records a fault that is best mended by moving something. Without cells, it is on those of u.
func (r *Reading) misplaced(u *Use, message string, cells ...level.Cell) {
	if len(r.faults) < 100*legend.MaxDoubtCells {
		f := r.fault(u, u.ownSymbol(), message, legend.Nothing)
		f.cells, f.inFile, f.ofStart = cells, true, message == secondStart
	}
}

// ownSymbol returns the most particular symbol of u.
func (u *Use) ownSymbol() string {
	switch {
	case u.object != nil && u.Name != "":
		return "name:" + u.Name
	case len(u.Variants) > 0 && u.guessedFrom != "":
		return u.guessedFrom
	}
	return u.mainSymbol()
}

func (p *painter) pairedByDefault(u *Use) {
	var byLabel legend.Meaning
	if labels := u.labels(); len(labels) > 0 && labels[len(labels)-1].rank == nameOrType {
		byLabel = lettered(u.Meaning, likeliestLetter(labels[len(labels)-1].text).String())
	}
	meanings := []legend.Meaning{byLabel, lettered(u.Meaning, "A"), legend.Of(level.SmallKey), legend.Nothing}
	message := "Nothing says which door %s opens, so it was taken for key A."
	if u.Meaning == legend.Door {
		meanings[2], message = legend.Of(level.Lock), "Nothing says which key opens %s, so it was taken for door A."
	}
	p.fault(u, u.ownSymbol(), message, meanings...)
}

// doubtLastingKeys finds the keys that open several doors, which in many games they would not.
func (p *painter) doubtLastingKeys(names map[*Use]string) {
	doors := map[*Use]int{}
	for _, u := range p.lettered {
		if u.tile.IsDoor() && !u.byReference {
			doors[u.root()] += u.Count
		}
	}
	for _, u := range p.lettered {
		if u.Meaning == legend.Key && !u.named && u.guessedFrom == "" && names[u] != "" && doors[u.root()] > 1 {
			p.fault(u, u.mainSymbol(), `%s was taken to open several doors, and never to be used up. If it is, use rules such as "gives red" and "spends red; once".`, legend.Key).wholesale = true
		}
	}
}

func (p *painter) unlocked(u *Use) {
	by := u.unlockedBy()
	property := by[max(0, slices.IndexFunc(by, func(p Property) bool { return strings.EqualFold(p.Name, "locked") }))]
	p.fault(u, property.symbolWithValue(), "A door with %s was taken to be unlocked, and so floor.", floor)
}

func (p *painter) widened(u *Use) {
	p.symbol(thinShape).add(u)
	if p.legend.first(thinShape) != wall {
		p.fault(u, thinShape, "Walls that are lines, or thinner than a cell (%s), were widened to whole cells.", wall, legend.Nothing)
	}
}

// judgeOverlaps needs the letters of keys and doors. A door or an exit belongs in a wall, but a key makes a hole in it.
func (p *painter) judgeOverlaps() {
	for _, o := range p.overlaps {
		switch kept := o.kept; {
		case o.dropped == nil && (kept.standsAlone() || kept.tile == level.Waypoint):
			p.misplaced(kept, "%s is on a wall, which was dropped. Move it onto the floor.", o.cell)
		case o.dropped == nil, o.dropped.tile == level.Floor:
		default:
			over := escaped(cmp.Or(kept.ownSymbol(), p.palette.Name(kept.tile)))
			p.misplaced(o.dropped, "%s shares a cell with "+over+", and was dropped. Move one of them.", o.cell)
		}
	}
}

// unknown finds the fault of what has no meaning, unless it is a tile that says nothing of itself.
func (r *Reading) unknown(l *LayerReading, u *Use) {
	particular, broad := r.reader.symbolsOf(u.Thing, u.object != nil)
	symbols := slices.Concat(particular, broad, []string{l.Symbol}, l.Symbols)
	hint := slices.IndexFunc(symbols, func(symbol string) bool { return r.reader.suggested(symbol) != "" })
	said := slices.IndexFunc(u.heeded, func(p Property) bool { return p.Value != "" && p.Value != "false" })
	symbol, meanings := u.mainSymbol(), []legend.Meaning{legend.Nothing, wall}
	byOther := u.object != nil // "other" settles it
	switch {
	case u.isValue():
	case hint >= 0:
		symbol, meanings = symbols[hint], []legend.Meaning{r.reader.suggested(symbols[hint]), legend.Nothing}
	case u.isTyped(), u.object != nil && u.Name != "":
	case u.object != nil:
		symbol = l.Symbol
	case said >= 0 && r.reader.other == "":
		symbol = u.heeded[said].symbol()
		if u.heeded[said].Value != "true" {
			meanings = meanings[:1]
		}
	case !r.reader.KnowsWalls && !r.reader.suggestsWalls:
		r.fault(u, l.Symbol, "Nothing in the map is wall, and nothing says what %s is.", legend.Nothing, wall).wholesale = true
		return
	default:
		if r.reader.other != "" {
			return
		}
		play := slices.IndexFunc(symbols, r.reader.suggestsPlay)
		if play < 0 || !r.showsFloor(u) {
			return
		}
		symbol, byOther = symbols[play], true
	}
	f := r.fault(u, symbol, "Nothing says what %s is, so it was left out.", meanings...)
	f.wholesale = true
	// To call a layer nothing would hide the doors and keys on it too, in every map.
	if strings.HasPrefix(symbol, "layer:") && byOther {
		f.answers[slices.Index(meanings, legend.Nothing)] = legend.Answer{
			Title: "All unknown things are nothing", Entries: legend.Legend{{Symbol: legend.Other, Meaning: legend.Nothing}},
		}
	}
}

// suggested returns the guess at a symbol that has no meaning.
func (r *Reader) suggested(symbol string) legend.Meaning {
	if s := r.symbol(symbol); s.Meaning == "" {
		return s.Guess
	}
	return ""
}

// looksSolid finds the fault of what "other" makes nothing, though its properties, its shape or its layer suggest a wall.
func (r *Reading) looksSolid(l *LayerReading, u *Use) {
	_, broad := r.reader.symbolsOf(u.Thing, u.object != nil)
	broad = slices.Concat(broad, []string{l.Symbol}, l.Symbols)
	if i := slices.IndexFunc(broad, func(symbol string) bool { return r.reader.suggested(symbol) == wall }); i >= 0 {
		r.fault(u, broad[i], "Nothing says what %s is, so it was left out.", wall, legend.Nothing).wholesale = !strings.HasPrefix(broad[i], "layer:")
	}
}

// guessed finds the fault of what has its meaning from a loose name.
func (r *Reading) guessed(u *Use) {
	symbol := cmp.Or(u.guessedFrom, u.mainSymbol())
	guessed := r.reader.guesses.first(symbol)
	if u.isValue() { // each may be something else
		symbol = u.Symbol
	}
	r.fault(u, symbol, "%s was taken for "+guessed.String()+", which is only a guess.", guessed, legend.Nothing, wall).wholesale = true
}

// inspectLayer finds the faults that can be told from a layer and what is on it.
func (r *Reading) inspectLayer(l *LayerReading, grid *LayerReading) {
	isGoal := func(u *Use) bool { return u.tile == level.Exit && !u.named && TypeMeaning(u.Type) == "" }
	goals := 0 // several may be where crates must go
	for u := range l.uses() {
		if isGoal(u) {
			goals += u.Count
		}
	}
	for u := range l.uses() {
		switch {
		case u.Unreadable != nil:
			r.faults = append(r.faults, fault{message: unreadable(u.Unreadable), use: u})
		case !u.Known() && u.isLanding:
		case !u.Known():
			r.unknown(l, u)
		case u.entry == legend.Other && u.Meaning == legend.Nothing && !u.isEdge:
			r.looksSolid(l, u)
		case u.guessedFrom != "", isGoal(u) && goals > 1:
			r.guessed(u)
		case strings.HasPrefix(u.entry, "layer:") && (u.Meaning == wall || u.Meaning == floor) && u.mainSymbol() != "":
			r.unlikeItsLayer(u)
		case u.named:
		case l.Hidden && u.tile != 0 && u.tile != level.Wall:
			r.fault(u, u.mainSymbol(), "%s is on a hidden layer, and was read like the rest.", u.Meaning, legend.Nothing)
		case u.object != nil && u.object.Hidden && u.index != 0:
			r.fault(u, u.mainSymbol(), "%s is hidden, and was read like the rest.", u.Meaning, legend.Nothing)
		case u.Type != strings.ToLower(u.Type) && r.isNamesake(u): // our own types are in lower case
			m := TypeMeaning(u.Type)
			r.fault(u, u.mainSymbol(), "%s was taken for Mazewright's "+m.String()+", by its name alone. "+m.Rule(), m, legend.Nothing).wholesale = true
		}
		r.unread(u)
		switch counts := u.tile != 0 && u.tile != level.Floor && u.object == nil; {
		case counts && l.Sampled:
			r.fault(u, l.Symbol, "The grid of %s is not that of the walls, so it was read only at the centres of their cells.", legend.Nothing).wholesale = true
		case counts && length(l.Rest.Sub(grid.Rest)) > 0.25:
			r.fault(u, l.Symbol, "The offset of %s puts it between the cells of the other layers, so it was moved to the nearest.", legend.Nothing).wholesale = true
		}
	}
}

func unreadable(err error) string {
	return fmt.Sprintf("A file that may say what things are cannot be read (%v).", err)
}

// inspect finds the faults that need the guesses at all of the file's symbols.
func (r *Reading) inspect() {
	for _, m := range r.maps {
		for _, err := range m.Unreadable {
			r.faults = append(r.faults, fault{message: unreadable(err)})
		}
		r.unreadOfMap(m.Map)
		if m.OffGrid && len(r.maps) > 1 {
			r.faults = append(r.faults, fault{message: m.Name + " is off the grid of its world, and was moved to the nearest cells. Snap it to the grid.", cells: []level.Cell{m.block().Min}})
		}
	}
	var grid *LayerReading // the first whose tiles count
	for _, l := range r.Layers {
		for u := range l.uses() {
			if u.object == nil && u.tile != 0 && u.tile != level.Floor {
				grid = cmp.Or(grid, l)
			}
		}
		r.inspectLayer(l, grid)
	}
	for _, w := range r.Warps {
		r.doubtWarp(w)
	}
	if len(r.reader.undecided) > 0 {
		r.inspectUndecided()
	}
}

// inspectUndecided adds the symbols that the legend leaves open, unless they have faults already.
func (r *Reading) inspectUndecided() {
	faulty := map[string]bool{}
	for _, f := range r.faults {
		faulty[strings.ToLower(f.symbol)] = true
	}
	for _, l := range r.Layers {
		for u := range l.uses() {
			particular, broad := r.reader.symbolsOf(u.Thing, u.object != nil)
			for _, p := range u.Properties {
				if isRead := (u.rule != nil || u.IsPortal()) && slices.Contains(u.followed, p.Name); p.Value != "" && p.Value != "false" && !isRead {
					broad = append(broad, p.symbol())
				}
			}
			for _, symbol := range slices.Concat(particular, broad, l.Symbols) {
				if r.reader.undecided.first(symbol) != "" && !faulty[strings.ToLower(symbol)] {
					s := r.reader.symbol(symbol)
					d := legend.UndecidedDoubt(symbol, s.Meaning, s.Guess, legend.Nothing)
					r.faults = append(r.faults, fault{symbol: symbol, message: d.Message, answers: d.Answers, use: u, wholesale: true})
				}
			}
		}
	}
}

// Doubts returns those of the readings, which are the levels of a pack in order, and are all that r has read.
func (r *Reader) Doubts(readings []*Reading) (doubts []legend.Doubt) {
	r.suggestsWalls = slices.ContainsFunc(r.listed(), func(s *symbol) bool { return s.Guess == wall && s.Meaning == "" && s.Count > 0 })
	spared := map[string]bool{} // the messages whose answers would also change things that have no such fault
	faulty := map[string]map[*Use]bool{}
	var narrow []fault
	var proposals *proposer
	proposed := map[string]legend.Answer{} // by message
	for i, reading := range readings {
		reading.inspect()
		at := map[string]int{}
		for _, f := range reading.faults {
			if _, known := at[f.message]; !known {
				at[f.message], doubts = len(doubts), append(doubts, legend.Doubt{Level: i, Symbol: f.symbol, Message: f.message, Answers: f.answers, InFile: f.inFile, OfStart: f.ofStart, OfWarp: f.ofWarp})
			}
			if f.cells == nil && f.use != nil {
				f.cells = f.use.cells
			}
			d := &doubts[at[f.message]]
			d.Cells = append(d.Cells, f.cells[:min(len(f.cells), legend.MaxDoubtCells-len(d.Cells))]...)
			if _, has := proposed[f.message]; !has && f.isOfMeaning() {
				if proposals == nil {
					proposals = newProposer(readings)
				}
				if a, ok := proposals.answer(f); ok {
					proposed[f.message] = a
				}
			}
			if !f.wholesale && len(f.answers) > 0 {
				if faulty[f.message] == nil {
					faulty[f.message], narrow = map[*Use]bool{}, append(narrow, f)
				}
				faulty[f.message][f.use] = true
			}
		}
		reading.faults = nil
	}
	for _, f := range narrow {
		spared[f.message] = r.symbol(f.symbol).uses > len(faulty[f.message])
	}
	for i := range doubts {
		d := &doubts[i]
		slices.SortFunc(d.Cells, level.Cell.Compare)
		d.Cells = slices.Compact(d.Cells)
		if a, ok := proposed[d.Message]; ok {
			if spared[d.Message] {
				d.Answers = nil
			}
			d.Answers = append([]legend.Answer{a}, d.Answers...)
		} else if spared[d.Message] {
			d.Answers = nil
			if !d.InFile {
				d.Message += " Change that in the map, since an entry in the legend would change others too."
			}
		}
		if len(d.Answers) > 0 && r.symbol(d.Symbol).unlisted {
			r.symbol(d.Symbol).unlisted, r.list = false, nil
		}
	}
	// What a legend can settle comes first, since it is often the cause of the rest.
	slices.SortStableFunc(doubts, func(a, b legend.Doubt) int {
		return cmp.Or(a.Level-b.Level, min(len(b.Answers), 1)-min(len(a.Answers), 1))
	})
	return doubts
}
