package rematch

import "slices"

// A Finding is how one bot did in its games of a sample.
type Finding struct {
	Bot        string
	Unplayable error // It says why it played none, if so.
	Games      []Game
}

// A Verdict sums up a [Finding].
type Verdict int

// The verdicts.
const (
	Repeats Verdict = iota
	NotDeterministic
	Unknown
	NoGames // The sample has none of its games.
)

// Verdict takes one departure as proof, whatever became of the other games.
func (f Finding) Verdict() Verdict {
	switch {
	case f.Games == nil && f.Unplayable == nil:
		return NoGames
	case f.With(Departed) != nil:
		return NotDeterministic
	case f.With(Stopped) != nil, len(f.With(Untested)) == len(f.Games):
		return Unknown
	}
	return Repeats
}

// With returns the games that had an outcome, with the one that ended soonest first.
func (f Finding) With(outcome Outcome) (games []Game) {
	for _, g := range f.Games {
		if g.Outcome == outcome {
			games = append(games, g)
		}
	}
	slices.SortStableFunc(games, func(a, b Game) int { return a.Turn - b.Turn })
	return games
}
