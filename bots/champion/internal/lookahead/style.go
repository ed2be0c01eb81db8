package lookahead

import (
	"math/rand/v2"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
)

// VariedStyle returns the weights of the champion's own risk profile, a bold one or a wary one.
// Each variation but 0 changes them a little, in its own way.
func VariedStyle(riskProfile, variation uint) planner.Weights {
	all := riskProfiles(planner.DefaultWeights())
	w := all[riskProfile%uint(len(all))]
	if variation == 0 {
		return w
	}
	return varied(w, rand.New(rand.NewPCG(uint64(variation), 0)))
}
