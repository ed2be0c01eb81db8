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
	Cuts  int     // Alpha-beta left out so many moves, each with all that follows it.
}

// A Choice is one of agent 0's moves at the root.
type Choice[M any] struct {
	Move M
	// Value is exact, except that [AlphaBeta] may stop once it knows that the
	// move is worse than an earlier one. It is then an upper bound.
	Value float64
}

// A Tracer follows a search in the order in which it runs. It must not keep the
// states. Package trace has one that records the tree.
type Tracer[S, M any] interface {
	// Enter begins an agent's move from one state to the next. The calls for the
	// moves that follow it come next, and then either Leave or Cut.
	Enter(from *S, agent int, move M, to *S)
	// Leave ends a move that was searched.
	Leave(value float64)
	// Cut ends one that alpha-beta left out, or in which the search was stopped.
	Cut()
}

// A Searcher searches one game. It keeps a state and a move list for each ply
// between searches, so it soon stops allocating. It is not safe for concurrent
// use.
type Searcher[S, M any] struct {
	Game Game[S, M]
	// Evaluate returns the worth to agent 0 of a finished game or a state at the depth limit.
	Evaluate  func(s *S) float64
	Algorithm Algorithm
	MaxNodes  int          // A search may visit so many states, or any number if this is 0.
	Tracer    Tracer[S, M] // It may be nil.

	frames      []frame[S, M]
	choices     []Choice[M]
	line        []M
	agents      int
	nodes, cuts int
	err         error // It says why the search is stopping.
}

type frame[S, M any] struct {
	moves []M
	child S
	line  []M // It is the best so far, starting with one of the moves.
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
	s.agents, s.nodes, s.cuts, s.err = s.Game.Agents(), 1, 0, ctx.Err()
	s.choices, s.line = s.choices[:0], s.line[:0]

	top := &s.frames[0]
	if top.moves = s.Game.Moves(top.moves[:0], root, 0); len(top.moves) == 0 {
		return Result[M]{Value: s.Evaluate(root), Nodes: 1}, ErrNoMoves
	}
	best := Result[M]{Move: top.moves[0], Value: math.Inf(-1)}
	for _, move := range top.moves {
		if !s.visit(ctx) {
			break
		}
		value, line := s.try(ctx, root, s.frames[:plies], 0, move, best.Value, math.Inf(1))
		if s.err != nil {
			break
		}
		if value > best.Value || len(s.choices) == 0 {
			best.Move, best.Value = move, value
			s.line = append(append(s.line[:0], move), line...)
		}
		s.choices = append(s.choices, Choice[M]{move, value})
	}
	best.Nodes, best.Cuts = s.nodes, s.cuts
	return best, s.err
}

// Line returns the play that the last search expects, starting with its best
// move. With [Expectimax] it ends where an opponent is to move. It is valid
// until the next search.
func (s *Searcher[S, M]) Line() []M { return s.line }

// Choices returns the root's moves that the last search finished, in order. They
// are valid until the next search.
func (s *Searcher[S, M]) Choices() []Choice[M] { return s.choices }

// try returns the worth of an agent's move, and the best line after it. It
// searches one ply for each frame, of which the first is the move's own. Agent
// 0 can already secure alpha elsewhere, and the opponents beta.
func (s *Searcher[S, M]) try(ctx context.Context, state *S, frames []frame[S, M], agent int, move M, alpha, beta float64) (value float64, line []M) {
	next := &frames[0].child
	s.Game.Apply(next, state, agent, move)
	if s.Tracer != nil {
		s.Tracer.Enter(state, agent, move, next)
	}
	if len(frames) == 1 {
		value = s.Evaluate(next)
	} else {
		value, line = s.value(ctx, next, frames[1:], (agent+1)%s.agents, alpha, beta)
	}
	switch {
	case s.Tracer == nil:
	case s.err == nil:
		s.Tracer.Leave(value)
	default:
		s.Tracer.Cut()
	}
	return value, line
}

// value returns the worth of a state with the agent to move, and its best line.
func (s *Searcher[S, M]) value(ctx context.Context, state *S, frames []frame[S, M], agent int, alpha, beta float64) (float64, []M) {
	f := &frames[0]
	if f.moves = s.Game.Moves(f.moves[:0], state, agent); len(f.moves) == 0 {
		return s.Evaluate(state), nil
	}
	best, sum := 0.0, 0.0
	for i, move := range f.moves {
		if s.Algorithm == AlphaBeta && alpha > beta {
			s.cut(state, &f.child, agent, f.moves[i:])
			break
		}
		if !s.visit(ctx) {
			break
		}
		value, line := s.try(ctx, state, frames, agent, move, alpha, beta)
		if sum += value; i == 0 || agent == 0 && value > best || agent != 0 && value < best {
			best, f.line = value, append(append(f.line[:0], move), line...)
		}
		if agent == 0 {
			alpha = max(alpha, value)
		} else {
			beta = min(beta, value)
		}
	}
	if agent != 0 && s.Algorithm == Expectimax {
		return sum / float64(len(f.moves)), nil
	}
	return best, f.line
}

// cut counts the moves that alpha-beta leaves out, and shows them to any tracer.
func (s *Searcher[S, M]) cut(state, next *S, agent int, moves []M) {
	if s.err != nil {
		return
	}
	if s.cuts += len(moves); s.Tracer == nil {
		return
	}
	for _, move := range moves {
		s.Game.Apply(next, state, agent, move)
		s.Tracer.Enter(state, agent, move, next)
		s.Tracer.Cut()
	}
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
