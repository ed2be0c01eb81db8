package tournament

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/internal/elo"
	"github.com/planetwars/planetwars/tournament/internal/finals"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/rundir"
)

const (
	eloResolution = 1e-4 // Ratings closer than this differ only by rounding.

	// A rating is provisional with fewer games, or a wider margin.
	settledGames  = 20
	settledMargin = 100

	fewestLinkingMaps = 4 // See [elo.WeakestLink].
	noAnchor          = -1
)

// newResults ranks a ledger's bots from the anchor that it names.
func newResults(l *store.Ledger) *Results { return resultsFrom(l, storedAnchor(l)) }

func hasPlayed(l *store.Ledger, bot int) bool { return bot != noAnchor && l.Tallies[bot].Games() > 0 }

// storedAnchor returns the index of the anchor that a ledger names, or noAnchor.
func storedAnchor(l *store.Ledger) int {
	return slices.IndexFunc(l.Manifest.Bots, func(b rundir.Bot) bool { return b.ID == l.Manifest.Anchor })
}

// resultsFrom measures from the mean until the anchor has played.
func resultsFrom(l *store.Ledger, anchor int) *Results {
	if !hasPlayed(l, anchor) {
		anchor = noAnchor
	}
	r := &Results{
		Rules: l.Manifest.Rules, Seed: l.Manifest.Seed, Games: l.Games(), Unplayed: max(0, l.Manifest.Planned-l.Games()),
		League: l.Manifest.IsLeague(), Finals: l.Manifest.Finals, ledger: l,
	}
	for _, games := range l.GamesOn {
		if len(games) > 0 {
			r.Maps++
		}
	}
	if anchor != noAnchor {
		r.Anchor = l.Manifest.Bots[anchor].Label()
	}
	f := newField(l)
	r.addStandings(f, f.rate(anchor))
	if r.Finals != nil {
		r.judgeFinals()
	}
	r.WeakLink = f.weakLink()
	r.addAbsences()
	r.addLatecomers()
	r.WinTable = r.tabulate(l.GamesOn...)
	return r
}

// A field is the bots that have played, numbered by name, which makes their ratings
// independent of who entered first.
type field struct {
	ledger  *store.Ledger
	players []int      // It has the ledger's index of each number.
	numbers []int      // They go by the ledger's index.
	current []int      // They are the numbers of those in the standings.
	pairs   []elo.Pair // They are between numbers.
}

func newField(l *store.Ledger) *field {
	f := &field{ledger: l, numbers: make([]int, len(l.Tallies)), pairs: l.Pairs()}
	for bot, tally := range l.Tallies {
		if tally.Games() > 0 {
			f.players = append(f.players, bot)
		}
	}
	bots := l.Manifest.Bots
	slices.SortFunc(f.players, func(a, b int) int { return strings.Compare(bots[a].Name, bots[b].Name) })
	for number, bot := range f.players {
		f.numbers[bot] = number
		if bots[bot].Status == rundir.Current {
			f.current = append(f.current, number)
		}
	}
	for i, p := range f.pairs {
		f.pairs[i].A, f.pairs[i].B = f.numbers[p.A], f.numbers[p.B]
	}
	return f
}

// rate returns the ratings by the ledger's index.
func (f *field) rate(anchor int) []rating.Rating {
	zero := f.current
	if anchor != noAnchor {
		zero = []int{f.numbers[anchor]}
	}
	ratings := make([]rating.Rating, len(f.numbers))
	fit := elo.FitFrom
	if m := f.ledger.Manifest; m.IsLeague() && !m.IsFinals() {
		fit = elo.FitMatched
	}
	for number, r := range fit(len(f.players), f.pairs, zero) {
		ratings[f.players[number]] = r
	}
	return ratings
}

func (f *field) bot(number int) rundir.Bot { return f.ledger.Manifest.Bots[f.players[number]] }

func (f *field) weakLink() *WeakLink {
	a, b, worth := elo.WeakestLink(len(f.players), f.pairs, f.current)
	if worth >= fewestLinkingMaps {
		return nil
	}
	return &WeakLink{Bots: [2]string{f.bot(a).Label(), f.bot(b).Label()}, Pairs: worth}
}

// hasPanel reports whether every game was between the panel and the rest.
func (f *field) hasPanel() bool {
	return !slices.ContainsFunc(f.pairs, func(p elo.Pair) bool { return f.bot(p.A).Panel == f.bot(p.B).Panel })
}

func (r *Results) addStandings(f *field, ratings []rating.Rating) {
	hasPanel := f.hasPanel()
	standing := func(bot int) Standing {
		stored, tally := r.ledger.Manifest.Bots[bot], r.ledger.Tallies[bot]
		return Standing{
			Name: stored.Label(), Record: tally.Record, Rating: ratings[bot], Faults: tally.Faults, TurnTime: stored.TurnTime, Learns: stored.Learns,
			Provisional: tally.Games() < settledGames || ratings[bot].High-ratings[bot].Elo > settledMargin,
			Version:     stored.Version, Panel: hasPanel && stored.Panel,
		}
	}
	for _, number := range f.current {
		r.ranked = append(r.ranked, f.players[number])
	}
	slices.SortStableFunc(r.ranked, func(a, b int) int {
		return cmp.Compare(math.Round(ratings[b].Elo/eloResolution), math.Round(ratings[a].Elo/eloResolution))
	})
	r.places = slices.Repeat([]int{-1}, len(ratings))
	for place, bot := range r.ranked {
		s := standing(bot)
		s.Rank = place + 1
		if place > 0 && r.Standings[place-1].Elo-s.Elo < eloResolution {
			s.Rank = r.Standings[place-1].Rank
		}
		r.places[bot] = place
		r.Standings = append(r.Standings, s)
	}
	for bot, stored := range r.ledger.Manifest.Bots {
		if stored.Status != rundir.Current {
			r.Former = append(r.Former, standing(bot))
		}
	}
}

// judgeFinals goes by the maps that are finished, so a rank may lie outside its range until all are.
func (r *Results) judgeFinals() {
	table := finals.New(r.ledger)
	r.Unplayed = table.GamesDue() - r.Games
	for place, bot := range r.ranked {
		s := &r.Standings[place]
		best, worst := table.Ranks(int32(bot))
		s.BestRank, s.WorstRank = min(best, s.Rank), max(worst, s.Rank)
	}
}

// addAbsences gives each entrant one row, even if it played and later broke.
func (r *Results) addAbsences() {
	for bot, stored := range r.ledger.Manifest.Bots {
		if stored.Version > 0 && stored.Status == rundir.Current && r.places[bot] < 0 {
			r.Waiting = append(r.Waiting, Standing{Name: stored.Label(), Version: stored.Version})
			r.Absent = append(r.Absent, rundir.Absence{Name: stored.Label(), Cause: fmt.Sprintf("version %d has not played yet", stored.Version)})
		}
	}
	for _, a := range r.ledger.Manifest.Absent {
		standing := slices.IndexFunc(r.Standings, func(s Standing) bool { return s.Name == a.Name })
		waiting := slices.IndexFunc(r.Absent, func(other rundir.Absence) bool { return other.Name == a.Name })
		switch {
		case standing >= 0:
			r.Standings[standing].Problem = a.Cause
		case waiting >= 0:
			r.Absent[waiting].Cause += ", and a later one cannot: " + a.Cause
		default:
			r.Absent = append(r.Absent, a)
		}
	}
}
