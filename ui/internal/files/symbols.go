package files

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/ui/internal/widgets"
)

// symbolList shows the symbols of a file, each with its count and a choice of meaning. A choice in a ticked row is for all such.
type symbolList struct {
	*fyne.Container
	heading *fyne.Container
	list    *widget.List
	filter  *widgets.Field
	all     *widgets.Check
	count   *widgets.Text

	uses      []legend.Use
	shown     []legend.Use    // those that the filter lets through
	leading   map[string]bool // those that had a meaning to begin with
	proposals map[string]legend.Meaning
	ticked    map[string]bool
	lastTick  string
	isMap     bool // so a symbol may mean nothing, and a door may take its letter from the map

	chosen   func(...legend.Entry)
	typeRule func(legend.Meaning) // starts the typing of a rule, from that one
	onTick   func()
}

func newSymbolList(chosen func(...legend.Entry)) *symbolList {
	s := &symbolList{chosen: chosen, ticked: map[string]bool{}, filter: widgets.NewField(""), count: widgets.NewLabel(widgets.Quiet, "")}
	s.list = widget.NewList(
		func() int { return len(s.shown) },
		func() fyne.CanvasObject { return newSymbolRow(s) },
		func(i widget.ListItemID, row fyne.CanvasObject) { row.(*symbolRow).show(s.shown[i]) })
	s.list.HideSeparators = true
	s.filter.SetPlaceHolder("Filter by name, property or meaning; ? for none")
	s.filter.OnChanged = func(string) {
		s.refresh()
		s.list.ScrollToTop()
	}
	s.filter.OnKey = func(key fyne.KeyName) bool { return widgets.IsEnter(key) && s.filter.Text != "" } // which would close the sheet
	s.all = widgets.NewCheck("All", func(on bool) {
		for _, u := range s.shown {
			s.ticked[u.Symbol] = on
		}
		s.refresh()
	})
	s.heading = widgets.Margin(2, 4, widgets.Between(s.all, s.filter, widgets.Middle(s.count)))
	s.Container = widgets.Frame(s.heading, nil, nil, nil, s.list)
	return s
}

// set takes the rules that the doubts propose too, which rows then offer.
func (s *symbolList) set(uses []legend.Use, doubts []legend.Doubt, isMap bool) {
	s.uses, s.isMap, s.proposals = uses, isMap, map[string]legend.Meaning{}
	if isMap {
		s.putMeaningsFirst()
	}
	for _, d := range doubts {
		if len(d.Answers) > 0 && d.Answers[0].Proposed {
			for _, e := range d.Answers[0].Entries {
				s.proposals[strings.ToLower(e.Symbol)] = e.Meaning
			}
		}
	}
	s.refresh()
}

// putMeaningsFirst keeps a few guesses from being lost among a game's thousands of tiles. A later choice moves no row.
func (s *symbolList) putMeaningsFirst() {
	isFirst := s.leading == nil
	if isFirst {
		s.leading = map[string]bool{}
	}
	var leading, rest []legend.Use
	for _, u := range s.uses {
		if s.leading[u.Symbol] || isFirst && u.Meaning != "" {
			s.leading[u.Symbol], leading = true, append(leading, u)
		} else {
			rest = append(rest, u)
		}
	}
	s.uses = append(leading, rest...)
}

func (s *symbolList) refresh() {
	wanted := strings.Fields(strings.ToLower(s.filter.Text))
	s.shown = slices.DeleteFunc(slices.Clone(s.uses), func(u legend.Use) bool {
		text := strings.ToLower(strings.Join(append([]string{u.Symbol, u.Label, cmp.Or(u.Meaning, legend.Undecided).String()}, u.Properties...), " "))
		return slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) })
	})
	s.all.Set(len(s.shown) > 0 && len(s.selected()) == len(s.shown))
	s.count.Set(words.Figure(len(s.uses)))
	if len(s.shown) < len(s.uses) {
		s.count.Set(fmt.Sprintf("%s of %s", words.Figure(len(s.shown)), words.Figure(len(s.uses))))
	}
	widgets.SetVisible(s.heading, len(s.uses) > 0)
	s.list.Refresh()
	s.onTick()
}

// selected returns the ticked symbols that show, so that nothing changes out of sight of the filter.
func (s *symbolList) selected() (symbols []string) {
	for _, u := range s.shown {
		if s.ticked[u.Symbol] {
			symbols = append(symbols, u.Symbol)
		}
	}
	return symbols
}

func (s *symbolList) index(symbol string) int {
	return slices.IndexFunc(s.shown, func(u legend.Use) bool { return strings.EqualFold(u.Symbol, symbol) })
}

// tick ticks or clears a row, and with Shift those up to the last one too.
func (s *symbolList) tick(symbol string, on bool) {
	from, to := s.index(s.lastTick), s.index(symbol)
	if from < 0 || widgets.Modifiers()&fyne.KeyModifierShift == 0 {
		from = to
	}
	for _, u := range s.shown[min(from, to) : max(from, to)+1] {
		s.ticked[u.Symbol] = on
	}
	s.lastTick = symbol
	s.refresh()
}

// reveal turns to the row of a symbol, if there is one.
func (s *symbolList) reveal(symbol string) bool {
	if s.index(symbol) < 0 && s.filter.Text != "" {
		s.filter.SetText("")
	}
	i := s.index(symbol)
	if i >= 0 {
		s.list.Select(i)
		s.list.ScrollTo(i)
	}
	return i >= 0
}

// give gives some symbols a meaning.
func (s *symbolList) give(m legend.Meaning, symbols ...string) {
	var entries legend.Legend
	for _, symbol := range symbols {
		entries = append(entries, legend.Entry{Symbol: symbol, Meaning: m})
	}
	s.chosen(entries...)
}

// meanings returns those that a menu offers. The letter of a door or a key has a list of its own.
func (s *symbolList) meanings() (meanings []legend.Meaning, names []string) {
	for _, m := range legend.Meanings() {
		kind := m.Tile().Kind()
		switch isTile := m == legend.Of(m.Tile()); {
		case isTile && !kind.Lettered:
			meanings, names = append(meanings, m), append(names, words.Capital(kind.Name))
		case !isTile && (s.isMap || m != legend.Nothing):
			meanings, names = append(meanings, m), append(names, words.Capital(m.String()))
		}
	}
	return meanings, names
}
