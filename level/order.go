package level

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Order says that play cannot come to one thing without having come to another. Each is the name of a tile or an area.
type Order struct{ First, Then string }

func (o Order) String() string { return o.First + " before " + o.Then }

// Orders is a list that can be compared with ==. The zero value is empty.
type Orders struct{ text string }

var (
	betweenOrders = regexp.MustCompile(`[;\n]`)
	orderPattern  = regexp.MustCompile(`^(.+?) (?i:before) (.+)$`)
)

// ParseOrders reads "Bombs before Boss key; key a before Crypt".
func ParseOrders(text string) (Orders, error) {
	var orders []string
	for _, part := range betweenOrders.Split(text, -1) {
		part = strings.Join(strings.Fields(part), " ")
		if names := orderPattern.FindStringSubmatch(part); names != nil {
			orders = append(orders, Order{names[1], names[2]}.String())
		} else if part != "" {
			return Orders{}, fmt.Errorf(`%.60q is no order; name two tiles or areas, as in "Bombs before Boss key"`, part)
		}
	}
	return Orders{strings.Join(orders, "; ")}, nil
}

// String returns the text that [ParseOrders] reads.
func (o Orders) String() string { return o.text }

// All returns the orders.
func (o Orders) All() (orders []Order) {
	for part := range strings.SplitSeq(o.text, "; ") {
		if first, then, ok := strings.Cut(part, " before "); ok {
			orders = append(orders, Order{first, then})
		}
	}
	return orders
}

// Named returns the cells of the drawn tiles with a name, in any letter case, or else of the tile with that
// symbol, or else the open cells of the areas with that name.
func (l *Level) Named(name string) (cells []Cell) {
	isName := func(other string) bool { return strings.EqualFold(strings.Join(strings.Fields(other), " "), name) }
	for _, matches := range []func(Tile) bool{
		func(t Tile) bool { return isName(l.Name(t)) },
		func(t Tile) bool { return string(l.Symbol(t)) == name },
	} {
		for _, t := range l.Drawn() {
			if matches(t) {
				cells = slices.AppendSeq(cells, l.Find(t))
			}
		}
		if cells != nil {
			return cells
		}
	}
	for _, area := range l.info.Areas {
		for c := range area.Rect.Intersect(l.Bounds()).Cells() {
			if !isName(area.Name) {
				break
			}
			if l.At(c) != Wall {
				cells = append(cells, c)
			}
		}
	}
	return cells
}
