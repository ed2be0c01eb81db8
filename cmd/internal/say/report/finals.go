package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/tournament"
)

// Blank returns the report of hidden finals as others than the organiser see it: without a bot
// or a game.
func (r *Report) Blank() *Report {
	return &Report{Results: tournament.Results{Rules: r.Rules, Seed: r.Seed, League: r.League, Finals: r.Finals}, Aliases: r.Aliases}
}

// certainty says how sure a rank in the finals is.
func certainty(s tournament.Standing) string {
	if s.BestRank == s.WorstRank {
		return "sure"
	}
	return fmt.Sprintf("a tie, %d to %d", s.BestRank, s.WorstRank)
}

// aboutFinals returns the sentences that go under their table.
func (r *Report) aboutFinals() []string {
	var sure []string
	for _, s := range r.Standings {
		if s.BestRank == s.WorstRank {
			sure = append(sure, strconv.Itoa(s.Rank))
		}
	}
	const tie = " A tie gives the ranks that the games cannot rule out."
	verdict := "No rank is sure." + tie
	if len(sure) == len(r.Standings) {
		verdict = "Every rank is sure."
	} else if sure != nil {
		verdict = "Sure ranks: " + strings.Join(sure, ", ") + "." + tie
	}
	seed := fmt.Sprintf("The seed was %d.", r.Seed)
	if r.Finals.Round > 0 {
		seed = fmt.Sprintf("The maps were random:%d with the seed %d.", r.Maps, r.Seed)
	}
	return []string{verdict, seed}
}

func (r *Report) finalsColumns() []column {
	if r.Finals == nil {
		return nil
	}
	return []column{
		ranked("best_rank", func(e entry) int { return e.BestRank }),
		ranked("worst_rank", func(e entry) int { return e.WorstRank }),
	}
}
