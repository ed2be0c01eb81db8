package engine

import "slices"

// A Player owns planets and fleets. The values are those of the protocol.
type Player int

// The owners in a game.
const (
	Neutral Player = 0
	Player1 Player = 1
	Player2 Player = 2
)

// The players as a bot sees them, whichever seat it has.
const (
	Me    = Player1
	Enemy = Player2
)

// Opponent returns the other player. Neutral is its own opponent.
func (p Player) Opponent() Player {
	if p == Neutral {
		return Neutral
	}
	return Player1 + Player2 - p
}

// A Planet is the changing part of a planet; its [Site] is the rest.
type Planet struct {
	Owner Player
	Ships int
}

// A Fleet is a group of ships in flight. It cannot turn back.
type Fleet struct {
	Owner       Player
	Ships       int
	Source      int
	Destination int
	Trip        int // The whole trip takes so many turns.
	Remaining   int // It lands in so many turns, at least 1.
}

// A State is a game between two turns.
type State struct {
	Board   *Board
	Turn    int      // So many turns have been played.
	Planets []Planet // They are indexed by planet number.
	Fleets  []Fleet  // They are ordered by launch turn, source and destination.
	Origin  Origin   // It is that of the game's map, and a bot is never told it.
}

// A Map is a named starting position.
type Map struct {
	Name  string
	Start *State // It is shared between games, so clone it before changing it.
}

// Clone returns a copy of s that shares only its board.
func (s *State) Clone() *State {
	c := new(State)
	c.CopyFrom(s)
	return c
}

// CopyFrom makes s a copy of src, reusing the memory of s.
func (s *State) CopyFrom(src *State) {
	s.Board, s.Turn, s.Origin = src.Board, src.Turn, src.Origin
	s.Planets = append(s.Planets[:0], src.Planets...)
	s.Fleets = append(s.Fleets[:0], src.Fleets...)
}

// Equal reports whether two states are the same position on the same turn.
func (s *State) Equal(t *State) bool {
	return s.Turn == t.Turn && s.Origin == t.Origin &&
		slices.Equal(s.Board.sites, t.Board.sites) &&
		slices.Equal(s.Planets, t.Planets) &&
		slices.Equal(s.Fleets, t.Fleets)
}

// SwapSides exchanges the two players, giving the state as player 2 sees it.
func (s *State) SwapSides() {
	for i := range s.Planets {
		s.Planets[i].Owner = s.Planets[i].Owner.Opponent()
	}
	for i := range s.Fleets {
		s.Fleets[i].Owner = s.Fleets[i].Owner.Opponent()
	}
}

// Ships returns all of a player's ships, on planets and in flight.
func (s *State) Ships(player Player) int {
	total := 0
	for _, p := range s.Planets {
		if p.Owner == player {
			total += p.Ships
		}
	}
	for i := range s.Fleets {
		if f := &s.Fleets[i]; f.Owner == player {
			total += f.Ships
		}
	}
	return total
}

// Production returns the total growth of a player's planets.
func (s *State) Production(player Player) int {
	total := 0
	for i, p := range s.Planets {
		if p.Owner == player {
			total += s.Board.Growth(i)
		}
	}
	return total
}

// Alive reports whether a player has a planet or a ship in flight.
func (s *State) Alive(player Player) bool {
	return slices.ContainsFunc(s.Planets, func(p Planet) bool { return p.Owner == player }) ||
		slices.ContainsFunc(s.Fleets, func(f Fleet) bool { return f.Owner == player && f.Ships > 0 })
}
