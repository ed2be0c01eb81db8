package server_test

import (
	"strings"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// voidForADraw replaces a game with one in which nobody moves.
func (c *contest) voidForADraw(id, reason string) {
	voider, err := tournament.NewVoider(c.dir)
	check(c.t, err)
	defer voider.Close()
	var row *rundir.Game
	for row, err = range voider.Rows() {
		if check(c.t, err); row.ID == id {
			break
		}
	}
	job, err := voider.Job(row)
	check(c.t, err)
	for seat, name := range row.Bots {
		job.Bots[seat].Player = referee.Player{Name: name, New: func(engine.Setup) engine.Bot {
			return engine.BotFunc(func(*engine.State) []engine.Order { return nil })
		}}
	}
	again, err := tournament.Local{}.Execute(c.t.Context(), job)
	check(c.t, err)
	check(c.t, voider.Void(row, again, reason))
}

func TestTheSiteFollowsAVoidedGameAndNeverSaysWhy(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	organiser := c.issue(course.Holder{Organiser: true})
	id := ask[site.GameList](c, "api/games?bot=Comet&result=losses", "").Games[0].ID
	c.voidForADraw(id, "a private reason")
	c.server.Refresh(t.Context())

	c.checkAgainstFolder()
	r, err := replay.Read(c.get("api/games/"+id+"/replay", "").Body)
	if check(t, err); r.Result.Winner != engine.Neutral {
		t.Errorf("the site has the replay of %+v", r.Result)
	}
	if strings.Contains(c.crawl("")+c.crawl(organiser), "a private reason") {
		t.Error("the site gives the reason")
	}
}
