package engine

// The length of a game, in turns.
const (
	DefaultTurns = 200
	MaxTurns     = 100_000
)

// A Reason says why a game ended.
type Reason string

// The ways in which a game ends.
const (
	Elimination Reason = "elimination" // A player, or both, had nothing left.
	TurnLimit   Reason = "turn_limit"  // The ships were counted after the last turn.
	Forfeit     Reason = "forfeit"     // A referee ruled against a bot, or both.
)

// An Outcome is the end of a game.
type Outcome struct {
	Winner Player // It is Neutral in a draw.
	Reason Reason
}

// Outcome reports whether a game of at most turnLimit turns is over, and how.
func (s *State) Outcome(turnLimit int) (outcome Outcome, over bool) {
	alive1, alive2 := s.Alive(Player1), s.Alive(Player2)
	switch {
	case !alive1 || !alive2:
		return Outcome{winner(alive1, alive2), Elimination}, true
	case s.Turn >= turnLimit:
		lead := s.Ships(Player1) - s.Ships(Player2)
		return Outcome{winner(lead > 0, lead < 0), TurnLimit}, true
	}
	return Outcome{}, false
}

func winner(first, second bool) Player {
	switch {
	case first:
		return Player1
	case second:
		return Player2
	}
	return Neutral
}
