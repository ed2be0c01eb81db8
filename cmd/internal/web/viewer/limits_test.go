package viewer

import (
	"errors"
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

func TestTooManyFleetsAreRefused(t *testing.T) {
	orders := slices.Repeat([]engine.Order{{Destination: 1, Ships: 1}}, 1000)
	g := Game{
		Start: duel(t),
		Turns: slices.Repeat([]replay.Turn{{Orders: [2][]engine.Order{orders}}}, 5001),
	}
	dir := t.TempDir()
	err := AddGame(dir, "id", "", g)
	if !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "5,000,000 fleets") || HasGame(dir, "id", "") {
		t.Errorf("got error %v", err)
	}
}
