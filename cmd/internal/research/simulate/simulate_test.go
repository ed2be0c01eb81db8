package simulate

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"encoding/json"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/cmd/internal/research/action"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The tests in cmd/python/tests use the server as its client does. These need only Go.

var usual = format{MaxPlanets: 30, Horizon: 32}

var withSlots = format{MaxPlanets: 30, Horizon: 32, Features: true, OrdersPerPlanet: 3}

func randomAction(rng *rand.Rand, f format) (a action.Action) {
	choices := slices.Repeat([]int{f.MaxPlanets, 24}, f.MaxPlanets*f.OrdersPerPlanet)
	if f.OrdersPerPlanet == 0 {
		choices = append(slices.Repeat([]int{f.MaxPlanets}, f.MaxPlanets), slices.Repeat([]int{11}, f.MaxPlanets)...)
	}
	for _, n := range choices {
		a = little.AppendUint16(a, uint16(rng.IntN(n)))
	}
	return a
}

func opened(t testing.TB, asked settings) *server {
	s := new(server)
	if _, err := s.open(asked); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAnEpisodeIsTheSameWithAndWithoutTheReferee(t *testing.T) {
	play := func(seed uint64, withReferee bool) *replay.Replay {
		game := referee.Game{Map: maps.Generate(seed), Rules: replay.Rules{Turns: 200}}
		f := [...]format{usual, withSlots}[seed%2]
		e := newEpisode(game, []engine.Player{engine.Player1, engine.Player2}, f)
		if e.refereed != nil {
			t.Fatal("a game without a bot has a referee")
		}
		if withReferee {
			e.refereed = newRefereed(game, e)
		}
		for rng := rand.New(rand.NewPCG(seed, 0)); !e.over; {
			if err := e.step(t.Context(), f.form(), new(action.Turn), []action.Action{randomAction(rng, f), randomAction(rng, f)}); err != nil {
				t.Fatal(err)
			}
		}
		return e.replay()
	}
	for seed := range uint64(10) {
		alone := play(seed, false)
		if err := alone.Verify(); err != nil {
			t.Error(err)
		}
		if diff := cmp.Diff(play(seed, true).Result, alone.Result); diff != "" {
			t.Errorf("seed %d (-refereed +alone):\n%s", seed, diff)
		}
	}
}

func TestAPositionIsDecodedAsItsViewerSawIt(t *testing.T) {
	s, rng := decoder{format: usual}, rand.New(rand.NewPCG(1, 0))
	for range 200 {
		want := enginetest.RandomState(rng)
		got, err := s.decode(position{want, want.Turn + 7}.encode(engine.Player2))
		want.SwapSides()
		if err != nil || !got.Equal(want) || got.turnsLeft() != 7 {
			t.Fatalf("decoded %+v (%v), want %+v", got.State, err, want)
		}
	}
}

func TestAPositionOfVersion1IsStillRead(t *testing.T) {
	data, _ := hex.DecodeString("0102" + "000000000000000000000000000000000500" + "000000000000084000000000000010400200" +
		"01c801" + "0137" + "0234" + "013200010504")
	s := decoder{format: usual}
	got, err := s.decode(data)
	if err != nil {
		t.Fatal(err)
	}
	board, _ := engine.NewBoard([]engine.Site{{Growth: 5}, {X: 3, Y: 4, Growth: 2}})
	want := &engine.State{
		Board: board, Turn: 1,
		Planets: []engine.Planet{{Owner: 1, Ships: 55}, {Owner: 2, Ships: 52}},
		Fleets:  []engine.Fleet{{Owner: 1, Ships: 50, Source: 0, Destination: 1, Trip: 5, Remaining: 4}},
	}
	if !got.Equal(want) || got.limit != 200 {
		t.Errorf("got %+v of %d turns", got.State, got.limit)
	}
	data[0] = positionVersion + 1
	if _, err := s.decode(data); err == nil || !strings.Contains(err.Error(), "needs a newer planetwars") {
		t.Errorf("a later version gave %v", err)
	}
}

func TestADamagedPositionIsRefusedOrPlayable(t *testing.T) {
	s, rng := opened(t, settings{format: withSlots}), rand.New(rand.NewPCG(2, 0))
	const trials = 3000
	refused := 0
	for range trials {
		state := enginetest.RandomState(rng)
		data := position{state, state.Turn + 7}.encode(engine.Player1)
		data[rng.IntN(len(data))] = byte(rng.IntN(256))
		if _, err := s.observe(request{parts: [][]byte{data}}); err != nil {
			refused++
			continue
		}
		p, _ := s.workers[0].decode(data)
		if err := p.Step(nil, nil); err != nil {
			t.Fatal(err)
		}
	}
	if refused == 0 || refused == trials {
		t.Errorf("%d of %d were refused", refused, trials)
	}
}

func TestABadRequestIsRefusedAndTheServerGoesOn(t *testing.T) {
	requests, toServer := io.Pipe()
	fromServer, replies := io.Pipe()
	served := make(chan error)
	go func() { served <- Serve(t.Context(), requests, replies) }()
	r, w := messageReader{Reader: bufio.NewReader(fromServer)}, bufio.NewWriter(toServer)
	if greeting, _ := r.ReadString('\n'); greeting != "planetwars simulate 2\n" {
		t.Fatalf("the greeting is %q", greeting)
	}

	wait := [][]byte{little.AppendUint32(nil, 2*60), make([]byte, 2*60)}
	for _, step := range []struct {
		request string
		parts   [][]byte
		refusal string
	}{
		{`{"op":"save"}`, nil, "must be open"},
		{`{"op":"open","settings":{"max_planets":30,"horizon":1,"games":{"slots":1,"maps":["1"],"turns":1}}}`, nil, ""},
		{`{"op":"open"}`, nil, "must be open"},
		{`{"op":"dance"}`, nil, "no operation"},
		{`{"op":`, nil, "JSON"},
		{`{"op":"save"}`, nil, "has not been reset"},
		{`{"op":"step"}`, wait, "has not been reset"},
		{`{"op":"reset","starts":[{"slot":1,"player":1}]}`, nil, "no environment 1"},
		{`{"op":"reset","starts":[{"player":1,"map_index":1}]}`, nil, "no map 1"},
		{`{"op":"reset","starts":[{"player":1,"part":0}]}`, nil, "no part 0"},
		{`{"op":"reset","starts":[{"player":1}]}`, nil, ""},
		{`{"op":"step"}`, nil, "no actions"},
		{`{"op":"step"}`, [][]byte{nil, nil}, "needs 1 actions"},
		{`{"op":"step"}`, [][]byte{wait[0], nil}, "shorter"},
		{`{"op":"step"}`, wait, ""},
		{`{"op":"step"}`, wait, "must be reset"},
		{`{"op":"step"}`, [][]byte{little.AppendUint32(nil, 2), wait[1]}, "no action has 2 bytes"},
		{`{"op":"render","slot":1}`, nil, "numbered 0 to 0"},
		{`{"op":"advance"}`, append(wait, wait...), "two actions"},
		{`{"op":"label","bot":"max3"}`, nil, "no bundled bot"},
		{`{"op":"next"}`, nil, "no recording"},
		{`{"op":"orders"}`, wait, "one state"},
		{`{"op":"read"}`, nil, "no state"},
	} {
		if err := writeMessage(w, append([][]byte{[]byte(step.request)}, step.parts...)); err != nil {
			t.Fatal(err)
		}
		message, err := r.next()
		if err != nil {
			t.Fatal(err)
		}
		var got reply
		if err := json.Unmarshal(message[0], &got); err != nil {
			t.Fatal(err)
		}
		if (got.Error == "") != (step.refusal == "") || !strings.Contains(got.Error, step.refusal) {
			t.Errorf("%s: the error is %q, want %q", step.request, got.Error, step.refusal)
		}
	}
	toServer.Close()
	if err := <-served; err != nil {
		t.Errorf("the end of the input gave %v", err)
	}
}

func TestInputThatIsNoMessageEndsTheServer(t *testing.T) {
	for input, want := range map[string]string{
		"hello\n":                          "parts",
		"\x00\x00\x00\x00":                 "parts",
		"\x01\x00\x00\x00":                 "unexpected EOF",
		"\x01\x00\x00\x00\xff\xff\xff\xff": "over the limit",
	} {
		err := Serve(t.Context(), bytes.NewBufferString(input), io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", input, err, want)
		}
	}
}
