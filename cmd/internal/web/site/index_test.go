package site

import (
	"fmt"
	"testing"

	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func TestEndlessCausesAreCountedInOne(t *testing.T) {
	x := newIndex()
	forfeit := func(kind replay.FaultKind, stderr string) {
		x.addGame(&rundir.Game{Result: replay.Result{Bots: [2]string{"a", "b"}, Faults: []replay.Fault{{Player: 1, Kind: kind, Stderr: stderr}}}})
	}
	for round := range 2 {
		for letter := 'a'; letter <= 'z'; letter++ {
			forfeit(replay.Crash, fmt.Sprintf("error %c on line %d", letter, round))
		}
	}
	forfeit(replay.Timeout, "")
	if len(x.causes) != mostCauses+2 {
		t.Fatalf("there are %d causes", len(x.causes))
	}
	listed, rest, timeout := x.causes[mostCauses-1], x.causes[mostCauses], x.causes[mostCauses+1]
	if listed.games != 2 || listed.mixed || rest.games != 12 || !rest.mixed || rest.first != mostCauses || timeout.games != 1 || timeout.mixed {
		t.Errorf("got %+v, %+v and %+v", listed, rest, timeout)
	}
}

func TestLaterGamesDoNotChangeWhatIsFrozen(t *testing.T) {
	x := newIndex()
	forfeit := &rundir.Game{Result: replay.Result{Bots: [2]string{"a", "b"}, Faults: []replay.Fault{{Player: 1, Kind: replay.Timeout}}}}
	x.addGame(forfeit)
	frozen := x.freeze()
	x.addGame(forfeit)
	if games, onMap, ofCause := len(frozen.games), frozen.arenas[0].games, frozen.causes[0].games; games != 1 || onMap != 1 || ofCause != 1 {
		t.Errorf("it has %d games, %d on the map and %d of the cause; want one", games, onMap, ofCause)
	}
}
