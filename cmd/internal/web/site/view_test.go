package site

import (
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/tournament"
)

func TestANameThatLooksLikeAVersionIsARivalsOutsideALeague(t *testing.T) {
	for _, isLeague := range []bool{false, true} {
		s := &Snapshot{report: &report.Report{Results: tournament.Results{League: isLeague}}}
		if reads := s.ViewFor(course.Holder{Entrant: "ann"}).mask.Reads("ann@2"); reads != isLeague {
			t.Errorf("in a league: %v; ann reads the output of ann@2: %v", isLeague, reads)
		}
	}
}
