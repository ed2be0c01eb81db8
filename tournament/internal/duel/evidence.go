package duel

import (
	"github.com/planetwars/planetwars/tournament/internal/elo"
	"github.com/planetwars/planetwars/tournament/internal/paired"
	"github.com/planetwars/planetwars/tournament/internal/sequential"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Results are the half points of a pair, for each opponent.
type results struct {
	bySeat   [2][]paired.Meeting
	isShared bool
}

func (r results) bothSeats() []paired.Meeting { return sum(r.bySeat[0], r.bySeat[1]) }

// byMap returns the pair's independent observations. A map with one seat counts it twice, so
// that all have the same scale.
func (r results) byMap() [][]paired.Meeting {
	if r.isShared {
		return [][]paired.Meeting{r.bothSeats()}
	}
	return [][]paired.Meeting{sum(r.bySeat[0], r.bySeat[0]), sum(r.bySeat[1], r.bySeat[1])}
}

func sum(a, b []paired.Meeting) []paired.Meeting {
	total := make([]paired.Meeting, len(a))
	for i := range total {
		total[i] = paired.Meeting{New: a[i].New + b[i].New, Old: a[i].Old + b[i].Old}
	}
	return total
}

// Evidence is pairs' results, in the form that the duel's statistics take.
type evidence interface {
	Add(results)
	Gain() rating.Rating
	LLR(rating.SPRT) float64
	Verdict(rating.SPRT) rating.Verdict
	IsOneSided() bool
}

func newEvidence(s Sides) evidence {
	switch {
	case len(s.Opponents) > 0:
		return againstOpponents{paired.NewTally(len(s.Opponents))}
	case s.FairMaps:
		return &headToHead{bet: sequential.OnGames()}
	}
	return &headToHead{bet: sequential.OnPairs()}
}

type againstOpponents struct{ *paired.Tally }

func (a againstOpponents) Add(r results) {
	for _, meetings := range r.byMap() {
		a.Tally.Add(meetings)
	}
}

// A headToHead tests the maps' scores, and takes the gain from the pairs', which weigh all games alike.
type headToHead struct {
	maps, pairs rating.Pentanomial
	bet         sequential.Bet
}

func (h *headToHead) Add(r results) {
	h.pairs[r.bothSeats()[0].New]++
	for _, meetings := range r.byMap() {
		h.maps[meetings[0].New]++
	}
}

func (h *headToHead) Gain() rating.Rating          { return elo.Difference(h.pairs) }
func (h *headToHead) LLR(test rating.SPRT) float64 { return elo.LLR(test, h.maps) }
func (h *headToHead) IsOneSided() bool             { return false }

func (h *headToHead) Verdict(test rating.SPRT) rating.Verdict {
	return elo.Decide(test, h.maps, h.bet)
}

// Gain returns how much stronger the new version is.
func (t *Tally) Gain() rating.Rating { return t.all.Gain() }

// FairGain is like [Tally.Gain], for the pairs in which no bot forfeited.
func (t *Tally) FairGain() rating.Rating { return t.fair.Gain() }

// LLR returns a sequential test's log-likelihood ratio.
func (t *Tally) LLR(test rating.SPRT) float64 { return t.all.LLR(test) }

// Verdict returns what a sequential test concludes from the maps so far.
func (t *Tally) Verdict(test rating.SPRT) rating.Verdict { return t.judge(t.all, test) }

// FairVerdict is like [Tally.Verdict], for the pairs in which no bot forfeited.
func (t *Tally) FairVerdict(test rating.SPRT) rating.Verdict { return t.judge(t.fair, test) }

func (t *Tally) judge(e evidence, test rating.SPRT) rating.Verdict {
	if t.Identical && len(t.Opponents) > 0 {
		// However lopsided the opponents, such versions would tie. Scores can differ
		// twice as widely here as head to head, so it takes twice the maps to show.
		return elo.Decide(test, rating.Pentanomial{2: t.maps / 2}, sequential.OnPairs())
	}
	return e.Verdict(test)
}

// IsOneSided reports whether there are opponents, and each has won all its games or lost
// them all.
func (t *Tally) IsOneSided() bool { return t.maps > 0 && t.all.IsOneSided() }

// IsHopeless reports whether the opponents have been one-sided for so long that more
// maps are not worth playing.
func (t *Tally) IsHopeless() bool {
	const patience = 100 // It counts maps.
	return t.maps >= patience && t.IsOneSided() && !t.Identical
}

// FirstFault returns a bot's earliest forfeit against the first rival to whom it was
// counted as forfeiting, or nil.
func (t *Tally) FirstFault(bot int32) *replay.Fault {
	rival, found := t.firstForfeitTo[bot]
	if !found {
		return nil
	}
	return new(t.ledger.FirstFault(bot, rival))
}
