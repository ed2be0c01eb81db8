package course

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// A Roster is a list of the class, as a file gives it.
type Roster struct {
	rows      []Row
	hasGroups bool
}

// A Row is one student of the roster. It has a name, an id or a login.
type Row struct {
	Place int `json:"place,omitempty"` // It counts from 1, and is 0 once a later roster has left them out.

	Name   string   `json:"name,omitempty"`
	ID     string   `json:"id,omitempty"` // It is the one that is reported.
	Login  string   `json:"login,omitempty"`
	Others []string `json:"other_ids,omitempty"`
	Alias  string   `json:"alias,omitempty"`
	Group  string   `json:"group,omitempty"`

	// These are the ids by which a platform's gradebook can find the student.
	CanvasID string `json:"canvas_id,omitempty"`
	Number   string `json:"number,omitempty"` // It is the institution's own.
	Email    string `json:"email,omitempty"`
	Username string `json:"username,omitempty"`
}

// ids returns each of the row's ids and logins once.
func (r Row) ids() (ids []string) {
	for _, id := range append([]string{r.ID, r.Login, r.CanvasID, r.Number, r.Email, r.Username}, r.Others...) {
		if id != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Describe returns the student's name and id.
func (r Row) Describe() string {
	if id := r.key(); id != "" && id != r.Label() {
		return fmt.Sprintf("%q (%s)", r.Label(), id)
	}
	return fmt.Sprintf("%q", r.Label())
}

// Label returns what best says who the row is.
func (r Row) Label() string { return cmp.Or(r.Name, r.Login, r.ID) }

// key returns the id or login by which the row is found again, if it has one.
func (r Row) key() string { return cmp.Or(r.ID, r.Login) }

// The limits of a roster.
const (
	largestRoster = 8 << 20 // It is in bytes.
	mostStudents  = 20_000
	longestCell   = 255 // It is in characters, for a cell that is used.
)

// ReadRoster reads a CSV file.
func ReadRoster(path string) (Roster, error) {
	file, err := os.Open(path)
	if err != nil {
		return Roster{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largestRoster+1))
	if err != nil {
		return Roster{}, err
	}
	roster, err := parseRoster(data)
	if err != nil {
		return Roster{}, fmt.Errorf("%s: %w", path, err)
	}
	return *roster, nil
}

func parseRoster(data []byte) (*Roster, error) {
	if len(data) > largestRoster {
		return nil, fmt.Errorf("it is over the limit of %d MiB for a roster: delete the columns that are not needed", largestRoster>>20)
	}
	text, err := sheetText(data)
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
	roster, seen := &Roster{hasGroups: columns.has(groupColumn)}, uniqueCells{}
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
		case r.Label() == "" && r.Alias != "":
			return nil, fmt.Errorf("line %d: the alias %q is nobody's: add a name, id or login", l.number, r.Alias)
		case allowedName(r.Alias) != r.Alias:
			return nil, fmt.Errorf("line %d: the alias %q ends in @ and a number, which marks a bot's version: change it", l.number, r.Alias)
		case r.Label() == "", r.isFiller(), slices.Equal(l.cells, header.cells):
			continue
		case len(roster.rows) == mostStudents:
			return nil, fmt.Errorf("line %d: the roster is over the limit of %d students", l.number, mostStudents)
		}
		if err := seen.add(r, l.number); err != nil {
			return nil, err
		}
		roster.rows = append(roster.rows, r)
	}
	if roster.rows == nil {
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

// uniqueCells gives the place of each id, login and alias so far. A team may share an alias.
type uniqueCells map[namedCell]cellPlace

type cellPlace struct {
	line  int
	group string
}

type namedCell struct{ kind, value string }

func (seen uniqueCells) add(r Row, number int) error {
	for _, cell := range []namedCell{{"id", r.ID}, {"login", r.Login}, {"alias", r.Alias}} {
		key := namedCell{cell.kind, caseless(cell.value)}
		earlier, found := seen[key]
		if isTeams := cell.kind == "alias" && r.Group != "" && earlier.group == caseless(r.Group); found && cell.value != "" && !isTeams {
			return fmt.Errorf("line %d: the %s %q is in line %d too: give each student one row, and their own %[2]s", number, cell.kind, cell.value, earlier.line)
		}
		seen[key] = cellPlace{number, caseless(r.Group)}
	}
	return nil
}
