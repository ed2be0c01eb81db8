package site

import (
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/report"
	"github.com/planetwars/planetwars/cmd/internal/token"
)

func TestANameThatLooksLikeAVersionIsARivalsOutsideALeague(t *testing.T) {
	for _, isLeague := range []bool{false, true} {
		s := &Snapshot{isLeague: isLeague, report: new(report.Report)}
		if reads := s.ViewFor(token.Holder{Entrant: "ann"}).mask.Reads("ann@2"); reads != isLeague {
			t.Errorf("in a league: %v; ann reads the output of ann@2: %v", isLeague, reads)
		}
	}
}
