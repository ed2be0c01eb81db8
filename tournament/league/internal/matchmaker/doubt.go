package matchmaker

// These are gaps between two players, in standard errors.
const (
	luck = 2   // A smaller one may be no more than that.
	sure = 2.5 // Their order is beyond doubt.
	far  = 5   // They are not neighbours. Any less, and the lucky would be left alone with their luck.
)

// assessDoubts notes whose place is unsure, and sets each player's doubt to about the
// number of its neighbours. A new player could be anywhere. An anchor's error is in
// every rating, so it is unsure while anyone is, and has twice the doubt of anyone else.
func assessDoubts(field []*player) {
	for _, p := range field {
		p.level, p.variance = logarithm(p.strength), p.expectedVariance()
		p.doubt, p.unsure = 0, false
	}
	for i, a := range field {
		for _, b := range field[:i] {
			compare(a, b)
		}
	}
	highest, anyUnsure := 0.0, false
	for _, p := range field {
		if p.committed() < minMeetings {
			p.doubt, p.unsure = float64(len(field)), true
		}
		highest, anyUnsure = max(highest, p.doubt), anyUnsure || p.unsure
	}
	for _, p := range field {
		if p.anchor {
			p.doubt, p.unsure = 2*highest, anyUnsure
		}
	}
}

// compare adds to two players' doubts by a bell curve, which is 1 for no gap and 0 for a far one.
func compare(a, b *player) {
	square, variance := squaredGap(a, b)
	if square < sure*sure*variance {
		a.unsure, b.unsure = true, true
	}
	if reach := far * far * variance; square < reach {
		nearness := 1 - square/reach
		bell := float64(nearness * nearness)
		a.doubt += bell
		b.doubt += bell
	}
}

// squaredGap returns the square of two players' gap in logits, and the gap's variance.
func squaredGap(a, b *player) (square, variance float64) {
	gap := a.level - b.level
	return float64(gap * gap), a.variance + b.variance
}

// evenness is 4p(1 − p), where p is the expected score, and what a game teaches is proportional
// to it. It heeds only the part of a gap that luck cannot explain. Otherwise the lucky would meet
// the lucky, half of them would win again, and the ratings would lie further apart than the players.
func evenness(a, b *player) float64 {
	square, variance := squaredGap(a, b)
	square = max(square-float64(luck*luck*variance), 0)
	cosh := 1.0
	for n := 16.0; n > 0; n -= 2 { // This is its Taylor series.
		cosh = 1 + cosh*square/(n*(n-1))
	}
	return 2 / (1 + cosh)
}
