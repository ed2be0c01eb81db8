package planner

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/protocol"
)

// randomShipments are mostly from our planets, and often too large to be possible.
func randomShipments(rng *rand.Rand, s *engine.State) (shipments []shipment) {
	for range rng.IntN(4) {
		source, target := rng.IntN(len(s.Planets)), rng.IntN(len(s.Planets))
		if source != target && (s.Planets[source].Owner == engine.Me || rng.IntN(4) == 0) {
			shipments = append(shipments, shipment{engine.Order{Source: source, Destination: target, Ships: 1 + rng.IntN(12)}, rng.IntN(8)})
		}
	}
	return shipments
}

// playShipments returns the planets after each turn, or nil if the engine refuses an order.
func playShipments(s *engine.State, shipments []shipment, turns int) (future [][]engine.Planet) {
	s = s.Clone()
	future = append(future, s.Clone().Planets)
	for turn := range turns {
		var orders []engine.Order
		for _, sh := range shipments {
			if sh.turn == turn {
				orders = append(orders, sh.Order)
			}
		}
		if s.Step(orders, nil) != nil {
			return nil
		}
		future = append(future, s.Clone().Planets)
	}
	return future
}

func TestTimelinesAgreeWithTheEngine(t *testing.T) {
	rng, w, pl := rand.New(rand.NewPCG(1, 2)), DefaultWeights(), New(engine.DefaultTurns)
	withDepartures, refused := 0, 0
	for range 2000 {
		s := enginetest.RandomState(rng)
		shipments := randomShipments(rng, s)
		pl.setUp(s, &w)
		future := playShipments(s, shipments, pl.last)
		if possible := pl.trial.begin(shipments); possible != (future != nil) {
			t.Fatalf("%v: possible is %v, but the engine disagrees, in\n%s", shipments, possible, protocol.Format(s))
		}
		if future == nil {
			refused++
			continue
		}
		if len(shipments) > 0 {
			withDepartures++
		}
		pl.trial.commit(&move{shipments: shipments})
		for turn, planets := range future {
			for i, want := range planets {
				l := &pl.planets[i].timeline
				if owner, ships := l.ownerOn(turn), l.shipsOn(turn); ships != want.Ships || owner != signOf[want.Owner] {
					t.Fatalf("with %v, planet %d on turn %d has the owner %d and %d ships, want %+v, in\n%s", shipments, i, turn, owner, ships, want, protocol.Format(s))
				}
			}
		}
	}
	if withDepartures < 100 || refused < 100 {
		t.Errorf("only %d plans had departures, and %d were refused", withDepartures, refused)
	}
}

// A trial takes a short cut for a planet that sends only spare ships.
func TestATrialPredictsTheOffersOfItsCommit(t *testing.T) {
	rng, pl, shortCuts := rand.New(rand.NewPCG(13, 14)), New(engine.DefaultTurns), 0
	for range 2000 {
		s, w := enginetest.RandomState(rng), randomWeights(rng)
		shipments := randomShipments(rng, s)
		if pl.setUp(s, &w); !pl.trial.begin(shipments) {
			continue
		}
		pl.start.save(&pl.position, 0)
		pl.trial.commit(&move{shipments: shipments})
		for _, planet := range pl.trial.changed {
			want := slices.Clone(pl.planets[planet].offer)
			want.Subtract(pl.start.planets[planet].offer)
			if got := pl.trial.offerChange.Row(planet)[:pl.last+1]; !slices.Equal(got, want[:pl.last+1]) {
				t.Fatalf("%v change the offer of %d by %v, want %v, in\n%s", shipments, planet, got, want, protocol.Format(s))
			}
			if pl.trial.effects[planet].kind == drawnOn {
				shortCuts++
			}
		}
	}
	if shortCuts < 100 {
		t.Errorf("only %d planets took the short cut", shortCuts)
	}
}

func TestNeededIsTheFewestShipsThatKeepAPlanet(t *testing.T) {
	rng, w, pl := rand.New(rand.NewPCG(5, 6)), DefaultWeights(), New(engine.DefaultTurns)
	var l timeline
	for range 1000 {
		s := enginetest.RandomState(rng)
		pl.setUp(s, &w)
		planet, landing := rng.IntN(len(s.Planets)), 1+rng.IntN(10)
		keeps := func(ships int) bool {
			l.startFrom(&pl.planets[planet].timeline)
			l.eventOn(landing).ours += ships
			return l.project(&pl.outlook) && l.finalOwner == us && l.settled <= landing
		}
		need := pl.planets[planet].needed(landing, pl.last)
		if !keeps(need) || need > 0 && keeps(need-1) {
			t.Fatalf("planet %d on turn %d does not need %d, in\n%s", planet, landing, need, protocol.Format(s))
		}
	}
}
