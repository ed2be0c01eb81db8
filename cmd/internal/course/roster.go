package course

import (
	"cmp"
	"errors"
	"fmt"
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

// SetRoster replaces the roster with that in a CSV file. After an error the book is as
// it was.
func (b *Book) SetRoster(path string) error {
	data, err := os.ReadFile(path)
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
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	lines := fromHeader(text)
	if lines == nil {
		return nil, errors.New("no column is headed name, id or login: put those headings in line 1, separated by commas")
	}
	header := lines[0]
	columns, err := readColumns(header)
	if err != nil {
		return nil, err
	}
	seen := uniqueCells{}
	for _, l := range lines[1:] {
		r := columns.row(l.cells)
		switch {
		case l.err != nil:
			return nil, l.err
		case len(l.cells) > len(header.cells) && cmp.Or(l.cells[len(header.cells):]...) != "":
			return nil, fmt.Errorf("line %d has more cells than the headings in line %d: put quotation marks around a cell that holds the separator", l.number, header.number)
		case r.label() == "" && r.Alias != "":
			return nil, fmt.Errorf("line %d: the alias %q is nobody's: add a name, id or login", l.number, r.Alias)
		case versionSuffix.MatchString(r.Alias):
			return nil, fmt.Errorf("line %d: the alias %q ends in @ and a number, which marks a bot's version: change it", l.number, r.Alias)
		case r.label() == "", r.isFiller(), slices.Equal(l.cells, header.cells):
			continue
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

// fromHeader returns the lines from the header on, or nil if there is none. The header
// is the first line with the most known headings, under any separator.
func fromHeader(text string) (best []line) {
	const mostTitleLines = 20
	most := 0
	for _, separator := range separators(text) {
		lines := readLines(text, separator)
		for i, l := range lines[:min(len(lines), mostTitleLines+1)] {
			if n := countHeadings(l); n > most {
				best, most = lines[i:], n
			}
		}
	}
	return best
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
