package tournament

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/planetwars/planetwars/tournament/internal/duel"
	"github.com/planetwars/planetwars/tournament/internal/warm"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Comparison says whether the first of two bots is the better. It counts the
// pairs of games in order, up to the one that decided it, so it is the same however many
// games were played at once.
type Comparison struct {
	Verdict       rating.Verdict
	Gain          rating.Rating      // It says how much stronger the first bot is.
	LLR           float64            // It is the test's log-likelihood ratio.
	rating.Record                    // It is the first bot's.
	Pairs         rating.Pentanomial // So are these.
	Forfeits      [2]int             // Each bot forfeited so many games.
	Identical     bool               // On every map, swapping the bots changed no order.

	// Lost has the first bot's losses, in order. Against opponents, it has only those
	// where the second bot did better.
	Lost []Loss

	// FirstFaults has the earliest forfeit of each bot that has any.
	FirstFaults [2]*replay.Fault
	// RestsOnForfeits is true if the pairs without a forfeit do not give the verdict.
	RestsOnForfeits bool

	// Against has the opponents, if there are any. OneSided is true if each of them won
	// all its games or lost them all, which says nothing of the two bots.
	Against  []Opponent
	OneSided bool
}

// An Opponent is a bot that both bots of a comparison played.
type Opponent struct {
	Name       string
	Records    [2]rating.Record // They are the two bots', against it.
	Forfeits   int
	FirstFault *replay.Fault // It is nil without forfeits.
}

// A Loss is a game that the first bot of a comparison lost.
type Loss struct {
	ID     string `json:"id"`
	Map    string `json:"map"`
	Player int    `json:"player"` // It is 1 or 2.
	Seed   uint64 `json:"seed"`
	Winner string `json:"winner"`
}

// GamesPerPair returns how many games it takes a comparison with so many opponents to play both
// seats once.
func GamesPerPair(opponents int) int { return duel.GamesPerPair(opponents) }

// Compare plays a tournament of one round until the test decides whether the first bot
// is better than the second, or the maps run out. Two bots play each other. In a gauntlet
// that two bots run, both play the rest, and the test is on the difference in their
// results on each map; it gives up after 100 maps that are [Comparison.OneSided].
//
// Like [Tournament.Run], it may return both the comparison so far and an error. A pair
// with a game that cannot be played is left out, and reported in the error.
func (t *Tournament) Compare(ctx context.Context, test rating.SPRT) (*Comparison, error) {
	return t.compare(ctx, test, func(r *run) (supply, error) {
		list, err := r.enterMaps()
		list, r.toSave = list.splitUnsaved() // A map without games is stored with its first.
		return supply{maps: list.distinct, pairs: list.len()}, err
	})
}

// CompareOnFairMaps is like [Tournament.Compare], for maps that favour neither seat, such as
// generated ones. It takes each only when it is needed, and plays up to maxGames. The two seats of
// a pair then have a map each, which about halves the games. Two bots keep to one map for both
// while they mostly mirror each other, and so does a folder whose games began that way.
func (t *Tournament) CompareOnFairMaps(ctx context.Context, test rating.SPRT, maxGames int) (*Comparison, error) {
	perPair := duel.GamesPerPair(len(t.Bots) - 2)
	if maxGames < perPair {
		return nil, fmt.Errorf("this comparison takes at least %d games, not %d", perPair, maxGames)
	}
	return t.compare(ctx, test, func(r *run) (supply, error) {
		manifest := &r.ledger.Manifest
		manifest.MapPerGame = manifest.MapPerGame || r.ledger.Games() == 0
		return supply{maps: r.enterEachMap, pairs: maxGames / perPair, areFair: manifest.MapPerGame}, nil
	})
}

func (t *Tournament) compare(ctx context.Context, test rating.SPRT, enterMaps func(*run) (supply, error)) (*Comparison, error) {
	const maxElo = 1000
	if len(t.Bots) != 2 && t.Gauntlet != 2 || t.Rounds > 1 {
		return nil, errors.New("a comparison takes one round, and two bots or a gauntlet that two bots run")
	}
	if valid := test.Elo0 < test.Elo1 && math.Abs(test.Elo0) <= maxElo && math.Abs(test.Elo1) <= maxElo; !valid {
		return nil, errors.New("elo0 must be less than elo1, and both within ±1000")
	}
	return warm.Run(t.Dir, t.Notify, func(k *warm.Keeper) (*Comparison, error) { return t.compareWith(ctx, k, test, enterMaps) })
}

func (t *Tournament) compareWith(ctx context.Context, k *warm.Keeper, test rating.SPRT, enterMaps func(*run) (supply, error)) (*Comparison, error) {
	s := &sequence{test: test}
	defer s.stop()
	r, err := t.begin(ctx, func(r *run) error {
		from, err := enterMaps(r)
		if err != nil {
			return err
		}
		sides := duel.Sides{New: r.entrants[0], Old: r.entrants[1], Opponents: r.entrants[2:], FairMaps: from.areFair}
		err = s.start(r.ledger, sides, from, r.monitor.Begin("counting played games"))
		r.progress = Progress{Done: s.tally.Games, Total: from.pairs * duel.GamesPerPair(len(sides.Opponents))}
		return err
	})
	if err != nil {
		return nil, err
	}

	// Its first games could otherwise wait behind hundreds that it will never need.
	const firstJobs = 32
	most := t.jobs()
	err = r.play(ctx, k, s, func() int { return min(most, firstJobs+s.heard) })
	return s.conclude(), errors.Join(err, r.close())
}

func (s *sequence) conclude() *Comparison {
	t, bots := s.tally, s.ledger.Manifest.Bots
	c := &Comparison{
		Verdict: s.verdict, Gain: t.Gain(), LLR: t.LLR(s.test), Record: t.Record, Pairs: t.Pairs,
		Identical: t.Identical, OneSided: t.IsOneSided(),
		Forfeits:        [2]int{t.Forfeits[t.New], t.Forfeits[t.Old]},
		FirstFaults:     [2]*replay.Fault{t.FirstFault(t.New), t.FirstFault(t.Old)},
		RestsOnForfeits: s.verdict != rating.Undecided && t.FairVerdict(s.test) != s.verdict,
	}
	for i, bot := range t.Opponents {
		c.Against = append(c.Against, Opponent{Name: bots[bot].Name, Records: t.Against[i], Forfeits: t.Forfeits[bot], FirstFault: t.FirstFault(bot)})
	}
	for _, key := range t.Lost {
		game, seat := s.ledger.Identify(key), slices.Index(key.Bots[:], t.New)
		c.Lost = append(c.Lost, Loss{ID: game.ID, Map: s.ledger.Maps[key.Map].Name, Player: seat + 1, Seed: game.Seed, Winner: bots[key.Bots[1-seat]].Name})
	}
	return c
}
