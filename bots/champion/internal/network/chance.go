package network

// Certain is the chance of a game that is won.
const Certain = 1_000_000

// Chance turns a result of [Evaluator.LogOdds] into the share of a win that we can expect.
// Those of the two sides add up to [Certain].
func Chance(logOdds int) int {
	if logOdds < 0 {
		return Certain - Chance(-logOdds)
	}
	// The odds against are e to the -x, which is about (64-x)/(64+x) to the 32nd.
	const one, halvings = 1 << 30, 5
	x := int64(min(logOdds, 16*Unit))
	against := one * (64*Unit - x) / (64*Unit + x)
	for range halvings {
		against = against * against / one
	}
	return int(Certain * one / (one + against))
}
