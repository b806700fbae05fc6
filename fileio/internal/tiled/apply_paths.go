package tiled

import (
	"cmp"
	"html"
	"os"
	"path/filepath"
	"strings"

	"mazewright/fileio/internal/source"
)

// Moved returns the text of a map that has been read, with its relative paths changed for a move between two
// absolute folders. They are those of tilesets, images, templates, properties of type file, and Tiled's last export.
func Moved(text, from, to string) string {
	m := mover{from, to}
	start := strings.IndexAny(text, "<{")
	if text[start] == '<' {
		return m.xml(text)
	}
	return text[:start] + m.json(text[start:], "")
}

type mover struct{ from, to string }

func (m mover) path(old string) string {
	local := filepath.FromSlash(strings.ReplaceAll(old, `\`, "/"))
	if old == "" || filepath.IsAbs(local) || strings.HasPrefix(old, "/") || strings.Contains(old, ":") {
		return old // also a URL, or a drive of another system
	}
	target := filepath.Join(m.from, local)
	relative, _ := filepath.Rel(m.to, target) // there is none to another drive
	return filepath.ToSlash(cmp.Or(relative, target))
}

var xmlPaths = map[string]string{"tileset": "source", "image": "source", "object": "template", "export": "target"}

// xmlTag matches comments and CDATA only to pass over them.
var xmlTag = source.Pattern(`(?s)<!--.*?-->|<!\[CDATA\[.*?\]\]>|<(?:tileset|image|object|export|property|item)(?:` + attributePattern + `)+`)

func (m mover) xml(text string) string {
	return xmlTag().ReplaceAllStringFunc(text, func(tag string) string {
		if strings.HasPrefix(tag, "<!") {
			return tag
		}
		name, holdsPath := xmlPaths[xmlStartTag().FindStringSubmatch(tag)[1]]
		if !holdsPath && (xmlSyntax{}).attribute(tag, "type") == "file" {
			name = "value"
		}
		old := html.UnescapeString(xmlSyntax{}.attribute(tag, name))
		if m.path(old) == old {
			return tag
		}
		return setAttribute(tag, name, xmlText(m.path(old)))
	})
}

var jsonPaths = map[[2]string]bool{
	{"tilesets", "source"}: true, {"tilesets", "image"}: true, {"tiles", "image"}: true,
	{"layers", "image"}: true, {"objects", "template"}: true, {"export", "target"}: true,
}

// json changes an object or a list, which is the member owner of another or is in that list.
func (m mover) json(node, owner string) string {
	var moved strings.Builder
	at := 0
	for _, p := range jsonParts(node) {
		text := node[p.from:p.to]
		switch {
		case owner != "value" && (p.name == "data" || p.name == "chunks"):
		case owner == "value" && text[0] == '{' && p.name != "": // a class within a class
			text = m.json(text, owner)
		case text[0] == '[' && p.name == "value":
			text = m.json(text, "properties") // the items of a list have types, as properties do
		case text[0] == '{' || text[0] == '[':
			text = m.json(text, cmp.Or(p.name, owner))
		case text[0] != '"':
		case jsonPaths[[2]string{owner, p.name}], owner == "properties" && p.name == "value" && (jsonSyntax{}).attribute(node, "type") == "file":
			text = m.jsonPath(text, false)
		case owner == "value":
			text = m.jsonPath(text, true)
		}
		moved.WriteString(node[at:p.from] + text)
		at = p.to
	}
	return moved.String() + node[at:]
}

// jsonPath changes a string. JSON gives the members of a class no types, so one is a path if a file lies there.
func (m mover) jsonPath(text string, untyped bool) string {
	old, err := source.NewJSON(source.Verbatim("", text).All()).String()
	if err != nil || m.path(old) == old {
		return text
	}
	if info, err := os.Stat(filepath.Join(m.from, old)); untyped && (err != nil || info.IsDir()) {
		return text
	}
	return jsonText(m.path(old))
}
