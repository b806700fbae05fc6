package legendfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
)

// Census gathers the symbols of a project's maps, and the doubts that a legend could settle.
type Census struct {
	Maps   int // that were added
	InMaps int // doubts that need a change to a map

	symbols  []*counted
	bySymbol map[string]*counted
}

type counted struct {
	legend.Use
	maps      int
	doubt     *legend.Doubt // the first
	proposal  legend.Meaning
	isPattern bool // it comes from a proposal alone, so has no count
}

// Add counts what was found in one file.
func (c *Census) Add(symbols []legend.Use, doubts []legend.Doubt) {
	if c.bySymbol == nil {
		c.bySymbol = map[string]*counted{}
	}
	c.Maps++
	for _, u := range symbols {
		u.Picture = nil // which would keep its map in memory
		known := c.bySymbol[strings.ToLower(u.Symbol)]
		if known == nil {
			known = &counted{Use: u}
			known.Count, known.Properties = 0, nil
			c.bySymbol[strings.ToLower(u.Symbol)], c.symbols = known, append(c.symbols, known)
		}
		known.maps, known.Count, known.Certain = known.maps+1, known.Count+u.Count, known.Certain && u.Certain
		known.Guess = cmp.Or(known.Guess, u.Guess)
		for _, p := range u.Properties {
			known.NoteProperty(p)
		}
	}
	for _, d := range doubts {
		if d.OfWarp { // each map is read alone here
			continue
		}
		known := c.bySymbol[strings.ToLower(d.Symbol)]
		if known == nil || d.InFile || len(d.Answers) == 0 {
			c.InMaps++
			continue
		}
		if known.doubt == nil {
			known.doubt = &d
		}
		if d.Answers[0].Proposed {
			c.propose(d.Answers[0].Entries)
		}
	}
}

func (c *Census) propose(entries legend.Legend) {
	for _, e := range entries {
		known := c.bySymbol[strings.ToLower(e.Symbol)]
		if known == nil {
			known = &counted{Use: legend.Use{Symbol: e.Symbol}, isPattern: true}
			c.bySymbol[strings.ToLower(e.Symbol)], c.symbols = known, append(c.symbols, known)
		}
		known.proposal = cmp.Or(known.proposal, e.Meaning)
	}
}

// guesses returns a line for each of the likeliest meanings: the proposal, and the first other answer.
func (u *counted) guesses() (lines []string) {
	meanings := []legend.Meaning{u.proposal}
	if u.doubt != nil {
		if i := slices.IndexFunc(u.doubt.Answers, func(a legend.Answer) bool { return !a.Proposed }); i >= 0 {
			meanings = append(meanings, u.doubt.Answers[i].Entries[0].Meaning)
		}
	} else if u.Certain {
		meanings = append(meanings, u.Meaning)
	}
	opening := "Best guess"
	for _, m := range meanings {
		if m != "" {
			lines, opening = append(lines, fmt.Sprintf("%s: %q. %s", opening, m, m.Rule())), "Or"
		}
	}
	return lines
}

var preface = []string{
	`Replace each "?" with a meaning, and then run: mazewright check`,
	`"other": "nothing" covers every object, typed tile and value that has no entry and no guess.`,
	`"property:NAME": "nothing" says that a property does not affect play.`,
	"",
}

// Complete adds to s each symbol that it lacks and that needs a meaning: the certain one, or else "?".
// It returns those entries.
func (c *Census) Complete(s *File) (added legend.Legend) {
	s.Comments, s.Preface, s.Postscript = map[string][]string{}, slices.Clone(preface), nil
	for _, m := range legend.Meanings() {
		if m != legend.Of(m.Tile()) || !m.Tile().Kind().Lettered {
			s.Preface = append(s.Preface, fmt.Sprintf("%-11s %s", m, m.Rule()))
		}
	}
	s.Preface = append(s.Preface, "key-A to key-Z and door-A to door-Z pair by their letter.", "",
		`A meaning may be a rule, in which {word} is the object's property of that name: "needs {count} {colour}",`,
		`"spends red; once", "gives boots", "toggles blue". A portal may say where it leads: "portal to name:{target}",`,
		`"portal to {map} at {x},{y}".`)
	has := map[string]bool{}
	for _, e := range s.Legend {
		has[strings.ToLower(e.Symbol)] = true
	}
	slices.SortStableFunc(c.symbols, func(a, b *counted) int { return legend.CompareUses(a.Use, b.Use) })
	const mostTiles = 100
	tiles := 0
	for _, u := range c.symbols {
		about := c.describe(u)
		switch {
		case has[strings.ToLower(u.Symbol)]:
		case u.doubt != nil || u.proposal != "":
			added = append(added, legend.Entry{Symbol: u.Symbol, Meaning: legend.Undecided})
			lines := []string{about}
			if u.doubt != nil {
				lines = append(lines, u.doubt.Message)
			}
			s.Comments[u.Symbol] = append(lines, u.guesses()...)
		case u.Certain:
			added = append(added, legend.Entry{Symbol: u.Symbol, Meaning: u.Meaning})
			s.Comments[u.Symbol] = []string{about, u.Meaning.Rule()}
		default:
			if strings.HasPrefix(u.Symbol, "tile:") {
				tiles++
			}
			if tiles <= mostTiles {
				s.Postscript = append(s.Postscript, fmt.Sprintf("%q: %s", u.Symbol, about))
			}
		}
	}
	if tiles > mostTiles {
		s.Postscript = append(s.Postscript, "And "+words.Count(tiles-mostTiles, "rarer tile")+", which Read As lists with their pictures.")
	}
	if len(s.Postscript) > 0 {
		s.Postscript = slices.Insert(s.Postscript, 0, "These need no entry, unless they affect play:")
	}
	s.Legend = slices.Concat(s.Legend, added)
	return added
}

func (c *Census) describe(u *counted) string {
	if u.isPattern {
		return "What has a property that fits this pattern."
	}
	text := fmt.Sprintf("%s in %s", words.Figure(u.Count), words.Count(u.maps, "file"))
	if name := strings.TrimSpace(strings.TrimPrefix(u.Label, u.Symbol)); name != "" {
		text += fmt.Sprintf(", called %q", name)
	}
	if len(u.Properties) > 0 {
		text += ", with " + strings.Join(u.Properties, ", ")
	}
	return text + "."
}
