package server_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func TestHiddenFinalsAreTheOrganisersUntilRevealed(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	ann, organiser := c.issue(course.Holder{Entrant: "Ann Lee"}), c.issue(course.Holder{Organiser: true})
	finalists, err := course.ReadFinalists(c.dir, false, time.Now())
	check(t, err)
	c.dir = filepath.Join(t.TempDir(), "finals")
	c.league, err = c.league.CreateFinals(t.Context(), c.dir, league.Finals{
		Finals: rundir.Finals{Round: 1, Games: 12, Hidden: true}, Versions: finalists.Versions,
		Fill: func(dir string) error { return finalists.SaveIn(t.Context(), dir) },
	})
	check(t, err)
	c.play(0)
	c.open()

	games := ask[site.GameList](c, "api/games", organiser).Games
	if len(games) != 12 {
		t.Fatalf("the organiser sees %d games", len(games))
	}
	for _, secret := range []string{"", ann} {
		told := c.crawl(secret)
		if !strings.Contains(told, "hidden from entrants") || strings.Contains(told, "Comet") || strings.Contains(told, games[0].ID) {
			t.Errorf("the holder of %q is told of the results, or not that they are hidden", secret)
		}
		id := games[0].ID
		for _, path := range []string{"api/entrant?name=Comet", "api/wins?bot=house", "game/" + id, "game/" + id + "/search?turn=1&player=1", "api/games/" + id + "/replay", "api/games/" + id + "/analysis"} {
			c.get(path, organiser) // An answer that is kept must not reach the rest.
			c.wantRefusal(path, secret, http.StatusNotFound, "there is no")
		}
	}

	check(t, c.league.Reveal(t.Context()))
	c.server.Refresh(t.Context())
	if standings := ask[site.Standings](c, "api/standings", ""); len(standings.Standings) != 4 || len(standings.Warnings) != 0 {
		t.Errorf("once they are revealed, a visitor sees %+v", standings)
	}
}
