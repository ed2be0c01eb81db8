package matchmaker

import "slices"

const (
	halfPointsPerPair = 4
	// maxDrops is how many dropped pairs in a row make a match-up spent.
	maxDrops = 3
)

// A player is all that is known of one ID.
type player struct {
	id          int
	present     bool
	anchor      bool
	predecessor *player // It may be nil.

	matchUps         []matchUp // They are in order of the opponent's ID.
	informativePairs int       // It leaves out repeats.
	opponents        int       // It met so many in those pairs.
	outstanding      int       // So many of its pairs are chosen but not absorbed.

	strength    float64 // These are the odds of beating a player of strength 1.
	information float64 // This is what its pairs say about the logarithm of strength.
	priorShare  float64 // It is 1 ÷ opponents.
	doubt       float64 // It is about its rank, as of the last choice.
}

// A matchUp is a player's record against one opponent, who holds its mirror image.
type matchUp struct {
	opponent  *player
	won, lost int32 // They are in half points.
	drops     int32 // They count from the last result.
	repeated  bool
}

func (u matchUp) pairs() int { return int(u.won+u.lost) / halfPointsPerPair }

// spent reports whether another pair would probably teach nothing.
func (u matchUp) spent() bool { return u.repeated || u.drops >= maxDrops }

// committed counts a player's pairs, with those that are outstanding.
func (p *player) committed() int { return p.informativePairs + p.outstanding }

func (p *player) search(opponent *player) (at int, found bool) {
	return slices.BinarySearchFunc(p.matchUps, opponent.id, func(u matchUp, id int) int { return u.opponent.id - id })
}

// against returns the record against an opponent, which may be empty.
func (p *player) against(opponent *player) matchUp {
	if at, found := p.search(opponent); found {
		return p.matchUps[at]
	}
	return matchUp{opponent: opponent}
}

// edit returns the record against an opponent, to be changed at once.
func (p *player) edit(opponent *player) *matchUp {
	at, found := p.search(opponent)
	if !found {
		p.matchUps = slices.Insert(p.matchUps, at, matchUp{opponent: opponent})
	}
	return &p.matchUps[at]
}

// canPlay reports whether a player has a match-up in the field that is not spent.
func (p *player) canPlay(field []*player) bool {
	open := len(field) - 1
	for _, u := range p.matchUps {
		if u.spent() && u.opponent.present {
			open--
		}
	}
	return open > 0
}

func record(a, b *player, r Result) {
	a.note(b, r.HalfPoints, r.Repeat)
	b.note(a, halfPointsPerPair-r.HalfPoints, r.Repeat)
}

func recordDrop(a, b *player) {
	a.edit(b).drops++
	b.edit(a).drops++
}

func (p *player) note(opponent *player, halfPoints int, repeat bool) {
	u := p.edit(opponent)
	u.drops = 0
	if repeat {
		u.repeated = true
		return
	}
	if u.pairs() == 0 {
		p.opponents++
		p.priorShare = 1 / float64(p.opponents)
	}
	u.won += int32(halfPoints)
	u.lost += int32(halfPointsPerPair - halfPoints)
	p.informativePairs++
}
