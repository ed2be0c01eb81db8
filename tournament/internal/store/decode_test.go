package store

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// sampleLine returns a game's line, and a ledger that accepts it.
func sampleLine(t testing.TB) ([]byte, *Ledger) {
	t.Helper()
	g := rundir.Game{
		Result: replay.Result{
			Map: "map1", Bots: [2]string{"Zoë", "max2"}, Winner: engine.Player2, Reason: engine.Forfeit, Turns: 200,
			Ships: [2]int{754, 2039}, Warnings: [2]int{0, 3}, Hash: "9b57306d67f6b0b5",
			Faults: []replay.Fault{{
				Player: engine.Player1, Kind: replay.Timeout, Detail: "\"<a>\"\n",
				Times: &replay.Times{At: time.UnixMilli(1_800_000_000_123).UTC(), Wall: 1002, Processor: new(time.Duration(0)), Waiting: new(time.Duration(31))},
			}},
		},
		Seed: 101872251539018, Round: 1, MapID: "m", BotIDs: [2]string{"a", "b"},
		ThinkTotal: [2]float64{5.927, 7}, ThinkMax: [2]float64{1.91, 3.722}, Forgiven: [2]int{1, 0},
	}
	g.ID = gameID(g.MapID, g.BotIDs, g.Round)
	line, err := json.Marshal(g)
	if err != nil {
		t.Fatal(err)
	}
	return append(line, '\n'), &Ledger{botIndex: map[string]int32{"a": 0, "b": 1}}
}

// Some fast decoders let through what is not JSON, such as ["a","b"4].
func TestADamagedLineIsRefusedOrReadAsEncodingJSONReadsIt(t *testing.T) {
	line, ledger := sampleLine(t)
	if _, err := ledger.decodeGame(line); err != nil {
		t.Fatal(err)
	}
	check := func(changed []byte) {
		got, err := ledger.decodeGame(changed)
		if err != nil {
			return
		}
		want := new(rundir.Game)
		if err := json.Unmarshal(changed, want); err != nil {
			t.Fatalf("%q is accepted, but encoding/json says: %v", changed, err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%q (-encoding/json +got):\n%s", changed, diff)
		}
	}
	for at := range line {
		check(line[:at])
		check(slices.Concat(line[:at], line[at+1:]))
		for _, b := range []byte("\x00\t\n \"+,-.019:E[\\]e{}\x7f\xc3\xff") {
			check(slices.Concat(line[:at], []byte{b}, line[at:]))
			check(slices.Concat(line[:at], []byte{b}, line[at+1:]))
		}
	}
}

func BenchmarkDecodeGame(b *testing.B) {
	line, ledger := sampleLine(b)
	for b.Loop() {
		if _, err := ledger.decodeGame(line); err != nil {
			b.Fatal(err)
		}
	}
}
