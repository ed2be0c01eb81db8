package course

import (
	"fmt"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/program"
)

// submission takes a plain entry's name, or PLATFORM/ID/STUDENT and perhaps /late.
func submission(text string) program.Submission {
	s := program.Submission{Name: text}
	if parts := strings.Split(text, "/"); len(parts) > 1 {
		s.HandIn = program.HandIn{Platform: parts[0], ID: parts[1], Student: parts[2], Late: len(parts) > 3}
	}
	return s
}

func enrol(b *Book, entrants []string, texts ...string) (names, notes []string) {
	var submissions []program.Submission
	for _, text := range texts {
		submissions = append(submissions, submission(text))
	}
	notes, err := b.Enrol(submissions, entrants)
	check(err)
	for _, s := range submissions {
		names = append(names, s.Name)
	}
	return names, notes
}

func TestStudentsKeepTheirNamesFromWeekToWeek(t *testing.T) {
	type week struct{ roster, handIns, names, note string } // the lists have commas
	const worksheet = "Identifier,Full name,Email address\nParticipant %d,Ann Lee,a@example.edu\nParticipant %d,Ann Lee,b@example.edu\n"
	for name, c := range map[string]struct {
		entrants []string
		weeks    []week
	}{
		"Canvas": {weeks: []week{
			{handIns: "canvas/1/leeann,canvas/2/wubo,canvas/3/wubo", names: "leeann,wubo-2,wubo-3"},
			{handIns: "canvas/4/leeann,canvas/5/wubo", names: "leeann-4,wubo-5"},
			{handIns: "canvas/1/pazann,canvas/3/wubo", names: "leeann,wubo-3"},
		}},
		"Canvas namesake of the one row": {weeks: []week{
			{roster: "name\nAnn Lee\n", handIns: "canvas/1/leeann", names: "leeann"},
			{handIns: "canvas/2/leeann", names: "leeann-2"},
		}},
		"earlier release": {entrants: []string{"canvas/1/leeann"}, weeks: []week{
			{handIns: "canvas/1/leeann,canvas/2/wubo", names: "canvas/1/leeann,wubo"},
			{handIns: "canvas/1/leeann/late", names: "canvas/1/leeann"},
		}},
		"Moodle": {weeks: []week{
			{handIns: "moodle/1/Ann Lee,moodle/2/Bo Wu", names: "Ann Lee,Bo Wu"},
			{handIns: "moodle/3/Bo Wu,moodle/4/Ann Lee", names: "Bo Wu,Ann Lee"},
			{handIns: "moodle/5/Ann Lee,moodle/6/Ann Lee", names: "Ann Lee-5,Ann Lee-6", note: "Ann Lee and Ann Lee-5 and Ann Lee-6 are entered apart"},
			{handIns: "moodle/7/Ann Lee", names: "Ann Lee-7", note: "Ann Lee-7 are entered apart"},
			{handIns: "moodle/1/Ann Lee,moodle/6/Ann Lee", names: "Ann Lee,Ann Lee-6"},
			{handIns: "moodle/2/Group B", names: "Group B", note: "Bo Wu and Group B are entered apart"},
		}},
		"Moodle namesakes on the roster": {weeks: []week{
			{handIns: "moodle/1/Ann Lee", names: "Ann Lee"},
			{roster: "name,id\nAnn Lee,s1\nAnn Lee,s2\n", handIns: "moodle/2/Ann Lee", names: "Ann Lee-2", note: "under one name in students.json"},
		}},
		"Moodle worksheets": {weeks: []week{
			{roster: fmt.Sprintf(worksheet, 1, 2), handIns: "moodle/1/Ann Lee,moodle/2/Ann Lee", names: "Ann Lee-1,Ann Lee-2"},
			{roster: fmt.Sprintf(worksheet, 4, 3), handIns: "moodle/3/Ann Lee,moodle/4/Ann Lee", names: "Ann Lee-2,Ann Lee-1"},
		}},
		"three platforms": {entrants: []string{"bwu"}, weeks: []week{
			{roster: "name,login\nAnn Lee,ann-l\nBo Wu,bwu\n", handIns: "canvas/1/leeann,canvas/2/wubo", names: "leeann,bwu"},
			{handIns: "github/Ann-L/Ann-L,moodle/7/Bo Wu", names: "leeann,bwu"},
			{handIns: "leeann", names: "leeann", note: "the entry leeann is from no platform"},
		}},
		"names that are taken or not allowed": {entrants: []string{"max2", "b@2"}, weeks: []week{
			{handIns: "github/max2/max2,moodle/1/A@2,c@3", names: "max2-github,A_2,c_3", note: "max2 and max2-github are entered apart"},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			dir, entrants := t.TempDir(), c.entrants
			for _, w := range c.weeks {
				b := must(Read(dir))
				if w.roster != "" {
					check(setRoster(t, b, w.roster))
				}
				names, notes := enrol(b, entrants, strings.Split(w.handIns, ",")...)
				wantEqual(t, strings.Join(names, ","), w.names)
				if all := strings.Join(notes, "\n"); !strings.Contains(all, w.note) || w.note == "" && all != "" {
					t.Errorf("%s: got notes %q, want %q", w.handIns, notes, w.note)
				}
				check(b.Save(dir))
				entrants = append(entrants, names...)
			}
		})
	}
}

func TestTwoHandInsOfOneStudentAreRefused(t *testing.T) {
	_, err := new(Book).Enrol([]program.Submission{submission("canvas/1/leeann"), submission("canvas/1/leeann/late")}, nil)
	if want := "leeann has two hand-ins, canvas/1/leeann and canvas/1/leeann/late"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
