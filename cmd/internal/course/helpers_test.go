package course

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program/class"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func readRoster(t *testing.T, content string) (Roster, error) {
	path := filepath.Join(t.TempDir(), "roster.csv")
	check(os.WriteFile(path, []byte(content), 0o666))
	return ReadRoster(path)
}

// A testClass is a league with the anchor "house". Each of its methods is one command.
type testClass struct {
	t   *testing.T
	dir string
}

func newClass(t *testing.T) *testClass {
	c := &testClass{t, filepath.Join(t.TempDir(), "cs")}
	must(league.Create(t.Context(), c.dir, league.Settings{Rules: replay.Rules{Turns: 1}}, nil, []tournament.Bot{imitation("house", "house")}))
	return c
}

func imitation(name, digest string) tournament.Bot {
	return tournament.Bot{Player: referee.Player{Name: name}, Digest: digest}
}

func (c *testClass) edit(edit func(*Ledger) error) *Ledger {
	return must(Edit(c.t.Context(), c.dir, edit))
}

func (c *testClass) read() *Ledger { return must(Read(c.dir)) }

func (c *testClass) setRoster(content string) {
	c.edit(func(l *Ledger) error { l.SetRoster(must(readRoster(c.t, content))); return nil })
}

func day(n int) time.Time { return time.Date(2027, 1, n, 0, 0, 0, 0, time.UTC) }

// submission takes a plain entry's name or PLATFORM/ID/NAME[/FILE[/late]], and then perhaps =CONTENT.
func submission(text string, when time.Time) class.Submission {
	text, content, _ := strings.Cut(text, "=")
	s := class.Submission{Name: text, Mark: class.Mark{Files: content, Time: when, Archived: true}}
	if content == "" {
		s.Mark.Files = text
	}
	if parts := append(strings.Split(text, "/"), "", ""); len(parts) > 3 {
		order, _ := strconv.ParseInt(parts[3], 10, 64)
		s.HandIn = class.HandIn{Platform: parts[0], ID: parts[1], Student: parts[2], Order: order, Late: parts[4] != ""}
	}
	return s
}

// judge takes the verdict from the start of a bot's content.
func judge(d *Delivery, content string) {
	d.Bot, d.Verdict = imitation(d.Entrant, content), Sound
	for _, verdict := range []Verdict{Broken, Forfeits} {
		if strings.HasPrefix(content, string(verdict)) {
			d.Verdict, d.Cause = verdict, content
		}
	}
}

// add enters a download of a day, whose submissions have commas between them, and returns their entrants.
func (c *testClass) add(when int, download string) (names []string, err error) {
	var submissions []class.Submission
	for text := range strings.SplitSeq(download, ",") {
		submissions = append(submissions, submission(text, day(when)))
	}
	_, err = Edit(c.t.Context(), c.dir, func(l *Ledger) error {
		_, deliveries, err := l.Enrol(submissions)
		if err != nil {
			return err
		}
		for _, d := range deliveries {
			judge(d, d.Files)
		}
		for _, s := range submissions {
			for _, d := range deliveries {
				if d.Files == s.Mark.Files && !slices.Contains(names, d.Entrant) {
					names = append(names, d.Entrant)
				}
			}
		}
		_, err = l.Record(c.t.Context(), deliveries)
		return err
	})
	return names, err
}

func (c *testClass) upload(when int, name, content string) {
	c.edit(func(l *Ledger) error {
		d := l.DeliverUpload(name, HandIn{Source: Upload, Files: content + strconv.Itoa(when), Time: day(when)})
		judge(d, content)
		_, err := l.Record(c.t.Context(), []*Delivery{d})
		return err
	})
}

// playing returns the content of each entrant's version in the league, but for the anchor.
func (c *testClass) playing() map[string]string {
	playing := map[string]string{}
	for _, b := range must(rundir.ReadManifestIfAny(c.dir)).Bots {
		if b.IsPresent() && !b.IsRetired() && !b.Anchor {
			playing[b.Entrant] += b.Digest
		}
	}
	return playing
}

func (c *testClass) wantNote(want string) {
	c.t.Helper()
	if all := strings.Join(c.read().Notes(), "\n"); !strings.Contains(all, want) || want == "" && all != "" {
		c.t.Errorf("got notes %q, want %q", all, want)
	}
}
