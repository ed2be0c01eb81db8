package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
)

// GradeFormats lists what [Report.WriteGrades] can print.
var GradeFormats = []string{"canvas", "moodle"}

// gradeHeading is one that neither platform takes for a column of its own.
const gradeHeading = "Planet Wars"

// A grade is one student's share of the points.
type grade struct {
	course.Row
	entrant string
	share   float64
}

func (g grade) who() string { return cmp.Or(g.Name, g.Login, g.ID, g.entrant) }

// WriteGrades prints a file that a platform's gradebook imports, and returns what the organiser
// should know of it. It prints nothing rather than a grade that may be wrong.
func (r *Report) WriteGrades(w io.Writer, format string, points float64) (notes []string, err error) {
	grades, notes, err := r.grades()
	if err != nil {
		return nil, err
	}
	mark := func(share float64) string { return strconv.FormatFloat(math.Round(100*share*points)/100, 'f', -1, 64) }
	rows := canvasRows
	if format == "moodle" {
		rows = moodleRows
	}
	table, err := rows(grades, mark)
	if err != nil {
		return nil, err
	}
	return notes, WriteRows(w, table)
}

func (r *Report) grades() (grades []grade, notes []string, err error) {
	if r.Unplayed > 0 && !r.pairsEquals() || r.WeakLink != nil && r.pairsEquals() {
		return nil, nil, fmt.Errorf("%s Play more games before you grade it", strings.Join(r.Warnings(), " "))
	}
	if err := r.ledger.CheckSettled(); err != nil {
		return nil, nil, err
	}
	results, err := r.resultsByEntrant()
	if err != nil {
		return nil, nil, err
	}
	hasStrays := len(r.ledger.Strays()) > 0
	var leftOut []string
	provisional := 0
	for _, e := range r.ledger.Entrants() {
		s, entered := results[e]
		switch {
		case !entered, e.Public == "", r.ledger.HasRoster() && e.Members == nil:
			continue
		case s.Rank == 0 && s.Version > 0 && s.Problem != causeRetired:
			return nil, nil, fmt.Errorf("version %d of %s has not played yet: run the league before you grade it", s.Version, s.Name)
		case s.Problem == tournament.NotPlayed:
			return nil, nil, fmt.Errorf("%s has not played yet: run the tournament with it before you grade it", s.Name)
		case s.Problem == causeRetired, hasStrays && (s.Problem == noHandIn || s.Problem == noSureHandIn):
			leftOut = append(leftOut, e.Name)
			continue
		case s.Provisional && r.pairsEquals():
			provisional++
		}
		for _, row := range e.Students() {
			grades = append(grades, grade{row, e.Name, r.share(s)})
		}
	}
	if leftOut != nil {
		notes = append(notes, "there is no grade for those who are retired, or whose hand-in may be one that is not matched: "+strings.Join(leftOut, "; "))
	}
	if provisional > 0 {
		notes = append(notes, fmt.Sprintf("the grades rest on %s: let the league run until it idles", text.Count(provisional, "provisional rating")))
	}
	if grades == nil {
		return nil, nil, errors.New("no result is surely a student's, so there is nothing to grade: give the class with --roster")
	}
	slices.SortStableFunc(grades, func(a, b grade) int { return a.Place - b.Place })
	return grades, notes, nil
}

func (r *Report) resultsByEntrant() (map[*course.Entrant]tournament.Standing, error) {
	results := map[*course.Entrant]tournament.Standing{}
	for _, s := range r.entrants() {
		e := r.ledger.Entrant(s.Name)
		if earlier, repeated := results[e]; repeated && e != nil && s.Rank > 0 {
			return nil, fmt.Errorf("%s and %s are both the results of %s, who can have only one grade", earlier.Name, s.Name, e.Name)
		} else if !repeated {
			results[e] = s
		}
	}
	return results, nil
}

// share returns a bot's score. A league pairs equals, so that everyone's is near a half: there
// it is the score that the ratings predict against all the other bots in the standings.
func (r *Report) share(s tournament.Standing) float64 {
	if !r.pairsEquals() || s.Rank == 0 || len(r.Standings) == 1 {
		return s.Score()
	}
	total := 0.0
	for _, other := range r.Standings {
		if other.Name != s.Name {
			total += 1 / (1 + math.Pow(10, (other.Elo-s.Elo)/400))
		}
	}
	return total / float64(len(r.Standings)-1)
}

// canvasRows gives only Canvas's own ids as ID, since it takes any number there for one. Without
// that it goes by the next two columns, and last by the name.
func canvasRows(grades []grade, mark func(float64) string) ([][]string, error) {
	rows := [][]string{{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", gradeHeading}, {"Points Possible", "", "", "", "", mark(1)}}
	uses := map[string]int{}
	for _, g := range grades {
		uses[g.who()]++
	}
	for _, g := range grades {
		number, login := g.Number, cmp.Or(g.Username, g.Email)
		if number == g.CanvasID {
			number = ""
		}
		if g.CanvasID+number+login == "" && (g.Name == "" || uses[g.who()] > 1) {
			return nil, fmt.Errorf("nothing tells Canvas who %s is: give Canvas's gradebook as --roster", g.who())
		}
		rows = append(rows, []string{g.who(), g.CanvasID, number, login, "", mark(g.share)})
	}
	return rows, nil
}

// moodleRows uses a kind of id that everyone has. Moodle stops at one that it does not know, and
// gives the grade in a row without one to the student above.
func moodleRows(grades []grade, mark func(float64) string) ([][]string, error) {
	kinds := []struct {
		heading string
		of      func(grade) string
	}{
		{"Email address", func(g grade) string { return g.Email }},
		{"ID number", func(g grade) string { return g.Number }},
		{"Username", func(g grade) string { return g.Username }},
	}
	var fewest []grade // They lack one kind.
	for _, kind := range kinds {
		rows, seen := [][]string{{kind.heading, gradeHeading}}, map[string]bool{"": true}
		var lacking []grade
		for _, g := range grades {
			if seen[kind.of(g)] {
				lacking = append(lacking, g)
			}
			rows, seen[kind.of(g)] = append(rows, []string{kind.of(g), mark(g.share)}), true
		}
		if lacking == nil {
			return rows, nil
		} else if fewest == nil || len(lacking) < len(fewest) {
			fewest = lacking
		}
	}
	return nil, fmt.Errorf("Moodle needs an e-mail address, an ID number or a username for everyone, of one kind, and %s lacks that: give Moodle's list of participants as --roster", fewest[0].who()) //nolint:staticcheck // Moodle is a name
}
