package course

import (
	"fmt"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program/class"
)

const gradebook = "Student,ID,SIS Login ID\n\"Abel, Ines\",101,a\n\"Brandt, Olu\",102,b\n\"Costa, Mei\",103,c\n"

func TestEntrantsKeepTheirNamesFromWeekToWeek(t *testing.T) {
	type week struct{ roster, handIns, names, note string } // the lists have commas
	const worksheet = "Identifier,Full name,Email address\nParticipant %d,Ann Lee,a@example.edu\nParticipant %d,Ann Lee,b@example.edu\n"
	const teams = "name,id,group\nInes Abel,101,Team 1\nOlu Brandt,102,Team 1\nMei Costa,103,Red-Blue\n"
	for name, c := range map[string]struct {
		bots  []string
		weeks []week
	}{
		"Canvas": {weeks: []week{
			{handIns: "canvas/1/leeann,canvas/2/wubo,canvas/3/wubo", names: "leeann,wubo-2,wubo-3"},
			{handIns: "canvas/1/pazann,canvas/3/wubo", names: "leeann,wubo-3"},
			{handIns: "canvas/4/leeann", names: "leeann-4", note: "leeann and leeann-4 are entered apart"},
		}},
		"Canvas namesake of the one row": {weeks: []week{
			{roster: "name\nAnn Lee\n", handIns: "canvas/1/leeann", names: "leeann"},
			{handIns: "canvas/2/leeann", names: "leeann-2", note: `leeann-2 could be "Ann Lee" on the roster`},
		}},
		"an entry that has played": {bots: []string{"canvas/1/leeann"}, weeks: []week{
			{handIns: "canvas/1/leeann,canvas/2/wubo", names: "canvas/1/leeann,wubo"},
			{handIns: "canvas/1/leeann/9/late", names: "canvas/1/leeann"},
		}},
		"anonymous grading": {weeks: []week{
			{roster: gradebook, handIns: "canvas/anon_1/anon_1/91=a", names: "anon_1", note: "1 hand-in cannot be matched with the roster yet"},
			{handIns: "canvas/101/abelines/91=a", names: "anon_1"},
		}},
		"Moodle": {weeks: []week{
			{handIns: "moodle/1/Ann Lee,moodle/2/Bo Wu", names: "Ann Lee,Bo Wu"},
			{handIns: "moodle/3/Bo Wu,moodle/4/Ann Lee", names: "Bo Wu,Ann Lee"},
			{handIns: "moodle/5/Ann Lee,moodle/6/Ann Lee", names: "Ann Lee-5,Ann Lee-6", note: "Ann Lee and Ann Lee-5 and Ann Lee-6 are entered apart"},
			{handIns: "moodle/7/Ann Lee,moodle/2/Group B", names: "Ann Lee-7,Group B", note: "Ann Lee-7 are entered apart"},
			{handIns: "moodle/1/Ann Lee,moodle/6/Ann Lee", names: "Ann Lee,Ann Lee-6", note: "apart"},
		}},
		"Moodle namesakes on the roster": {weeks: []week{
			{handIns: "moodle/1/Ann Lee", names: "Ann Lee"},
			{roster: "name,id\nAnn Lee,s1\nAnn Lee,s2\n", handIns: "moodle/2/Ann Lee", names: "Ann Lee-2", note: "league join"},
		}},
		"Moodle worksheets": {weeks: []week{
			{roster: fmt.Sprintf(worksheet, 1, 2), handIns: "moodle/1/Ann Lee,moodle/2/Ann Lee", names: "Ann Lee-1,Ann Lee-2"},
			{roster: fmt.Sprintf(worksheet, 4, 3), handIns: "moodle/3/Ann Lee,moodle/4/Ann Lee", names: "Ann Lee-2,Ann Lee-1"},
		}},
		"three platforms": {bots: []string{"bwu"}, weeks: []week{
			{roster: "name,login\nAnn Lee,ann-l\nBo Wu,bwu\nCy Paz,cy\n", handIns: "canvas/1/leeann,canvas/2/wubo", names: "leeann,bwu"},
			{handIns: "github/Ann-L/Ann-L,moodle/7/Bo Wu,github/cy-1/cy-1", names: "leeann,bwu,cy"},
			{handIns: "leeann", names: "leeann"},
		}},
		"a folder and then a platform": {weeks: []week{
			{handIns: "leeann", names: "leeann"},
			{handIns: "canvas/1/leeann", names: "leeann"},
		}},
		"names that are taken or not allowed": {bots: []string{"max2"}, weeks: []week{
			{handIns: "github/max2/max2,moodle/1/A@2,c@3", names: "max2-github,A_2,c_3"},
		}},
		"teams on every platform": {weeks: []week{
			{roster: teams, handIns: "canvas/101/team1,canvas/103/redblue", names: "team1,redblue"},
			{handIns: "canvas/102/team1,canvas/103/other", names: "team1,redblue"},
			{handIns: "moodle/101/Red-Blue,moodle/8/Team 1", names: "redblue,team1"},
			{handIns: "moodle/5/Team 1-Ines Abel=a,moodle/6/Team 1-Olu Brandt=a,moodle/7/Red-Blue-Mei Costa", names: "team1,redblue"},
			{handIns: "github/team-1/team-1,Mei Costa", names: "team1,redblue"},
		}},
		"Canvas teams without groups": {weeks: []week{
			{roster: gradebook, handIns: "canvas/101/red,canvas/103/blue", names: "red,blue", note: "red and blue, which look like teams"},
			{handIns: "canvas/102/red,canvas/101/blue", names: "red,blue", note: "a group column"},
			{roster: "name,group\nInes Abel,Blue\nOlu Brandt,Red\nMei Costa,Blue\n", handIns: "Ines Abel,b", names: "blue,red"},
		}},
		"Canvas teams without a roster": {weeks: []week{
			{handIns: "canvas/101/red/91=r,canvas/103/blue/92", names: "red,blue"},
			{handIns: "canvas/102/red/91=r,canvas/101/blue/93", names: "red,blue-101", note: "blue and blue-101 are entered apart"},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			class := newClass(t)
			for _, name := range c.bots {
				must(must(league.Open(class.dir)).Add(t.Context(), []tournament.Bot{imitation(name, "own")}, nil))
			}
			for i, w := range c.weeks {
				if w.roster != "" {
					class.setRoster(w.roster)
				}
				wantEqual(t, strings.Join(must(class.add(i+1, w.handIns)), ","), w.names)
				class.wantNote(w.note)
			}
		})
	}
}

