package planner

// An outlook is how much of the future counts, and for how much.
type outlook struct {
	Weights
	horizon int      // It is stretched to suit the map.
	last    int      // This is the last turn in view: the horizon, or the end of the game.
	tail    int      // Growth is credited for so many turns after that.
	late    int      // This is LateTurn, stretched.
	onwards []tenure // Each is that of a planet that is ours from its turn on.

	patience int // An investment has so many further turns in which to repay.
	margin   int // An investment must leave so many ships to spare.
}

// reset counts only the turns that are left, so that near the end the bot plays
// for the exact count. If none are, the limit was not the true one.
func (o *outlook) reset(w *Weights, horizon, turn, turnLimit, lead int) {
	o.Weights, o.horizon = *w, horizon
	o.late = o.stretched(w.LateTurn)
	o.last, o.tail = horizon, w.TailBehind
	o.patience, o.margin = w.Patience, w.SafetyMargin
	switch {
	case lead > 0:
		o.tail = w.TailAhead
	case lead < 0:
		o.margin = w.SafetyMargin * max(0, w.DespairTurn-turn) / w.DespairTurn
		if turn > w.DespairTurn/2 {
			o.patience = w.PatienceBehind
		}
	}
	if left := turnLimit - turn; left > 0 {
		o.last = min(o.last, left)
		o.tail = min(o.tail, left-o.last)
		o.patience = min(o.patience, left-o.last-o.tail)
	}

	o.setStakes()
}

// setStakes discounts each later turn of a fight, in which more could intervene.
func (o *outlook) setStakes() {
	o.onwards = zeroed(o.onwards, o.last+2)
	decay := One - o.unstretched(One-o.Decay)
	stake := One
	for t := range o.last {
		o.onwards[t] = tenure{1, stake}
		stake = stake * decay / One
	}
	o.onwards[o.last] = tenure{o.tail, o.tail * o.ContestedTail}
	for t := o.last - 1; t >= 0; t-- {
		o.onwards[t] = o.onwards[t].plus(1, o.onwards[t+1])
	}
}

// stretched converts a number of turns that suits a contest map to this map.
func (o *outlook) stretched(turns int) int { return turns * o.horizon / o.Horizon }

// unstretched converts a rate for each turn in the same way.
func (o *outlook) unstretched(rate int) int { return rate * o.Horizon / o.horizon }
