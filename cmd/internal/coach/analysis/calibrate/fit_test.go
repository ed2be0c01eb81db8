package main

import (
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/coach/analysis"
)

// A few games show only that the fitted model is not far out.
func TestAClearFavouriteUsuallyWins(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole games")
	}
	samples, err := sampleGames(t.Context(), 4_000_000, 10)
	if err != nil {
		t.Fatal(err)
	}
	var sum band
	for _, b := range bands(analysis.Fitted, samples) {
		if b.fromPercent >= 80 {
			sum.positions += b.positions
			sum.scoreSum += b.scoreSum
		}
	}
	if sum.positions == 0 || sum.scoreSum < 0.8*float64(sum.positions) {
		t.Errorf("in %d positions, favourites of 80%% or more scored %.1f; fit the model again", sum.positions, sum.scoreSum)
	}
}
