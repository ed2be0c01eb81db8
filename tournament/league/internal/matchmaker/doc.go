// Package matchmaker chooses which two players of a league meet next. Its unit
// is the pair: two games on one map with the seats swapped.
//
// The pairs depend on the seed, the results, and the pairs between which players
// join and leave. They do not depend on when or in what order results are heard,
// nor on the platform: the arithmetic is + − × ÷ and square roots, and float64()
// rounds each product that a compiler could fuse with a sum.
//
// # Choosing a pair
//
// The matchmaker keeps a running estimate of each player's strength for its own use. A player's
// doubt is about the number of others whose order against it is unsure, which means a gap of under
// 2.5 standard errors. Its need is 4 plus its doubt, divided by 1 plus its pairs. The neediest
// player in doubt plays next. A new one, with fewer than 16 pairs, has the size of the field for
// its doubt, and starts at its predecessor's strength. An anchor has twice the doubt of any other,
// because its error is in every rating.
//
// The opponent is drawn by weight, from the seed:
//
//   - With p the expected score and e = 4p(1 − p), the weight is e² + √e / 10. A sharper choice
//     saves a few more games, but it stretches the scale, and the intervals then miss.
//   - A new player prefers well-known opponents, and any other prefers needy ones.
//   - A match-up that holds over three times its even share of a player's pairs has a thousandth
//     of its weight.
//
// A match-up is spent once a pair has repeated an earlier one move for move, or three pairs in a
// row have had no result. It is not chosen again while anything else can be.
//
// # Idling
//
// A league is settled, as far as spent match-ups allow, when every player has 16 pairs and either
// no doubt or 500 pairs, and at least 8 pairs cross any division of the players in two.
//
// # Parallelism
//
// Results are counted in the order in which their pairs were chosen, and only at a limit. Until
// then a pair counts as the evidence that is expected of it. One player may have 4 uncounted
// pairs, plus a quarter of those that it has played, and all together 256. All are counted when a
// player joins or leaves, and before idling. So parallelism grows with the evidence, and at a
// limit one slow game holds up the next choice.
package matchmaker
