package sprite

import "encoding/binary"

// Blend lays a line of premultiplied RGBA pixels over another, in a fraction of the time that draw.Over takes.
func Blend(under, over []byte) {
	// With 16 bits to a channel, one multiplication scales four: half of each of two pixels that are equally opaque.
	const even = 0x00ff00ff00ff00ff
	fade := func(pixels, weight uint64) uint64 {
		return (pixels&even)*weight>>8&even | (pixels>>8&even)*weight&^even
	}
	n := min(len(under), len(over))
	under, over = under[:n:n], over[:n:n]
	for i := 0; i+8 <= n; i += 8 {
		top, below := binary.LittleEndian.Uint64(over[i:i+8]), binary.LittleEndian.Uint64(under[i:i+8])
		rest := fade(below, 256-top>>56)
		if first := top >> 24 & 0xff; first != top>>56 {
			rest = rest>>32<<32 | fade(below, 256-first)&0xffffffff
		}
		binary.LittleEndian.PutUint64(under[i:i+8], top+rest)
	}
	if n%8 >= 4 {
		top, below := uint64(binary.LittleEndian.Uint32(over[n&^7:])), uint64(binary.LittleEndian.Uint32(under[n&^7:]))
		binary.LittleEndian.PutUint32(under[n&^7:], uint32(top+fade(below, 256-top>>24)))
	}
}
