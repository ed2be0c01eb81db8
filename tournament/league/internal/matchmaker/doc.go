// Package matchmaker chooses which two players of a league meet next. Its unit is the
// meeting: what two players play on one map, which is one game or both seats.
//
// No choice depends on the platform: the arithmetic is + − × ÷ and square roots, and
// float64() rounds each product that a compiler could fuse with a sum.
//
// # Choosing a meeting
//
// The matchmaker keeps a running estimate of each player's strength for its own use. A player is
// unsure if its gap to any other is under 2.5 standard errors. Its doubt is about the number of its
// neighbours, who are within 5. Its need is 4 plus its doubt, divided by 1 plus its meetings, and
// the neediest unsure player plays next. A new one, with fewer than 16 meetings, is unsure and has
// the size of the field for its doubt. An anchor has twice the doubt of any other, because its error
// is in every rating.
//
// The opponent is drawn by weight, from the seed:
//
//   - With p the expected score and e = 4p(1 − p), the weight is e³ + √e / 10. Here p goes by only
//     the part of the gap that luck cannot explain, which is none up to 2 standard errors. A sharper
//     choice saves a few more games, but it stretches the scale, and the intervals then miss.
//   - A new player prefers well-known opponents, and any other prefers needy ones.
//   - A match-up that holds over three times its even share of a player's meetings has a thousandth
//     of its weight.
//
// A match-up is spent once a meeting has repeated an earlier one move for move, or three meetings in a
// row have had no result. It is not chosen again while anything else can be.
//
// # Idling
//
// A league is settled, as far as spent match-ups allow, when every player is either sure or has 500
// meetings, and at least 8 meetings cross any division of the players in two.
//
// # Parallelism
//
// Until its result is counted, a meeting counts as the evidence that is expected of it. A player's
// allowance of uncounted games is 8, plus a quarter of those that it has played, and all together
// may have 512.
//
// [Matchmaker.Next] depends only on the seed, the results, and the meetings between which players
// join and leave. It counts results in the order in which their meetings were chosen, and only when
// an allowance is used up or a player joins or leaves. One slow game can then hold up the next choice.
//
// [Matchmaker.NextUseful] counts results as they come, and never waits for one while a useful
// meeting can start. It passes over a player who has its allowance in play, or half of the jobs,
// unless no one else has a useful meeting.
package matchmaker
