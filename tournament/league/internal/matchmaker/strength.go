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
	if a.meetings > b.meetings {
		a, b = b, a // The less known player should give way first.
	}
	a.refit()
	b.refit()
	for range r.players {
		r.turn = (r.turn + 1) % len(r.players)
		if p := r.players[r.turn]; p.meetings > 0 {
			p.refit()
			return
		}
	}
}

// refit takes one step of Newman's iteration towards the player's likeliest
// strength. The prior is an imaginary draw, shared among the opponents.
func (p *player) refit() {
	if p.meetings == 0 {
		return
	}
	var upsetWins, upsetLosses, information float64
	for _, u := range p.matchUps {
		if u.meetings() == 0 {
			continue
		}
		prior := max(p.priorShare, u.opponent.priorShare)
		scale := 1 / (p.strength + u.opponent.strength)
		win, loss := p.strength*scale, u.opponent.strength*scale
		upsetWins += float64((float64(u.won) + prior) * loss)
		upsetLosses += float64((float64(u.lost) + prior) * win)
		information += float64(float64(u.meetings()) * win * loss)
	}
	const limit = 1e100 // It keeps the longest ladder of sure wins within float64.
	p.strength = min(max(p.strength*upsetWins/upsetLosses, 1/limit), limit)
	p.information = information
}

// expectedVariance estimates the variance of the logarithm of a player's strength, once
// its outstanding meetings are in. A meeting counts as one game, since a second game
// on its map mostly echoes the first.
func (p *player) expectedVariance() float64 {
	// Lopsided meetings hardly measure a gap, but they do show which way it goes.
	// Without this floor a player who wins everything would always be in doubt.
	const leastPerMeeting = 0.05
	perMeeting := max(p.information/float64(max(p.meetings, 1)), leastPerMeeting)
	return 1 / (perMeeting * float64(max(p.committed(), 1)))
}

// logarithm approximates math.Log, whose last digits differ between platforms.
func logarithm(x float64) float64 {
	const halvings = 20
	for range halvings {
		x = math.Sqrt(x)
	}
	return float64((x - 1) * (1 << halvings))
}
