package course

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// A column is what the cells under a heading mean.
type column int

const (
	nameColumn column = iota
	firstNameColumn
	surnameColumn
	idColumn
	numberColumn // It is the institution's own, beside a platform's id.
	identifierColumn
	emailColumn
	loginColumn
	githubColumn
	canvasLoginColumn
	canvasIDColumn
	aliasColumn
	groupColumn
)

// headings are folded.
var headings = map[string]column{
	"name": nameColumn, "fullname": nameColumn, "student": nameColumn, "studentname": nameColumn,
	"firstname": firstNameColumn, "givenname": firstNameColumn,
	"lastname": surnameColumn, "surname": surnameColumn, "familyname": surnameColumn,
	"id":       idColumn,
	"idnumber": numberColumn, "sisuserid": numberColumn, "studentid": numberColumn, "studentnumber": numberColumn,
	"identifier": identifierColumn,
	"email":      emailColumn, "emailaddress": emailColumn,
	"login": loginColumn, "username": loginColumn,
	"githubusername": githubColumn,
	"sisloginid":     canvasLoginColumn, "loginid": canvasLoginColumn,
	"canvasuserid": canvasIDColumn,
	"group":        groupColumn, "groupname": groupColumn, "team": groupColumn,
	"alias": aliasColumn,
}

func countHeadings(l line) (n int) {
	for _, cell := range l.cells {
		if _, known := headings[fold(cell)]; known {
			n++
		}
	}
	return n
}

// columns gives the position of each column that a roster has.
type columns map[column]int

func readColumns(header line) (columns, error) {
	c := columns{}
	for i, cell := range header.cells {
		meaning, known := headings[fold(cell)]
		if !known {
			continue
		}
		if c.has(meaning) {
			return nil, fmt.Errorf("line %d: the columns %q and %q mean the same: rename one", header.number, header.cells[c[meaning]], cell)
		}
		c[meaning] = i
	}
	if !slices.ContainsFunc(slices.Collect(maps.Keys(c)), func(meaning column) bool { return meaning < aliasColumn }) {
		return nil, fmt.Errorf("line %d: no column says whose each alias or group is: add one headed name, id or login", header.number)
	}
	return c, nil
}

func (c columns) has(meaning column) bool {
	_, found := c[meaning]
	return found
}

func (c columns) checkLengths(l line) error {
	for _, i := range c {
		if i < len(l.cells) && utf8.RuneCountInString(l.cells[i]) > longestCell {
			return fmt.Errorf("line %d has a name, id, login or alias over the limit of %d characters", l.number, longestCell)
		}
	}
	return nil
}

// participant matches a grading worksheet's identifier, whose word Moodle translates.
var participant = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\pL[\pL/: ]*?(\d+)$`) })

// wholeNumber matches an id that a spreadsheet has given decimals.
var wholeNumber = regexp.MustCompile(`^(\d+)\.00?$`)

func (c columns) row(cells []string) Row {
	cell := func(meaning column) string {
		if !c.has(meaning) || c[meaning] >= len(cells) {
			return ""
		}
		return wholeNumber.ReplaceAllString(cells[c[meaning]], "$1")
	}
	r := Row{
		Name:  cmp.Or(cell(nameColumn), strings.TrimSpace(cell(firstNameColumn)+" "+cell(surnameColumn))),
		Login: cmp.Or(cell(githubColumn), cell(loginColumn), cell(canvasLoginColumn)),
		Alias: cell(aliasColumn),
		Group: cell(groupColumn),

		CanvasID: cell(canvasIDColumn), Number: cmp.Or(cell(numberColumn), cell(idColumn)),
		Email: cell(emailColumn), Username: cmp.Or(cell(loginColumn), cell(canvasLoginColumn)),
	}
	if isGradebook := c.has(canvasLoginColumn) && !c.has(canvasIDColumn); isGradebook {
		r.CanvasID, r.Number = cell(idColumn), cell(numberColumn)
	}
	// The ids that last come first: a worksheet's identifier is for one assignment.
	ids := []string{cell(idColumn), cell(canvasIDColumn), cell(numberColumn), cell(emailColumn), cell(identifierColumn)}
	switch identifier := cell(identifierColumn); {
	case c.has(githubColumn) && identifier != "" && !strings.ContainsAny(identifier, "0123456789@"):
		r.Name = identifier // That is the lecturer's word, whereas the name is from the student's profile.
	case !c.has(githubColumn):
		ids[len(ids)-1] = participant().ReplaceAllString(identifier, "$1")
	}
	r.ID = cmp.Or(ids...)
	for _, other := range append(ids, cell(canvasLoginColumn)) {
		if other != "" && !slices.Contains(r.ids(), other) {
			r.Others = append(r.Others, other)
		}
	}
	return r
}

// isFiller matches the rows of a gradebook that are no students, and rules and fences.
func (r Row) isFiller() bool {
	if strings.Trim(r.Name+r.ID+r.Login+r.Alias, "`-=_,;| ") == "" {
		return true
	}
	if r.CanvasID != "" {
		return slices.Contains(spellings(r.Name), "teststudent")
	}
	return r.ID == "" && slices.Contains([]string{"pointspossible", "total"}, fold(r.Name))
}
