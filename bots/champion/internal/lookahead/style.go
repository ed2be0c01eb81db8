package lookahead

import (
	"math/rand/v2"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
)

// VariedStyle returns the weights of the champion's own temper, a bold one or a wary one.
// Each variation but 0 changes them a little, in its own way.
func VariedStyle(temper, variation uint) planner.Weights {
	all := tempers(planner.DefaultWeights())
	w := all[temper%uint(len(all))]
	if variation == 0 {
		return w
	}
	return varied(w, rand.New(rand.NewPCG(uint64(variation), 0)))
}
