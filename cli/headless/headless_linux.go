package headless

import "syscall"

func init() {
	if mayOpenEditor(firstArgument()) {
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

// firstArgument is os.Args[1] before os has it, or "" if there is none or it cannot be told.
func firstArgument() string {
	fd, err := syscall.Open("/proc/self/cmdline", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer syscall.Close(fd)
	var line [syscall.PathMax]byte
	n, _ := syscall.Read(fd, line[:])
	start := 0
	for i, c := range line[:max(n, 0)] {
		switch {
		case c != 0:
		case start == 0:
			start = i + 1
		default:
			return string(line[start:i])
		}
	}
	return ""
}
