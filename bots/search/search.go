// Package search chooses moves in any turn-based game by minimax, alpha-beta
// or expectimax.
//
// Agent 0 maximises the evaluation, and any number of opponents move in turn
// after it. Depth is counted in plies: one ply is one move by one agent.
package search

import (
	"context"
	"errors"
	"fmt"
	"math"
)

// A Game is the rules of a game with states S and moves M. The search owns the
// states and move lists and reuses them, so a game need not allocate.
type Game[S, M any] interface {
	// Agents returns the number of agents, agent 0 included.
	Agents() int

	// Moves appends the agent's moves in s to buf, in the order in which to
	// try them. It returns none if the game is over. It may keep notes in s for
	// Apply.
	Moves(buf []M, s *S, agent int) []M

	// Apply sets next to the state after the agent plays a move in s. On entry
	// next is the zero S or an earlier result, whose memory it may reuse.
	Apply(next, s *S, agent int, move M)
}

// An Algorithm says how opponents are expected to play.
type Algorithm int

const (
	// AlphaBeta gives the move and value of Minimax from fewer nodes.
	AlphaBeta Algorithm = iota
	// Minimax expects every opponent to minimise the evaluation.
	Minimax
	// Expectimax expects every opponent to pick uniformly at random.
	Expectimax
)

var (
	// ErrBudget is the error for a search that ran out of nodes.
	ErrBudget = errors.New("search: node budget spent")
	// ErrNoMoves is the error for a search of a finished game.
	ErrNoMoves = errors.New("search: no moves")
)

// A Result is what a search found.
type Result[M any] struct {
	Move  M       // It is the first of the best moves.
	Value float64 // It is -Inf if no move was searched to the end.
	Nodes int     // So many states were visited, the root included.
}

// A Searcher searches one game. It keeps a state and a move list for each ply
// between searches, so it soon stops allocating. It is not safe for concurrent
// use.
type Searcher[S, M any] struct {
	Game Game[S, M]
	// Evaluate returns the worth to agent 0 of a finished game or a state at the depth limit.
	Evaluate  func(s *S) float64
	Algorithm Algorithm
	MaxNodes  int // A search may visit so many states, or any number if this is 0.

	frames []frame[S, M]
	agents int
	nodes  int
	err    error // It says why the search is stopping.
}

type frame[S, M any] struct {
	moves []M
	child S
}

// Search returns agent 0's best move in root, looking the given number of
// plies ahead.
//
// If ctx is done or the budget is spent, it returns ctx's error or [ErrBudget]
// together with the best move among those searched to the end, or else the
// first move.
func (s *Searcher[S, M]) Search(ctx context.Context, root *S, plies int) (Result[M], error) {
	if plies < 1 {
		return Result[M]{}, fmt.Errorf("search: a depth of %d plies leaves no move to choose", plies)
	}
	for len(s.frames) < plies {
		s.frames = append(s.frames, frame[S, M]{})
	}
	s.agents, s.nodes, s.err = s.Game.Agents(), 1, ctx.Err()

	top := &s.frames[0]
	if top.moves = s.Game.Moves(top.moves[:0], root, 0); len(top.moves) == 0 {
		return Result[M]{Value: s.Evaluate(root), Nodes: 1}, ErrNoMoves
	}
	best := Result[M]{Move: top.moves[0], Value: math.Inf(-1)}
	for _, move := range top.moves {
		if !s.visit(ctx) {
			break
		}
		s.Game.Apply(&top.child, root, 0, move)
		value := s.value(ctx, &top.child, s.frames[1:plies], 1%s.agents, best.Value, math.Inf(1))
		if s.err == nil && value > best.Value {
			best.Move, best.Value = move, value
		}
	}
	best.Nodes = s.nodes
	return best, s.err
}

// value returns the worth of a state with the agent to move, searching one ply
// for each frame. Agent 0 can already secure alpha elsewhere, and the
// opponents beta.
func (s *Searcher[S, M]) value(ctx context.Context, state *S, frames []frame[S, M], agent int, alpha, beta float64) float64 {
	if len(frames) == 0 {
		return s.Evaluate(state)
	}
	f := &frames[0]
	if f.moves = s.Game.Moves(f.moves[:0], state, agent); len(f.moves) == 0 {
		return s.Evaluate(state)
	}
	highest, lowest, sum := math.Inf(-1), math.Inf(1), 0.0
	for _, move := range f.moves {
		if !s.visit(ctx) {
			break
		}
		s.Game.Apply(&f.child, state, agent, move)
		value := s.value(ctx, &f.child, frames[1:], (agent+1)%s.agents, alpha, beta)
		highest, lowest, sum = max(highest, value), min(lowest, value), sum+value
		if agent == 0 {
			alpha = max(alpha, value)
		} else {
			beta = min(beta, value)
		}
		if s.Algorithm == AlphaBeta && alpha > beta {
			break
		}
	}
	switch {
	case agent == 0:
		return highest
	case s.Algorithm == Expectimax:
		return sum / float64(len(f.moves))
	}
	return lowest
}

// visit counts one more node, or reports false if the search must stop.
func (s *Searcher[S, M]) visit(ctx context.Context) bool {
	const nodesPerContextCheck = 64
	switch {
	case s.err != nil:
	case s.MaxNodes > 0 && s.nodes >= s.MaxNodes:
		s.err = ErrBudget
	case s.nodes%nodesPerContextCheck == 0:
		s.err = ctx.Err()
	}
	if s.err != nil {
		return false
	}
	s.nodes++
	return true
}
