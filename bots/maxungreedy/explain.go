package maxungreedy

import (
	"context"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// Explain is like Play, and also gives each planet's targets and a tree. That has a level for
// each batch, below the subset that was chosen from the one before.
func (b *bot) Explain(ctx context.Context, s *engine.State) ([]engine.Order, []note.Note, error) {
	orders, err := b.Play(ctx, s)
	b.future.Reset(s)
	var notes []note.Note
	for source, p := range s.Planets {
		if p.Owner == engine.Me {
			notes = append(notes, b.scorer(s).Targets(s, &b.future, source))
		}
	}

	batches := slices.Collect(slices.Chunk(b.proposals, batchSize))
	if batches == nil {
		batches = [][]engine.Order{nil} // The only move is to wait.
	}
	chosen := []*note.Node{{Label: "now"}}
	for _, batch := range batches {
		parent, best := chosen[len(chosen)-1], b.bestSubset(batch)
		parent.Kind, parent.Lookahead = note.Max, 0
		for subset := 1<<len(batch) - 1; subset >= 0; subset-- {
			picked := b.pick(batch, subset)
			n := &note.Node{
				Label: note.Words(s, picked), Orders: note.OrdersOf(picked), Kind: note.Leaf,
				Value: float64(b.future.ValueAfter(engine.Me, picked...)), Lookahead: s.Board.LongestTrip(),
			}
			if parent.Children = append(parent.Children, n); subset == best {
				chosen = append(chosen, n)
			}
		}
		for _, o := range b.pick(batch, best) {
			b.future.Launch(o)
		}
	}
	for _, n := range chosen {
		n.Value = float64(b.future.Value(engine.Me))
	}
	return orders, append(notes, note.Note{Tree: chosen[0]}), err
}
