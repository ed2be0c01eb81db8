package analysis

import (
	"context"

	"github.com/planetwars/planetwars/tournament/replay"
)

// Curve returns player 1's part of [Analysis.WinChance], without the search for mistakes. It
// fails only if ctx is done.
func Curve(ctx context.Context, r *replay.Replay) ([]Chance, error) {
	surveyed, err := newAnalyst(r, Options{}, usualBudget).survey(ctx)
	if err != nil {
		return nil, err
	}
	for i, chance := range surveyed.chances {
		surveyed.chances[i] = chance.rounded()
	}
	return surveyed.chances, nil
}
