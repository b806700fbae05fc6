package tiled

// A file is edited as text, since a tree that is written out again would not keep every byte.

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
)

// syntax spells and changes the parts of a map. A node is the text of an element, or of a JSON object.
type syntax interface {
	object(o plainObject) string
	objectLayer(id int, name string) string
	property(p property) string

	setNumber(node, name string, n float64) string
	// setProperty replaces or adds the property with a name, or removes it if its text is empty.
	setProperty(node, name, text string) string
	// add puts children at the end of a list in node.
	add(node, list, children string) string
	separator() string
}

// plainObject is a rectangle or an ellipse.
type plainObject struct {
	id         int
	typeName   string
	at, size   art.Point
	ellipse    bool
	properties []property
}

func number(n float64) string {
	if whole := art.Floor(n); float64(whole) == n {
		return strconv.Itoa(whole) // several times quicker
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

type xmlSyntax struct{ newline string }

func (xmlSyntax) separator() string { return "" }

func (x xmlSyntax) object(o plainObject) string {
	inside := ""
	for _, p := range o.properties {
		inside += x.property(p)
	}
	if inside != "" {
		inside = "<properties>" + inside + "</properties>"
	}
	if o.ellipse {
		inside += "<ellipse/>"
	}
	end := "/>"
	if inside != "" {
		end = ">" + inside + "</object>"
	}
	return `<object id="` + strconv.Itoa(o.id) + `" type="` + xmlText(o.typeName) + `" x="` + number(o.at.X) + `" y="` + number(o.at.Y) +
		`" width="` + number(o.size.X) + `" height="` + number(o.size.Y) + `"` + end
}

func (x xmlSyntax) objectLayer(id int, name string) string {
	return fmt.Sprintf(`<objectgroup id="%d" name="%s">%s </objectgroup>`, id, xmlText(name), x.newline)
}

func (xmlSyntax) property(p property) string {
	enum := ""
	if p.enum != "" {
		enum = ` propertytype="` + xmlText(p.enum) + `"`
	}
	return fmt.Sprintf(`<property name="%s" type="%s"%s value="%s"/>`, xmlText(p.Name), p.base, enum, xmlText(p.Value))
}

const attributePattern = `\s+([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')`

var (
	xmlAttribute = source.Pattern(attributePattern)
	xmlStartTag  = source.Pattern(`^<([^\s/>]+)(?:` + attributePattern + `)*`) // up to its last attribute
)

func (xmlSyntax) setNumber(node, name string, n float64) string {
	tag := xmlStartTag().FindString(node)
	for _, match := range xmlAttribute().FindAllStringSubmatchIndex(tag, -1) {
		if tag[match[2]:match[3]] == name {
			return node[:match[4]+1] + number(n) + node[match[5]-1:]
		}
	}
	return fmt.Sprintf(`%s %s="%s"%s`, tag, name, number(n), node[len(tag):])
}

// xmlChild returns where the first child is that has an element's name and a name attribute.
func xmlChild(node, element, name string) (from, to int, found bool) {
	decoder := xml.NewDecoder(strings.NewReader(node))
	decoder.Token() // the node's own start
	for {
		from = int(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			return 0, 0, false
		}
		if start, ok := token.(xml.StartElement); ok && decoder.Skip() == nil && start.Name.Local == element &&
			(name == "" || slices.Contains(start.Attr, xml.Attr{Name: xml.Name{Local: "name"}, Value: name})) {
			return from, int(decoder.InputOffset()), true
		}
	}
}

const blanks = " \t\r\n"

func (x xmlSyntax) setProperty(node, name, text string) string {
	from, to, found := xmlChild(node, "properties", "")
	if !found {
		// Tiled has them first.
		node = x.open(node)
		end := len(xmlStartTag().FindString(node))
		end += strings.IndexByte(node[end:], '>') + 1
		indent := x.indent(node) + " "
		return node[:end] + indent + "<properties>" + indent + " " + text + indent + "</properties>" + node[end:]
	}
	list := node[from:to]
	start, end, found := xmlChild(list, "property", name)
	switch {
	case !found:
		list = x.add(list, "", text)
	case text == "":
		list = strings.TrimRight(list[:start], blanks) + list[end:]
	default:
		list = list[:start] + text + list[end:]
	}
	return node[:from] + list + node[to:]
}

// open gives an empty element an end tag.
func (xmlSyntax) open(node string) string {
	if start, empty := strings.CutSuffix(node, "/>"); empty {
		return start + "></" + xmlStartTag().FindStringSubmatch(node)[1] + ">"
	}
	return node
}

// indent returns a line end and the indentation of an element's end tag.
func (x xmlSyntax) indent(node string) string {
	before := node[:strings.LastIndex(node, "</")]
	return x.newline + before[len(strings.TrimRight(before, " \t")):]
}

func (x xmlSyntax) add(node, _, children string) string {
	node = x.open(node)
	end := len(strings.TrimRight(node[:strings.LastIndex(node, "</")], blanks))
	return node[:end] + x.indent(node) + " " + children + node[end:]
}

type jsonSyntax struct{}

func (jsonSyntax) separator() string { return "," }

func (j jsonSyntax) object(o plainObject) string {
	more := ""
	if o.ellipse {
		more = `, "ellipse": true`
	}
	if len(o.properties) > 0 {
		var list []string
		for _, p := range o.properties {
			list = append(list, j.property(p))
		}
		more += `, "properties": [` + strings.Join(list, ", ") + "]"
	}
	return `{"id": ` + strconv.Itoa(o.id) + `, "name": "", "type": ` + jsonText(o.typeName) + `, "x": ` + number(o.at.X) + `, "y": ` + number(o.at.Y) +
		`, "width": ` + number(o.size.X) + `, "height": ` + number(o.size.Y) + `, "rotation": 0, "visible": true` + more + "}"
}

const jsonPlacement = `"x": 0, "y": 0, "opacity": 1, "visible": true`

func (jsonSyntax) objectLayer(id int, name string) string {
	return fmt.Sprintf(`{"id": %d, "name": %s, "type": "objectgroup", %s, "draworder": "topdown", "objects": []}`, id, jsonText(name), jsonPlacement)
}

func (jsonSyntax) property(p property) string {
	value, enum := p.Value, ""
	if !slices.Contains([]string{"int", "float", "bool", "object"}, p.base) {
		value = jsonText(value)
	}
	if p.enum != "" {
		enum = `, "propertytype": ` + jsonText(p.enum)
	}
	return fmt.Sprintf(`{"name": %s, "type": "%s"%s, "value": %s}`, jsonText(p.Name), p.base, enum, value)
}

// setRaw drops sjson's error, which is only for a malformed path.
func setRaw(node, path, value string) string {
	node, _ = sjson.SetRaw(node, path, value)
	return node
}

func (jsonSyntax) setNumber(node, name string, n float64) string {
	return setRaw(node, name, number(n))
}

func (j jsonSyntax) setProperty(node, name, text string) string {
	i := slices.IndexFunc(gjson.Get(node, "properties").Array(), func(p gjson.Result) bool { return p.Get("name").Str == name })
	switch path := "properties." + strconv.Itoa(i); {
	case i < 0:
		return j.add(node, "properties", text)
	case text == "":
		node, _ = sjson.Delete(node, path)
		return node
	default:
		return setRaw(node, path, text)
	}
}

func (jsonSyntax) add(node, list, children string) string {
	old := gjson.Get(node, list)
	if !old.IsArray() {
		return setRaw(node, list, "["+children+"]")
	}
	before := strings.TrimRight(old.Raw[:len(old.Raw)-1], blanks)
	if before != "[" {
		children = ", " + children
	}
	return setRaw(node, list, before+children+old.Raw[len(before):])
}
