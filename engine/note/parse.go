package note

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// ParseAll returns the notes in lines of JSON, less their prefixes, and what is wrong with each
// of the others. The notes are about a map with so many planets.
func ParseAll(lines string, planets int) (notes []Note, problems []error) {
	for line := range strings.Lines(lines) {
		if reason, ok := cutOmission(line); ok {
			problems = append(problems, errors.New(reason))
		} else if n, err := Parse(line, planets); err != nil {
			problems = append(problems, fmt.Errorf("%w, in %#.80q", err, strings.TrimSpace(line)))
		} else {
			notes = append(notes, n)
		}
	}
	return notes, problems
}

const omissionMark = "…"

// Omission returns a line that stands for notes that were not kept. [ParseAll] gives the
// reason as a problem.
func Omission(reason string) string { return omissionMark + reason + "\n" }

// cutOmission takes only short and printable text for a reason, as a bot can write the mark too.
func cutOmission(line string) (reason string, ok bool) {
	const longest = 100
	reason, ok = strings.CutPrefix(strings.TrimSpace(line), omissionMark)
	return reason, ok && len(reason) <= longest && !strings.ContainsFunc(reason, func(r rune) bool { return r < ' ' || r > '~' })
}

// Parse returns the note in what follows [Prefix]. It ignores fields that it does not know.
func Parse(object string, planets int) (Note, error) {
	var n Note
	err := json.Unmarshal([]byte(object), &n)
	var wrongType *json.UnmarshalTypeError
	switch {
	case errors.As(err, &wrongType) && wrongType.Field != "":
		field := wrongType.Field[strings.LastIndexByte(wrongType.Field, '.')+1:]
		return Note{}, fmt.Errorf("%q cannot hold a JSON %s", field, wrongType.Value)
	case wrongType != nil:
		return Note{}, fmt.Errorf("a note is a JSON object, not a JSON %s", wrongType.Value)
	case err != nil:
		return Note{}, fmt.Errorf("it is not JSON: %w", err)
	}
	return n, n.check(planets)
}

func (n Note) check(planets int) error {
	switch {
	case n.Arrow == nil && n.Planet == nil && n.Numbers == nil && n.Table == nil && n.Tree == nil:
		return errors.New(`it has none of "arrow", "planet", "numbers", "table" and "tree"`)
	case n.Arrow != nil && len(n.Arrow) != 2:
		return errors.New("an arrow is [source, destination]")
	}
	err := checkPlanets(n.Arrow, planets)
	if err == nil && n.Planet != nil {
		err = checkPlanets([]int{*n.Planet}, planets)
	}
	if err == nil && n.Table != nil {
		err = n.Table.check()
	}
	if err == nil && n.Tree != nil {
		err = n.Tree.check(planets, 0, new(int))
	}
	return err
}

func checkPlanets(ids []int, planets int) error {
	for _, id := range ids {
		if id < 0 || id >= planets {
			return fmt.Errorf("there is no planet %d", id)
		}
	}
	return nil
}

func (t *Table) check() error {
	for i, row := range t.Rows {
		if len(row) != len(t.Columns) {
			return fmt.Errorf("row %d of the table has %d cells for %d columns", i+1, len(row), len(t.Columns))
		}
		for _, cell := range row {
			switch cell.(type) {
			case string, float64:
			default:
				return fmt.Errorf("row %d of the table has a cell that is neither a string nor a number", i+1)
			}
		}
	}
	return nil
}
