package replay_test

import (
	"bytes"
	"compress/gzip"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
)

// sample is a file of format version 1. It must never change.
func sample(t testing.TB) string {
	data, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func compress(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return b.String()
}

func TestVersion1OpensWhole(t *testing.T) {
	start, err := protocol.Parse([]byte("P 0 0 1 50 1\nP 9 0 2 50 1\nP 1.5 1 0 4 2\nF 2 3 1 0 9 8"))
	if err != nil {
		t.Fatal(err)
	}
	want := &replay.Replay{
		Start: start,
		Rules: replay.Rules{Turns: 50, TurnTime: time.Second, FirstTurnTime: 3 * time.Second, TimeMargin: time.Millisecond, Memory: 1 << 30},
		Seed:  7,
		Turns: []replay.Turn{
			{Orders: [2][]engine.Order{{{Destination: 2, Ships: 5}}, {{Source: 1, Ships: 7}}}, Think: [2]time.Duration{time.Millisecond, 20 * time.Microsecond}},
			{Stderr: [2]string{"plan: <wait>\n"}, Stdout: [2]string{"", "hello\n"}},
			{Stderr: [2]string{"", "boom\n"}},
		},
		Result: replay.Result{
			Map: "duel", Bots: [2]string{"ada", "bob"}, Winner: 1, Reason: engine.Forfeit, Turns: 2,
			Ships: [2]int{48, 55}, Warnings: [2]int{0, 1}, Hash: "f060d4a04d9202ef",
			Faults: []replay.Fault{{Player: 2, Kind: replay.Crash, Turn: 3, Detail: "it ended with exit status 1", Stderr: "boom\n", Stdout: "hello\n"}},
		},
	}
	var rewritten strings.Builder
	if err := want.Write(&rewritten); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{sample(t), compress(sample(t)), "\ufeff" + sample(t), rewritten.String()} {
		got, err := replay.Read(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}

	var owners []engine.Player
	for s := range want.States() {
		owners = append(owners, s.Planets[2].Owner)
	}
	if diff := cmp.Diff([]engine.Player{0, 0, 1}, owners); diff != "" {
		t.Errorf("owners of planet 2 (-want +got):\n%s", diff)
	}
}

// damaged maps files to what the error must say.
func damaged(t testing.TB) map[string]string {
	good := sample(t)
	edit := func(old, with string) string { return strings.Replace(good, old, with, 1) }
	return map[string]string{
		"":                                   "empty",
		"P 0 0 1 5 5":                        "not a planetwars replay",
		`{"map":"x"}`:                        "not a planetwars replay",
		good[:len(good)/2]:                   "cut short",
		compress(good)[:100]:                 "cut short",
		good + good:                          "corrupt",
		edit(`"think_us"`, `think_us`):       "corrupt",
		edit(`"version":1`, `"version":2`):   "version 2 and this release reads up to 1",
		edit(`[0,2,5]`, `[0,2,500]`):         "turn 1: player 1's order",
		edit(`[1,0,7]`, `[1,0,8]`):           "hash",
		edit(`"winner":1`, `"winner":7`):     "the result says 7",
		edit(`[48,55]`, `[48,56]`):           "ships",
		edit(`"turns":2`, `"turns":-1`):      "does not fit",
		edit(`"player":2`, `"player":3`):     "does not fit",
		edit(`"turns":50`, `"turns":1`):      "goes on after its end",
		edit(`"turns":50`, `"turns":2`):      "follows the end",
		edit(`P 9 0 2`, `P 9 0 5`):           "its map: line 2",
		edit(`"turns":[`, `"turns":[{},{},`): "5 turns are recorded",

		" \n":                                  "empty",
		good + " x":                            "corrupt: invalid character 'x' after top-level value",
		edit(`"format"`, `format"`):            "corrupt",
		edit(`"seed":7`, `"seed":"7"`):         "corrupt: json: cannot unmarshal string",
		edit(`"player":2`, `"player":[]`):      "corrupt: json: cannot unmarshal array",
		edit(`"seed":7`, `"seed":7,"seed":8`):  `corrupt: it has the field "seed" twice`,
		compress(good+"x") + "not gzip at all": "cannot be read: gzip",

		`{"turns":{"a":[{}]},"seed":[],"version":2,"format":"planetwars-replay"}`: "version 2",
	}
}

func TestDamagedReplaysAreExplained(t *testing.T) {
	for text, want := range damaged(t) {
		if _, err := replay.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestRandomGamesRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		s := enginetest.RandomState(rng)
		want, hasher := &replay.Replay{Start: s.Clone(), Rules: replay.Rules{Turns: 8}}, replay.NewHasher(s)
		outcome, over := s.Outcome(want.Rules.Turns)
		for ; !over; outcome, over = s.Outcome(want.Rules.Turns) {
			var turn replay.Turn
			for seat := range turn.Orders {
				turn.Orders[seat] = engine.Normalize(enginetest.RandomOrders(rng, s, engine.Player(seat+1)))
			}
			if err := s.Step(turn.Orders[0], turn.Orders[1]); err != nil {
				t.Fatal(err)
			}
			hasher.AddTurn(turn.Orders)
			want.Turns = append(want.Turns, turn)
		}
		want.Result = replay.Result{
			Winner: outcome.Winner, Reason: outcome.Reason, Turns: s.Turn, Hash: hasher.Sum(),
			Ships: [2]int{s.Ships(engine.Player1), s.Ships(engine.Player2)},
		}
		var text strings.Builder
		if err := want.Write(&text); err != nil {
			t.Fatal(err)
		}
		got, err := replay.Read(strings.NewReader(text.String()))
		if err != nil || !cmp.Equal(want.Turns, got.Turns, cmpopts.EquateEmpty()) {
			t.Fatalf("%v in\n%s", err, &text)
		}
	}
}

// BenchmarkRead reads a game of the contest's length and about its number of orders.
func BenchmarkRead(b *testing.B) {
	start, err := protocol.Parse([]byte("P 0 0 1 100 5\nP 20 0 2 100 5\nP 0 9 1 100 5\nP 20 9 2 100 5"))
	if err != nil {
		b.Fatal(err)
	}
	turn := replay.Turn{Think: [2]time.Duration{time.Millisecond, time.Millisecond}, Orders: [2][]engine.Order{
		{{Source: 0, Destination: 2, Ships: 12}, {Source: 2, Destination: 0, Ships: 12}},
		{{Source: 1, Destination: 3, Ships: 12}, {Source: 3, Destination: 1, Ships: 12}},
	}}
	r, hasher := &replay.Replay{Start: start, Rules: replay.DefaultRules()}, replay.NewHasher(start)
	for range r.Rules.Turns {
		r.Turns = append(r.Turns, turn)
		hasher.AddTurn(turn.Orders)
	}
	r.Result = replay.Result{Reason: engine.TurnLimit, Turns: len(r.Turns), Ships: [2]int{2200, 2200}, Hash: hasher.Sum()}
	var file strings.Builder
	if err := r.Write(&file); err != nil {
		b.Fatal(err)
	}
	for name, text := range map[string]string{"plain": file.String(), "gzip": compress(file.String())} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := replay.Read(strings.NewReader(text)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample(f))
	for text := range damaged(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := replay.Read(strings.NewReader(text))
		if err != nil {
			return
		}
		var rewritten bytes.Buffer
		if err := r.Write(&rewritten); err != nil {
			t.Fatal(err)
		}
		if again, err := replay.Read(&rewritten); err != nil || !cmp.Equal(r.Result, again.Result) {
			t.Errorf("the replay does not survive being written and read: %v", err)
		}
	})
}
