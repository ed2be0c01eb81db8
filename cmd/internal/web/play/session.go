// Package play is a game by hand in the browser. docs/playing.md describes it.
//
//   - A session is one run of the command, and has one game at a time (session.go).
//   - A game is a record that grows by turns, and can be cut back (game.go).
//   - A match is the referee and the bot, from the record's last cut to its end (match.go).
//
// The bot is asked for a turn only once the human's orders are given, so there is nothing to
// keep secret, and no clock runs while the human thinks.
package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Human is the name in a replay of whoever plays by hand.
const Human = "human"

// Options say what may be played.
type Options struct {
	// From has the start, rules, seed and map's name of each game. Play goes on from the end of
	// its turns, if it has any, and its result says who played those.
	From   *replay.Replay
	Player engine.Player // This is the human's seat.

	// Opponents are all that the page can start. Several are a ladder, the weakest first.
	Opponents []Opponent

	Archive Archive
	Say     func(string) // It tells the terminal, in whole lines.
}

// An Opponent is a bot that can be played.
type Opponent struct {
	field.Entrant
	Summary string
}

// A session holds the game, so that any number of pages show the same one.
type session struct {
	Options

	mu      sync.Mutex // It guards what follows, and is held while the bot thinks.
	version int        // It counts the changes of position.
	game    *game      // It is nil until a rung of the ladder is chosen.
	rung    int
	ending  *ending // It is nil unless the game is over.
	beaten  []string
}

// A command is what a page sends. Each action reads the fields that it needs.
type command struct {
	Version int      `json:"version"` // It is that of the position on the page.
	Orders  [][3]int `json:"orders"`
	Source  *int     `json:"source"`
	Pace    pace     `json:"pace"`
	Turn    int      `json:"turn"` // It counts from 1.
	Rung    int      `json:"rung"`
}

func (c command) orders() []engine.Order {
	orders := make([]engine.Order, len(c.Orders))
	for i, o := range c.Orders {
		orders[i] = engine.Order{Source: o[0], Destination: o[1], Ships: o[2]}
	}
	return orders
}

// An action answers a command. Its context lasts as long as the session.
type action func(context.Context, command) (any, error)

var (
	errStale    = errors.New("the game has moved on in another tab")
	errNoGame   = errors.New("no game has begun")
	errGameOver = errors.New("the game is over")
)

func newSession(ctx context.Context, o Options) *session {
	s := &session{Options: o}
	if len(o.Opponents) == 1 {
		s.game = newGame(ctx, o.From, o.Player, o.Opponents[0].Player)
	} else {
		s.beaten = o.Archive.beaten()
	}
	return s
}

// do runs an action, unless its page shows a position that is no longer the game's.
func (s *session) do(ctx context.Context, act action, c command) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.Version != s.version {
		return nil, errStale
	}
	return act(ctx, c)
}

func (s *session) checkInPlay() error {
	switch {
	case s.game == nil:
		return errNoGame
	case s.ending != nil:
		return errGameOver
	}
	return nil
}

// start begins a game against a rung, in place of any other.
func (s *session) start(ctx context.Context, c command) (any, error) {
	if c.Rung < 0 || c.Rung >= len(s.Opponents) {
		return nil, fmt.Errorf("there is no opponent %d", c.Rung)
	}
	if s.game != nil {
		s.game.match.stop()
	}
	s.game, s.rung, s.ending = newGame(ctx, s.From, s.Player, s.Opponents[c.Rung].Player), c.Rung, nil
	s.version++
	return s.view()
}

// plan keeps the orders that are being made, and says where they lead.
func (s *session) plan(_ context.Context, c command) (any, error) {
	if err := s.checkInPlay(); err != nil {
		return nil, err
	}
	if err := s.game.setDraft(c.orders()); err != nil {
		return nil, err
	}
	return s.game.outlook(c.Source), nil
}

func (s *session) hint(ctx context.Context, _ command) (any, error) {
	if err := s.checkInPlay(); err != nil {
		return nil, err
	}
	return s.game.hint(ctx)
}

// endTurn plays the orders, and passes as many more turns as the pace asks for.
func (s *session) endTurn(ctx context.Context, c command) (any, error) {
	if err := s.checkInPlay(); err != nil {
		return nil, err
	}
	if err := s.game.setDraft(c.orders()); err != nil {
		return nil, err
	}
	s.version++ // Some turns may be played even if there is an error.
	if err := s.game.advance(ctx, c.Pace); err != nil {
		return nil, err
	}
	if s.game.isOver() {
		s.finish(ctx)
	}
	return s.view()
}

// undo goes back to a turn or, for turn 0, to where orders were last given.
func (s *session) undo(ctx context.Context, c command) (any, error) {
	if s.game == nil {
		return nil, errNoGame
	}
	turns := c.Turn - 1
	if c.Turn == 0 {
		turns = s.game.lastStop()
	}
	if err := s.game.cutBack(ctx, turns); err != nil {
		return nil, err
	}
	s.ending = nil
	s.version++
	return s.view()
}

func (s *session) finish(ctx context.Context) {
	opponent, played := s.Opponents[s.rung], s.game.replay()
	s.ending = newEnding(ctx, played, s.Player, opponent.Entrant, s.Archive)
	s.Say(s.ending.describe())
	if played.Result.Winner == s.Player && !slices.Contains(s.beaten, opponent.Name) {
		s.beaten = append(s.beaten, opponent.Name)
	}
}

// close stops the bot.
func (s *session) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.game == nil {
		return
	}
	s.game.match.stop()
	if s.ending == nil && len(s.game.stops) > 0 {
		s.Say(fmt.Sprintf("The game was left on turn %d, and so has no replay.\n", s.game.state.Turn+1))
	}
}
