package cmd

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// tuneStarter returns the hash of each game of a short tuning, by its id, and all that was printed.
func tuneStarter(t *testing.T, dir string) (hashes map[string]string, said string) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "tuning")
	tune := command(t, dir, "planetwars", "tune", dir, "--param", "REACH=9:3:30", "--games", "12", "--turns", "30", "--jobs", "1",
		"--turn-time", "0", "--first-turn-time", "0", "--out", out)
	tune.Env = append(tune.Env, "GOCACHE="+goCache(t))
	text, err := tune.CombinedOutput()
	rows, readErr := os.ReadFile(filepath.Join(out, "games.jsonl"))
	if err != nil || readErr != nil {
		t.Fatalf("%v, %v:\n%s", err, readErr, text)
	}
	hashes = map[string]string{}
	for row := range strings.Lines(string(rows)) {
		var g struct{ Map, Hash string }
		if err := json.Unmarshal([]byte(row), &g); err != nil {
			t.Fatal(err)
		}
		hashes[g.Map] += g.Hash
	}
	return hashes, string(text)
}

func edit(t *testing.T, path string, oldAndNew ...string) {
	t.Helper()
	text, err := os.ReadFile(path)
	edited := strings.NewReplacer(oldAndNew...).Replace(string(text))
	if err != nil || edited == string(text) {
		t.Fatalf("%s is unchanged: %v", path, err)
	}
	if err := os.WriteFile(path, []byte(edited), 0o666); err != nil {
		t.Fatal(err)
	}
}

// globals has, by language, an edit that gives a starter state or a parameter outside its strategy.
var globals = map[string][]string{
	"go":         {"func chooseOrders(state *engine.State) []engine.Order {", "var turn int\n\nfunc chooseOrders(state *engine.State) []engine.Order {\nif turn++; turn < 3 {\nreturn nil\n}"},
	"python":     {"    orders = []\n", "    import model\n    model.turn = getattr(model, 'turn', 0) + 1\n    if model.turn < 3:\n        return []\n    orders = []\n"},
	"javascript": {"class Bot {", "const REACH = param(\"REACH\", 9);\nclass Bot {", "this.reach", "REACH"},
	"java":       {"final double reach", "static final double reach"},
	"cpp":        {"std::vector<Order> orders;", "static int turn;\nif (++turn < 3) return {};\nstd::vector<Order> orders;"},
}

func TestStartersStayAliveAndPlayAsIfFresh(t *testing.T) {
	needToolchains(t)
	forEachStarter(t, func(t *testing.T, language starterLanguage, dir string) {
		settings := filepath.Join(dir, "planetwars.toml")
		compare := func() {
			t.Helper()
			got, said := tuneStarter(t, dir)
			edit(t, settings, "true", "false")
			want, _ := tuneStarter(t, dir)
			edit(t, settings, "false", "true")
			if diff := cmp.Diff(want, got); diff != "" || strings.Contains(said, "fresh process") {
				t.Errorf("hashes (-fresh +kept alive):\n%s\nIt said:\n%s", diff, said)
			}
		}
		compare()
		if change := globals[language.name]; change != nil {
			edit(t, filepath.Join(dir, language.strategy), change...)
			compare()
		}
	})
}
