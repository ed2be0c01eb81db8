package viewer

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/playback"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// ReadPlayback returns the game in PlayGame.jar's playback text. It stops with
// [ErrTooLarge] as soon as the planets or fleets are too many for a page.
func ReadPlayback(r io.Reader) (Game, error) {
	var rec recording
	for s, err := range playback.Read(r) {
		if err != nil {
			return Game{}, err
		}
		rec.add(s)
		if err := rec.size.check(); err != nil {
			return Game{}, err
		}
	}
	return Game{
		Map: "PlayGame.jar's playback", Bots: [2]string{"Player 1", "Player 2"},
		Headline: rec.headline(), Start: rec.start, states: rec.states, Turns: rec.turns,
	}, nil
}

// A recording keeps a playback's states, which cannot be rebuilt from its orders.
type recording struct {
	start        *engine.State
	packedStates [][]byte
	turns        []replay.Turn
	buf          []byte

	// size leaves out fleetTurns, which depends on where the game ends.
	size gameSize

	// ships and outcome are those of the last state, as if its turn were the limit.
	ships   [2]int
	outcome engine.Outcome

	// outlived is set if a player had nothing in an earlier state. PlayGame.jar lets it live
	// on an empty fleet.
	outlived bool
}

// headline names a winner only if the text proves one. It has no turn limit, and a
// game may have been stopped, or forfeited by the leader.
func (r *recording) headline() string {
	winner, turns := r.outcome.Winner, text.Count(len(r.turns), "turn")
	eliminated := r.outcome.Reason == engine.Elimination
	const doubt = "The playback does not say whether it was, or whether a bot forfeited."
	switch {
	case eliminated && winner != engine.Neutral:
		return fmt.Sprintf("Player %d wins after %s: player %d has nothing left.", winner, turns, winner.Opponent())
	case eliminated && !r.outlived:
		return fmt.Sprintf("Draw after %s: neither player has anything left.", turns)
	case winner == engine.Neutral:
		return fmt.Sprintf("The players have %s each after %s: a draw if that was the turn limit. %s", text.Count(r.ships[0], "ship"), turns, doubt)
	}
	return fmt.Sprintf("Player %d leads by %s to %s after %s, and wins if that was the turn limit. %s",
		winner, text.Count(r.ships[winner-1], "ship"), text.Number(r.ships[winner.Opponent()-1]), turns, doubt)
}

func (r *recording) add(s *engine.State) {
	r.ships = [2]int{s.Ships(engine.Player1), s.Ships(engine.Player2)}
	r.outlived = r.outlived || r.outcome.Reason == engine.Elimination
	r.outcome, _ = s.Outcome(s.Turn)
	if s.Turn == 0 {
		r.start = s.Clone()
		return
	}
	r.buf = appendPacked(r.buf[:0], s)
	r.packedStates = append(r.packedStates, bytes.Clone(r.buf))
	r.turns = append(r.turns, replay.Turn{Orders: r.inferOrders(s)})
	r.size.planetTurns += int64(len(s.Planets))
}

// inferOrders returns the orders that led to s. Fleets that land on the turn of
// their launch leave no trace in playback text.
func (r *recording) inferOrders(s *engine.State) (orders [2][]engine.Order) {
	for _, f := range s.Fleets {
		switch {
		case f.Trip-f.Remaining == 1:
			seat := f.Owner - 1
			orders[seat] = append(orders[seat], engine.Order{Source: f.Source, Destination: f.Destination, Ships: f.Ships})
			r.size.fleets++
		case s.Turn == 1: // The fleet came with the map.
			f.Remaining++
			r.start.Fleets = append(r.start.Fleets, f)
			r.size.fleets++
		}
	}
	return orders
}

func (r *recording) states(yield func(*engine.State) bool) {
	s := r.start.Clone()
	for _, packed := range r.packedStates {
		if !yield(s) {
			return
		}
		s.Turn++
		unpack(s, packed)
	}
	yield(s)
}

// appendPacked appends a state's planets and fleets as varints, which take at most
// half the space of their text. The structs would take four times as much.
func appendPacked(buf []byte, s *engine.State) []byte {
	put := func(numbers ...int) {
		for _, n := range numbers {
			buf = binary.AppendUvarint(buf, uint64(n))
		}
	}
	for _, p := range s.Planets {
		put(int(p.Owner), p.Ships)
	}
	for _, f := range s.Fleets {
		put(int(f.Owner), f.Ships, f.Source, f.Destination, f.Trip, f.Remaining)
	}
	return buf
}

// unpack replaces the planets and fleets of s with those from [appendPacked].
func unpack(s *engine.State, packed []byte) {
	next := func() int {
		n, size := binary.Uvarint(packed)
		packed = packed[size:]
		return int(n)
	}
	for i := range s.Planets {
		s.Planets[i] = engine.Planet{Owner: engine.Player(next()), Ships: next()}
	}
	s.Fleets = s.Fleets[:0]
	for len(packed) > 0 {
		s.Fleets = append(s.Fleets, engine.Fleet{
			Owner: engine.Player(next()), Ships: next(), Source: next(), Destination: next(), Trip: next(), Remaining: next(),
		})
	}
}
