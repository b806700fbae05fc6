package tiled

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
)

// syntax spells and changes the parts of a map. A node is the text of an element, or of a JSON object.
type syntax interface {
	object(o plainObject) string
	objectLayer(id int, name string) string
	property(p property) string

	// attribute returns the text of a simple value, without its quotes.
	attribute(node, name string) string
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
	name       string
	typeName   string
	asClass    bool // as Tiled 1.9 alone has it
	at, size   art.Point
	ellipse    bool
	properties []property
}

func (o plainObject) typeKey() string {
	if o.asClass {
		return "class"
	}
	return "type"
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
	name := ""
	if o.name != "" {
		name = `name="` + xmlText(o.name) + `" `
	}
	return `<object id="` + strconv.Itoa(o.id) + `" ` + name + o.typeKey() + `="` + xmlText(o.typeName) + `" x="` + number(o.at.X) + `" y="` + number(o.at.Y) +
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

func (xmlSyntax) attribute(node, name string) string {
	for _, match := range xmlAttribute().FindAllStringSubmatch(xmlStartTag().FindString(node), -1) {
		if match[1] == name {
			return match[2][1 : len(match[2])-1]
		}
	}
	return ""
}

func (xmlSyntax) setNumber(node, name string, n float64) string {
	return setAttribute(node, name, number(n))
}

func setAttribute(node, name, escaped string) string {
	tag := xmlStartTag().FindString(node)
	for _, match := range xmlAttribute().FindAllStringSubmatchIndex(tag, -1) {
		if tag[match[2]:match[3]] == name {
			return node[:match[4]+1] + escaped + node[match[5]-1:]
		}
	}
	return fmt.Sprintf(`%s %s="%s"%s`, tag, name, escaped, node[len(tag):])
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
	return `{"id": ` + strconv.Itoa(o.id) + `, "name": ` + jsonText(o.name) + `, "` + o.typeKey() + `": ` + jsonText(o.typeName) + `, "x": ` + number(o.at.X) + `, "y": ` + number(o.at.Y) +
		`, "width": ` + number(o.size.X) + `, "height": ` + number(o.size.Y) + `, "rotation": 0, "visible": true` + more + j.properties(o.properties) + "}"
}

// properties returns the field that lists them, with its comma, or nothing if there are none.
func (j jsonSyntax) properties(all []property) string {
	if len(all) == 0 {
		return ""
	}
	var list []string
	for _, p := range all {
		list = append(list, j.property(p))
	}
	return `, "properties": [` + strings.Join(list, ", ") + "]"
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

// jsonPart is a member of an object or an item of a list, by where its value is in their text.
type jsonPart struct {
	name     string
	from, to int
}

// jsonParts lists those of an object or a list. The node is from a map that has been read, so it is sound once tidied.
func jsonParts(node string) (parts []jsonPart) {
	text := source.Verbatim("", node).All()
	list := func() error {
		j := source.NewJSON(text)
		add := func(name string, _ source.Span) error {
			value, err := j.Raw()
			parts = append(parts, jsonPart{name, value.Offset(), endOf(value)})
			return err
		}
		if j.Peek() == '[' {
			return j.Array(func() error { return add("", text) })
		}
		return j.Object(add)
	}
	if list() != nil && source.TidyJSON(text) == nil {
		parts = nil
		list()
	}
	return parts
}

// appendPart puts a member or an item after the last, and so before any comma or comment that follows that.
func appendPart(node string, parts []jsonPart, text string) string {
	at := len("{")
	if len(parts) > 0 {
		at, text = parts[len(parts)-1].to, ", "+text
	}
	return node[:at] + text + node[at:]
}

// changeMember gives a member of an object the value that change makes of its old one, which is empty if it had none.
func changeMember(node, name string, change func(old string) string) string {
	parts := jsonParts(node)
	for _, p := range parts {
		if p.name == name {
			return node[:p.from] + change(node[p.from:p.to]) + node[p.to:]
		}
	}
	return appendPart(node, parts, jsonText(name)+": "+change(""))
}

// changeList is changeMember for a list, which it makes if there is none.
func changeList(node, name string, change func(list string, items []jsonPart) string) string {
	return changeMember(node, name, func(list string) string {
		if !strings.HasPrefix(list, "[") {
			list = "[]"
		}
		return change(list, jsonParts(list))
	})
}

func (jsonSyntax) attribute(node, name string) string {
	for _, p := range jsonParts(node) {
		if p.name == name {
			return strings.Trim(node[p.from:p.to], `"`)
		}
	}
	return ""
}

func (jsonSyntax) setNumber(node, name string, n float64) string {
	return changeMember(node, name, func(string) string { return number(n) })
}

func (jsonSyntax) setProperty(node, name, text string) string {
	return changeList(node, "properties", func(list string, items []jsonPart) string {
		i := slices.IndexFunc(items, func(item jsonPart) bool {
			var p struct {
				Name string `json:"name"`
			}
			own := source.Verbatim("", list[item.from:item.to]).All()
			return source.TidyJSON(own) == nil && source.UnmarshalJSON(own, &p) == nil && p.Name == name
		})
		switch {
		case i < 0:
			return appendPart(list, items, text)
		case text != "":
			return list[:items[i].from] + text + list[items[i].to:]
		case i > 0: // with the comma before it
			return list[:items[i-1].to] + list[items[i].to:]
		case len(items) > 1: // with the comma after it
			return list[:items[0].from] + list[items[1].from:]
		}
		return "[]"
	})
}

func (jsonSyntax) add(node, list, children string) string {
	return changeList(node, list, func(list string, items []jsonPart) string { return appendPart(list, items, children) })
}
