package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"syscall"
)

// unmapProgram takes the program's own code and constants out of its resident memory. The pages that are needed
// again come back from the system's cache, so what stays resident is what runs from here on, whatever the program's size.
func unmapProgram() {
	file, err := os.Open("/proc/self/smaps")
	if err != nil {
		return
	}
	defer file.Close()
	var start, end uintptr
	var access string
	for lines := bufio.NewScanner(file); lines.Scan(); {
		line := lines.Text()
		if strings.Contains(line, " /") {
			fmt.Sscanf(line, "%x-%x %s", &start, &end, &access)
		} else if copied, ok := strings.CutPrefix(line, "Anonymous:"); ok {
			// A mapping with pages of its own, such as the linker's relocations, cannot be read again from its file.
			if strings.HasPrefix(access, "r-") && strings.TrimSpace(copied) == "0 kB" {
				syscall.Syscall(syscall.SYS_MADVISE, start, end-start, syscall.MADV_DONTNEED)
			}
			access = ""
		}
	}
}
