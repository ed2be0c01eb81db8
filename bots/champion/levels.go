package champion

import "github.com/planetwars/planetwars/bots/champion/internal/planner"

const topLevel = 5

// weightsAt returns the weights of a level below the top. Such a level does not
// search, and has a beginner's fault: it underrates the ships that the enemy has yet
// to send, and so overreaches. The shares make the steps about equal in Elo.
func weightsAt(level int) planner.Weights {
	w := planner.DefaultWeights()
	switch level {
	case 1:
		w.EnemyShare = 0
		w.AdvanceBonus = 0                 // It brings no ships up from the rear.
		w.TailAhead, w.TailBehind = 20, 20 // It buys dear neutrals.
	case 2:
		w.EnemyShare = 240
	case 3:
		w.EnemyShare = 640
	case 4:
		w.EnemyShare = 880
	}
	return w
}
