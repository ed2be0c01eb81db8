package note_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

func ExampleWrite() {
	_ = note.Write(os.Stdout, note.Arrow(1, 4, "needs 12"), note.Label(0, "safe"), note.Number("depth", 3))
	// Output:
	// @note {"arrow":[1,4],"label":"needs 12"}
	// @note {"planet":0,"label":"safe"}
	// @note {"numbers":{"depth":3}}
}

func TestWhatIsWrittenIsParsed(t *testing.T) {
	leaf := &note.Node{Label: "two\nlines", Kind: note.Leaf, Orders: note.OrdersOf([]engine.Order{{Source: 0, Destination: 2, Ships: 5}}), Value: -1.5}
	want := []note.Note{
		note.Arrow(0, 2, "é\"\n"), note.Label(0, ""), note.Number("", 0),
		{Table: &note.Table{Title: "Targets", Columns: []string{"a", "b"}, Rows: [][]any{{"x", 1.0}}}},
		{Tree: &note.Node{Kind: note.Max, Children: []*note.Node{leaf}}},
	}
	var written strings.Builder
	if err := note.Write(&written, want...); err != nil {
		t.Fatal(err)
	}
	got, problems := note.ParseAll(strings.ReplaceAll(written.String(), note.Prefix, ""), 3)
	if diff := cmp.Diff(want, got); diff != "" || problems != nil {
		t.Errorf("%v (-want +got):\n%s", problems, diff)
	}
}

func TestANumberThatJSONLacksWritesNothing(t *testing.T) {
	var written strings.Builder
	if err := note.Write(&written, note.Label(0, ""), note.Number("value", math.NaN())); err == nil || written.Len() > 0 {
		t.Errorf("it wrote %q, with error %v", &written, err)
	}
}

func TestABadNoteGivesItsCauseAndSparesTheRest(t *testing.T) {
	tree := func(node string) string { return `{"tree":{"kind":"max","children":[` + node + `]}}` }
	deep := strings.Repeat(`{"kind":"min","children":[`, 1001) + strings.Repeat("]}", 1001)
	for line, want := range map[string]string{
		``:                        "it is not JSON",
		`{'planet': 1}`:           "it is not JSON",
		`{"numbers":{"a":NaN}}`:   "it is not JSON",
		"{\x1b[2J":                `in "{\x1b[2J"`,
		"…\x1b[2J":                `in "…\x1b[2J"`,
		`[1,2]`:                   "a note is a JSON object, not a JSON array",
		`{"label":"alone"}`:       `it has none of "arrow"`,
		`{"arrow":[1]}`:           "an arrow is [source, destination]",
		`{"arrow":[0,3]}`:         "there is no planet 3",
		`{"planet":-1}`:           "there is no planet -1",
		`{"planet":1.5}`:          `"planet" cannot hold a JSON number 1.5`,
		`{"planet":1,"label":12}`: `"label" cannot hold a JSON number`,
		`{"numbers":{"a":"1"}}`:   `"numbers" cannot hold a JSON string`,

		`{"table":{"columns":["a"],"rows":[[1],[1,2]]}}`: "row 2 of the table has 2 cells for 1 columns",
		`{"table":{"columns":["a"],"rows":[[null]]}}`:    "neither a string nor a number",

		tree(`null`):                            "a node of the tree is null",
		tree(`{"label":"x","kind":"best"}`):     `the node "x": its kind must be`,
		tree(`{"kind":"leaf","children":[{}]}`): "a leaf has no children",
		tree(`{"orders":[[0,1]]}`):              "an order is [source, destination, ships]",
		tree(`{"playout":[[[0,7,1]]]}`):         "there is no planet 7",
		tree(`{"lookahead":-1}`):                "its lookahead must be",
		tree(deep):                              "over the limit of 1000 levels",

		tree(strings.Repeat("{},", note.MaxNodes-1) + "{}"): "over the limit of 250000 nodes",

		strings.TrimSpace(note.Omission("2 were dropped")): "[2 were dropped]",
	} {
		notes, problems := note.ParseAll(`{"planet":0,"unknown":1}`+"\r\n"+line+"\n"+`{"planet":2}`, 3)
		if said := fmt.Sprint(problems); len(notes) != 2 || len(problems) != 1 || !strings.Contains(said, want) || len(said) > 250 {
			t.Errorf("%.60q leaves %d notes, with the problems %.300s; want %q", line, len(notes), said, want)
		}
	}
}

func TestOnlyANumberInTheVariableIsAWantedTurn(t *testing.T) {
	for value, want := range map[string]int{"": 0, "yes": 0, "12": 12} {
		if got := note.WantedTurn(func(name string) string { return map[string]string{note.Variable: value}[name] }); got != want {
			t.Errorf("%q gives turn %d, want %d", value, got, want)
		}
	}
}
