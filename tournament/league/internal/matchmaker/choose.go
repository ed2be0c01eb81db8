package matchmaker

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// minMeetings is every player's due. A player with fewer is new.
	minMeetings = 16
	// maxMeetings is where a player's doubt is given up, as between equal players it never ends.
	maxMeetings = 500
)

// A rule says whether two players may meet now.
type rule func(a, b *player) bool

func always(_, _ *player) bool { return true }

func bothFree(a, b *player) bool { return !a.busy() && !b.busy() }

// chooseUseful returns the next two of a field to meet, under the first of the rules that
// allows a useful meeting, or nils if none does.
func chooseUseful(field []*player, random rand.Source, rules ...rule) (a, b *player) {
	assessDoubts(field)
	for _, allowed := range rules {
		if a := neediest(field, (*player).unsettled, allowed); a != nil {
			return a, opponentFor(a, field, allowed, random)
		}
	}
	return missingLink(field)
}

// chooseAny is like chooseUseful, but always returns two players.
func chooseAny(field []*player, random rand.Source) (a, b *player) {
	if a, b := chooseUseful(field, random, always); a != nil {
		return a, b
	}
	if a := neediest(field, func(*player) bool { return true }, always); a != nil {
		return a, opponentFor(a, field, always, random)
	}
	return anyTwo(field, random)
}

func (p *player) unsettled() bool { return p.unsure && p.committed() < maxMeetings }

// need is about how much one more meeting would cut the error in a player's rank.
// The constant gives a share to a player who stands alone, or only seems to by luck.
func (p *player) need() float64 {
	const leastDoubt = 4
	return (leastDoubt + p.doubt) / float64(p.committed()+1)
}

// neediest returns the eligible player in most need who has an opponent, or nil.
func neediest(field []*player, eligible func(*player) bool, allowed rule) *player {
	var best *player
	for _, p := range field {
		if eligible(p) && (best == nil || p.need() > best.need()) && slices.ContainsFunc(field, p.canMeet(allowed)) {
			best = p
		}
	}
	return best
}

// opponentFor draws an opponent for a player who can play.
func opponentFor(a *player, field []*player, allowed rule, random rand.Source) *player {
	weights, canMeet := make([]float64, len(field)), a.canMeet(allowed)
	for i, b := range field {
		if canMeet(b) {
			weights[i] = appeal(a, a.against(b), len(field)-1)
		}
	}
	return field[draw(weights, random)]
}

// appeal weighs one of a's match-ups, among so many rivals.
func appeal(a *player, u matchUp, rivals int) float64 {
	const (
		wellKnown  = 4 * minMeetings
		maxShares  = 3    // Each rival's even part of a player's meetings is one share.
		overplayed = 1e-3 // Beyond that, the appeal is multiplied by this.
	)
	// The cube favours close games, which teach most. The root keeps some distant
	// ones: a sharper choice stretches the scale, and the intervals then miss.
	even := evenness(a, u.opponent)
	closeness := float64(even*even*even) + math.Sqrt(even)/10

	if a.meetings < minMeetings {
		return float64(closeness * float64(1+min(u.opponent.meetings, wellKnown)))
	}
	if u.meetings()*rivals > maxShares*a.meetings {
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
