package course

import (
	"fmt"
	"strings"
	"testing"
)

func TestWhoMatchesWhichRow(t *testing.T) {
	for name, c := range map[string]struct{ roster, handIns, want, note string }{ // want has the aliases
		"plain": {
			roster:  "name,id,login,alias\nA,s1,,1\nB,,bee,2\n\"de la Peña, Søren\",,,3\nAnn O'Neil,,,4\n",
			handIns: "S1,Bee,soren_de_la_pena,ONeil-Ann,stray", want: "1,2,3,4,entry-5", note: "stray is not on the roster",
		},
		"two rows":      {"name,alias\nAnn Lee,1\nAnn Lee,2\n", "canvas/1/leeann", "student-1", `leeann could be "Ann Lee" or "Ann Lee"`},
		"two entrants":  {"name,alias\nAnn Lee,1\n", "ann-lee,Lee Ann", "entry-1,entry-2", "whom Lee Ann matches too"},
		"by id":         {"name,id,alias\nAnn Lee,7,1\nAnn Lee,8,2\nBob Wu,9,3\n", "moodle/8/Ann Lee,moodle/7/Ann Lee,moodle/9/Robert Wu", "2,1,3", ""},
		"ids alone":     {"id,alias\n7,1\n", "canvas/7/leeann", "1", ""},
		"chance ids":    {"name,id,alias\nAnn Lee,7,1\nAnn Wu,8,2\nCy Paz,9,3\n", "canvas/8/leeann,canvas/9/kimdi", "1,student-2", "kimdi is not on the roster"},
		"Canvas's ids":  {"Student,ID,SIS Login ID,alias\nAnn Lee,7,a,1\nBo Wu,8,b,2\n", "canvas/9/leeann,canvas/8/kimdi", "student-1,2", "leeann is not on"},
		"proven ids":    {"name,id,alias\nAnn Lee,7,1\nBo Wu,8,2\n", "canvas/9/leeann,canvas/8/wubo", "student-1,2", "leeann is not on"},
		"another login": {"name,login,alias\nAnn Lee,al,1\n", "github/ann-lee/ann-lee", "student-1", "ann-lee is not on"},
		"taken alias":   {"name,alias\nAnn,MAX2\nBo,bo\n", "Ann,Bo,max2", "entry-1,bo,entry-3", `the alias "MAX2" of Ann is another's name`},
	} {
		t.Run(name, func(t *testing.T) {
			b := withRoster(t, c.roster)
			names, _ := enrol(b, nil, strings.Split(c.handIns, ",")...)
			byName, _, notes := b.Students(names)
			var aliases []string
			for _, name := range names {
				aliases = append(aliases, byName[name].Alias)
			}
			wantEqual(t, strings.Join(aliases, ","), c.want)
			if all := strings.Join(notes, "\n"); !strings.Contains(all, c.note) || c.note == "" && all != "" {
				t.Errorf("got notes %q, want %q", notes, c.note)
			}
		})
	}
}

func TestTheLecturersBotsKeepTheirNamesAndUnsureRowsAreMarked(t *testing.T) {
	b := withRoster(t, "name,id,alias\nAnn Lee,s1,1\nAnn Lee,s2,2\nBo Wu,s3,3\n")
	enrol(b, nil, "moodle/7/Ann Lee")
	byName, missing, notes := b.Students([]string{"Ann Lee", "max2"})
	wantEqual(t, byName["max2"].Alias, "")
	wantEqual(t, len(notes), 1)
	wantEqual(t, []bool{missing[0].Unsure, missing[1].Unsure, missing[2].Unsure}, []bool{true, true, false})
}

func TestARenumberedRosterSwapsNobody(t *testing.T) {
	b := withRoster(t, "name,id\nAnn Lee,1\nAnn Wu,2\n")
	names, _ := enrol(b, nil, "moodle/71/Ann Lee")
	check(setRoster(t, b, "name,id\nAnn Wu,1\nAnn Lee,2\n"))
	byName, _, _ := b.Students(names)
	wantEqual(t, byName["Ann Lee"].RosterID, "2")
}

func TestTheMissingHaveNamesOfTheirOwn(t *testing.T) {
	b := withRoster(t, "name,id,login\nAnn Lee,1,\nAnn Lee,2,\nBo Wu,,\nBo Wu,,\n,,cy@2\nDi Kim,,\nEd Paz,,\n")
	enrol(b, nil, "moodle/5/Di Kim", "canvas/6/pazed")
	_, missing, _ := b.Students([]string{"Di Kim"})
	var names []string
	for _, s := range missing {
		names = append(names, s.Name)
	}
	wantEqual(t, names, []string{"Ann Lee-1", "Ann Lee-2", "Bo Wu", "Bo Wu-2", "cy_2", "pazed"})
}

func TestTheLatestHandInIsReported(t *testing.T) {
	b := new(Book)
	for _, c := range []struct {
		handIn string
		want   Student
	}{
		{"moodle/1/Bo Wu", Student{Name: "Bo Wu", FullName: "Bo Wu", Platform: "moodle", PlatformID: "1"}},
		{"moodle/2/Bo Wu/late", Student{Name: "Bo Wu", FullName: "Bo Wu", Platform: "moodle", PlatformID: "2", Late: true}},
		{"moodle/1/Bo Wu", Student{Name: "Bo Wu", FullName: "Bo Wu", Platform: "moodle", PlatformID: "1"}},
	} {
		enrol(b, nil, c.handIn)
		byName, _, _ := b.Students([]string{"Bo Wu@2"})
		wantEqual(t, byName["Bo Wu@2"], c.want)
	}
}

func TestALargeClassIsMatched(t *testing.T) {
	const size = 600
	var roster strings.Builder
	roster.WriteString("name,id\n")
	for i := range size {
		fmt.Fprintf(&roster, "\"Surname%d, First\",s%[1]d\n", i)
	}
	b := withRoster(t, roster.String())
	var names []string
	for week := range 2 {
		var handIns []string
		for i := range size {
			handIns = append(handIns, fmt.Sprintf("moodle/%d/First Surname%d", week*size+i, i))
		}
		names, _ = enrol(b, names, handIns...)
	}
	byName, missing, notes := b.Students(names)
	wantEqual(t, len(missing)+len(notes), 0)
	wantEqual(t, byName["First Surname599"], Student{
		Name: "First Surname599", FullName: "Surname599, First", RosterID: "s599", Row: 600, Platform: "moodle", PlatformID: "1199",
	})
}
