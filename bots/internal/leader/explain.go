package leader

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/bots/search/trace"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// Explain is like Play, and also gives the leaders, their targets and the tree.
func (b *Bot) Explain(ctx context.Context, s *engine.State) ([]engine.Order, []note.Note, error) {
	if err := b.options.Check(); err != nil {
		return nil, nil, err
	}
	w := b.begin(s)
	defer workspaces.Put(w)
	best, tree, err := trace.Search(ctx, &w.searcher, &w.root, b.options.Plies, describe)
	if err != nil {
		return nil, nil, err
	}
	notes := slices.Concat(w.root.turn.leaderNotes(), w.game.targetTables(w.root.turn), []note.Note{{Tree: tree}})
	return b.play(w.root.turn, best), notes, nil
}

// describe leaves the supply out of a label, as all our moves have it.
func describe(from *node, agent int, m move, _ *node) note.Node {
	t := from.turn
	n := note.Node{Lookahead: t.state.Board.LongestTrip()}
	if agent != us {
		attacks := appendSubset(nil, t.attacks, m)
		n.Label, n.Orders = "enemy: "+note.Words(&t.state, attacks), note.OrdersOf(attacks)
		return n
	}
	n.Label, n.Orders = note.Words(&t.state, appendSubset(nil, t.proposals, m)), note.OrdersOf(t.appendOrders(nil, m))
	if m == 0 && len(t.supply) > 0 {
		n.Label = "only supply the leaders"
	}
	return n
}

// leaderNotes returns a label for each leader, an arrow from each supporter, and a table of both.
func (t *turn) leaderNotes() (notes []note.Note) {
	table := &note.Table{Title: "Leaders", Columns: []string{"planet", "ships", "chosen as", "supporters"}}
	for i, leader := range t.sides.leaders {
		notes = append(notes, note.Label(leader, "leader"))
		var supporters []string
		for _, o := range t.supply {
			if o.Destination == leader {
				notes = append(notes, note.Arrow(o.Source, leader, strconv.Itoa(o.Ships)))
				supporters = append(supporters, fmt.Sprintf("%d sends %d", o.Source, o.Ships))
			}
		}
		if supporters == nil {
			supporters = []string{"none"}
		}
		reason := "the strongest of the rest"
		if i == 0 && len(t.sides.theirs) > 0 {
			reason = "the nearest to the enemy"
		}
		table.Rows = append(table.Rows, []any{leader, t.state.Planets[leader].Ships, reason, strings.Join(supporters, ", ")})
	}
	return append(notes, note.Note{Table: table})
}

// targetTables returns each leader's targets, as they stood when it made its proposal.
func (g *game) targetTables(t *turn) (notes []note.Note) {
	g.planned.CopyFrom(&t.forecast)
	for _, leader := range t.sides.leaders {
		notes = append(notes, g.scorer.Targets(&t.state, &g.planned, leader))
		if i := slices.IndexFunc(t.proposals, func(o engine.Order) bool { return o.Source == leader }); i >= 0 {
			g.planned.Launch(t.proposals[i])
		}
	}
	return notes
}
