package show

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/coach/analysis"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A candidate is a game that has a replay, and that one of the standings won from another by play.
type candidate struct {
	id, mapID string
	row       replay.Result
	places    [2]int // They are indexes into the standings, by seat.
}

// A pick is a candidate that is in the show.
type pick struct {
	*candidate
	replay *replay.Replay
	reason string
}

// A category is a kind of game of which the show has one.
type category struct {
	reason    string
	promise   func(*candidate) int            // It judges a row. Only what is above 0 is of the kind.
	shortlist int                             // So many of the most promising have their replays read.
	merit     func(winners []float64) float64 // It judges the winner's chances, likewise.
}

// A chooser picks the games of one folder. It does so alike on every run.
type chooser struct {
	dir       string
	standings []tournament.Standing
	picks     []pick
	damaged   []string // It says what is wrong with each replay that was passed over.
}

// categories asks for a comeback only once. If every game were one, the hall would learn to back
// whoever is behind.
func (c *chooser) categories() []category {
	topTwo := func(g *candidate) int { return 2 - slices.Max(g.places[:]) }
	placesClimbed := func(g *candidate) int {
		winner := g.row.Winner - 1
		return c.standings[g.places[winner]].Rank - c.standings[g.places[1-winner]].Rank
	}
	// A row does not tell a comeback, so they are sought in the best quarter of the field first.
	quarter := func(g *candidate) int { return 4 - 4*slices.Max(g.places[:])/len(c.standings) }
	return []category{
		{"The top of the table", topTwo, 24, suspense},
		{"An upset", placesClimbed, 12, suspense},
		{"A comeback", quarter, 40, comeback},
	}
}

// suspense is how far the chance swings in all, and then how near even it stays. By the second
// alone, the best game would be a stalemate.
func suspense(chances []float64) (total float64) {
	last := 0.5
	for _, chance := range chances {
		total += math.Abs(chance-last) + min(chance, 1-chance)/float64(len(chances))
		last = chance
	}
	return total
}

// comeback is how far the winner's chance fell below two in five.
func comeback(chances []float64) float64 { return 0.4 - slices.Min(chances) }

func (c *chooser) choose(ctx context.Context, games iter.Seq2[*rundir.Game, error]) ([]pick, error) {
	candidates, err := c.candidates(games)
	if err != nil {
		return nil, err
	}
	for _, kind := range c.categories() {
		best, mostMerit := pick{}, 0.0
		for _, g := range c.shortlist(candidates, kind) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			r, err := rundir.ReadReplay(c.dir, g.id, g.row)
			if err != nil && !slices.Contains(c.damaged, err.Error()) {
				c.damaged = append(c.damaged, err.Error())
			}
			if err != nil || !viewer.Of(r).Fits() {
				continue
			}
			if merit := kind.merit(sampleChances(r)); merit > mostMerit {
				best, mostMerit = pick{g, r, kind.reason}, merit
			}
		}
		if best.candidate != nil {
			c.picks = append(c.picks, best)
		}
	}
	return c.picks, nil
}

func (c *chooser) candidates(games iter.Seq2[*rundir.Game, error]) (candidates []*candidate, err error) {
	kept, err := rundir.ReplayIDs(c.dir)
	if len(kept) == 0 {
		return nil, err
	}
	places := map[string]int{}
	for place, s := range c.standings {
		places[s.Name] = place
	}
	for g, err := range games {
		if err != nil {
			return nil, err
		}
		first, isFirstRanked := places[g.Bots[0]]
		second, isSecondRanked := places[g.Bots[1]]
		_, isKept := slices.BinarySearch(kept, g.ID)
		if isKept && isFirstRanked && isSecondRanked && g.Winner != engine.Neutral && g.Reason != engine.Forfeit {
			candidates = append(candidates, &candidate{g.ID, g.MapID, g.Result, [2]int{first, second}})
		}
	}
	return candidates, nil
}

// shortlist prefers bots and maps that are not yet in the show. Ids are hashes, so among equals it takes
// a fair sample.
func (c *chooser) shortlist(candidates []*candidate, kind category) []*candidate {
	list := slices.DeleteFunc(slices.Clone(candidates), func(g *candidate) bool {
		return kind.promise(g) <= 0 || slices.ContainsFunc(c.picks, g.repeats)
	})
	slices.SortFunc(list, func(a, b *candidate) int {
		return cmp.Or(c.appearances(a)-c.appearances(b), kind.promise(b)-kind.promise(a), strings.Compare(a.id, b.id))
	})
	return list[:min(len(list), kind.shortlist)]
}

// repeats reports whether a pick has the same bots on the same map, as it is then often the same game.
func (g *candidate) repeats(p pick) bool { return g.mapID == p.mapID && g.botsShared(p) == 2 }

// appearances counts those of a game's bots, and of its map, in the show so far.
func (c *chooser) appearances(g *candidate) (n int) {
	for _, p := range c.picks {
		n += g.botsShared(p)
		if g.mapID == p.mapID {
			n++
		}
	}
	return n
}

func (g *candidate) botsShared(p pick) (n int) {
	for _, place := range g.places {
		if slices.Contains(p.places[:], place) {
			n++
		}
	}
	return n
}

// sampleChances returns the winner's chance in about a dozen positions, evenly spread.
func sampleChances(r *replay.Replay) (chances []float64) {
	stride := 1 + r.Result.Turns/12
	for s := range r.States() {
		if s.Turn%stride != 0 {
			continue
		}
		chance := analysis.ChanceIn(s, r.Rules.Turns).Float()
		if r.Result.Winner == engine.Player2 {
			chance = 1 - chance
		}
		chances = append(chances, chance)
	}
	return chances
}
