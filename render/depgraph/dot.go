package depgraph

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"mazewright/internal/sprite"
	"mazewright/render"
	"mazewright/solver/keys"
)

// WriteDOT writes a graph for Graphviz to lay out. title is the level's name, and may be empty.
func WriteDOT(w io.Writer, d *keys.Dependencies, title string) error {
	theme := render.Light
	var dot bytes.Buffer
	dot.WriteString("digraph dependencies {\n")
	if title != "" {
		fmt.Fprintf(&dot, "\tgraph [label=%s, labelloc=t, fontname=\"sans-serif\"];\n", dotText(title))
	}
	dot.WriteString("\tnode [style=filled, fontname=\"sans-serif\", width=0.4, height=0.4, margin=0.03];\n")
	fmt.Fprintf(&dot, "\tedge [color=%q];\n", sprite.Hex(theme.Faint))
	names := make([]string, len(d.Nodes))
	choices := 0
	for i, n := range d.Nodes {
		name, shape := n.Label, "ellipse"
		switch isLetter := n.Tile.Kind().Lettered; {
		case n.Kind == keys.KeyNode && isLetter:
			name, shape = "key_"+name, "circle"
		case n.Kind == keys.KeyNode:
			name = fmt.Sprint("key_", i)
		case n.Kind == keys.DoorNode && isLetter:
			name, shape = "door_"+name, "box"
		case n.Kind == keys.DoorNode:
			name, shape = fmt.Sprint("door_", i), "box"
		case n.Kind == keys.StairsNode:
			name = fmt.Sprint("stairs_", i)
		case n.Kind == keys.ChoiceNode:
			choices++
			name, shape = fmt.Sprintf("or_%d", choices), "diamond"
		}
		names[i] = name
		fill, outline, text := Node{Node: n}.Colors(theme)
		fmt.Fprintf(&dot, "\t%s [label=%s, shape=%s, fillcolor=%q, color=%q, fontcolor=%q, tooltip=%s];\n",
			name, dotText(n.Label), shape, sprite.Hex(fill), sprite.Hex(outline), sprite.Hex(text), dotText(n.Sentence))
	}
	for _, e := range d.Edges {
		style := ""
		if d.Nodes[e.To].Kind == keys.ChoiceNode {
			style = " [style=dashed]"
		}
		fmt.Fprintf(&dot, "\t%s -> %s%s;\n", names[e.From], names[e.To], style)
	}
	dot.WriteString("}\n")
	_, err := dot.WriteTo(w)
	return err
}

// In a label Graphviz gives meaning to backslashes, as in \N, and to HTML entities.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

// dotText quotes text so that Graphviz shows it as it is. Graphviz limits the length of one
// quoted string, so long text is joined from several.
func dotText(text string) string {
	const runesPerString = 1000
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text))
	var parts []string
	for part := range slices.Chunk(runes, runesPerString) {
		parts = append(parts, `"`+dotEscaper.Replace(string(part))+`"`)
	}
	return strings.Join(parts, " + ")
}
