package store

import (
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

func TestOnlyTheWinnersThatTheRulesAllowArePossible(t *testing.T) {
	for _, test := range []struct {
		reason  engine.Reason
		ships   [2]int
		faulted []engine.Player
		winners string
	}{
		{engine.TurnLimit, [2]int{9, 5}, nil, "1"},
		{engine.TurnLimit, [2]int{0, 5}, nil, "2"},
		{engine.TurnLimit, [2]int{5, 5}, nil, "0"},
		{engine.TurnLimit, [2]int{5, -5}, nil, ""},
		{engine.TurnLimit, [2]int{9, 5}, []engine.Player{2}, ""},
		{engine.Elimination, [2]int{9, 0}, nil, "1"},
		{engine.Elimination, [2]int{0, 9}, nil, "2"},
		{engine.Elimination, [2]int{0, 0}, nil, "012"},
		{engine.Elimination, [2]int{9, 5}, nil, ""},
		{engine.Elimination, [2]int{9, 0}, []engine.Player{2}, ""},
		{engine.Forfeit, [2]int{9, 5}, []engine.Player{1}, "2"},
		{engine.Forfeit, [2]int{9, 5}, []engine.Player{1, 2}, "0"},
		{engine.Forfeit, [2]int{9, 5}, []engine.Player{1, 1}, ""},
		{engine.Forfeit, [2]int{9, 5}, nil, ""},
		{"", [2]int{0, 0}, nil, "012"},
		{"", [2]int{9, 5}, nil, "1"},
	} {
		r, winners := replay.Result{Reason: test.reason, Ships: test.ships}, ""
		for _, player := range test.faulted {
			r.Faults = append(r.Faults, replay.Fault{Player: player})
		}
		for r.Winner = range engine.Player2 + 1 {
			if isPossible(&r) {
				winners += string(rune('0' + r.Winner))
			}
		}
		if winners != test.winners {
			t.Errorf("%+v: the possible winners are %q", test, winners)
		}
	}
}
