package program

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
)

// A transcript keeps the start of a compiler's messages, where its first error
// is, and their end, where its linker's is.
type transcript struct {
	start, end []byte
	cut        bool
}

func (t *transcript) Write(p []byte) (int, error) {
	const keptStart, keptEnd = 3 << 10, 1 << 10
	n := min(len(p), keptStart-len(t.start))
	t.start = append(t.start, p[:n]...)
	t.end = append(t.end, p[n:]...)
	if extra := len(t.end) - keptEnd; extra > 0 {
		t.end = append(t.end[:0], t.end[extra:]...)
		t.cut = true
	}
	return len(p), nil
}

func (t *transcript) String() string {
	if t.cut {
		return strings.ToValidUTF8(string(t.start)+"\n…\n"+string(t.end), "")
	}
	return string(t.start) + string(t.end)
}

// headerVariables make GCC and Clang list the headers that they read, even when a
// Makefile starts them.
func headerVariables(scratch string) []string {
	variables := []string{"CC_PRINT_HEADERS=1", "CC_PRINT_HEADERS_FILE=" + filepath.Join(scratch, "clang.list")}
	if !strings.Contains(scratch, " ") { // GCC takes what follows a space for a target
		variables = append(variables, "SUNPRO_DEPENDENCIES="+filepath.Join(scratch, "gcc.d"))
	}
	return variables
}

// reportedInputs returns the paths that the compiler says it read, among other
// words. Only it can know of those that it reached by an absolute path.
func reportedInputs(ctx context.Context, build language.Build, command process.Command, scratch string) (inputs []string) {
	var lines strings.Builder
	if build.Lister != nil {
		command.Args = build.Lister
		_ = process.Run(ctx, command, 0, &lines, io.Discard) // It lists what it can.
	}
	headers, _ := os.ReadFile(filepath.Join(scratch, "clang.list")) // Other compilers leave none.
	lines.Write(headers)
	inputs = strings.FieldsFunc(lines.String(), func(r rune) bool { return r == '\n' || r == '\r' })

	makeWord := regexp.MustCompile(`(\\ |\S)+`)
	for _, dir := range []string{scratch, filepath.Join(scratch, "release")} {
		entries, _ := os.ReadDir(dir) // Only Cargo makes the second.
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) != ".d" {
				continue
			}
			rules, _ := os.ReadFile(filepath.Join(dir, entry.Name())) // The compiler has just written it.
			for _, word := range makeWord.FindAllString(string(rules), -1) {
				inputs = append(inputs, strings.ReplaceAll(word, `\ `, " "))
			}
		}
	}
	return inputs
}
