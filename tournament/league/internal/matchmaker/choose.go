package matchmaker

import (
	"math"
	"math/rand/v2"
)

const (
	// minPairs is every player's due. A player with fewer is new.
	minPairs = 16
	// maxPairs is where a player's doubt is given up, as between equal players it never ends.
	maxPairs = 500
)

// choose returns the next pair of a field of two or more, or nils if none is useful.
func choose(field []*player, insist bool, random rand.Source) (a, b *player) {
	guessStrengths(field)
	assessDoubts(field)
	if a := neediest(field, (*player).unsettled); a != nil {
		return a, opponentFor(a, field, random)
	}
	if a, b := missingLink(field); a != nil {
		return a, b
	}
	if !insist {
		return nil, nil
	}
	if a := neediest(field, func(*player) bool { return true }); a != nil {
		return a, opponentFor(a, field, random)
	}
	return anyTwo(field, random)
}

// guessStrengths puts each player without results where its predecessor is.
func guessStrengths(field []*player) {
	for _, p := range field {
		if p.informativePairs == 0 && p.predecessor != nil {
			p.strength = p.predecessor.strength
		}
	}
}

func (p *player) unsettled() bool { return p.doubt > 0 && p.committed() < maxPairs }

// need is about how much one more pair would cut the error in a player's rank.
// The constant gives a share to a player who stands alone, or only seems to by luck.
func (p *player) need() float64 {
	const leastDoubt = 4
	return (leastDoubt + p.doubt) / float64(p.committed()+1)
}

// neediest returns the eligible player in most need who has an opponent, or nil.
func neediest(field []*player, eligible func(*player) bool) *player {
	var best *player
	for _, p := range field {
		if eligible(p) && (best == nil || p.need() > best.need()) && p.canPlay(field) {
			best = p
		}
	}
	return best
}

// opponentFor draws an opponent for a player who can play.
func opponentFor(a *player, field []*player, random rand.Source) *player {
	weights := make([]float64, len(field))
	for i, b := range field {
		if u := a.against(b); b != a && !u.spent() {
			weights[i] = appeal(a, u, len(field)-1)
		}
	}
	return field[draw(weights, random)]
}

// appeal weighs one of a's match-ups, among so many rivals.
func appeal(a *player, u matchUp, rivals int) float64 {
	const (
		wellKnown  = 4 * minPairs
		maxShares  = 3    // Each rival's even part of a player's pairs is one share.
		overplayed = 1e-3 // Beyond that, the appeal is multiplied by this.
	)
	// The square favours close games, which teach most. The root keeps some distant
	// ones: a sharper choice stretches the scale, and the intervals then miss.
	even := evenness(a, u.opponent)
	closeness := float64(even*even) + math.Sqrt(even)/10

	if a.informativePairs < minPairs {
		return float64(closeness * float64(1+min(u.opponent.informativePairs, wellKnown)))
	}
	if u.pairs()*rivals > maxShares*a.informativePairs {
		closeness *= overplayed
	}
	return float64(closeness * u.opponent.need())
}

// draw returns an index with a chance proportional to its weight.
func draw(weights []float64, random rand.Source) int {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	fraction := float64(random.Uint64()>>11) / (1 << 53)
	left := float64(fraction * total)
	chosen := 0
	for i, w := range weights {
		if w > 0 && left >= 0 {
			chosen = i
			left -= w
		}
	}
	return chosen
}

func anyTwo(field []*player, random rand.Source) (a, b *player) {
	size := uint64(len(field))
	first := random.Uint64() % size
	offset := 1 + random.Uint64()%(size-1)
	return field[first], field[(first+offset)%size]
}
