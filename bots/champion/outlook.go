package champion

// A temper is who gets the benefit of the doubt in an imagined fight.
type temper struct {
	ourDelay, theirDelay int // turns before each side's reserves leave
	threatShare          int // of what we would win in such fights
}

// An outlook is how much of the future counts.
type outlook struct {
	temper
	last  int    // the last turn in view: the horizon, or the end of the game
	tail  int    // turns of growth credited after that
	stake series // what holding a contested planet after each turn counts for

	patience int // further turns in which an investment may repay
	margin   int // ships that an investment must leave to spare
}

// newOutlook counts only the turns that are left, so that near the end the bot
// plays for the exact count. If none are, the limit was not the true one.
func newOutlook(mood temper, turn, turnLimit, lead int) outlook {
	o := outlook{temper: mood, last: horizon, tail: tailBehind, patience: patience, margin: safetyMargin}
	switch {
	case lead > 0:
		o.tail = tailAhead
	case lead < 0:
		o.margin = safetyMargin * max(0, despairTurn-turn) / despairTurn
		if turn > despairTurn/2 {
			o.patience = patienceBehind
		}
	}
	if left := turnLimit - turn; left > 0 {
		o.last = min(o.last, left)
		o.tail = min(o.tail, left-o.last)
		o.patience = min(o.patience, left-o.last-o.tail)
	}
	for t, stake := 0, one; t < o.last; t, stake = t+1, stake*decay/one {
		o.stake[t] = stake
	}
	o.stake[o.last] = o.tail * contestedTail
	return o
}
