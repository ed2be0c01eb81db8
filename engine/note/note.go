// Package note lets a bot show what it thinks.
//
// A note is a line on stderr that begins with [Prefix] and holds one JSON object, so a bot
// that writes notes still plays under any engine. Arrows, labels and numbers are kept in the
// replay. Tables and trees are for "planetwars ask --explain", which sets [Variable].
package note

import (
	"encoding/json"
	"io"
	"strconv"
)

// Prefix begins the line of a note.
const Prefix = "@note "

// Variable is the environment variable that holds the turn, counted from 1, whose tables and
// tree somebody wants. In a game it is not set.
const Variable = "PLANETWARS_EXPLAIN"

// WantedTurn returns the turn in [Variable], or 0, from an environment such as [os.Getenv].
func WantedTurn(getenv func(name string) string) int {
	turn, _ := strconv.Atoi(getenv(Variable))
	return turn
}

// A Note is something that a bot shows about one turn. It needs a field besides Label.
type Note struct {
	Arrow   []int              `json:"arrow,omitempty"`  // It is a source and a destination.
	Planet  *int               `json:"planet,omitempty"` // It is a planet to label.
	Label   string             `json:"label,omitempty"`  // It goes on the arrow or the planet.
	Numbers map[string]float64 `json:"numbers,omitempty"`
	Table   *Table             `json:"table,omitempty"`
	Tree    *Node              `json:"tree,omitempty"`
}

// Arrow returns a note that draws an arrow between two planets.
func Arrow(source, destination int, label string) Note {
	return Note{Arrow: []int{source, destination}, Label: label}
}

// Label returns a note that writes beside a planet.
func Label(planet int, label string) Note { return Note{Planet: &planet, Label: label} }

// Number returns a note that adds this turn's point to the chart of the given name.
func Number(name string, value float64) Note {
	return Note{Numbers: map[string]float64{name: value}}
}

// A Table is rows of strings and numbers under headings.
type Table struct {
	Title   string   `json:"title"`
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
}

// Write writes notes in one call of w, which is usually [os.Stderr].
func Write(w io.Writer, notes ...Note) error {
	var lines []byte
	for _, n := range notes {
		object, err := json.Marshal(n)
		if err != nil {
			return err
		}
		lines = append(append(append(lines, Prefix...), object...), '\n')
	}
	if lines == nil {
		return nil
	}
	_, err := w.Write(lines)
	return err
}
