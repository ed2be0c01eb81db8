// Package starter holds the contest's five sparring partners. All but Random
// make the moves of the originals, except that they leave out idle orders.
package starter

import (
	"math/rand/v2"

	"github.com/planetwars/planetwars/engine"
)

// Bully sends half of its strongest planet at the weakest planet that it does
// not own, one fleet at a time.
func Bully() engine.Bot {
	return engine.BotFunc(func(s *engine.State) []engine.Order {
		if fleetsInFlight(s) > 0 {
			return nil
		}
		source := best(s, mine, func(ships, _ int) ratio { return ratio{ships, 1} })
		target := best(s, notMine, func(ships, _ int) ratio { return ratio{1, 1 + ships} })
		return sendHalf(s, source, target)
	})
}

// Prospector is Bully with both choices weighed by growth.
func Prospector() engine.Bot {
	return engine.BotFunc(func(s *engine.State) []engine.Order { return prospect(s, 1, notMine) })
}

// Dual is Prospector with more fleets in flight when it is behind, and only
// enemy targets when it is ahead.
func Dual() engine.Bot {
	return engine.BotFunc(func(s *engine.State) []engine.Order {
		moreShips := s.Ships(engine.Me) > s.Ships(engine.Enemy)
		moreGrowth := s.Production(engine.Me) > s.Production(engine.Enemy)
		switch {
		case moreShips && moreGrowth:
			return prospect(s, 1, enemy)
		case moreGrowth:
			return prospect(s, 1, notMine)
		case moreShips:
			return prospect(s, 3, notMine)
		}
		return prospect(s, 5, notMine)
	})
}

// Rage sends everything from each planet that has ten turns of growth at the
// nearest enemy planet.
func Rage() engine.Bot {
	return engine.BotFunc(func(s *engine.State) (orders []engine.Order) {
		for source, p := range s.Planets {
			if p.Owner != engine.Me || p.Ships < max(1, 10*s.Board.Growth(source)) {
				continue
			}
			target := none
			for i, q := range s.Planets {
				if q.Owner == engine.Enemy && (target == none || s.Board.Distance(source, i) < s.Board.Distance(source, target)) {
					target = i
				}
			}
			if target != none {
				orders = append(orders, engine.Order{Source: source, Destination: target, Ships: p.Ships})
			}
		}
		return orders
	})
}

// Random sends half of any of its planets at any planet, one fleet at a time.
func Random(seed uint64) engine.Bot {
	rng := rand.New(rand.NewPCG(seed, 0))
	return engine.BotFunc(func(s *engine.State) []engine.Order {
		var sources []int
		for i, p := range s.Planets {
			if p.Owner == engine.Me {
				sources = append(sources, i)
			}
		}
		if len(sources) == 0 || fleetsInFlight(s) > 0 {
			return nil
		}
		return sendHalf(s, sources[rng.IntN(len(sources))], rng.IntN(len(s.Planets)))
	})
}

func prospect(s *engine.State, maxFleets int, isTarget func(engine.Player) bool) []engine.Order {
	if fleetsInFlight(s) >= maxFleets {
		return nil
	}
	source := best(s, mine, func(ships, growth int) ratio { return ratio{ships, 1 + growth} })
	target := best(s, isTarget, func(ships, growth int) ratio { return ratio{1 + growth, ships} })
	return sendHalf(s, source, target)
}

func mine(owner engine.Player) bool    { return owner == engine.Me }
func notMine(owner engine.Player) bool { return owner != engine.Me }
func enemy(owner engine.Player) bool   { return owner == engine.Enemy }

const none = -1

// A ratio is a score, infinite if its denominator is 0.
type ratio struct{ numerator, denominator int }

// best returns the first planet with the highest positive score among those
// whose owner is eligible, or none.
func best(s *engine.State, eligible func(engine.Player) bool, score func(ships, growth int) ratio) int {
	planet, highest := none, ratio{0, 1}
	for i, p := range s.Planets {
		r := score(p.Ships, s.Board.Growth(i))
		if eligible(p.Owner) && int64(r.numerator)*int64(highest.denominator) > int64(highest.numerator)*int64(r.denominator) {
			planet, highest = i, r
		}
	}
	return planet
}

func sendHalf(s *engine.State, source, target int) []engine.Order {
	if source == none || target == none || source == target || s.Planets[source].Ships < 2 {
		return nil
	}
	return []engine.Order{{Source: source, Destination: target, Ships: s.Planets[source].Ships / 2}}
}

func fleetsInFlight(s *engine.State) (n int) {
	for _, f := range s.Fleets {
		if f.Owner == engine.Me {
			n++
		}
	}
	return n
}
