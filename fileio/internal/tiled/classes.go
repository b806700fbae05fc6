package tiled

// Tiled writes into a map only the properties that differ from their class's defaults. Those are in the project.

import (
	"cmp"
	"encoding/xml"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
)

// class is one of a project's custom types.
type class struct {
	Name    string   `json:"name"`
	UseAs   []string `json:"useAs"` // "property" alone if it is left out
	Members []struct {
		Name  string         `json:"name"`
		Type  string         `json:"type"`
		Class string         `json:"propertyType"`
		Value jsontext.Value `json:"value"`
	} `json:"members"`

	defaults []tilemap.Property // with the members of members; a reference is marked even if it is to nothing
	resolved bool
}

// FindProject returns the path of the nearest Tiled project in dir or above it, or "".
func FindProject(dir string) string {
	dir, _ = filepath.Abs(dir)
	for below := ""; dir != below; dir, below = filepath.Dir(dir), dir {
		if projects, _ := fs.Glob(os.DirFS(dir), "*.tiled-project"); len(projects) > 0 {
			return filepath.Join(dir, projects[0])
		}
	}
	return ""
}

// loadClasses reads those of the project at path, if there is one.
func (p *project) loadClasses(path string) error {
	if path == "" {
		return nil
	}
	var file struct {
		Classes     []*class `json:"propertyTypes"`
		ObjectTypes string   `json:"objectTypesFile"`
	}
	text, err := p.Open(p.Resolve("", path))
	if err == nil {
		err = source.UnmarshalJSON(text, &file)
	}
	p.classes = map[string][]*class{}
	for _, c := range file.Classes {
		if c != nil {
			p.classes[c.Name] = append(p.classes[c.Name], c)
		}
	}
	if err != nil || file.ObjectTypes == "" {
		return err
	}
	return p.loadObjectTypes(p.Resolve(filepath.Dir(path), file.ObjectTypes))
}

// loadObjectTypes reads what stood for classes before Tiled 1.9.
func (p *project) loadObjectTypes(path string) error {
	var file struct {
		Types []struct {
			Name       string `xml:"name,attr" json:"name"`
			Properties []struct {
				Name    string         `xml:"name,attr" json:"name"`
				Type    string         `xml:"type,attr" json:"type"`
				Default string         `xml:"default,attr" json:"-"`
				Value   jsontext.Value `xml:"-" json:"value"`
			} `xml:"property" json:"properties"`
		} `xml:"objecttype"`
	}
	text, err := p.Open(path)
	if err == nil && text.HasPrefix("<") {
		if err := xml.Unmarshal(text.Text, &file); err != nil {
			return text.Errorf("the XML is broken: %.200v", err)
		}
	} else if err == nil {
		err = source.UnmarshalJSON(text, &file.Types)
	}
	for _, t := range file.Types {
		c := &class{UseAs: []string{"object", "tile"}, resolved: true}
		for _, m := range t.Properties {
			value, _ := jsonScalar(source.NewJSON(source.Verbatim(path, string(m.Value)).All()))
			c.defaults = append(c.defaults, tilemap.Property{Name: m.Name, Value: cmp.Or(m.Default, value), Reference: m.Type == "object"})
		}
		p.classes[t.Name] = append(p.classes[t.Name], c)
	}
	return err
}

// defaultsOf returns those of the class with a name that can be used as an "object", a "tile", a "layer" or a "property".
func (m *Map) defaultsOf(name, use string) []tilemap.Property {
	i := slices.IndexFunc(m.classes[name], func(c *class) bool { return slices.Contains(c.UseAs, use) || c.UseAs == nil && use == "property" })
	if i < 0 {
		return nil
	}
	c := m.classes[name][i]
	if !c.resolved {
		c.resolved = true // first, so that a class that holds itself ends
		var all []tilemap.Property
		for _, member := range c.Members {
			// A default that is not sound is as good as none.
			m.jsonValue(source.NewJSON(source.Verbatim("", string(member.Value)).All()), member.Name, propertyType{enum: member.Class}, &all)
			if member.Type == "object" && len(all) > 0 {
				all[len(all)-1].Reference = true
			}
		}
		c.defaults = m.fillIn(all, nil)
	}
	return c.defaults
}

// fillIn returns own with the defaults that it does not override, and then those of its properties that have members.
// The JSON of a member gives no type, so only its default says that it is a reference.
func (m *Map) fillIn(own, defaults []tilemap.Property) []tilemap.Property {
	isClass := func(p tilemap.Property) bool { return p.Class != "" }
	if len(defaults) == 0 && !slices.ContainsFunc(own, isClass) {
		return own
	}
	for _, p := range own {
		for _, member := range m.defaultsOf(p.Class, "property") {
			member.Name = memberName(p.Name, member.Name)
			defaults = append(slices.Clip(defaults[:min(len(defaults), mostInherited)]), member)
		}
	}
	all := slices.Clone(inherit(slices.DeleteFunc(slices.Clone(own), isClass), defaults))
	for i, p := range all {
		all[i].Reference = p.Reference || slices.ContainsFunc(defaults, func(d tilemap.Property) bool { return d.Reference && d.Name == p.Name })
	}
	return all
}

// resolved returns the properties of a tile, an object or a layer as Tiled shows them.
func (m *Map) resolved(own []tilemap.Property, class, use string) []tilemap.Property {
	all := m.fillIn(own, m.defaultsOf(class, use))
	if !slices.ContainsFunc(all, func(p tilemap.Property) bool { return p.Reference }) {
		return all
	}
	all = slices.Clone(all)
	for i, p := range all {
		if id, _ := strconv.ParseFloat(p.Value, 64); p.Reference && id == 0 {
			all[i].Value, all[i].Reference = "", false
		} else if p.Reference {
			all[i].Value = m.scope + number(id)
		}
	}
	return all
}
