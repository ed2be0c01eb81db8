package replay_test

import (
	"bytes"
	"encoding/json"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
)

const opening = `{"format":"planetwars-replay","version":1,`

// flood returns a start, and then size bytes that repeat a piece.
func flood(start, piece string, size int) io.Reader {
	block := strings.Repeat(piece, 1+4096/len(piece))
	readers := []io.Reader{strings.NewReader(start)}
	for range size / len(block) {
		readers = append(readers, strings.NewReader(block))
	}
	return io.MultiReader(readers...)
}

// allocated returns the MiB that f allocates, garbage included.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return (after.TotalAlloc - before.TotalAlloc) >> 20
}

// The limits that take long to reach are tested in cmd.
func TestFloodsAreRefusedEarly(t *testing.T) {
	if testing.Short() {
		t.Skip("megabytes of JSON are slow under the race detector")
	}
	const perPart = "limit of 8 MiB for one turn or field"
	for name, test := range map[string]struct{ start, piece, want string }{
		"turns":          {opening + `"turns":[`, `{},`, "limit of 100000 turns"},
		"repeated turns": {opening, `"turns":[` + strings.Repeat(`{},`, 999) + `{}],`, "limit of 100000 turns"},
		"repeated keys":  {opening, `"seed":1,`, "limit of 1000 fields"},
		"unknown fields": {opening, `"new":1,`, "limit of 1000 fields"},
		"one key":        {opening + `"`, "k", perPart},
		"one string":     {opening + `"new":"`, " ", perPart},
		"planets":        {opening + `"map":"`, `P 0 0 1 1 1\n`, perPart},
		"one turn":       {opening + `"turns":[{"orders":[[`, `[0,1,1],`, perPart},
		"faults":         {opening, `"result":{"faults":[` + strings.Repeat(`{},`, 1e6) + `{}],"faults":[]},`, "limit of 100 faults"},
		"text":           {opening + `"turns":[`, `{"stderr":["` + strings.Repeat("x", 4096) + `",""]},`, "limit of 16 MiB of stderr"},
		"notes":          {opening + `"turns":[`, `{"notes":[[{"label":"` + strings.Repeat("x", 4096) + `"}],[]]},`, "limit of 16 MiB of stderr"},
		"newer version":  {`{"format":"planetwars-replay","version":2,"turns":[`, `{},`, "upgrade planetwars"},
	} {
		file := flood(test.start, test.piece, 100<<20)
		var err error
		size := allocated(func() { _, err = replay.Read(file) })
		if err == nil || !strings.Contains(err.Error(), test.want) || size > 128 {
			t.Errorf("%s: got error %v after %d MiB, want %q", name, err, size, test.want)
		}
	}
}

func TestLayoutDoesNotMatter(t *testing.T) {
	// Spaces, quotes and backslashes in a string are not layout.
	good := strings.Replace(sample(t), `"ada"`, `"a  \\\"  a\\"`, 1)
	want, err := replay.Read(strings.NewReader(good))
	if err != nil || want.Result.Bots[0] != `a  \"  a\` {
		t.Fatalf("got %+v, %v", want, err)
	}
	var fields map[string]any
	if err := json.Unmarshal([]byte(good), &fields); err != nil {
		t.Fatal(err)
	}
	fields["new"] = map[string]any{"turns": []any{1, "]}"}}
	sorted, err := json.MarshalIndent(fields, "\r", "\t  ") // This puts the version last.
	if err != nil {
		t.Fatal(err)
	}
	beforeThink, afterThink, _ := strings.Cut(good, `"think_us"`)

	for name, file := range map[string]io.Reader{
		"sorted and indented": bytes.NewReader(sorted),
		"a byte at a time":    iotest.OneByteReader(strings.NewReader(compress("\ufeff" + string(sorted)))),
		"in capitals":         strings.NewReader(strings.ReplaceAll(good, `"turns"`, `"Turns"`)),
		"spaces in a turn":    io.MultiReader(flood(beforeThink, " ", 9<<20), strings.NewReader(`"new":[],"think_us"`+afterThink)),
	} {
		got, err := replay.Read(file)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}
}

func TestEveryCutIsExplained(t *testing.T) {
	for _, whole := range []string{strings.TrimSpace(sample(t)), compress(sample(t))} {
		for size := 2; size < len(whole); size++ {
			_, err := replay.Read(strings.NewReader(whole[:size]))
			if err == nil || err.Error() != "the replay is cut short" {
				t.Fatalf("got error %v for %q", err, whole[:size])
			}
		}
	}
}

func TestFleetsInFlightAreLimited(t *testing.T) {
	start, err := protocol.Parse([]byte("P 0 0 1 50 1\nP 9 0 2 50 1"))
	if err != nil {
		t.Fatal(err)
	}
	start.Fleets = make([]engine.Fleet, 1_000_000)
	for i := range start.Fleets {
		start.Fleets[i] = engine.Fleet{Owner: engine.Player1, Ships: 1, Trip: 9, Remaining: 9}
	}
	r := replay.Replay{
		Start: start, Rules: replay.Rules{Turns: 1}, Result: replay.Result{Turns: 1},
		Turns: []replay.Turn{{Orders: [2][]engine.Order{{{Destination: 1, Ships: 1}}}}},
	}
	if err := r.Verify(); err == nil || !strings.Contains(err.Error(), "limit of 1000000 fleets in flight") {
		t.Errorf("got error %v", err)
	}
}
