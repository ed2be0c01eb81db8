package viewer

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
)

func duel(t *testing.T) *engine.State {
	t.Helper()
	s, err := protocol.Parse([]byte("P 0 0 1 5 0\nP 1 0 2 5 0"))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTooManyFleetsAreRefusedBeforePlaying(t *testing.T) {
	orders := slices.Repeat([]engine.Order{{Destination: 1, Ships: 1}}, 1000)
	g := Game{
		Start:  duel(t),
		States: func(func(*engine.State) bool) { t.Error("the game was played") },
		Turns:  slices.Repeat([]replay.Turn{{Orders: [2][]engine.Order{orders}}}, 5001),
	}
	dir := t.TempDir()
	err := AddGame(dir, "id", "", g)
	if !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "5,000,000 fleets") || HasGame(dir, "id", "") {
		t.Errorf("got error %v", err)
	}
}

func TestEverChangingForecastsAreRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	// Each fleet will take the planet, and each frame puts that off by a turn.
	s := duel(t)
	for i := range 100 {
		s.Fleets = append(s.Fleets, engine.Fleet{Owner: engine.Player(2 - i%2), Ships: (i + 1) * 1e7, Trip: 1e9, Remaining: 1e9 - 100 + i})
	}
	states := func(yield func(*engine.State) bool) {
		for range engine.MaxTurns {
			if !yield(s) {
				return
			}
		}
	}
	err := WriteGame(io.Discard, Game{Start: s, States: states})
	if !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "100 MiB of forecasts") {
		t.Errorf("got error %v", err)
	}
}
