package tilemap

import (
	"slices"
	"strings"

	"mazewright/fileio/legend"
)

// meanings is a legend that ignores letter case.
type meanings map[string]legend.Meaning

func meaningsOf(l legend.Legend) meanings {
	all := meanings{}
	for _, e := range l {
		all[strings.ToLower(e.Symbol)] = e.Meaning
	}
	return all
}

// find returns the first symbol that has a meaning, with that.
func (m meanings) find(symbols ...string) (string, legend.Meaning) {
	for i := 0; i < len(symbols) && len(m) > 0; i++ {
		if means := m[strings.ToLower(symbols[i])]; means != "" {
			return symbols[i], means
		}
	}
	return "", ""
}

func (m meanings) first(symbols ...string) legend.Meaning {
	_, means := m.find(symbols...)
	return means
}

// glossary is a legend, sorted by what its entries do.
type glossary struct {
	legend     meanings
	undecided  meanings
	ignored    meanings // by the names of properties
	other      legend.Meaning
	byValue    bool // some entry names the value of a property
	drawsStart bool // some entry puts the start on a cell

	patterns        []*legend.Pattern // in the legend's order
	ignoredPatterns []*legend.Pattern
	landings        meanings // the symbols that portals lead to, which need no meaning of their own
}

func glossaryOf(l legend.Legend) glossary {
	g := glossary{legend: meanings{}, undecided: meanings{}, ignored: meanings{}, landings: meanings{}}
	for _, e := range l {
		symbol := strings.ToLower(e.Symbol)
		g.byValue = g.byValue || strings.HasPrefix(symbol, "property:") && strings.Contains(symbol, "/")
		property, ignores := e.Ignores()
		if legend.IsPattern(e.Symbol) {
			switch p, err := legend.ParsePattern(e.Symbol); {
			case err != nil: // which reading the legend has refused
			case ignores:
				g.ignoredPatterns = append(g.ignoredPatterns, p)
			default:
				g.patterns = append(g.patterns, p)
			}
		}
		if e.Meaning.IsPortal() {
			g.landings[strings.ToLower(e.Meaning.Destination().Symbol)] = legend.Nothing
		}
		switch {
		case e.Meaning == legend.Undecided:
			g.undecided[symbol] = e.Meaning
		case legend.NamesCell(symbol):
			g.drawsStart = g.drawsStart || e.Meaning == start
		case ignores:
			g.ignored[property] = e.Meaning
		case symbol == legend.Other:
			g.other = e.Meaning
		default:
			g.legend[symbol] = e.Meaning
		}
	}
	return g
}

// ignores reports whether the legend says that a property, or the class or list that it is in, does not affect play.
func (g *glossary) ignores(name string) bool {
	for end := len(name); end > 0 && len(g.ignored) > 0; end = strings.LastIndexByte(name[:end], '.') {
		if g.ignored.first(name[:end]) != "" || slices.ContainsFunc(g.ignoredPatterns, func(p *legend.Pattern) bool { return p.HasName(name[:end]) }) {
			return true
		}
	}
	return false
}

// heeded returns the properties of t that may affect play.
func (g *glossary) heeded(t *Thing) []Property {
	if len(g.ignored) == 0 {
		return t.Properties
	}
	return slices.DeleteFunc(slices.Clone(t.Properties), func(p Property) bool { return g.ignores(p.Name) })
}

// symbolsOf returns what a legend may call t, the most particular first. Broad symbols name many sorts of thing at once.
func (g *glossary) symbolsOf(t *Thing, isObject bool) (particular, broad []string) {
	switch {
	case t.Symbol != "" && isObject:
		broad = append(broad, t.Symbol)
	case t.Symbol != "":
		particular = append(particular, t.Symbol)
	}
	if t.Name != "" && isObject {
		particular = append(particular, "name:"+t.Name)
	}
	for _, variant := range t.Variants {
		particular = append(particular, "type:"+t.Type+"/"+variant)
	}
	for _, p := range t.Properties {
		switch {
		case p.Value == "true" && g.byValue:
			broad = append(broad, p.symbolWithValue(), "property:"+p.Name)
		case p.Value == "true":
			broad = append(broad, "property:"+p.Name)
		case p.SaysSolid():
			broad = append(broad, p.symbolWithValue())
		case g.byValue && !p.Reference:
			particular = append(particular, p.symbolWithValue())
		}
	}
	for _, pattern := range g.patterns {
		if i := slices.IndexFunc(t.Properties, func(p Property) bool { return p.fits(pattern) }); i >= 0 && t.Properties[i].Value == "true" {
			broad = append(broad, pattern.Symbol)
		} else if i >= 0 {
			particular = append(particular, pattern.Symbol)
		}
	}
	if t.Type != "" {
		particular = append(particular, "type:"+t.Type)
	}
	return particular, append(broad, t.Tags...)
}

func (p Property) fits(pattern *legend.Pattern) bool {
	return !p.Reference && pattern.Matches(p.Name, p.Value)
}
