package course

import (
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // which Windows lacks

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
)

// orders returns every order of the numbers below n.
func orders(n int) (all [][]int) {
	if n == 0 {
		return [][]int{nil}
	}
	for _, shorter := range orders(n - 1) {
		for i := range n {
			all = append(all, append(append(shorter[:i:i], n-1), shorter[i:]...))
		}
	}
	return all
}

func TestTheNewestSoundHandInPlaysInAnyOrder(t *testing.T) {
	for name, c := range map[string]struct {
		days          []string // a download, or an upload's content
		plays, source string
	}{
		"an unchanged download":  {[]string{"canvas/1/ann/91=a", "b", "canvas/1/ann/91=a"}, "b", Upload},
		"a changed download":     {[]string{"canvas/1/ann/91=a", "b", "canvas/1/ann/92=c"}, "c", canvas},
		"Canvas's order":         {[]string{"canvas/1/ann/92=b", "canvas/1/ann/91=a"}, "b", canvas},
		"unchanged on Moodle":    {[]string{"moodle/1/ann=a", "b", "moodle/1/ann=a"}, "b", Upload},
		"back again on Moodle":   {[]string{"moodle/1/ann=a", "moodle/1/ann=b", "moodle/1/ann=a"}, "a", moodle},
		"and forth again":        {[]string{"moodle/1/ann=a", "moodle/1/ann=b", "moodle/1/ann=a", "moodle/1/ann=b"}, "b", moodle},
		"back before an upload":  {[]string{"moodle/1/ann=a", "moodle/1/ann=b", "moodle/1/ann=a", "c", "moodle/1/ann=a"}, "c", Upload},
		"unsound ones":           {[]string{"a", "canvas/1/ann/91=forfeits", "broken"}, "a", Upload},
		"none that is sound":     {[]string{"forfeits 1", "forfeits 2", "broken"}, "forfeits 2", Upload},
		"the same files by both": {[]string{"canvas/1/ann/91=a", "b", "a"}, "a", canvas},
	} {
		for _, order := range orders(len(c.days)) {
			t.Run(fmt.Sprint(name, order), func(t *testing.T) {
				t.Parallel()
				class := newClass(t)
				for _, i := range append(order, order...) {
					if strings.Contains(c.days[i], "/") {
						must(class.add(i+1, c.days[i]))
					} else {
						class.upload(i+1, "ann", c.days[i])
					}
				}
				wantEqual(t, class.playing(), map[string]string{"ann": c.plays})
				wantEqual(t, class.read().Entrant("ann").Graded(0).Source, c.source)
			})
		}
	}
}

func TestAChoiceHoldsUntilANewHandIn(t *testing.T) {
	c := newClass(t)
	must(c.add(1, "canvas/1/ann/91=a"))
	must(c.add(2, "canvas/1/ann/92/late=b"))
	choose := func(version int) (found bool) {
		c.edit(func(l *Ledger) (err error) { found, err = l.Choose(t.Context(), "ann", version, day(3)); return err })
		return found
	}
	wantEqual(t, []bool{choose(3), choose(2), choose(1), choose(1)}, []bool{false, true, true, true})
	c.upload(2, "ann", "one that was waiting")
	must(c.add(4, "canvas/1/ann/92/late=b"))
	wantEqual(t, c.playing(), map[string]string{"ann": "a"})
	graded := c.read().Entrant("ann").Graded(1)
	wantEqual(t, []any{graded.Source, graded.Time, graded.Late}, []any{canvas, day(1), false})
	c.upload(5, "ann", "c")
	wantEqual(t, c.playing(), map[string]string{"ann": "c"})
}

func TestOnlyAChangedHandInBringsBackOneWhoIsRetired(t *testing.T) {
	c := newClass(t)
	must(c.add(1, "ann=a,bo=broken"))
	c.edit(func(l *Ledger) error { return l.Retire(t.Context(), "ann", "bo") })
	must(c.add(2, "ann=a,bo=broken"))
	c.setRoster("name\nCy\n")
	c.wantNote("")
	wantEqual(t, len(c.playing())+len(c.read().manifest.Absent), 0)
	must(c.add(3, "ann=b"))
	wantEqual(t, c.playing(), map[string]string{"ann": "b"})
}

