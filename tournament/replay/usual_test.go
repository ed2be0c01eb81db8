package replay

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
)

// decoded returns all that the decoder makes of a text, after the given turns.
func decoded(text string, turns []Turn) []any {
	d := newDecoder(strings.NewReader(text), turns)
	if err := d.readFile(); err != nil || d.flaw != nil {
		return []any{fmt.Sprint(err, d.flaw)}
	}
	return []any{d.kind, d.result, d.rules, d.seed, d.mapText, d.turns}
}

func TestCuttingOutTheTurnsChangesNothing(t *testing.T) {
	for _, name := range []string{"v1.json", "v1-notes.json"} {
		t.Run(name, func(t *testing.T) { checkCutting(t, name) })
	}
}

func checkCutting(t *testing.T, name string) {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	sample := strings.Replace(string(file), "[[0,2,5]]", "[[0,2,5],[10,0,123456789]]", 1)
	if _, turns := cutTurns([]byte(sample)); len(turns) != 3 {
		t.Fatalf("the sample gave %d turns", len(turns))
	}
	for at := strings.LastIndex(sample, `"turns"`) - 3; at < len(sample); at++ {
		for _, c := range append(strings.Split("09-.,[]{}\"\\ \n", ""), "") {
			for _, text := range []string{sample[:at] + c + sample[at:], sample[:at] + c + sample[at+1:]} {
				rest, turns := cutTurns([]byte(text))
				if turns == nil && string(rest) == text {
					continue
				}
				if diff := cmp.Diff(decoded(text, nil), decoded(string(rest), turns)); diff != "" {
					t.Fatalf("%s\n(-whole +cut):\n%s", text, diff)
				}
			}
		}
	}
}

func TestTooManyTurnsAreLeftToTheDecoder(t *testing.T) {
	text := `{"seed":0,"turns":[` + strings.Repeat("\n{},", engine.MaxTurns) + "\n{}\n]}\n"
	if _, turns := cutTurns([]byte(text)); turns != nil {
		t.Errorf("it took %d turns", len(turns))
	}
}
