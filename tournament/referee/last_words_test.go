package referee_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/planetwars/planetwars/tournament/replay"
)

// A bot's end can be noticed before what it wrote has come through its pipes. Much output
// makes that likely.
func TestWhatABotWroteBeforeItEndedCounts(t *testing.T) {
	t.Parallel()
	const games = 12
	var played sync.WaitGroup
	for range games {
		played.Go(func() {
			g := newGame(child("1 print-kilobytes 60", "1 print go\n", "1 exit 0"), child("1 print-kilobytes 60", "1 print last\n", "1 log words", "1 exit 7"))
			r := record(t, g).Result
			if len(r.Faults) != 1 || r.Faults[0].Kind != replay.Crash || r.Winner != 1 {
				t.Errorf("got winner %d and %d faults, want a crash by player 2 alone", r.Winner, len(r.Faults))
				return
			}
			if f := r.Faults[0]; !strings.Contains(f.Stdout, "last") || !strings.Contains(f.Stderr, "words") {
				t.Errorf("the last words are lost: stdout ends %q, and stderr is %q", f.Stdout[max(0, len(f.Stdout)-20):], f.Stderr)
			}
		})
	}
	played.Wait()
}

func TestStderrIsRelayedAsItWasWritten(t *testing.T) {
	t.Parallel()
	var relayed strings.Builder
	g := newGame(child("each log turn NOW", "3 exit 1"), waiter)
	g.Stderr[0] = &relayed
	record(t, g)
	if want := "turn 1\nturn 2\nturn 3\n"; relayed.String() != want {
		t.Errorf("relayed %q, want %q", relayed.String(), want)
	}
}
