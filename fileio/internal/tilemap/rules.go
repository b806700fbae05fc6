package tilemap

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio/internal/guess"
	"mazewright/fileio/legend"
	"mazewright/level"
	"mazewright/level/rule"
)

// values returns what fills in the blanks of the meaning of u: a capture of its symbol, or else a property, or else
// its own name, type or id. It notes the properties that are read.
func (r *Reader) values(u *Use) (_ legend.Values, err error) {
	var captures map[string]string
	for _, pattern := range r.patterns {
		for i, p := range u.Properties {
			if !strings.EqualFold(pattern.Symbol, u.entry) || !p.fits(pattern) || u.isOverridden(i) {
				continue
			}
			own := pattern.Captures(p.Name, p.Value)
			if captures != nil && !maps.Equal(own, captures) {
				err = fmt.Errorf("both %s and %s fit, and they differ", u.followed[0], p.Name)
			}
			captures, u.followed = own, append(u.followed, p.Name)
		}
	}
	for _, p := range u.Properties {
		if strings.EqualFold(p.symbolWithValue(), u.entry) {
			u.followed = append(u.followed, p.Name)
		}
	}
	return func(word string) []string {
		word = strings.ToLower(word)
		if text, ok := captures[word]; ok {
			return []string{text}
		}
		if all := u.read(word); all != nil {
			return all
		}
		return []string{map[string]string{"name": u.Name, "type": u.Type, "id": u.objectID()}[word]}
	}, err
}

// isOverridden reports whether an earlier property has the name of one, as an object's own has that of its tile's.
func (t *Thing) isOverridden(i int) bool {
	return slices.ContainsFunc(t.Properties[:min(i, mostProperties)], func(p Property) bool { return p.Name == t.Properties[i].Name })
}

// read returns the property with a name in lower case, or the items of that list, or else such a member of a class.
func (u *Use) read(name string) (values []string) {
	for _, fits := range []func(string) bool{
		func(own string) bool { return own == name },
		func(own string) bool { return strings.HasSuffix(own, "."+name) },
	} {
		for i, p := range u.Properties {
			if fits(strings.ToLower(strings.TrimPrefix(p.symbol(), "property:"))) && !u.isOverridden(i) {
				values, u.followed = append(values, p.Value), append(u.followed, p.Name)
			}
		}
		if values != nil {
			break
		}
	}
	return values
}

// fillRule finds the own tile that u is. Its name has the words that tell it from others: "gold door".
func (r *Reader) fillRule(u *Use, turned func(level.Direction) level.Direction) {
	values, err := r.values(u)
	var name []string
	filled, unfilled := u.FillRule(func(word string) []string {
		all := values(word)
		if len(all) == 1 && !isNumber(all[0]) && len(all[0]) <= 20 && !strings.Contains(all[0], ";") {
			name = append(name, guess.Words(all[0])...)
		}
		return all
	})
	if u.unusable = cmp.Or(err, unfilled); u.unusable != nil {
		return
	}
	sort := cmp.Or(u.Type, u.Name)
	if strings.HasPrefix(u.entry, "name:") {
		sort = u.Name
	}
	if sort == "" {
		_, sort, _ = strings.Cut(cmp.Or(u.entry, u.Symbol), ":")
	}
	var distinct []string
	for _, word := range append(name, guess.Words(sort)...) {
		distinct = append(slices.DeleteFunc(distinct, func(earlier string) bool { return earlier == word }), word)
	}
	own := filled.Own(strings.Join(distinct, " "))
	if !u.HasBlanks() { // a direction in a property is the map's own, however the picture is turned
		own = own.Turned(turned)
	}
	u.own = &own
	u.rule, u.unusable = rule.Parse(own.Rule)
}

// adopt returns the byte of an own tile, which it adds if the level lacks it.
func (p *painter) adopt(own level.OwnTile) (level.Tile, error) {
	palette, err := p.palette.Adopt(own)
	if err != nil {
		return 0, err
	}
	p.palette = palette
	t, _ := palette.TileLike(own)
	return t, nil
}

// leaveOut doubts what cannot have its meaning.
func (p *painter) leaveOut(u *Use) {
	message := "%s cannot be " + escaped(strconv.Quote(u.Meaning.String())+", since "+u.unusable.Error()) + ". It was left out."
	p.fault(u, cmp.Or(u.ownSymbol(), u.entry), message).inFile = true
	u.Meaning, u.rule, u.guessedFrom = legend.Nothing, nil, ""
}
