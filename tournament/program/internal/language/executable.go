package language

import (
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// HasShebang reports whether a file starts with a #! line.
func HasShebang(path string) bool {
	if !paths.IsFile(path) {
		return false
	}
	_, found := ReadShebang(snapshot.Head(path, 1<<10))
	return found
}

// IsBinary reports whether a file starts as a program for Linux, Windows or macOS does.
func IsBinary(path string) bool {
	start := string(snapshot.Head(path, 4))
	return start == "\x7fELF" || start == "\xcf\xfa\xed\xfe" || strings.HasPrefix(start, "MZ") && strings.EqualFold(filepath.Ext(path), ".exe")
}
