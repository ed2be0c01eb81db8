package matchmaker

import "slices"

const (
	quartersEach = 4
	// maxDrops is how many dropped meetings in a row make a match-up spent.
	maxDrops = 3
)

// A player is all that is known of one ID.
type player struct {
	id      int
	present bool
	anchor  bool
	learns  bool

	matchUps    []matchUp // They are in order of the opponent's ID.
	meetings    int       // It leaves out repeats.
	opponents   int       // It met so many in those meetings.
	outstanding int       // So many of its meetings are chosen but not absorbed.

	strength    float64 // These are the odds of beating a player of strength 1.
	information float64 // This is what its meetings say about the logarithm of strength.
	priorShare  float64 // It is 1 ÷ opponents.

	// These are as of the last choice.
	level    float64 // It is the logarithm of strength.
	variance float64 // It is that of level.
	doubt    float64 // It is about its rank.
	unsure   bool    // Its order against some other player is.
}

// A matchUp is a player's record against one opponent, who holds its mirror image.
type matchUp struct {
	opponent  *player
	won, lost int32 // They are in quarters of a meeting.
	drops     int32 // They count from the last result.
	repeated  bool
}

func (u matchUp) meetings() int { return int(u.won+u.lost) / quartersEach }

// spent reports whether another meeting would probably teach nothing.
func (u matchUp) spent() bool { return u.repeated || u.drops >= maxDrops }

// committed counts a player's meetings, with those that are outstanding.
func (p *player) committed() int { return p.meetings + p.outstanding }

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

// canMeet returns a test of whether an opponent is allowed, and their match-up not spent.
func (p *player) canMeet(allowed rule) func(opponent *player) bool {
	return func(opponent *player) bool {
		return opponent != p && allowed(p, opponent) && !p.against(opponent).spent()
	}
}

// busy reports whether another meeting would have to wait for a player.
func (p *player) busy() bool { return p.learns && p.outstanding > 0 }

func record(a, b *player, r Result) {
	a.note(b, r.Quarters, r.Repeat)
	b.note(a, quartersEach-r.Quarters, r.Repeat)
}

func recordDrop(a, b *player) {
	a.edit(b).drops++
	b.edit(a).drops++
}

func (p *player) note(opponent *player, quarters int, repeat bool) {
	u := p.edit(opponent)
	u.drops = 0
	if repeat {
		u.repeated = true
		return
	}
	if u.meetings() == 0 {
		p.opponents++
		p.priorShare = 1 / float64(p.opponents)
	}
	u.won += int32(quarters)
	u.lost += int32(quartersEach - quarters)
	p.meetings++
}
