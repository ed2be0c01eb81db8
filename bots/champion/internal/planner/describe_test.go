package planner

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/bots/champion/internal/network"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/protocol"
)

func TestDescribingChangesNoPlanAndKeepsToTheLimit(t *testing.T) {
	rng, w, rash, used := rand.New(rand.NewPCG(1, 0)), DefaultWeights(), levelWeights(0), New(40)
	for range 300 {
		s := enginetest.RandomState(rng)
		s.Turn = rng.IntN(50)
		s.Planets[0].Ships <<= rng.IntN(2) * 20
		theirView := s.Clone()
		theirView.SwapSides()
		orders, got := used.Describe(s, &w, &rash)
		if want := [2][]engine.Order{New(40).Quick(s, &w).Orders, New(40).Quick(theirView, &rash).Orders}; !reflect.DeepEqual(orders, want) {
			t.Fatalf("it plans %v, want %v in %+v", orders, want, s)
		}
		if _, want := New(40).Describe(s, &w, &rash); !reflect.DeepEqual(got, want) {
			t.Fatalf("a used planner sees %v, and a new one %v in %+v", got, want, s)
		}
		all := got[0].Board[:]
		for _, features := range got[0].Planets {
			all = append(all, features[:]...)
		}
		if slices.Min(all) < -network.Limit || slices.Max(all) > network.Limit {
			t.Fatalf("a feature of %v is beyond the limit in %+v", got, s)
		}
	}
}

func TestAPlanetsFeaturesSayWhatIsToBecomeOfIt(t *testing.T) {
	s, err := protocol.Parse([]byte("P 0 0 1 30 1\nP 2 0 0 9 5\nP 28 0 2 30 1"))
	if err != nil {
		t.Fatal(err)
	}
	_, f := New(engine.DefaultTurns).describeSide(s, new(DefaultWeights()))
	home, neutral, enemy := f.Planets[0], f.Planets[1], f.Planets[2]
	for name, holds := range map[string]bool{
		"ships leave home":             home[leavingNow] > 0 && home[leavingNow] <= home[ourGarrison],
		"they land on the neutral":     neutral[plannedLandings] >= home[leavingNow],
		"only the plan wins it":        neutral[ourGrowth] == 0 && neutral[plannedGrowth] == neutral[growthRate],
		"it is nearer than the enemy":  neutral[nearestTrip] < enemy[nearestTrip],
		"it can be taken sooner":       neutral[captureLead] > enemy[captureLead],
		"the enemy's earns against us": enemy[earnings] == -home[earnings]-1 && enemy[netForce] < 0,
	} {
		if !holds {
			t.Errorf("the features do not say that %s: %v", name, f.Planets)
		}
	}
}
