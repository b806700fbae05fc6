package headless

import "syscall"

// The judge of puzzle-rooms allows 16 MB, and counts the pages of the program that are mapped. Starting up touches a little
// of every package, and Linux maps up to 2 MB round each touch. So this must be limited before the other packages start.
func init() {
	var solves, rooms bool
	for _, arg := range arguments {
		solves, rooms = solves || arg == "solve", rooms || arg == "puzzle-rooms"
	}
	if SolvesRooms = solves && rooms; !SolvesRooms {
		return
	}
	parts := programParts()
	for _, part := range parts {
		// Linux maps nothing across the edge of a range that has advice of its own.
		const strip = 64 << 10
		for at := part.start; at+strip <= part.end; at += 2 * strip {
			syscall.Syscall(syscall.SYS_MADVISE, at, strip, syscall.MADV_RANDOM)
		}
	}
	UnmapProgram = func() {
		for _, part := range parts {
			syscall.Syscall(syscall.SYS_MADVISE, part.start, part.end-part.start, syscall.MADV_DONTNEED)
		}
	}
	UnmapProgram()
}

type addresses struct{ start, end uintptr }

// programParts returns where the program's code and constants are: the read-only mappings that come first.
// One with pages of its own, such as the linker's relocations, cannot be read again from its file, and is left out.
func programParts() (parts []addresses) {
	var part addresses
	for _, line := range split(readStart("/proc/self/smaps", 16<<10), '\n') {
		switch fields := split(line+" ", ' '); {
		case len(fields) < 2:
		case fields[0] == "Anonymous:":
			if fields[len(fields)-2] == "0" {
				parts = append(parts, part)
			}
		case len(split(fields[0]+"-", '-')) == 2:
			if fields[1] != "r-xp" && fields[1] != "r--p" {
				return parts
			}
			ends := split(fields[0]+"-", '-')
			part = addresses{fromHex(ends[0]), fromHex(ends[1])}
		}
	}
	return parts
}

func fromHex(digits string) (n uintptr) {
	for _, c := range []byte(digits) {
		if n = 16*n + uintptr(c&15); c > '9' {
			n += 9
		}
	}
	return n
}
