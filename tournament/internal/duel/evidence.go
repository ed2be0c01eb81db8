package duel

import (
	"github.com/planetwars/planetwars/tournament/internal/elo"
	"github.com/planetwars/planetwars/tournament/internal/paired"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Evidence is maps' results, in the form that the duel's statistics take.
type evidence interface {
	Add([]paired.Meeting)
	Gain() rating.Rating
	LLR(rating.SPRT) float64
	Verdict(rating.SPRT) rating.Verdict
	IsOneSided() bool
}

func newEvidence(opponents int) evidence {
	if opponents == 0 {
		return new(headToHead)
	}
	return paired.NewTally(opponents)
}

type headToHead struct{ pairs rating.Pentanomial }

func (h *headToHead) Add(meetings []paired.Meeting)           { h.pairs[meetings[0].New]++ }
func (h *headToHead) Gain() rating.Rating                     { return elo.Difference(h.pairs) }
func (h *headToHead) LLR(test rating.SPRT) float64            { return elo.LLR(test, h.pairs) }
func (h *headToHead) Verdict(test rating.SPRT) rating.Verdict { return elo.Decide(test, h.pairs) }
func (h *headToHead) IsOneSided() bool                        { return false }

// Gain returns how much stronger the new version is.
func (t *Tally) Gain() rating.Rating { return t.all.Gain() }

// FairGain is like [Tally.Gain], for the maps on which no bot forfeited.
func (t *Tally) FairGain() rating.Rating { return t.fair.Gain() }

// LLR returns a sequential test's log-likelihood ratio.
func (t *Tally) LLR(test rating.SPRT) float64 { return t.all.LLR(test) }

// Verdict returns what a sequential test concludes from the maps so far.
func (t *Tally) Verdict(test rating.SPRT) rating.Verdict { return t.judge(t.all, test) }

// FairVerdict is like [Tally.Verdict], for the maps on which no bot forfeited.
func (t *Tally) FairVerdict(test rating.SPRT) rating.Verdict { return t.judge(t.fair, test) }

func (t *Tally) judge(e evidence, test rating.SPRT) rating.Verdict {
	if t.Identical && len(t.Opponents) > 0 {
		// However lopsided the opponents, such versions would tie. Scores can differ
		// twice as widely here as head to head, so it takes twice the maps to show.
		return elo.Decide(test, rating.Pentanomial{2: t.maps / 2})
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
