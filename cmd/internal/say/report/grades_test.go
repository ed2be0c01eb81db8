package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// grades returns the file of grades of a [roundRobin].
func grades(t *testing.T, format, roster string, bots ...string) (table [][]string, err error) {
	var out strings.Builder
	_, err = roundRobin(t, roster, bots...).WriteGrades(&out, format, 10)
	return readCSV(out.String()), err
}

// A user is a student as a platform's own records have them.
type user struct{ id, number, login, email, name string }

var users = []user{
	{"101", "7", "ann", "ann@x", "Lee, Ann"}, {"7", "s2", "bo", "bo@x", "Wu, Bo"}, {"103", "", "cy", "cy@x", "Paz, Cy"}, {"104", "s4", "di", "di@x", "Kim, Di"},
}

// Ann is best, Bo and Cy are a team, and Di has handed in nothing.
var (
	bots       = []string{"house", "red", "ann"}
	wantGrades = map[string]float64{"ann": 10, "bo": 5, "cy": 5, "di": 0}
)

func findUser(value string, field func(user) string) int {
	return slices.IndexFunc(users, func(u user) bool { return value != "" && field(u) == value })
}

// importToCanvas follows the rules of Canvas's lib/gradebook_importer.rb.
func importToCanvas(t *testing.T, table [][]string) (points string, grades map[string]float64) {
	header, leading := table[0], 3
	if strings.Contains(header[2], "SIS User ID") && strings.Contains(header[3], "SIS Login ID") {
		leading += 2
	}
	isAssignment := !regexp.MustCompile(`(Current|Final|Override) (Score|Points|Grade)|\(\d+\)$`).MatchString(header[leading])
	if !strings.Contains(header[0], "Student") || !strings.Contains(header[1], "ID") || !strings.Contains(header[leading-1], "Section") || !isAssignment {
		t.Fatalf("Canvas refuses the header %q", header)
	}
	grades = map[string]float64{}
	for _, row := range table[1:] {
		if strings.Contains(row[0], "Points Possible") {
			points = row[leading]
			continue
		}
		found := []int{
			findUser(row[1], func(u user) string { return u.id }), findUser(row[2], func(u user) string { return u.number }),
			findUser(row[3], func(u user) string { return u.login }), findUser(row[0], func(u user) string { return u.name }),
		}
		i := slices.IndexFunc(found, func(user int) bool { return user >= 0 })
		if i < 0 {
			t.Fatalf("Canvas does not know %q", row)
		}
		grades[users[found[i]].login] = must(strconv.ParseFloat(row[leading], 64))
	}
	return points, grades
}

// importToMoodle follows the rules of Moodle's grade/import/csv/classes/load_data.php, with the
// first column mapped to the field that it is named after.
func importToMoodle(t *testing.T, table [][]string) map[string]float64 {
	field := map[string]func(user) string{
		"Email address": func(u user) string { return u.email }, "ID number": func(u user) string { return u.number }, "Username": func(u user) string { return u.login },
	}[table[0][0]]
	grades, student := map[string]float64{}, -1
	for _, row := range table[1:] {
		if row[0] != "" { // or else the grade goes to the student above
			student = findUser(row[0], field)
		}
		if student < 0 {
			t.Fatalf("Moodle aborts at %q", row)
		}
		grades[users[student].login] = must(strconv.ParseFloat(row[1], 64))
	}
	return grades
}

func rosterOf(header string, row func(user) string) string {
	lines := []string{header + ",group"}
	for i, u := range users {
		lines = append(lines, row(u)+[]string{",", ",Red", ",Red", ","}[i])
	}
	return strings.Join(lines, "\n")
}

func TestCanvasImportsEachStudentsGrade(t *testing.T) {
	for _, roster := range []string{
		rosterOf("Student,ID,SIS User ID,SIS Login ID", func(u user) string { return fmt.Sprintf("%q,%s,%s,%s", u.name, u.id, u.number, u.login) }),
		rosterOf("name,id,login", func(u user) string { return fmt.Sprintf("%q,%s,%s", u.name, u.number, u.login) }), // Ann's number is Bo's id on Canvas
	} {
		points, got := importToCanvas(t, must(grades(t, "canvas", roster, bots...)))
		if diff := cmp.Diff(wantGrades, got); diff != "" || points != "10" {
			t.Errorf("of %s points (-want +got):\n%s", points, diff)
		}
	}
}

func TestMoodleImportsEachStudentsGrade(t *testing.T) {
	for _, roster := range []string{
		rosterOf("Username,ID number,Email address", func(u user) string { return u.login + "," + u.number + "," + u.email }),
		rosterOf("Username,ID number", func(u user) string { return u.login + "," + u.number }), // Cy has no number
	} {
		if diff := cmp.Diff(wantGrades, importToMoodle(t, must(grades(t, "moodle", roster, bots...)))); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestNoGradeIsBetterThanAWrongOne(t *testing.T) {
	for _, c := range []struct{ format, roster, bots, want string }{
		{"moodle", "name,id,email\nAnn,1,\nBo,,b@x\n", "Ann Bo", "Ann lacks that"},
		{"canvas", "name,github_username\nAnn Lee,a\nAnn Lee,b\n", "a b", "nothing tells Canvas who Ann Lee is"},
		{"canvas", "name,id,login\nAnn Lee,s1,ann\n", "s1 ann", "can have only one grade"},
	} {
		if table, err := grades(t, c.format, c.roster, strings.Fields(c.bots)...); table != nil || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %q and %v, want %s", table, err, c.want)
		}
	}
	table := must(grades(t, "canvas", "name,id\nAnn Lee,s1\nAnn Lee,s2\nBo Wu,s3\n", "Ann Lee", "s3"))
	if len(table) != 3 || table[2][2] != "s3" {
		t.Errorf("with a hand-in that may be either Ann's: %q", table)
	}
}
