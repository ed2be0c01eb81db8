package analysis

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

var (
	throws     = flag.Int("throws", 2, "lost `games` in which to look for each kind of throw")
	throwSeed  = flag.Uint64("throw-seed", 1, "the first map of those games")
	throwTurns = flag.Int("throw-turns", 60, "their turn limit")
	thrower    = flag.String("thrower", "champion --effort 2", "the `bot` that throws")
	rival      = flag.String("rival", "champion --effort 2", "its opponent, a `bot`")
)

const leastThrown = 30

// A throw rates a planet as a place to waste so many ships: the highest is chosen, and 0 never.
type throw struct {
	name string
	rate func(s *engine.State, source, target, ships int) int
}

var throwKinds = []throw{
	{"into a big neutral", func(s *engine.State, _, target, ships int) int {
		if p := s.Planets[target]; p.Owner == engine.Neutral && p.Ships >= ships {
			return p.Ships
		}
		return 0
	}},
	{"in a hopeless attack", func(s *engine.State, source, target, ships int) int {
		p := s.Planets[target]
		garrison := p.Ships + s.Board.Growth(target)*s.Board.Distance(source, target)
		if p.Owner == engine.Enemy && garrison >= ships {
			return garrison
		}
		return 0
	}},
	{"at the farthest planet", func(s *engine.State, source, target, _ int) int {
		return s.Board.Distance(source, target)
	}},
}

// A saboteur plays as its bot does, but for one throw from its strongest planet, on the
// first turn after a given one on which it can.
type saboteur struct {
	engine.Bot
	throw  throw
	after  int
	ships  int // at most
	thrown int // the turn, or 0
}

func (b *saboteur) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	orders, err := b.Bot.Play(ctx, s.Clone())
	if b.thrown > 0 || s.Turn < b.after {
		return orders, err
	}
	source := best(s, func(planet int) int {
		if p := s.Planets[planet]; p.Owner == engine.Me && p.Ships >= leastThrown {
			return p.Ships
		}
		return 0
	})
	if source < 0 {
		return orders, err
	}
	ships := min(b.ships, s.Planets[source].Ships)
	target := best(s, func(planet int) int { return b.throw.rate(s, source, planet, ships) })
	if target < 0 {
		return orders, err
	}
	b.thrown = s.Turn + 1
	if shipsIn(ordersFrom(source, orders))+ships > s.Planets[source].Ships {
		orders = slices.DeleteFunc(slices.Clone(orders), func(o engine.Order) bool { return o.Source == source })
	}
	return append(orders, engine.Order{Source: source, Destination: target, Ships: ships}), err
}

// best returns the planet that is rated highest, or -1 if none is above 0.
func best(s *engine.State, rate func(planet int) int) int {
	chosen, highest := -1, 0
	for planet := range s.Planets {
		if rating := rate(planet); rating > highest {
			chosen, highest = planet, rating
		}
	}
	return chosen
}

// playThrown returns a game with a throw of 30 to 60 ships, the player who made it and the turn.
func playThrown(t *testing.T, kind throw, seed uint64) (*replay.Replay, engine.Player, int) {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	bot := bundled(t, *thrower)
	b := &saboteur{throw: kind, after: rng.IntN(40), ships: leastThrown + rng.IntN(31)}
	players := []referee.Player{bundled(t, *rival), bundled(t, *rival)}
	seat := rng.IntN(2)
	players[seat].Name = "thrower"
	players[seat].New = func(setup engine.Setup) engine.Bot {
		b.Bot = bot.New(setup)
		return b
	}
	r := record(t, maps.Generate(seed), *throwTurns, players...)
	return r, engine.Player(seat + 1), b.thrown
}

// By default this takes a few games, and allows for their luck. The manual has the command
// for a measurement.
func TestAThrowIsTheCostliestMistake(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole games")
	}
	const seedsOfAKind = 10_000
	found, all := 0, 0
	for i, kind := range throwKinds {
		foundOfKind := 0
		for seed, lost := *throwSeed+uint64(i)*seedsOfAKind, 0; lost < *throws; seed++ {
			r, player, turn := playThrown(t, kind, seed)
			if turn == 0 || r.Result.Winner != player.Opponent() {
				continue
			}
			lost++
			if mistakes := analyse(t, r, player).Mistakes; len(mistakes) > 0 && mistakes[0].Turn == turn {
				foundOfKind++
			}
		}
		t.Logf("a throw %s: %d of %d", kind.name, foundOfKind, *throws)
		found, all = found+foundOfKind, all+*throws
	}
	const luck = 1
	if want := all*8/10 - luck; found < want {
		t.Errorf("the throw is the costliest mistake in %d of %d games, want %d", found, all, want)
	}
}
