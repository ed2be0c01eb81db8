package leader

import (
	"math"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// none stands for no planet. Every choice here gives ties to the lowest number.
const none = -1

// strongest returns the player's planet with the most ships, apart from those
// in except, or none.
func strongest(s *engine.State, player engine.Player, except []int) int {
	best := none
	for i, p := range s.Planets {
		if p.Owner == player && (best == none || p.Ships > s.Planets[best].Ships) && !slices.Contains(except, i) {
			best = i
		}
	}
	return best
}

// appendOwned appends the numbers of a player's planets.
func appendOwned(planets []int, s *engine.State, player engine.Player) []int {
	for i, p := range s.Planets {
		if p.Owner == player {
			planets = append(planets, i)
		}
	}
	return planets
}

// nearest returns the candidate closest to a planet and its distance, or none.
func nearest(b *engine.Board, planet int, candidates []int) (best, distance int) {
	best, distance = none, math.MaxInt
	for _, c := range candidates {
		if d := b.Distance(planet, c); d < distance {
			best, distance = c, d
		}
	}
	return best, distance
}

// The sides sort out the planets of one state.
type sides struct {
	ours, theirs []int
	leaders      []int
}

// reset picks up to n leaders: our planet nearest to an enemy planet, then our
// strongest others.
func (r *sides) reset(s *engine.State, n int) {
	r.ours = appendOwned(r.ours[:0], s, engine.Me)
	r.theirs = appendOwned(r.theirs[:0], s, engine.Enemy)
	r.leaders = r.leaders[:0]

	front, frontDistance := none, math.MaxInt
	for _, planet := range r.ours {
		if _, d := nearest(s.Board, planet, r.theirs); d < frontDistance {
			front, frontDistance = planet, d
		}
	}
	if front != none {
		r.leaders = append(r.leaders, front)
	}
	for len(r.leaders) < min(n, len(r.ours)) {
		r.leaders = append(r.leaders, strongest(s, engine.Me, r.leaders))
	}
}
