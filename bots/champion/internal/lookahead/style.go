package lookahead

import (
	"math/rand/v2"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
)

// The network is trained on these styles, so a change to one changes what training makes.

// bold expects to move first in any fight.
func bold(w planner.Weights) planner.Weights {
	w.OurDelay, w.TheirDelay = 1, 2
	w.ThreatShare = 400
	return w
}

// wary expects the worst everywhere, and moves few ships up. The best bots of 2010
// played much like this.
func wary(w planner.Weights) planner.Weights {
	w.OurDelay, w.TheirDelay = 2, 0
	w.ThreatShare, w.ExposureShare, w.WorstExposureShare = 0, 990, 240
	w.TailAhead, w.TailBehind, w.SafetyMargin = 7, 4, 110
	w.AdvanceBonus, w.LeastProgress, w.NearestShare = 45, 460, 100
	return w
}

// profileNames are in the order of riskProfiles.
var profileNames = [...]string{"like us", "bold", "wary"}

// riskProfiles returns the ways to play that the search knows, the given one first.
func riskProfiles(w planner.Weights) [len(profileNames)]planner.Weights {
	return [...]planner.Weights{w, bold(w), wary(w)}
}

// varied returns weights that play a little differently.
func varied(w planner.Weights, rng *rand.Rand) planner.Weights {
	vary := func(weight *int, by int) { *weight = max(0, *weight-by+rng.IntN(2*by+1)) }
	vary(&w.EnemyShare, 120)
	vary(&w.ThreatShare, 120)
	vary(&w.TailAhead, 4)
	vary(&w.TailBehind, 4)
	vary(&w.ConcededShare, 250)
	vary(&w.LeastProgress, 120)
	vary(&w.NearestShare, 300)
	vary(&w.WaitCost, 200)
	return w
}

// Wild returns weights that play very differently. They would lose a game, but often find a
// move that is better than any that the given ones do.
func Wild(w planner.Weights, rng *rand.Rand) planner.Weights {
	w = varied(varied(riskProfiles(w)[rng.IntN(len(profileNames))], rng), rng)
	w.EnemyShare = 500 + rng.IntN(700)
	w.AdvanceBonus = rng.IntN(300)
	w.TailAhead, w.TailBehind = rng.IntN(30), rng.IntN(30)
	return w
}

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
