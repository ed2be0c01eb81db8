package tune

import (
	"maps"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/duel"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Result is what a tuning has found.
type Result struct {
	Values referee.Params
	Path   []Point // It is the search's, from its start. A long one is thinned.
	Trials Trials

	// Searched is true once the search has ended, and Finished once the check has too.
	Searched, Finished bool

	// Check compares Values with the starting ones, on maps that the search did not use.
	// It has a set length, so no LLR, and does not list its losses. Its verdict is better
	// if its interval is above 0. It is not better if that is below 0, or they played
	// identically, or they are the same values and so did not play. It is undecided
	// otherwise, and until Finished.
	Check tournament.Comparison
}

// A Point is where the search was after some games.
type Point struct {
	Games  int
	Values []float64 // They are in the order of the parameters, and not rounded.
}

// Trials sum up the games of the search.
type Trials struct {
	Games    int
	Decisive int  // It counts trials that were not ties.
	NoEffect bool // In every trial, the values changed no order.

	Forfeits    int // They are the bot's, and not its opponents'.
	FirstFault  *replay.Fault
	FaultValues referee.Params // They are those that it had then.
}

func (s *schedule) result() *Result {
	r := &Result{Values: s.tuned, Path: s.log.path, Trials: s.log.Trials, Searched: s.tuned != nil, Finished: s.isFinished()}
	if !r.Searched {
		r.Values = valuesAt(s.params, s.search.Best())
	}
	t := s.check
	r.Check = tournament.Comparison{
		Verdict: rating.Undecided, Gain: t.Gain(), Record: t.Record, Pairs: t.Pairs,
		Identical: t.Identical, OneSided: t.IsOneSided(),
		Forfeits:    [2]int{t.Forfeits[t.New], t.Forfeits[t.Old]},
		FirstFaults: [2]*replay.Fault{t.FirstFault(t.New), t.FirstFault(t.Old)},
	}
	for i, bot := range t.Opponents {
		r.Check.Against = append(r.Check.Against, tournament.Opponent{
			Name: s.ledger.Manifest.Bots[bot].Name, Forfeits: t.Forfeits[bot], FirstFault: t.FirstFault(bot),
			Records: t.Against[i],
		})
	}
	switch {
	case !r.Finished:
	case t.Identical || maps.Equal(s.tuned, s.start):
		r.Check.Verdict = rating.NotBetter
	default:
		r.Check.Verdict = verdictOf(r.Check.Gain)
		r.Check.RestsOnForfeits = r.Check.Verdict != rating.Undecided && verdictOf(t.FairGain()) != r.Check.Verdict
	}
	return r
}

// verdictOf wants a margin that shows when the interval is rounded to whole Elo.
func verdictOf(gain rating.Rating) rating.Verdict {
	switch {
	case gain.Low >= 0.5:
		return rating.Better
	case gain.High <= -0.5:
		return rating.NotBetter
	}
	return rating.Undecided
}

// A searchLog notes what a result tells of the trials.
type searchLog struct {
	Trials
	path []Point

	budget     budget
	params     []Param
	trials     int
	onNoEffect func()
}

func newSearchLog(t *Tuning, b budget) *searchLog {
	var start Point
	for _, p := range t.Params {
		start.Values = append(start.Values, p.Start)
	}
	return &searchLog{path: []Point{start}, budget: b, params: t.Params, onNoEffect: t.OnNoEffect}
}

// add takes a trial, its result, and the position that the search reached by it.
func (l *searchLog) add(trial *bout, tally *duel.Tally, result float64, position []float64) {
	const mostPoints, trialsBeforeWarning = 500, 25
	l.trials++
	l.Games += tally.Games
	if result != 0 {
		l.Decisive++
	}
	l.NoEffect = tally.Identical && (l.NoEffect || l.trials == 1)
	if l.NoEffect && l.trials == trialsBeforeWarning && l.onNoEffect != nil {
		l.onNoEffect()
	}
	for side, role := range [2]int32{trial.New, trial.Old} {
		l.Forfeits += tally.Forfeits[role]
		if l.FirstFault == nil && tally.Forfeits[role] > 0 {
			l.FirstFault, l.FaultValues = tally.FirstFault(role), trial.values[side]
		}
	}

	if stride := 1 + l.budget.trials/mostPoints; l.trials%stride != 0 && l.trials != l.budget.trials {
		return
	}
	point := Point{Games: l.Games}
	for i, p := range l.params {
		point.Values = append(point.Values, p.exactAt(position[i]))
	}
	l.path = append(l.path, point)
}
