package leader

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/note"
)

func (a score) value() float64 { return float64(a.gain) / float64(a.cost) }

// ranked returns an order of the ships needed for each target that needs any, the best first.
func (sc Scorer) ranked(s *engine.State, f *forecast.Forecast, source int) (orders []engine.Order) {
	for target, p := range s.Planets {
		if target == source || sc.IgnoreNeutrals && p.Owner == engine.Neutral {
			continue
		}
		if needed := f.Needed(source, target); needed > 0 {
			orders = append(orders, engine.Order{Source: source, Destination: target, Ships: needed})
		}
	}
	slices.SortStableFunc(orders, func(x, y engine.Order) int {
		a, b := sc.score(s, x), sc.score(s, y)
		return cmp.Compare(b.gain*a.cost, a.gain*b.cost)
	})
	return orders
}

// Targets returns the table behind [Scorer.BestOrder]: each target's ships needed and score.
func (sc Scorer) Targets(s *engine.State, f *forecast.Forecast, source int) note.Note {
	spare := f.Spare(source)
	best, _ := sc.BestOrder(s, f, source)
	table := &note.Table{
		Title:   fmt.Sprintf("Targets of planet %d, which can spare %d", source, spare),
		Columns: []string{"planet", "owner", "growth", "trip", "needed", "score", "verdict"},
		Rows:    [][]any{},
	}
	for _, o := range sc.ranked(s, f, source) {
		verdict := ""
		if o == best {
			verdict = "proposed"
		} else if o.Ships > spare {
			verdict = "too dear"
		}
		owner := [...]string{engine.Neutral: "neutral", engine.Me: "ours", engine.Enemy: "enemy"}[s.Planets[o.Destination].Owner]
		rounded := math.Round(1000*sc.score(s, o).value()) / 1000
		table.Rows = append(table.Rows, []any{o.Destination, owner, s.Board.Growth(o.Destination), s.Board.Distance(source, o.Destination), o.Ships, rounded, verdict})
	}
	return note.Note{Table: table}
}

// Choice returns [Scorer.BestOrder] as a tree of one level, whose values are the scores.
func (sc Scorer) Choice(s *engine.State, f *forecast.Forecast, source int) note.Note {
	tree := &note.Node{Label: "now", Kind: note.Max}
	for _, o := range sc.ranked(s, f, source) {
		if o.Ships > f.Spare(source) {
			continue
		}
		orders, score := []engine.Order{o}, sc.score(s, o)
		tree.Value = max(tree.Value, score.value())
		tree.Children = append(tree.Children, &note.Node{
			Label: note.Words(s, orders), Orders: note.OrdersOf(orders), Kind: note.Leaf, Value: score.value(),
			Why: fmt.Sprintf("The bot does not look ahead. The value is the target's score: a gain of %d for a cost of %d.", score.gain, score.cost),
		})
	}
	if tree.Children == nil {
		tree.Children = []*note.Node{{Label: "wait", Kind: note.Leaf, Why: "It can afford no target."}}
	}
	return note.Note{Tree: tree}
}
