package matchmaker

import "math"

// A roster holds every player that has been named, and keeps a running
// Bradley-Terry fit of their strengths.
type roster struct {
	players []*player // They are indexed by ID.
	turn    int       // This ID was last refitted out of turn.
}

func (r *roster) get(id int) *player {
	for len(r.players) <= id {
		r.players = append(r.players, &player{id: len(r.players), strength: 1})
	}
	return r.players[id]
}

// fit brings all the strengths close to the likeliest.
func (r *roster) fit() {
	const sweeps = 100
	for range sweeps {
		for _, p := range r.players {
			p.refit()
		}
	}
}

// refitAfter follows a result between a and b. It also refits one other player,
// each in turn, so that the news reaches those who do not play.
func (r *roster) refitAfter(a, b *player) {
	if a.informativePairs > b.informativePairs {
		a, b = b, a // The less known player should give way first.
	}
	a.refit()
	b.refit()
	for range r.players {
		r.turn = (r.turn + 1) % len(r.players)
		if p := r.players[r.turn]; p.informativePairs > 0 {
			p.refit()
			return
		}
	}
}

// refit takes one step of Newman's iteration towards the player's likeliest
// strength. The prior is that of package rating: an imaginary draw, shared among
// the opponents.
func (p *player) refit() {
	if p.informativePairs == 0 {
		return
	}
	var upsetWins, upsetLosses, information float64
	for _, u := range p.matchUps {
		if u.pairs() == 0 {
			continue
		}
		prior := max(p.priorShare, u.opponent.priorShare)
		scale := 1 / (p.strength + u.opponent.strength)
		win, loss := p.strength*scale, u.opponent.strength*scale
		upsetWins += float64((float64(u.won) + prior) * loss)
		upsetLosses += float64((float64(u.lost) + prior) * win)
		information += float64(float64(u.pairs()) * win * loss)
	}
	const limit = 1e100 // It keeps the longest ladder of sure wins within float64.
	p.strength = min(max(p.strength*upsetWins/upsetLosses, 1/limit), limit)
	p.information = information
}

// variance estimates the variance of the logarithm of a player's strength, once
// its outstanding pairs are in. A pair counts as one game, since the second game
// often echoes the first.
func (p *player) variance() float64 {
	// Lopsided pairs hardly measure a gap, but they do show which way it goes.
	// Without this floor a player who wins everything would always be in doubt.
	const leastPerPair = 0.05
	perPair := max(p.information/float64(max(p.informativePairs, 1)), leastPerPair)
	return 1 / (perPair * float64(max(p.committed(), 1)))
}

// evenness is 1 for equal players, and falls towards 0 as one is surer to win.
// What a game teaches is proportional to it.
func evenness(a, b *player) float64 {
	sum := a.strength + b.strength
	return 4 * (a.strength / sum) * (b.strength / sum)
}

// logarithm approximates math.Log, whose last digits differ between platforms.
func logarithm(x float64) float64 {
	const halvings = 20
	for range halvings {
		x = math.Sqrt(x)
	}
	return float64((x - 1) * (1 << halvings))
}
