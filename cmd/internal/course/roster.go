package course

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// A row is one student of the roster. It has a name, an id or a login.
type row struct {
	Name   string   `json:"name,omitempty"`
	ID     string   `json:"id,omitempty"`
	Login  string   `json:"login,omitempty"`
	Alias  string   `json:"alias,omitempty"`
	Others []string `json:"other_ids,omitempty"`
	Canvas bool     `json:"canvas,omitempty"` // ID is Canvas's user id
	Number int      `json:"number,omitempty"` // for the website, if it is not the row's place
}

// label returns what best says who the row is.
func (r row) label() string { return cmp.Or(r.Name, r.Login, r.ID) }

// key returns the id or login by which the row is found again, if it has one.
func (r row) key() string { return cmp.Or(r.ID, r.Login) }

// The limits of a roster.
const (
	largestRoster = 8 << 20 // in bytes
	mostStudents  = 20_000
	longestCell   = 255 // in characters, for a cell that is used
)

// SetRoster replaces the roster with that in a CSV file. After an error the book is as
// it was.
func (b *Book) SetRoster(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largestRoster+1))
	if err != nil {
		return err
	}
	roster, err := parseRoster(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	keepNumbers(roster, b.roster)
	b.roster = roster
	return nil
}

func parseRoster(data []byte) (roster []row, err error) {
	if len(data) > largestRoster {
		return nil, fmt.Errorf("it is over the limit of %d MiB for a roster: delete the columns that are not needed", largestRoster>>20)
	}
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	header, separator := findHeader(text)
	if header.cells == nil {
		return nil, errors.New("no column is headed name, id or login: put those headings in line 1, separated by commas")
	}
	columns, err := readColumns(header)
	if err != nil {
		return nil, err
	}
	seen := uniqueCells{}
	for l := range readLines(text, separator) {
		if l.number <= header.number {
			continue
		}
		if err := cmp.Or(l.err, columns.checkLengths(l)); err != nil {
			return nil, err
		}
		r := columns.row(l.cells)
		switch {
		case len(l.cells) > len(header.cells) && cmp.Or(l.cells[len(header.cells):]...) != "":
			return nil, fmt.Errorf("line %d has more cells than the headings in line %d: put quotation marks around a cell that holds the separator", l.number, header.number)
		case r.label() == "" && r.Alias != "":
			return nil, fmt.Errorf("line %d: the alias %q is nobody's: add a name, id or login", l.number, r.Alias)
		case versionSuffix.MatchString(r.Alias):
			return nil, fmt.Errorf("line %d: the alias %q ends in @ and a number, which marks a bot's version: change it", l.number, r.Alias)
		case r.label() == "", r.isFiller(), slices.Equal(l.cells, header.cells):
			continue
		case len(roster) == mostStudents:
			return nil, fmt.Errorf("line %d: the roster is over the limit of %d students", l.number, mostStudents)
		}
		if err := seen.add(r, l.number); err != nil {
			return nil, err
		}
		roster = append(roster, r)
	}
	if roster == nil {
		return nil, fmt.Errorf("there is no student below the headings in line %d", header.number)
	}
	return roster, nil
}

// findHeader returns the first line with the most known headings, under any separator. If
// there is none, the line has no cells.
func findHeader(text string) (header line, separator rune) {
	const mostTitleLines = 20
	most := 0
	for _, candidate := range separators(text) {
		titles := 0
		for l := range readLines(text, candidate) {
			if n := countHeadings(l); n > most {
				header, separator, most = l, candidate, n
			}
			if titles++; titles > mostTitleLines {
				break
			}
		}
	}
	return header, separator
}

// uniqueCells gives the line of each id, login and alias so far.
type uniqueCells map[namedCell]int

type namedCell struct{ kind, value string }

func (seen uniqueCells) add(r row, number int) error {
	for _, cell := range []namedCell{{"id", r.ID}, {"login", r.Login}, {"alias", r.Alias}} {
		key := namedCell{cell.kind, caseless(cell.value)}
		if earlier, found := seen[key]; found && cell.value != "" {
			return fmt.Errorf("line %d: the %s %q is in line %d too: give each student one row, and their own %[2]s", number, cell.kind, cell.value, earlier)
		}
		seen[key] = number
	}
	return nil
}
