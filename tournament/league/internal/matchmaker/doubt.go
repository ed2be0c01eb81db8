package matchmaker

// sure is the gap, in standard errors, at which the order of two players is beyond doubt.
const sure = 2.5

// assessDoubts sets each player's doubt to about the number of players with whom
// it could be confused. A new player could be anywhere. An anchor's error is in
// every rating, so it gets twice the doubt of anyone else.
func assessDoubts(field []*player) {
	highest := 0.0
	for i, overlap := range overlaps(field) {
		p := field[i]
		p.doubt = overlap
		if p.committed() < minPairs {
			p.doubt = float64(len(field))
		}
		highest = max(highest, p.doubt)
	}
	for _, p := range field {
		if p.anchor {
			p.doubt = 2 * highest
		}
	}
}

// overlaps sums, for each player, a bell curve over its gaps to all the others:
// 1 for no gap, and 0 for a sure one.
func overlaps(field []*player) []float64 {
	levels := make([]float64, len(field))
	reaches := make([]float64, len(field)) // These are each player's part of the square of a sure gap.
	for i, p := range field {
		levels[i] = logarithm(p.strength)
		reaches[i] = float64(sure * sure * p.variance())
	}
	sums := make([]float64, len(field))
	for i := range field {
		for j := range i {
			gap := levels[i] - levels[j]
			square, reach := float64(gap*gap), reaches[i]+reaches[j]
			if square < reach {
				nearness := 1 - square/reach
				bell := float64(nearness * nearness)
				sums[i] += bell
				sums[j] += bell
			}
		}
	}
	return sums
}
