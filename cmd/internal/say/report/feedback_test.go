package report_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func (f fixture) eachGame(yield func(*rundir.Game, error) bool) {
	for i := range f.games {
		if !yield(&f.games[i], nil) {
			return
		}
	}
}

func (f fixture) feedback(t *testing.T, name string) *report.Feedback {
	t.Helper()
	feedback, err := f.Feedback(name, f.eachGame, func(string) string { return "watch" })
	if err != nil {
		t.Fatal(err)
	}
	return feedback
}

func TestFeedbackNamesOnlyItsOwnStudent(t *testing.T) {
	f := roundRobin(t, classRoster, "house", "bo", "ann").feedback(t, "Bo Wu")
	expect(t, "tables", printed(f, report.Options{}), `bo is ranked 2 of 3 after 4 games.

 #  Bot  Wins  Draws  Losses  Score  Elo  95% interval
 2  bo      2      0       2  50.0%  +0?  -338 to +338

Elo 0 is the mean of the bots.
? marks a provisional rating: under 20 games, or an interval wider than ±100.

By opponent

 Opponent  Wins  Draws  Losses   Score
 Comet        0      0       2    0.0%
 house        2      0       0  100.0%

By map, worst first

 Map           Wins  Draws  Losses  Score
 seed:1000000     2      0       2  50.0%

Forfeits

In 2 games, illegal order: order "-1 0 0": there is no planet -1 (they are numbered 0 to 29)
    on turn 3 of seed:1000000, against Comet
    watch

To watch its losses, weakest opponent first:
    watch  # against Comet on seed:1000000
    watch  # against Comet on seed:1000000
`)
	expect(t, "csv", printed(f, report.Options{Format: "csv"}), "opponent,games,wins,draws,losses,score,warning\nComet,2,0,0,2,0.0000,\nhouse,2,2,0,0,1.0000,\n")
	if got := printed(f, report.Options{Format: "json"}); strings.Contains(got, `"ann"`) || strings.Contains(got, "Ann Lee") {
		t.Errorf("the JSON names an opponent:\n%s", got)
	}
}

func TestLossesToTheWeakestComeFirstInAnyOrderOfPlay(t *testing.T) {
	r := roundRobin(t, "", "low", "mid", "top")
	first := printed(r.feedback(t, "low"), report.Options{Format: "json"})
	slices.Reverse(r.games)
	f := r.feedback(t, "low")
	expect(t, "the JSON after reversing the games", printed(f, report.Options{Format: "json"}), first)
	var opponents []string
	for _, loss := range f.Losses {
		opponents = append(opponents, loss.Opponent)
	}
	expect(t, "opponents", opponents, []string{"mid", "mid", "top", "top"})
}

func TestFeedbackWithoutGames(t *testing.T) {
	r := roundRobin(t, classRoster, "house", "ann")
	expect(t, "an absent student's", printed(r.feedback(t, "Di Kim"), report.Options{}), "Di Kim is not ranked:\n    handed in nothing\n")
	_, err := r.Feedback("huose", r.eachGame, nil)
	expect(t, "error", fmt.Sprint(err), `the results have no bot named "huose"; did you mean "house"?`)
}

func TestForfeitsShareACauseIfOnlyTheirNumbersDiffer(t *testing.T) {
	crash := func(stderr string) replay.Fault { return replay.Fault{Kind: replay.Crash, Stderr: stderr} }
	timeout := func(stderr string) replay.Fault { return replay.Fault{Kind: replay.Timeout, Stderr: stderr} }
	for _, test := range []struct {
		a, b replay.Fault
		same bool
	}{
		{crash("index 7 at 0xc0"), crash("index 12.5 at 0x1f"), true},
		{crash("KeyError"), crash("IndexError"), false},
		{timeout("thinking"), timeout("planning"), true},
		{timeout(""), crash(""), false},
	} {
		expect(t, fmt.Sprintf("%+v and %+v share a cause", test.a, test.b), report.Cause(test.a) == report.Cause(test.b), test.same)
	}
}
