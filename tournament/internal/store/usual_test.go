package store

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

var usualGame = rundir.Game{
	ID: "6ca2f73e1ba16427",
	Result: replay.Result{
		Map: "map1", Bots: [2]string{"Zoë", "max2"}, Winner: engine.Player2, Reason: engine.TurnLimit, Turns: 200,
		Ships: [2]int{754, 2039}, Faults: []replay.Fault{}, Warnings: [2]int{0, 3}, Hash: "9b57306d67f6b0b5",
	},
	Seed: 101872251539018, Round: 1, MapID: "a15c21be88038c50", BotIDs: [2]string{"f9671eeaae7abb9d", "0146c6c39818ee6c"},
	ThinkTotal: [2]float64{5.927, 7}, ThinkMax: [2]float64{1.91, 3.722}, ThinkMaxLater: [2]float64{0.081, 0}, Forgiven: [2]int{1, 0},
}

func lineOf(t testing.TB, g rundir.Game) []byte {
	t.Helper()
	line, err := json.Marshal(g)
	if err != nil {
		t.Fatal(err)
	}
	return append(line, '\n')
}

func TestAUsualLineNeedsNoReflection(t *testing.T) {
	fromFirstRelease := usualGame
	fromFirstRelease.ThinkMaxLater, fromFirstRelease.Forgiven = [2]float64{}, [2]int{}
	for _, want := range []rundir.Game{usualGame, fromFirstRelease} {
		if got, ok := decodeUsualGame(lineOf(t, want)); !ok || !reflect.DeepEqual(*got, want) {
			t.Errorf("got %+v, %t; want %+v", got, ok, want)
		}
	}
}

func TestNoChangeOfAByteMakesTheDecodersDisagree(t *testing.T) {
	line, accepted := lineOf(t, usualGame), 0
	check := func(changed []byte) {
		got, ok := decodeUsualGame(changed)
		if !ok {
			return
		}
		accepted++
		var want rundir.Game
		if err := json.Unmarshal(changed, &want); err != nil || !reflect.DeepEqual(*got, want) {
			t.Fatalf("%q gives %+v, and by encoding/json %+v, %v", changed, got, want, err)
		}
	}
	for at := range line {
		check(slices.Concat(line[:at], line[at+1:]))
		for _, b := range []byte("\x00\t\n \"+,-.019:E[\\]e{}\x7f\xc3\xff") {
			check(slices.Concat(line[:at], []byte{b}, line[at:]))
			check(slices.Concat(line[:at], []byte{b}, line[at+1:]))
		}
	}
	if accepted == 0 {
		t.Error("no changed line was read")
	}
}

func BenchmarkDecodeGame(b *testing.B) {
	line := lineOf(b, usualGame)
	b.Run("usual", func(b *testing.B) {
		for b.Loop() {
			decodeUsualGame(line)
		}
	})
	b.Run("json", func(b *testing.B) {
		for b.Loop() {
			_ = json.Unmarshal(line, new(rundir.Game))
		}
	})
}