func TestWhoMatchesWhichRow(t *testing.T) {
	for name, c := range map[string]struct{ roster, handIns, want, note string }{ // want has the aliases, and ? for a drawn name
		"plain": {
			roster:  "name,id,login,alias\nA,s1,,1\nB,,bee,2\n\"de la Peña, Søren\",,,3\nAnn O'Neil,,,4\n",
			handIns: "S1,Bee,soren_de_la_pena,ONeil-Ann,stray", want: "1,2,3,4,?", note: "stray is not on the roster",
		},
		"two rows":       {"name,alias\nAnn Lee,1\nAnn Lee,2\n", "canvas/1/leeann", "?", `leeann could be "Ann Lee"`},
		"two entrants":   {"name,alias\nAnn Lee,1\n", "ann-lee,Lee Ann", "?,?", `Lee Ann could be "Ann Lee"`},
		"by id":          {"name,id,alias\nAnn Lee,7,1\nAnn Lee,8,2\nBob Wu,9,3\n", "moodle/8/Ann Lee,moodle/7/Ann Lee,moodle/9/Robert Wu", "2,1,3", ""},
		"ids alone":      {"id,alias\n7,1\n", "canvas/7/leeann", "1", ""},
		"chance ids":     {"name,id,alias\nAnn Lee,7,1\nAnn Wu,8,2\nCy Paz,9,3\n", "canvas/8/leeann,canvas/9/kimdi", "1,?", "kimdi is not on the roster"},
		"Canvas's ids":   {"Student,ID,SIS Login ID,alias\nAnn Lee,7,a,1\nBo Wu,8,b,2\n", "canvas/9/leeann,canvas/8/wurobert", "?,2", "leeann is not on"},
		"proven ids":     {"name,id,alias\nAnn Lee,7,1\n张伟,8,2\n", "canvas/7/leeann,canvas/8/zhangwei", "1,2", ""},
		"another login":  {"name,login,alias\nAnn Lee,al,1\n", "github/ann-lee/ann-lee", "?", "ann-lee is not on"},
		"login with a 1": {"login,alias\nal,1\nal-1,2\n", "github/al-1/al-1,github/al-2/al-2", "2,1", ""},
		"taken alias":    {"name,alias\nAnn,HOUSE\nBo,bo\n", "Ann,Bo", "?,bo", `the alias "HOUSE" of Ann is another's name`},
		"team's alias":   {"name,group,alias\nA,x,1\nB,x,1\nC,y,2\nD,y,3\nE,z,\nF,z,4\n", "x,y,z", "1,?,4", ""},
	} {
		for _, rosterIsFirst := range []bool{true, false} {
			t.Run(fmt.Sprint(name, rosterIsFirst), func(t *testing.T) {
				t.Parallel()
				class := newClass(t)
				if rosterIsFirst {
					class.setRoster(c.roster)
				}
				names := must(class.add(1, c.handIns))
				class.setRoster(c.roster)
				if name == "two entrants" && !rosterIsFirst { // nothing then showed that they are two
					wantEqual(t, len(class.playing()), 1)
					return
				}
				for i, name := range names {
					if names[i] = class.read().Entrant(name).Public; strings.Contains(names[i], "-") {
						names[i] = "?"
					}
				}
				wantEqual(t, strings.Join(names, ","), c.want)
				class.wantNote(c.note)
			})
		}
	}
}

