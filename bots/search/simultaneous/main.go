// Simultaneous is a Planet Wars bot that shows how to search a game in which both sides move at once.
//
// A search takes turns, so each turn is two plies. Our order is only noted. The enemy then picks
// its own from the same position, and the two are played together. In effect the enemy sees our
// order, so the search finds the one whose worst case is best.
package main

import (
	"cmp"
	"context"
	"log"
	"os"
	"slices"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/bots/search/trace"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/engine/protocol"
)

const (
	plies   = 4 // That is two turns.
	breadth = 4 // Each side tries so many orders, and waiting.
)

// A position is a state, perhaps in the middle of a turn.
type position struct {
	state engine.State
	ours  move // It is played once the enemy has chosen.
}

// A move is a player's orders for one turn: here, one or none.
type move []engine.Order

// game is Planet Wars as a [search.Game]. Its forecast is only scratch space.
type game struct{ future forecast.Forecast }

func (*game) Agents() int { return 2 }

// Moves offers the captures that gain most if nobody answers them, and then waiting.
func (g *game) Moves(moves []move, p *position, agent int) []move {
	player := [...]engine.Player{engine.Me, engine.Enemy}[agent]
	type capture struct {
		order engine.Order
		value int
	}
	var captures []capture
	g.future.Reset(&p.state)
	for source, planet := range p.state.Planets {
		for target := range p.state.Planets {
			if planet.Owner != player || target == source {
				continue
			}
			o := engine.Order{Source: source, Destination: target, Ships: g.future.Needed(source, target)}
			if o.Ships > 0 && o.Ships <= g.future.Spare(source) {
				captures = append(captures, capture{o, g.future.ValueAfter(player, o)})
			}
		}
	}
	slices.SortStableFunc(captures, func(a, b capture) int { return cmp.Compare(b.value, a.value) })
	for _, c := range captures[:min(breadth, len(captures))] {
		moves = append(moves, move{c.order})
	}
	return append(moves, nil)
}

// Apply notes our move, and plays the turn after the enemy's.
func (*game) Apply(next, p *position, agent int, m move) {
	next.state.CopyFrom(&p.state)
	if agent == 0 {
		next.ours = m
	} else if err := next.state.Step(p.ours, m); err != nil {
		panic(err) // Moves offers only legal orders.
	}
}

// evaluate returns our lead in ships once every fleet has landed.
func (g *game) evaluate(p *position) float64 {
	g.future.Reset(&p.state)
	return float64(g.future.Value(engine.Me))
}

// describe puts a move into words, for "planetwars ask --explain".
func describe(from *position, _ int, m move, _ *position) note.Node {
	return note.Node{Label: note.Words(&from.state, m), Orders: note.OrdersOf(m), Lookahead: from.state.Board.LongestTrip()}
}

// explore returns the best move, and the tree if that is wanted.
func explore(state *engine.State, wantsTree bool) (search.Result[move], *note.Node, error) {
	g, root := new(game), &position{state: *state}
	searcher := &search.Searcher[position, move]{Game: g, Evaluate: g.evaluate, Algorithm: search.AlphaBeta}
	if wantsTree {
		return trace.Search(context.Background(), searcher, root, plies, describe)
	}
	best, err := searcher.Search(context.Background(), root, plies)
	return best, nil, err
}

func chooseOrders(state *engine.State) []engine.Order {
	best, tree, err := explore(state, note.WantedTurn(os.Getenv) == state.Turn+1)
	if err != nil {
		log.Fatal(err)
	}
	numbers := map[string]float64{"value": best.Value, "nodes": float64(best.Nodes)}
	if err := note.Write(os.Stderr, note.Note{Numbers: numbers, Tree: tree}); err != nil {
		log.Fatal(err)
	}
	return best.Move
}

func main() {
	if err := protocol.Serve(context.Background(), engine.BotFunc(chooseOrders), os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
