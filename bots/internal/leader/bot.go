package leader

import (
	"context"
	"sync"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/engine"
)

// A Bot supplies its leaders and searches the orders that they propose.
type Bot struct {
	options Options
	orders  []engine.Order
	nodes   int
}

// New returns a bot for one game. If the options fail their check, so does
// every call of Play.
func New(o Options) *Bot { return &Bot{options: o} }

// A workspace is the memory of one turn's search.
type workspace struct {
	searcher search.Searcher[node, move]
	game     game
	root     node
}

// The bots share workspaces, so that one stays in the cache while hundreds of games take turns.
var workspaces = sync.Pool{New: func() any {
	w := new(workspace)
	w.searcher.Game, w.searcher.Evaluate = &w.game, w.game.evaluate
	return w
}}

// begin returns a workspace for a turn, which the caller must put back.
func (b *Bot) begin(s *engine.State) *workspace {
	w, o := workspaces.Get().(*workspace), b.options
	w.game.scorer = Scorer{DistFactor: o.DistFactor, Aggressive: true}
	w.game.leaders, w.game.attackLeaders, w.searcher.Algorithm = o.Leaders, o.AttackLeaders, o.Algorithm
	w.root.start(s)
	return w
}

// Play implements [engine.Bot].
func (b *Bot) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	if err := b.options.Check(); err != nil {
		return nil, err
	}
	w := b.begin(s)
	defer workspaces.Put(w)
	best, err := w.searcher.Search(ctx, &w.root, b.options.Plies)
	if err != nil {
		return nil, err
	}
	return b.play(w.root.turn, best), nil
}

// play returns the orders of a search's best move.
func (b *Bot) play(t *turn, best search.Result[move]) []engine.Order {
	b.nodes += best.Nodes
	b.orders = t.appendOrders(b.orders[:0], best.Move)
	return b.orders
}

// Nodes returns the number of positions searched so far.
func (b *Bot) Nodes() int { return b.nodes }
