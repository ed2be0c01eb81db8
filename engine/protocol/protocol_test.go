package protocol

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
)

func TestStatesRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	var (
		encoder Encoder
		stream  bytes.Buffer
		got     engine.State
	)
	decoder := newDecoder(&stream)
	for range 500 {
		s := enginetest.RandomState(rng)
		if parsed, err := Parse(Format(s)); err != nil || !parsed.Equal(s) {
			t.Fatalf("Parse gave error %v or another state for\n%s", err, Format(s))
		}
		for range 3 {
			stream.Write(encoder.AppendTurn(nil, s, engine.Player2))
			err := decoder.next(&got)
			got.SwapSides()
			if got.Turn = s.Turn; err != nil || !got.Equal(s) {
				t.Fatalf("decoding gave error %v or another state for\n%s", err, Format(s))
			}
			if err := s.Step(enginetest.RandomOrders(rng, s, 1), enginetest.RandomOrders(rng, s, 2)); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestCoordinatesAreShortestDecimals(t *testing.T) {
	for c, want := range map[float64]string{1e-7: "0.0000001", 3: "3", 11.6742243424: "11.6742243424", math.Copysign(0, -1): "0"} {
		if got := formatCoordinate(c); got != want {
			t.Errorf("formatCoordinate(%v) = %q, want %q", c, got, want)
		}
	}
}

func TestDecodingALaterTurnDoesNotAllocate(t *testing.T) {
	turn := new(Encoder).AppendTurn(nil, enginetest.RandomState(rand.New(rand.NewPCG(1, 1))), engine.Me)
	d, s := newDecoder(bytes.NewReader(bytes.Repeat(turn, 20))), new(engine.State)
	if n := testing.AllocsPerRun(10, func() { _ = d.next(s) }); n != 0 || s.Turn != 10 {
		t.Errorf("turn %d allocates %v times", s.Turn, n)
	}
}

func TestServe(t *testing.T) {
	countFleets := engine.BotFunc(func(s *engine.State) []engine.Order {
		return []engine.Order{{Source: s.Turn, Destination: s.Board.Distance(0, 1), Ships: len(s.Fleets)}}
	})
	for _, test := range []struct{ name, input, output, err string }{
		{"no input", "", "", ""},
		{"PlayGame.jar", "P 0.0 1.0E-5 1 9 1\r\nP 2,5 0,0 2 9 1\r\nF 1 0 0 1 3 2\r\nF 2 4 1 0 3 1\r\ngo\r\n\r\n", "0 3 1\ngo\n", ""},
		{"two turns", strings.Repeat("P 0 0 1 9 1\nP 4 0 2 9999999999 1\ngo\n", 2), "0 4 0\ngo\n1 4 0\ngo\n", ""},
		{"cut short", "P 0 0 1 9 1\n", "", `no "go"`},
		{"no planets", "go\n", "", "line 1: no planets"},
		{"bad owner", "P 0 0 1 9 1\nP 4 0 2 9 1\ngo\nP 0 0 3 9 1\n", "0 4 0\ngo\n", "line 4: owner 3"},
		{"lost fleet", "P 0 0 1 9 1\nF 1 1 0 7 3 2\ngo\n", "", "destination 7"},
		{"endless line", strings.Repeat("P", 1<<20), "", "too long"},
	} {
		var output strings.Builder
		err := Serve(t.Context(), countFleets, strings.NewReader(test.input), &output)
		if output.String() != test.output || (err == nil) != (test.err == "") || err != nil && !strings.Contains(err.Error(), test.err) {
			t.Errorf("%s: got %q and error %v, want %q and %q", test.name, output.String(), err, test.output, test.err)
		}
	}
}

func FuzzServe(f *testing.F) {
	f.Add("P 0 0 1 9 1\nP 4 0 2 9 1\nF 1 3 0 1 4 2\ngo\nP 0 0 1 9 1\ngo\n")
	f.Fuzz(func(t *testing.T, input string) {
		stepper := engine.BotFunc(func(s *engine.State) []engine.Order {
			if err := s.Step(nil, nil); err != nil {
				t.Error(err)
			}
			return nil
		})
		_ = Serve(t.Context(), stepper, strings.NewReader(input), io.Discard)
	})
}

// orderLines maps lines to the order or the error that they give.
var orderLines = map[string]string{
	"0 2 10":                   "0 2 10",
	" 0\t2   +10 \r":           "0 2 10",
	"0 2 -1":                   "0 2 -1",
	"0 2 010":                  "0 2 10",
	"0 2 10.0":                 "10.0 is not written as a whole number",
	"0 2 1e3":                  "1e3 is not written as a whole number",
	"0 2 10,5":                 "10,5 is not written as a whole number",
	"0 2 NaN":                  "NaN is not written as a whole number",
	"0 2 99999999999999999999": "99999999999999999999 is too large",
	"":                         ErrNotOrder.Error(),
	"0 2":                      ErrNotOrder.Error(),
	"0 2 ":                     ErrNotOrder.Error(),
	"0 2 10 4":                 ErrNotOrder.Error(),
	"1.5 2 ships":              ErrNotOrder.Error(),
}

func TestParseOrder(t *testing.T) {
	for line, want := range orderLines {
		order, err := ParseOrder([]byte(line))
		got := order.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("ParseOrder(%q) gave %q, want %q", line, got, want)
		}
	}
}

// The fast path must agree with the general one, which a leading space forces.
func FuzzParseOrder(f *testing.F) {
	for line := range orderLines {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		fast, fastErr := ParseOrder([]byte(line))
		slow, slowErr := ParseOrder([]byte(" " + line))
		if fast != slow || (fastErr == nil) != (slowErr == nil) || errors.Is(fastErr, ErrNotOrder) != errors.Is(slowErr, ErrNotOrder) {
			t.Errorf("got %v, %v, but with a space in front %v, %v", fast, fastErr, slow, slowErr)
		}
	})
}

func TestSetupTravelsThroughTheEnvironment(t *testing.T) {
	if got, _ := ReadSetup(func(string) string { return "" }); got != (engine.Setup{Turns: 200, TurnTime: time.Second}) {
		t.Errorf("the default setup is %+v", got)
	}
	if _, err := ReadSetup(func(string) string { return "x" }); err == nil {
		t.Error("a malformed variable was accepted")
	}
	want, environment := engine.Setup{Seed: math.MaxUint64, Turns: 7, TurnTime: 250 * time.Millisecond}, map[string]string{}
	for _, variable := range Environ(want) {
		name, value, _ := strings.Cut(variable, "=")
		environment[name] = value
	}
	if got, err := ReadSetup(func(name string) string { return environment[name] }); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}
