package cmd

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/engine/note"
)

const awkwardText = "\"a\\b\"\n@note \t\x01\x7f é \u2028 🪐 %s {}"

// checkNotes gives a driver the variable TEXT, with which it writes the notes below on each turn.
// It plays two games in one process, and only the second turn of each wants the tree.
func checkNotes(t *testing.T, driver *exec.Cmd) {
	driver.Env = append(os.Environ(), "TEXT="+awkwardText, note.Variable+"=2", "LC_ALL=C.UTF-8")
	// One pipe for both streams shows whether a turn's notes all come before its "go".
	lines, both, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer lines.Close()
	driver.Stdout, driver.Stderr = both, both
	input, err := driver.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, driver)
	both.Close()
	defer driver.Wait() //nolint:errcheck // Its answers are what counts.
	defer input.Close()

	replies := bufio.NewReader(lines)
	for range 2 {
		for turn := 1; turn <= 3; turn++ {
			said := exchange(t, input, replies, "P 0 0 1 5 1\nP 1 0 2 5 1\ngo\n", "go\n")
			got, problems := note.ParseAll(strings.ReplaceAll("\n"+said, "\n"+note.Prefix, "\n")[1:], 2)
			if got, want := written(t, got), written(t, wantedNotes(turn == 2)); got != want || problems != nil {
				t.Fatalf("turn %d has the problems %v, and the notes\n%.2000s\nwant\n%.2000s", turn, problems, got, want)
			}
		}
		exchange(t, input, replies, "newgame PLANETWARS_SEED=1\n", "ready\n")
	}
}

// exchange sends some text, and returns what comes before the line that ends the reply.
func exchange(t *testing.T, w io.Writer, r *bufio.Reader, text, end string) string {
	t.Helper()
	_, err := io.WriteString(w, text)
	var said bytes.Buffer
	for line := ""; line != end; line, err = r.ReadString('\n') {
		if said.WriteString(line); err != nil {
			t.Fatalf("%v, after:\n%.2000s", err, &said)
		}
	}
	return said.String()
}

// written returns notes in one spelling of JSON.
func written(t *testing.T, notes []note.Note) string {
	t.Helper()
	var text strings.Builder
	if err := note.Write(&text, notes...); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantedNotes(withTree bool) []note.Note {
	const inexact, huge = 0.30000000000000004, -1e21
	notes := []note.Note{note.Arrow(0, 1, awkwardText), note.Label(0, awkwardText), note.Number(awkwardText, inexact), note.Number(awkwardText, huge)}
	if !withTree {
		return notes
	}
	leaf := func(label string, value float64) *note.Node {
		return &note.Node{Label: label, Orders: note.Orders{{0, 1, 2}, {1, 0, 3}}, Value: value, Kind: note.Leaf}
	}
	return append(notes, note.Note{Tree: &note.Node{Kind: note.Max, Children: []*note.Node{
		leaf(awkwardText, inexact), leaf(awkwardText, huge), leaf(awkwardText, 1e308), leaf(awkwardText, -1e308), leaf(awkwardText+" (NaN)", 0),
		{Label: "wide", Kind: note.Min, Children: slices.Repeat([]*note.Node{{Kind: note.Leaf, Cut: true}}, 5000)}, // It overfills a pipe.
	}}})
}
