package headless

import "syscall"

func init() {
	if len(arguments) < 2 || mayOpenEditor(arguments[1]) {
		return
	}
	replace("LC_ALL", "C")         // the one locale that neither Fyne nor the C library can find fault with
	replace("GDK_BACKEND", "none") // matches no backend, so GTK tries no display
	replace("GTK_MODULES", "")     // GTK reports each one that it cannot load
	replace("GTK3_MODULES", "")
}

// mayOpenEditor holds for every first argument that the command line takes for the editor's file.
func mayOpenEditor(arg string) bool {
	for _, c := range arg {
		if c == '.' || c == '/' {
			return true
		}
	}
	var info syscall.Stat_t
	isFile := syscall.Stat(arg, &info) == nil && info.Mode&syscall.S_IFMT != syscall.S_IFDIR
	return isFile || arg == "" || arg == "--"
}

// arguments is os.Args before os has it, or the first of them if they are long.
var arguments = split(readStart("/proc/self/cmdline", syscall.PathMax), 0)

// readStart returns up to so many bytes of a file, or none if it cannot be read.
func readStart(path string, most int) string {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer syscall.Close(fd)
	text, size := make([]byte, most), 0
	for n := 1; n > 0 && size < most; size += max(n, 0) {
		n, _ = syscall.Read(fd, text[size:])
	}
	return string(text[:size])
}

// split returns the pieces of text that end with a byte. It stands in for package strings, which starts too late.
func split(text string, end byte) (pieces []string) {
	start := 0
	for i := range len(text) {
		if text[i] == end {
			pieces, start = append(pieces, text[start:i]), i+1
		}
	}
	return pieces
}
