package duel

import (
	"flag"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

var realRuns = flag.Int("real-runs", 0, "measure the games and errors of comparisons between real bots, from this many runs of each case")

// A pool is the results on some maps, by the bots in the two seats. Bots 0 and 1 are the new
// version and the old one, and any other is an opponent.
type pool []map[[2]int32]replay.Result

// playPool plays bundled bots on generated maps. One that is written "A|B" is B on every
// sixteenth map and A on the rest, like a version whose change seldom matters.
func playPool(t *testing.T, size int, specs ...string) (p pool) {
	t.Helper()
	for m := range maps.Random(0, size) {
		var players []referee.Player
		for _, spec := range specs {
			usual, rare, varies := strings.Cut(spec, "|")
			if varies && len(p)%16 == 0 {
				usual = rare
			}
			words := strings.Fields(usual)
			bot, err := bots.Parse(words[0], words[1:]...)
			if err != nil {
				t.Fatal(err)
			}
			players = append(players, referee.Player{Name: spec, New: bot.New})
		}
		results := map[[2]int32]replay.Result{}
		for seat := range 2 {
			for _, key := range sidesOf(len(specs)).Keys(0, seat) {
				game := referee.Game{Map: m, Players: [2]referee.Player{players[key.Bots[0]], players[key.Bots[1]]}, Rules: replay.Rules{Turns: 200}}
				played, err := referee.Record(t.Context(), game)
				if err != nil {
					t.Fatal(err)
				}
				results[key.Bots] = played.Result
			}
		}
		p = append(p, results)
	}
	return p
}

func sidesOf(botCount int) Sides {
	s := Sides{New: 0, Old: 1}
	for opponent := 2; opponent < botCount; opponent++ {
		s.Opponents = append(s.Opponents, int32(opponent))
	}
	return s
}

// A series plays pairs on maps that it picks from a pool.
type series struct {
	*Tally
	pool    pool
	pick    func() int
	sharing Sharing
	pairs   int
}

func (p pool) series(s Sides, pick func() int) *series {
	var m rundir.Manifest
	for bot := range 2 + len(s.Opponents) {
		m.Bots = append(m.Bots, rundir.Bot{ID: strconv.Itoa(bot)})
	}
	return &series{Tally: NewTally(store.NewLedger(m), s), pool: p, pick: pick, sharing: NewSharing(s)}
}

func (s *series) playPair() {
	var pair Pair
	var picked int
	for seat := range pair {
		if seat < s.sharing.Maps(s.pairs) {
			picked = s.pick()
			s.ledger.SetMap(strconv.Itoa(len(s.ledger.Maps)), "")
		}
		pair[seat] = int32(len(s.ledger.Maps) - 1)
		for _, key := range s.Keys(pair[seat], seat) {
			ids := [2]string{s.ledger.Manifest.Bots[key.Bots[0]].ID, s.ledger.Manifest.Bots[key.Bots[1]].ID}
			s.ledger.Add(&rundir.Game{Result: s.pool[picked][key.Bots], Round: 1, MapID: s.ledger.Maps[key.Map].ID, BotIDs: ids})
		}
	}
	s.Count(pair)
	s.sharing.Add(s.Echo)
	s.pairs++
}

// gain returns the Elo that the whole pool gives.
func (p pool) gain(s Sides) float64 {
	picked := -1
	all := p.series(s, func() int { picked++; return picked })
	for range p {
		all.playPair()
	}
	return all.Gain().Elo
}

// compare returns the mean games to a verdict, and the share of the runs that said better.
func (p pool) compare(s Sides, test rating.SPRT, runs int) (games, better float64) {
	rng := rand.New(rand.NewPCG(1, math.Float64bits(test.Elo1)))
	for range runs {
		run, verdict := p.series(s, func() int { return rng.IntN(len(p)) }), rating.Undecided
		for ; verdict == rating.Undecided; verdict = run.Verdict(test) {
			run.playPair()
		}
		games += float64(run.Games) / float64(runs)
		if verdict == rating.Better {
			better += 1 / float64(runs)
		}
	}
	return games, better
}

func fair(s Sides) Sides {
	s.FairMaps = true
	return s
}

func TestFairMapsSaveGames(t *testing.T) {
	for _, test := range []struct {
		bots        []string
		leastSaving float64
	}{
		{[]string{"basicbot", "basicbot --dist-factor 60"}, 1.6},
		{[]string{"dual|rage", "dual"}, 0.9},
	} {
		p, sides, sprt := playPool(t, 160, test.bots...), sidesOf(2), rating.SPRT{Elo1: 40}
		shared, _ := p.compare(sides, sprt, 100)
		own, _ := p.compare(fair(sides), sprt, 100)
		if shared/own < test.leastSaving {
			t.Errorf("%q took %.0f games, and %.0f with both seats on every map", test.bots, own, shared)
		}
	}
}

// Without FairMaps, a comparison is that of the second release. The errors are those of tests
// whose Elo0, and then whose Elo1, is the true gain of the pool.
func TestSavingsAndErrorsBetweenRealBots(t *testing.T) {
	if *realRuns == 0 {
		t.Skip("it runs with -real-runs")
	}
	for _, specs := range [][]string{
		{"max2", "bully"},
		{"max2", "basicbot"},
		{"maxungreedy", "basicbot"},
		{"basicbot", "basicbot --dist-factor 0"},
		{"basicbot", "basicbot --dist-factor 60"},
		{"maxminmax2", "max2"},
		{"max2 --dist-factor 20", "max2"},
		{"basicbot --dist-factor 6", "basicbot"},
		{"basicbot", "basicbot --dist-factor 60", "basicbot --dist-factor 20"},
		{"basicbot --dist-factor 91", "basicbot --dist-factor 90"},
		{"dual|rage", "dual"},
		{"dual", "dual"},
	} {
		t.Run(strings.Join(specs, ","), func(t *testing.T) {
			p, sides := playPool(t, 1000, specs...), sidesOf(len(specs))
			gain := p.gain(sides)
			var games, tooKind, tooHarsh [2]float64
			for i, s := range []Sides{sides, fair(sides)} {
				games[i], _ = p.compare(s, rating.SPRT{Elo1: 20}, *realRuns)
				if math.Abs(gain) < 200 {
					_, tooKind[i] = p.compare(s, rating.SPRT{Elo0: gain, Elo1: gain + 20}, *realRuns)
					_, passed := p.compare(s, rating.SPRT{Elo0: gain - 20, Elo1: gain}, *realRuns)
					tooHarsh[i] = 1 - passed
				}
			}
			t.Logf("%+.0f Elo: %.0f games become %.0f, %.2f times fewer; wrongly better %.3f, wrongly not %.3f", gain, games[0], games[1], games[0]/games[1], tooKind, tooHarsh)
			if noise := 0.7 / math.Sqrt(float64(*realRuns)); max(tooKind[1], tooHarsh[1]) > 0.05+noise {
				t.Fail()
			}
		})
	}
}
