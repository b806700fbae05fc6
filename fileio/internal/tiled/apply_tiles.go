package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

func (c *chunk) bounds() level.Rect {
	return level.Rect{Min: c.origin, Max: c.origin.Add(level.Cell{Row: c.rows, Col: c.cols})}
}

// take removes from edits those that are in c, and returns them by their index there.
func (c *chunk) take(edits map[level.Cell]uint32) map[int]uint32 {
	own := map[int]uint32{}
	for cell, id := range edits {
		if c.bounds().Contains(cell) {
			own[(cell.Row-c.origin.Row)*c.cols+cell.Col-c.origin.Col] = id
			delete(edits, cell)
		}
	}
	return own
}

// editTiles changes single numbers where the encoding has them, and otherwise encodes the chunk again.
func (e *fileEditor) editTiles(l *layer, edits map[level.Cell]uint32) (splices []splice, err error) {
	edits = maps.Clone(edits)
	for i, c := range l.chunks {
		own := c.take(edits)
		if len(own) == 0 {
			continue
		}
		if l.encoding != "base64" {
			splices = append(splices, e.replaceNumbers(l, c, own)...)
			continue
		}
		var ids []uint32
		err := l.decode(l.chunks[i:i+1], func(_ level.Cell, run []uint32) error {
			ids = append(ids, run...)
			return nil
		})
		if err != nil {
			return nil, err
		}
		old := e.text[c.data.Offset():c.dataEnd]
		from := c.dataEnd - len(strings.TrimLeft(old, blanks))
		text := e.encode(l, ids, own)
		if strings.Contains(old, `\/`) {
			text = strings.ReplaceAll(text, "/", `\/`)
		}
		splices = append(splices, splice{from, from + len(strings.Trim(old, blanks)), text})
	}
	added := len(splices)
	var corners []level.Cell
	for _, cell := range slices.SortedFunc(maps.Keys(edits), level.Cell.Compare) {
		if _, left := edits[cell]; !left {
			continue
		}
		if !l.chunked || len(l.chunks) == 0 {
			return nil, fmt.Errorf("layer %q does not reach Tiled's cell %d, %d; make the change there in Tiled", l.name, cell.Col, cell.Row)
		}
		c, text := e.newChunk(l, cell, edits)
		corners, splices = append(corners, c.bounds().Min, c.bounds().Max), append(splices, text)
	}
	if _, isJSON := e.syntax.(jsonSyntax); isJSON && len(splices) > added {
		return []splice{{l.place.Offset(), endOf(l.place), e.withExtent(l, e.spliced(l.place, splices), corners)}}, nil
	}
	return splices, nil
}

// withExtent makes an infinite layer in JSON say how far its chunks reach. Tiled works that out, but Phaser relies on it.
func (e *fileEditor) withExtent(l *layer, text string, corners []level.Cell) string {
	for _, c := range l.chunks {
		corners = append(corners, c.bounds().Min, c.bounds().Max)
	}
	extent := level.Rect{Min: corners[0], Max: corners[0]}
	for _, c := range corners {
		extent.Min = level.Cell{Row: min(extent.Min.Row, c.Row), Col: min(extent.Min.Col, c.Col)}
		extent.Max = level.Cell{Row: max(extent.Max.Row, c.Row), Col: max(extent.Max.Col, c.Col)}
	}
	text = e.setNumber(e.setNumber(text, "startx", float64(extent.Min.Col)), "starty", float64(extent.Min.Row))
	return e.setNumber(e.setNumber(text, "width", float64(extent.Cols())), "height", float64(extent.Rows()))
}

// Comments and character references match only to be passed over.
var (
	csvTile = source.Pattern(`(?s)<!--.*?-->|&#?\w+;|\d+(?:\.0)?`)
	xmlTile = source.Pattern(`(?s)<!--.*?-->|<tile\b[^>]*>`)
)

func (e *fileEditor) replaceNumbers(l *layer, c chunk, ids map[int]uint32) (splices []splice) {
	pattern := csvTile
	if l.encoding == "" {
		pattern = xmlTile
	}
	for i, rest := 0, c.data; len(splices) < len(ids); {
		match := pattern().FindIndex(rest.Text)
		if match == nil {
			break
		}
		old := rest.To(match[1]).From(match[0])
		rest = rest.From(match[1])
		if old.HasPrefix("<!") || old.HasPrefix("&") {
			continue
		}
		if id, changed := ids[i]; changed && l.encoding == "" {
			splices = append(splices, splice{old.Offset(), endOf(old), e.setNumber(string(old.Text), "gid", float64(id))})
		} else if changed {
			splices = append(splices, splice{old.Offset(), endOf(old), strconv.Itoa(int(id))})
		}
		i++
	}
	return splices
}

// newChunk adds the chunk of an infinite layer that holds a cell, in line with the layer's last.
func (e *fileEditor) newChunk(l *layer, cell level.Cell, edits map[level.Cell]uint32) (chunk, splice) {
	last := l.chunks[len(l.chunks)-1]
	c := chunk{rows: max(last.rows, 1), cols: max(last.cols, 1)}
	from := cell.Sub(last.origin)
	c.origin = cell.Sub(level.Cell{Row: (from.Row%c.rows + c.rows) % c.rows, Col: (from.Col%c.cols + c.cols) % c.cols})
	data := e.encode(l, make([]uint32, c.rows*c.cols), c.take(edits))
	form := `<chunk x="%d" y="%d" width="%d" height="%d">%s</chunk>`
	if e.syntax == (jsonSyntax{}) && l.encoding == "csv" {
		form = `{"x": %d, "y": %d, "width": %d, "height": %d, "data": [%s]}`
	} else if e.syntax == (jsonSyntax{}) {
		form = `{"x": %d, "y": %d, "width": %d, "height": %d, "data": "%s"}`
	}
	return c, splice{endOf(last.place), endOf(last.place), e.separator() + e.blankBefore(last.place) + fmt.Sprintf(form, c.origin.Col, c.origin.Row, c.cols, c.rows, data)}
}

// encode returns the data of a chunk whose ids have some changes.
func (e *fileEditor) encode(l *layer, ids []uint32, changes map[int]uint32) string {
	for i, id := range changes {
		ids[i] = id
	}
	if l.encoding != "base64" {
		form := map[string]string{"csv": "%d,", "": `<tile gid="%d"/>`}[l.encoding]
		var text []byte
		for _, id := range ids {
			text = fmt.Appendf(text, form, id)
		}
		return strings.TrimSuffix(string(text), ",")
	}
	data, _ := binary.Append(nil, binary.LittleEndian, ids) // numbers always have an encoding
	var packed bytes.Buffer
	var w io.WriteCloser
	switch l.compression {
	case "":
		return base64.StdEncoding.EncodeToString(data)
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	default:
		w, _ = zstd.NewWriter(&packed) // fails only for a bad option
	}
	w.Write(data) // a Buffer takes every write
	w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}
