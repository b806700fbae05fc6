package legendfile

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"

	"mazewright/fileio/internal/native"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

const indent = "\n    "

// Text returns the file that is there now, or a new one, changed to hold s.
func (s *File) Text() (string, error) {
	if len(s.Legend) > maxEntries {
		return "", &source.Error{Path: s.Path, Reason: `not written, since it would be past the limit of 10,000 symbols; give objects types, or add "other" first`, Err: source.ErrLimit}
	}
	text, lineEnd := fmt.Sprintf("{\n  \"format\": %q,\n  \"version\": 1,\n  \"legend\": {\n  }\n}\n", legendHeader.Name), ""
	if old, err := source.OpenReferenced(s.Path); err == nil {
		source.StraightenJSON(old.All())
		text, lineEnd = string(old.All().Text), old.LineEnd
	}
	tree, err := hujson.Parse([]byte(text + "\n")) // which ends a last comment
	root, ok := tree.Value.(*hujson.Object)
	if err != nil || !ok {
		return "", &source.Error{Path: s.Path, Reason: "cannot be changed, since it holds more than a legend; remove the rest", Err: err}
	}
	set(root, "version", strconv.Itoa(max(s.version, s.neededVersion())), "\n  ")

	entries := section(root, "legend")
	keep(entries, func(name string) bool { return s.Legend.Meaning(legend.Symbol(name)) != "" })
	spelling := map[string]string{}
	for _, m := range entries.Members {
		spelling[legend.Symbol(nameOf(m))] = nameOf(m)
	}
	for _, e := range s.Legend {
		set(entries, cmp.Or(spelling[e.Symbol], e.Symbol), strconv.Quote(e.Meaning.String()), comment(s.Comments[e.Symbol])+indent)
	}
	if !s.Exists() {
		preface := strings.ReplaceAll(strings.TrimPrefix(comment(s.Preface), "\n"), indent, "\n  ")
		legendName := &root.Members[len(root.Members)-1].Name
		legendName.BeforeExtra = append(hujson.Extra(preface), legendName.BeforeExtra...)
		entries.AfterExtra = append(hujson.Extra(comment(s.Postscript)), entries.AfterExtra...)
	}

	for _, key := range slices.Sorted(maps.Keys(s.Expect)) {
		if fields := native.ExpectationFields(s.Expect[key]); len(fields) > 0 {
			set(section(root, "expect"), key, "{"+strings.Join(fields, ", ")+"}", indent)
		}
	}
	if find(root, "expect") != nil {
		keep(section(root, "expect"), func(key string) bool { return s.Expect[key] != level.Expectations{} })
	}
	return strings.ReplaceAll(strings.TrimSuffix(string(tree.Pack()), "\n"), "\n", cmp.Or(lineEnd, "\n")), nil
}

// comment returns lines as a comment after a blank line. They may hold anything that a map does.
func comment(lines []string) (text string) {
	for _, line := range lines {
		text += indent + strings.TrimSpace("// "+strings.Map(func(r rune) rune {
			if unicode.IsGraphic(r) {
				return r
			}
			return ' '
		}, line))
	}
	if text == "" {
		return ""
	}
	return "\n" + text
}

func nameOf(m hujson.ObjectMember) string { return m.Name.Value.(hujson.Literal).String() }

// find returns the last member with a name, which is the one that counts.
func find(o *hujson.Object, name string) *hujson.Value {
	for i := len(o.Members) - 1; i >= 0; i-- {
		if nameOf(o.Members[i]) == name {
			return &o.Members[i].Value
		}
	}
	return nil
}

// section returns the object with a name, which it adds if need be.
func section(root *hujson.Object, name string) *hujson.Object {
	if value := find(root, name); value != nil {
		if o, ok := value.Value.(*hujson.Object); ok {
			return o
		}
	}
	set(root, name, "{\n  }", "\n  ")
	return find(root, name).Value.(*hujson.Object)
}

// set gives a member a value, which is sound JSON. A new member goes last, after the text before.
func set(o *hujson.Object, name, value, before string) {
	parsed, _ := hujson.Parse([]byte(value))
	if old := find(o, name); old != nil {
		old.Value = parsed.Value
		return
	}
	// A comment on the line of the last member stays on that line.
	line, _, _ := bytes.Cut(o.AfterExtra, []byte("\n"))
	if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("//")) {
		line = nil
	}
	o.AfterExtra, parsed.BeforeExtra = o.AfterExtra[len(line):], hujson.Extra(" ")
	o.Members = append(o.Members, hujson.ObjectMember{
		Name: hujson.Value{BeforeExtra: hujson.Extra(string(line) + before), Value: hujson.String(name)}, Value: parsed,
	})
}

func keep(o *hujson.Object, wanted func(name string) bool) {
	o.Members = slices.DeleteFunc(o.Members, func(m hujson.ObjectMember) bool { return !wanted(nameOf(m)) })
}
