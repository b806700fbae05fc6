package legend

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Destination is where a portal leads. If it is zero, that is the object which the portal refers to.
type Destination struct {
	Map    string // empty for the portal's own
	Symbol string // of the object there; if empty, X and Y give the cell
	X, Y   string // whole numbers from 0, once they are filled in
}

const portalTo = "portal to "

// A symbol has a colon, or is one character of a grid. So a cell is told from a symbol that has a comma.
var destination = regexp.MustCompile(`^(?i:portal to) (?:([^:]+?) (?i:at) )?(?:(\d+|\{[^{}]+\}) ?, ?(\d+|\{[^{}]+\})|([^ {}]+:.+|[^ {}]+))$`)

func parsePortal(text string) (Meaning, error) {
	if !destination.MatchString(text) || strings.ContainsAny(blank.ReplaceAllString(text, ""), "{}") {
		return "", fmt.Errorf(`%q is not a portal; write "portal", "portal to SYMBOL", "portal to {map} at {x},{y}" or "portal to {map} at SYMBOL"`, text)
	}
	return Meaning(portalTo + text[len(portalTo):]), nil
}

// IsPortal reports whether m is a portal, wherever it leads.
func (m Meaning) IsPortal() bool { return m == Portal || strings.HasPrefix(string(m), portalTo) }

// Destination returns where the portal m leads.
func (m Meaning) Destination() Destination {
	parts := destination.FindStringSubmatch(string(m))
	if parts == nil {
		return Destination{}
	}
	return Destination{Map: parts[1], X: parts[2], Y: parts[3], Symbol: parts[4]}
}

// Fill returns d with its blanks filled in. Its errors are like those of [Meaning.FillRule].
func (d Destination) Fill(values Values) (Destination, error) {
	for _, part := range []*string{&d.Map, &d.Symbol, &d.X, &d.Y} {
		var err error
		if *part, err = values.fill(*part, func(value string) string { return value }); err != nil {
			return d, err
		}
	}
	if _, _, ok := d.Cell(); !ok && d.X != "" {
		return d, errors.New(d.X + "," + d.Y + " is no cell")
	}
	return d, nil
}

// Cell returns X and Y, if d has them. They may be outside the map.
func (d Destination) Cell() (x, y int, ok bool) {
	const farthest = 1 << 20
	x, hasX := wholeNumber(d.X)
	y, hasY := wholeNumber(d.Y)
	return x, y, hasX && hasY && max(x, y) < farthest && min(x, y) > -farthest
}

func (d Destination) describe() string {
	spot := d.Symbol
	switch {
	case d == Destination{}:
		return "the object that it refers to"
	case spot == "":
		spot = "the cell " + d.X + "," + d.Y
	}
	if d.Map != "" {
		spot += " of the map " + d.Map
	}
	return spot
}
