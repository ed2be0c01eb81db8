package feature

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/forecast"
)

// cmd/python/tests/test_features.py checks each column's value, by its name.

func describe(s *engine.State) (rows, totals []byte) {
	rows, totals = bytes.Repeat([]byte{0xff}, 2*Columns*len(s.Planets)), make([]byte, 2*Totals)
	Describe(rows, totals, s, forecast.New(s))
	return rows, totals
}

func TestSwappingFeaturesEqualsSwappingTheState(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		s := enginetest.RandomState(rng)
		rows, totals := describe(s)
		SwapSides(rows, totals)
		s.SwapSides()
		wantRows, wantTotals := describe(s)
		if diff := cmp.Diff(append(wantRows, wantTotals...), append(rows, totals...)); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
	}
}

func TestAScaleRisesFromZeroToOne(t *testing.T) {
	ships := &usualScales().ships
	for quantity := range 1100 {
		if ships.of(quantity) >= ships.of(quantity+1) {
			t.Fatalf("%d ships look like no fewer than %d", quantity, quantity+1)
		}
	}
	got := [...]uint16{ships.of(0), ships.of(halfShips), ships.of(1 << 30)}
	if got[0] != 0 || got[1] != One/2 || got[2] < One-1 || got[2] > One {
		t.Errorf("none, %d and very many ships are %v", halfShips, got)
	}
}
