package cmd

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func decodeRows(t *testing.T, jsonl string) (rows []map[string]any) {
	t.Helper()
	for line := range strings.Lines(jsonl) {
		var row map[string]any
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		rows = append(rows, row)
	}
	return rows
}

func TestAnotherReaderOpensTheParquetFile(t *testing.T) {
	python := os.Getenv("PLANETWARS_PYTHON")
	if python == "" {
		t.Skip("it runs if PLANETWARS_PYTHON names a Python that has pyarrow")
	}
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"rich.txt": "P 0.1 -7e-5 1 1000000 10000\nP 9999.123456789 0 2 1000000 10000\nF 2 5 1 0 9 4\n",
		"cheat.sh": "echo '@note {\"numbers\":{\"depth\":2.5}}' >&2; while read -r line; do [ \"$line\" = go ] && printf '99 0 1\\ngo\\n'; done\n",
	})
	output(t, command(t, dir, "planetwars", "tournament", "--in-process", "--maps", "7,rich.txt", "--turns", "60", "--out", "run", "zoë=max2", "random"))
	output(t, command(t, dir, "playgame", "7", "max2", "sh cheat.sh", "--replay", "forfeit.json"))

	for _, test := range []struct {
		args    []string
		hasRows bool
	}{{[]string{"run", "forfeit.json"}, true}, {[]string{"forfeit.json", "--result", "draw"}, false}} {
		export := func(flags ...string) string {
			return output(t, command(t, dir, "planetwars", slices.Concat([]string{"export"}, test.args, flags)...))
		}
		want := decodeRows(t, export())
		export("-o", "turns.parquet")
		got := decodeRows(t, output(t, exec.CommandContext(t.Context(), python, "testdata/parquet_to_jsonl.py", filepath.Join(dir, "turns.parquet"))))
		if diff := cmp.Diff(want, got); diff != "" || (len(want) > 0) != test.hasRows {
			t.Errorf("%v gives %d rows (-JSONL +Parquet):\n%s", test.args, len(want), diff)
		}
	}
}

// If this fails, a package that cmd/internal/cli/headstart needs has gained an import that Go
// initialises late, such as regexp, or a library has gained costly work that it does early.
func TestABundledBotStartsBeforeTheLibraries(t *testing.T) {
	t.Parallel()
	const mostAllocations = 1000 // the whole program's initialisers make over 4,000
	initialiser := regexp.MustCompile(`(?m)^init (\S+) .* (\d+) allocs$`)
	late := regexp.MustCompile(`protobuf/types|parquet-go/parquet-go$|nats.*go|net/http|urfave|blackfriday|^main$`)
	for _, first := range []string{"--serve-bundled-bot", "bot"} {
		bot := command(t, "", "planetwars", first, "max2", "--dist-factor", "20")
		bot.Env = append(bot.Env, "GODEBUG=inittrace=1")
		bot.Stdin = strings.NewReader("P 0 0 1 50 5\nP 2 0 0 1 5\nP 30 0 2 5 1\ngo\n")
		trace, err := bot.CombinedOutput()
		if err != nil || !strings.HasSuffix(string(trace), "\ngo\n") {
			t.Fatalf("%s: %v\n%s", first, err, trace)
		}
		allocations := 0
		for _, match := range initialiser.FindAllStringSubmatch(string(trace), -1) {
			count, _ := strconv.Atoi(match[2])
			allocations += count
			if late.MatchString(match[1]) {
				t.Errorf("%s: %s is initialised first", first, match[1])
			}
		}
		if allocations == 0 || allocations > mostAllocations {
			t.Errorf("%s: the initialisers make %d allocations, want 1 to %d", first, allocations, mostAllocations)
		}
	}
}
