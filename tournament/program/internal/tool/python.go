package tool

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
)

// windowsPythons returns the commands that can stand for a name on Windows, by preference,
// or nil if it is no Python's. The usual installer there makes python and py, but no python3.
func windowsPythons(name string) [][]string {
	if runtime.GOOS != "windows" || name != "python3" && name != "python" {
		return nil
	}
	return slices.CompactFunc([][]string{{name}, {"python"}, {"py", "-3"}}, slices.Equal)
}

// firstWorkingPython returns the path of the first of the commands that runs Python, or "".
// Windows comes with a python and a python3 that only advertise its Store.
func (f Finder) firstWorkingPython(ctx context.Context, name string, commands [][]string) string {
	const script = "import sys; print(sys.executable if sys.version_info.major == 3 else 2)"
	for _, command := range commands {
		path := f.lookUp(command[0])
		if path == "" {
			continue
		}
		if !OnPath(path) { // It is the bot's own choice, which must not be run yet.
			return path
		}
		answer := f.ask(ctx, "", nil, slices.Concat([]string{path}, command[1:], []string{"-c", script})...)
		switch isPython3 := filepath.IsAbs(answer); {
		case isPython3 && command[0] == "py":
			return answer
		case isPython3, answer == "2" && name == "python":
			return path
		}
	}
	return ""
}