func TestTwoDifferentHandInsInOneDownloadAreRefused(t *testing.T) {
	c := newClass(t)
	c.setRoster("name,login,group\nAnn Lee,al,Lab A\nBo Wu,bw,Lab A\nCy Paz,cp,\n")
	for download, want := range map[string]string{"al,bw": "if the roster's groups are not teams", "github/cp/cp,github/cp-1/cp-1": "cp has two hand-ins"} {
		if _, err := c.add(1, download); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	wantEqual(t, c.playing(), map[string]string{})
}

func TestALaterRosterKeepsWhatItDoesNotSay(t *testing.T) {
	c := newClass(t)
	c.setRoster("name,id,alias,group\nAnn Lee,1,Comet,\nAnn Wu,2,,\nBo Wu,3,Nova,Red\nCy Paz,4,,Red\nDi Kim,5,Star,\n")
	must(c.add(1, "moodle/71/Ann Lee,moodle/72/Ann Wu,Red,Di Kim"))
	before := c.read().Aliases()
	c.setRoster("Full name,id,Email address\nAnn Wu,1,w@x\nAnn Lee,2,l@x\nBo Wu,3,b@x\nCy Paz,4,c@x\n")
	wantEqual(t, c.read().Aliases(), before)
	wantEqual(t, c.read().Entrant("Ann Lee").Members[0].ID, "2")
	wantEqual(t, len(c.read().Entrant("Red").Members), 2)
	c.wantNote("Di Kim is no longer on the roster")

	c.setRoster("email,alias\nw@x,Comet\nl@x,\n")
	after := c.read().Aliases()
	if after["Ann Wu"] != "Comet" || after["Ann Lee"] == "Comet" || after["Ann Lee"] == "" {
		t.Errorf("got %v", after)
	}
}

func TestJoinAndSplitMoveTheHistory(t *testing.T) {
	c := newClass(t)
	c.setRoster("name,id\nRobert Smith,s1\nAnn Lee,s2\n")
	var secret string
	c.edit(func(l *Ledger) error { secret = must(l.Issue(nil, "s1")).Token; return nil })
	c.upload(2, "Robert Smith", "b")
	must(c.add(1, "moodle/7/Bob Jones=a"))
	c.wantNote("Bob Jones is not on the roster")

	joined := c.edit(func(l *Ledger) error { _, err := l.Join("Bob Jones", "s1"); return err })
	wantEqual(t, joined.News(), []string{"Bob Jones@1 is now Robert Smith@2, with its games."})
	wantEqual(t, c.playing(), map[string]string{"Robert Smith": "b"})
	wantEqual(t, must(c.add(3, "moodle/9/Bob Jones=c")), []string{"Robert Smith"})
	wantEqual(t, must((&Cache{Dir: c.dir}).Check(secret)).Entrant, "Robert Smith")
	c.wantNote("")

	c.edit(func(l *Ledger) error { _, _, err := l.Split("Bob Jones"); return err })
	wantEqual(t, c.playing(), map[string]string{"Robert Smith": "b", "Bob Jones": "c"})
	for other, want := range map[string]string{"s2": "both on the roster", "house": "anchor", "Ann Lea": `did you mean "Ann Lee"`} {
		if _, err := c.read().Join("s1", other); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestATeamKeepsItsBotWhenAMemberLeaves(t *testing.T) {
	c := newClass(t)
	c.setRoster("login\nann\nbo\n")
	must(c.add(1, "ann=a,bo=b"))
	c.setRoster("login,group\nann,Red\nbo,Red\n")
	wantEqual(t, c.playing(), map[string]string{"Red": "b"})
	must(c.add(2, "ann=ours"))
	c.setRoster("login,group\nann,\nbo,Red\n")
	wantEqual(t, c.playing(), map[string]string{"Red": "ours", "ann": "a"})
}

func TestTheMissingHaveNamesOfTheirOwn(t *testing.T) {
	c := newClass(t)
	for range 2 {
		c.setRoster("name,id,login\nAnn Lee,1,\nAnn Lee,2,\nBo Wu,,\nBo Wu,,\n,,cy@2\nhouse,h,\n")
	}
	var names []string
	for _, e := range c.read().Entrants() {
		names = append(names, e.Name)
	}
	wantEqual(t, names, []string{"Ann Lee-1", "Ann Lee-2", "Bo Wu", "Bo Wu-2", "cy_2", "house-h"})
	c.wantNote("")
}

func TestALargeClassIsMatchedAndHasDistinctPublicNames(t *testing.T) {
	t.Parallel()
	const size = 5000
	var roster strings.Builder
	roster.WriteString("name,id\n")
	for i := range size {
		fmt.Fprintf(&roster, "\"Surname%d, First\",s%[1]d\n", i)
	}
	l := must(Read(""))
	l.SetRoster(must(readRoster(t, roster.String())))
	for week := range 2 {
		var submissions []class.Submission
		for i := range size {
			submissions = append(submissions, submission(fmt.Sprintf("moodle/%d/First Surname%d", week*size+i, i), day(1)))
		}
		_, _, err := l.Enrol(submissions)
		check(err)
	}
	public := map[string]bool{}
	for _, e := range l.Entrants() {
		public[e.Public] = true
	}
	wantEqual(t, []int{len(l.Entrants()), len(public), len(l.Notes())}, []int{size, size, 0})
	wantEqual(t, l.Entrant("First Surname599").Members[0].ID, "s599")
}

func TestATeamKeepsTheFilesThatItSharesWithOneWhoLeaves(t *testing.T) {
	c := newClass(t)
	c.upload(1, "ann", "a")
	c.setRoster("login,group\nann,Red\nbo,Red\n")
	c.upload(2, "Red", "a")
	c.setRoster("login,group\nbo,Red\n")
	wantEqual(t, c.playing(), map[string]string{"Red": "a"})
}

func TestANewcomerInheritsNothingFromANamesakeWhoHasLeft(t *testing.T) {
	for before, after := range map[string]string{
		"name,email\nAnn Lee,a@x\n":       "name,email\nAnn Lee,b@x\n",
		"name,id\nAnn Lee,s1\nBo Wu,s2\n": "name,id\nAnn Lee,s3\nBo Wu,s2\n",
	} {
		c := newClass(t)
		c.setRoster(before)
		must(c.add(1, "moodle/7/Ann Lee"))
		c.setRoster(after)
		wantEqual(t, c.read().Entrant("Ann Lee").Members, nil)
		c.wantNote(`Ann Lee could be "Ann Lee"`)
	}
}

func TestASplitLeavesAStudentTheirUploads(t *testing.T) {
	c := newClass(t)
	c.setRoster("name,id\nAnn Lee,s1\n")
	must(c.add(1, "moodle/7/Ann Lee=a stranger's"))
	c.upload(2, "Ann Lee", "hers")
	l := c.edit(func(l *Ledger) error { _, _, err := l.Split("Ann Lee"); return err })
	wantEqual(t, c.playing(), map[string]string{"Ann Lee": "a stranger's", "Ann Lee-s1": "hers"})
	wantEqual(t, l.Uploader("hers2", "Ann Lee"), "Ann Lee-s1")
}

func TestAStudentIsNeitherTrustedNorTakenForAnAnchor(t *testing.T) {
	c := newClass(t)
	c.setRoster("name,id,alias\nAnn Lee,s1,Comet\n")
	wantEqual(t, must(c.add(1, "house")), []string{"house-2"})
	l := c.read()
	wantEqual(t, []bool{l.Distrusts("s1"), l.Distrusts("Comet"), l.Distrusts("house"), l.Distrusts("mine")}, []bool{true, true, false, false})
	wantEqual(t, l.Aliases().Name("house"), "house")
}

func TestStudentsAreNotEnteredInTheOrderOfTheirNames(t *testing.T) {
	c := newClass(t)
	must(c.add(1, "canvas/1/ann=z,canvas/2/bo=x,canvas/3/cy=y"))
	var order []string
	for _, b := range c.read().manifest.Bots {
		order = append(order, b.Entrant)
	}
	wantEqual(t, order, []string{"house", "bo", "cy", "ann"})
}
