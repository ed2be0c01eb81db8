package tournament

import (
	"context"
	"errors"
	"math"

	"github.com/planetwars/planetwars/tournament/rating"
)

// A Comparison says whether the first of two bots is the better. It counts the
// pairs in the order of the maps, up to the one that decided it, so it is the
// same however many games were played at once.
type Comparison struct {
	Verdict   rating.Verdict
	Record    // the first bot's
	Pairs     rating.Pentanomial
	Forfeits  [2]int // games forfeited by each bot
	Identical bool   // in every pair, swapping the bots changed no order
	Lost      []Loss // by the first bot, in order
}

// A Loss is a game that the first bot of a comparison lost.
type Loss struct {
	ID     string `json:"id"`
	Map    string `json:"map"`
	Player int    `json:"player"` // 1 or 2
	Seed   uint64 `json:"seed"`
}

// Compare plays a tournament of two bots and one round until the test decides
// or the maps run out. Like [Tournament.Run], it may return both the comparison
// so far and an error.
func (t *Tournament) Compare(ctx context.Context, test rating.SPRT) (*Comparison, error) {
	const maxElo = 1000
	if len(t.Bots) != 2 || t.Rounds > 1 {
		return nil, errors.New("a comparison takes two bots and one round")
	}
	if valid := test.Elo0 < test.Elo1 && math.Abs(test.Elo0) <= maxElo && math.Abs(test.Elo1) <= maxElo; !valid {
		return nil, errors.New("elo0 must be less than elo1, and both within ±1000")
	}
	r, err := t.begin(ctx)
	if err != nil {
		return nil, err
	}
	c, next := &Comparison{Verdict: rating.Undecided}, 0
	r.decided = func() bool {
		for ; c.Verdict == rating.Undecided && next < len(r.mapOrder); next++ {
			if r.mapOrder[next] == duplicateMap {
				continue
			}
			if !c.addPair(r.ledger, r.key(r.mapOrder[next], 1, [2]int{0, 1})) {
				return false
			}
			c.Verdict = test.Verdict(c.Pairs)
		}
		return true
	}
	err = r.playAll(ctx)
	return c, errors.Join(err, r.close())
}

// addPair counts a game and its seat-swapped twin, if both have been played.
func (c *Comparison) addPair(l *ledger, key gameKey) bool {
	keys := [2]gameKey{key, key.swapped()}
	first, firstPlayed := l.games[keys[0]]
	second, secondPlayed := l.games[keys[1]]
	if !firstPlayed || !secondPlayed {
		return false
	}
	c.Identical = first == second && (c.Identical || c.Games() == 0)
	c.Pairs[first.halfPoints(0)+second.halfPoints(1)]++
	for seat, o := range [2]outcome{first, second} {
		if c.add(o.halfPoints(seat)); o.halfPoints(seat) == 0 {
			g := l.identify(keys[seat])
			c.Lost = append(c.Lost, Loss{ID: g.ID, Map: l.maps[key.mapIndex].Name, Player: seat + 1, Seed: g.Seed})
		}
		for bot, botSeat := range [2]int{seat, 1 - seat} {
			if o.forfeited[botSeat] {
				c.Forfeits[bot]++
			}
		}
	}
	return true
}
