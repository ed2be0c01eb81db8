package leader

import (
	"context"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/engine"
)

// A Bot supplies its leaders and searches the orders that they propose.
type Bot struct {
	searcher search.Searcher[node, move]
	game     *game
	options  Options
	root     node
	orders   []engine.Order
	nodes    int
}

// New returns a bot for one game. If the options fail their check, so does
// every call of Play.
func New(o Options) *Bot {
	g := &game{
		scorer:        Scorer{DistFactor: o.DistFactor, Aggressive: true},
		leaders:       o.Leaders,
		attackLeaders: o.AttackLeaders,
	}
	return &Bot{
		searcher: search.Searcher[node, move]{Game: g, Evaluate: g.evaluate, Algorithm: o.Algorithm},
		game:     g,
		options:  o,
	}
}

// Play implements [engine.Bot].
func (b *Bot) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	if err := b.options.Check(); err != nil {
		return nil, err
	}
	b.root.start(s)
	best, err := b.searcher.Search(ctx, &b.root, b.options.Plies)
	if err != nil {
		return nil, err
	}
	return b.play(best), nil
}

// play returns the orders of a search's best move.
func (b *Bot) play(best search.Result[move]) []engine.Order {
	b.nodes += best.Nodes
	b.orders = b.root.turn.appendOrders(b.orders[:0], best.Move)
	return b.orders
}

// Nodes returns the number of positions searched so far.
func (b *Bot) Nodes() int { return b.nodes }
