package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"mazewright/fileio/internal/source"
	"mazewright/internal/words"
	"mazewright/level"
)

// maxWindow is twice the size of the largest layer.
const maxWindow = 32 << 20

// decoder turns chunks into runs of tile ids. It keeps its decompressors, since a layer may have thousands of chunks.
type decoder struct {
	zlib   io.ReadCloser
	gzip   gzip.Reader
	zstd   *zstd.Decoder
	buffer [4 * level.MaxSide]byte

	chunk *chunk
	run   []uint32 // ids that have not been passed on yet, all in one row
	room  int      // how long the run may grow
	done  int      // ids that have been passed on
	visit func(first level.Cell, ids []uint32) error
}

// decoders spares each of a world's many small layers the tables of its own.
var decoders = sync.Pool{New: func() any { return new(decoder) }}

// decode calls visit with runs of tile ids that lie side by side, and checks that each chunk has just enough of them.
func (l *layer) decode(chunks []chunk, visit func(first level.Cell, ids []uint32) error) error {
	d := decoders.Get().(*decoder) // without goroutines, its zstd decoder needs no closing
	defer func() {
		d.chunk, d.visit, d.zstd = nil, nil, nil // which may be large
		decoders.Put(d)
	}()
	for i := range chunks {
		c := &chunks[i]
		d.chunk, d.visit, d.done, d.run = c, visit, 0, d.run[:0]
		d.measureRun()
		var err error
		switch data := c.data.Trim(); l.encoding {
		case "":
			err = d.readElements(data)
		case "csv":
			err = withoutMarkup(data, d.readNumbers)
		case "base64":
			err = withoutMarkup(data, func(data source.Span) error { return d.readBinary(data, l.compression) })
		default:
			err = l.place.Errorf("the encoding %s is unknown; save the layer as CSV or Base64",
				source.Quote(l.encoding)).Because(errors.ErrUnsupported)
		}
		if have := d.done + len(d.run); err == errSurplus {
			err = c.data.TrimLeft().Errorf("layer %s has more tiles than the %d of its size, %d wide and %d high; save the map again in Tiled",
				source.Quote(l.name), c.rows*c.cols, c.cols, c.rows)
		} else if err == nil && have < c.rows*c.cols {
			err = c.data.TrimLeft().Errorf("layer %s has %s where its size, %d wide and %d high, needs %s; save the map again in Tiled",
				source.Quote(l.name), words.Count(have, "tile"), c.cols, c.rows, words.Figure(c.rows*c.cols))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var errSurplus = errors.New("more tiles than the chunk has room for")

func (d *decoder) measureRun() {
	d.room = 0
	if d.done < d.chunk.rows*d.chunk.cols {
		d.room = min(level.MaxSide, d.chunk.cols-d.done%d.chunk.cols)
	}
}

func (d *decoder) add(id uint32) error {
	d.run = append(d.run, id)
	if len(d.run) < d.room {
		return nil
	}
	return d.flush()
}

func (d *decoder) flush() error {
	if d.room == 0 {
		return errSurplus
	}
	err := d.visit(d.chunk.origin.Add(level.Cell{Row: d.done / d.chunk.cols, Col: d.done % d.chunk.cols}), d.run)
	d.done, d.run = d.done+len(d.run), d.run[:0]
	d.measureRun()
	return err
}

// withoutMarkup resolves the comments, character references and CDATA sections that other XML writers put in data.
func withoutMarkup(data source.Span, read func(source.Span) error) error {
	if bytes.IndexByte(data.Text, '<') >= 0 || bytes.IndexByte(data.Text, '&') >= 0 {
		var text []byte
		if err := newXMLReader(data).content(&text, nil); err != nil {
			return err
		}
		data.Text = text
	}
	return read(data.Trim())
}

func (d *decoder) readNumbers(data source.Span) error {
	text := data.Text
	for i := 0; i < len(text); {
		if b := text[i]; b == ',' || b <= ' ' {
			i++
			continue
		}
		id, length := leadingNumber(text[i:])
		end := i + length
		if bytes.HasPrefix(text[end:], []byte(".0")) { // as some JSON writers spell whole numbers
			end += len(".0")
		}
		if length == 0 || id > math.MaxUint32 || end < len(text) && text[end] > ' ' && text[end] != ',' {
			field, _ := data.From(i).NextField()
			return data.From(i).Errorf("%s is not a tile's number; save the map again in Tiled", source.Quote(field.Text))
		}
		if err := d.add(uint32(id)); err != nil {
			return err
		}
		i = end
	}
	return nil
}

func leadingNumber(text []byte) (n uint64, length int) {
	for ; length < len(text) && text[length]-'0' <= 9 && n <= math.MaxUint32; length++ {
		n = n*10 + uint64(text[length]-'0')
	}
	return n, length
}

// readElements reads <tile gid="1"/> as Tiled spells it, which is many times quicker than the XML decoder,
// and leaves any other spelling to that.
func (d *decoder) readElements(data source.Span) error {
	for ; ; data = data.TrimLeft() {
		var id uint64
		rest, ok := bytes.CutPrefix(data.Text, []byte("<tile"))
		if digits, numbered := bytes.CutPrefix(rest, []byte(` gid="`)); numbered {
			var length int
			id, length = leadingNumber(digits)
			rest, numbered = bytes.CutPrefix(digits[length:], []byte(`"`))
			ok = ok && numbered
		}
		rest, closed := bytes.CutPrefix(bytes.TrimPrefix(rest, []byte(" ")), []byte("/>"))
		if !ok || !closed {
			break
		}
		if err := d.add(uint32(id)); err != nil {
			return err
		}
		data = data.From(data.Len() - len(rest))
	}
	if data.Empty() {
		return nil
	}
	return newXMLReader(data).children(func(e *element) error {
		if e.name != "tile" {
			return nil
		}
		return d.add(uint32(e.int("gid")))
	})
}

func (d *decoder) readBinary(data source.Span, compression string) error {
	text := data.Text
	if bytes.IndexByte(text, ' ') >= 0 || bytes.IndexByte(text, '\t') >= 0 {
		text = bytes.Map(func(r rune) rune {
			if r <= ' ' {
				return -1
			}
			return r
		}, text)
	}
	packed := make([]byte, base64.StdEncoding.DecodedLen(len(text)))
	n, err := base64.StdEncoding.Decode(packed, text)
	if err != nil {
		return data.Errorf("the layer's data is not Base64; save the map again in Tiled")
	}
	r, err := d.decompress(bytes.NewReader(packed[:n]), compression)
	for held := 0; err == nil; {
		n, err = r.Read(d.buffer[held:])
		raw := d.buffer[:held+n]
		for ; len(raw) >= 4; raw = raw[4:] {
			if err := d.add(binary.LittleEndian.Uint32(raw)); err != nil {
				return err
			}
		}
		held = copy(d.buffer[:], raw)
		if err == io.EOF && held > 0 {
			err = io.ErrUnexpectedEOF
		}
	}
	switch {
	case err == io.EOF:
		return nil
	case errors.Is(err, errors.ErrUnsupported):
		return data.Errorf("the compression %s is unknown; save the layer with zlib, gzip, zstd or none", source.Quote(compression)).Because(err)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return data.Limitf("the layer is past the limit of 32 MB for a zstd window; save it at a lower compression level")
	}
	return data.Errorf("the layer's data is damaged (%v); save the map again in Tiled", err)
}

func (d *decoder) decompress(r io.Reader, compression string) (_ io.Reader, err error) {
	switch compression {
	case "":
		return r, nil
	case "gzip":
		return &d.gzip, d.gzip.Reset(r)
	case "zlib":
		if d.zlib != nil {
			return d.zlib, d.zlib.(zlib.Resetter).Reset(r, nil)
		}
		d.zlib, err = zlib.NewReader(r)
		return d.zlib, err
	case "zstd":
		if d.zstd != nil {
			return d.zstd, d.zstd.Reset(r)
		}
		d.zstd, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxWindow))
		return d.zstd, err
	}
	return nil, errors.ErrUnsupported
}