func TestLateFollowsCanvasAndTheDeadline(t *testing.T) {
	c := newClass(t)
	must(c.add(3, "canvas/1/ann/91/late=a,canvas/2/bo/92/late=b,canvas/3/cy/93/late=c,moodle/4/di"))
	must(c.add(4, "canvas/5/hal/95/late=h"))
	must(c.add(4, "canvas/3/cy/93=c"))
	must(c.add(3, "canvas/3/cy/93/late=c"))
	c.upload(1, "ed", "e")
	c.upload(3, "flo", "f")
	c.upload(3, "gus", "g")
	l := c.edit(func(l *Ledger) error {
		l.ServeUntil(day(9))
		l.Deadline = day(2)
		l.ServeUntil(day(9))
		check(l.Extend("gus", day(3)))
		check(l.Extend("hal", day(3)))
		return l.Extend("bo", day(3))
	})
	got := map[string]string{}
	for _, e := range l.Entrants() {
		got[e.Name] = fmt.Sprint(e.IsLate(e.Graded(0)))
	}
	const late, inTime, unknown = "true true", "false true", "false false"
	wantEqual(t, got, map[string]string{"ann": late, "bo": inTime, "cy": inTime, "di": unknown, "ed": inTime, "flo": late, "gus": inTime, "hal": unknown})
}

func TestATimeMustExistOnceInItsZone(t *testing.T) {
	zone := must(time.LoadLocation("America/New_York"))
	for value, want := range map[string]string{
		"2027-03-14 01:59": "2027-03-14T01:59:00-05:00", "2027-03-14 03:00:05": "2027-03-14T03:00:05-04:00", "2027-03-14T02:30:00Z": "2027-03-14T02:30:00Z",
		"2027-03-14 02:30": "does not exist", "2027-11-07 01:30": "give 2027-11-07T01:30:00-04:00 or 2027-11-07T01:30:00-05:00", "2027-02-30 10:00": "is not a time",
	} {
		if got, err := ParseTime(value, zone); !strings.Contains(fmt.Sprint(got.Format(time.RFC3339), err), want) {
			t.Errorf("%s: got %v, %v; want %s", value, got, err, want)
		}
	}
}

func TestAFolderGoesBackToEarlierFilesUnlessItIsACopyOfAnEarlierOne(t *testing.T) {
	c := newClass(t)
	for i, week := range [][2]string{{"ann=a,bo=1", "a"}, {"ann=b,bo=2", "b"}, {"ann=a,bo=1", "b"}, {"ann=a,bo=3", "a"}} {
		must(c.add(i+1, week[0]))
		wantEqual(t, c.playing()["ann"], week[1])
	}
}

func TestAVersionFromBeforeTheLedgerIsJudgedWhenItComesAgain(t *testing.T) {
	c := newClass(t)
	for _, content := range []string{"a", "forfeits"} {
		must(must(league.Open(c.dir)).Add(t.Context(), []tournament.Bot{imitation("ann", content)}, nil))
	}
	must(c.add(1, "ann=forfeits"))
	wantEqual(t, c.playing(), map[string]string{"ann": "a"})
}

// The ids of a version's games are public, and a student's files may be the starter's.
func TestAStudentsVersionCannotBeWorkedOutFromItsNameAndFiles(t *testing.T) {
	idOfAnn := func(download string) string {
		c := newClass(t)
		c.setRoster("login\nann\nbo\n")
		must(c.add(1, download))
		return c.read().Entrant("ann").Counts().Version
	}
	if id := idOfAnn("ann=starter,bo=x"); id == idOfAnn("ann=starter,bo=y") || id != idOfAnn("ann=starter,bo=x") {
		t.Error("its id must follow from all the hand-ins")
	}
}
