package legend

import "fmt"

// parseEntry reads a symbol and its meaning.
func parseEntry(symbol, meaning string) (Entry, error) {
	m, err := ParseMeaning(meaning)
	if _, _, ok := ParseCell(symbol); err == nil && !ok && NamesCell(symbol) {
		err = fmt.Errorf("%q names no cell; write cell:FILE:ROW,COLUMN, with # and the level after an LDtk project", symbol)
	}
	if err == nil && IsPattern(symbol) {
		_, err = ParsePattern(symbol)
	}
	return Entry{Symbol(symbol), m}, err
}

// Builder gathers the entries of a legend as they are read. Of two meanings for one symbol, the later counts.
type Builder struct {
	Legend   Legend
	index    map[string]int
	patterns int
}

// Add reads a symbol and its meaning.
func (b *Builder) Add(symbol, meaning string) error {
	e, err := parseEntry(symbol, meaning)
	if err != nil {
		return err
	}
	if i, known := b.index[e.Symbol]; known {
		b.Legend[i] = e
		return nil
	}
	if IsPattern(symbol) {
		if b.patterns++; b.patterns > MaxPatterns {
			return fmt.Errorf("this pattern is past the limit of %d in a legend", MaxPatterns)
		}
	}
	if b.index == nil {
		b.index = map[string]int{}
	}
	b.index[e.Symbol], b.Legend = len(b.Legend), append(b.Legend, e)
	return nil
}
