package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

var publicNames = alias.Table{"Ann Lee": "Comet", "s1002": "Nova"}

// stored reads the folder in the plain way, with its games newest first and under public names.
func (c *contest) stored() (results *tournament.Results, games []*rundir.Game) {
	folder, err := tournament.Open(c.dir)
	check(c.t, err)
	for g, err := range folder.Games() {
		check(c.t, err)
		g.Bots = publicNames.Names(g.Bots)
		games = append(games, g)
	}
	slices.Reverse(games)
	return folder.Results(), games
}

// resultsFor returns every value of the result filter that a game has from a seat.
func resultsFor(g *rundir.Game, seat int) []string {
	results := []string{"", "losses"}
	switch int(g.Winner) {
	case 0:
		results[1] = "draws"
	case seat + 1:
		results[1] = "wins"
	}
	if slices.ContainsFunc(g.Faults, func(f replay.Fault) bool { return int(f.Player) == seat+1 }) {
		results = append(results, "forfeits")
	}
	return results
}

func recordOf(games []*rundir.Game, bot, opponent, arena string) (r rating.Record) {
	for _, g := range games {
		seat := slices.Index(g.Bots[:], bot)
		if seat < 0 || opponent != "" && g.Bots[1-seat] != opponent || arena != "" && g.Map != arena {
			continue
		}
		*map[string]*int{"wins": &r.Wins, "draws": &r.Draws, "losses": &r.Losses}[resultsFor(g, seat)[1]]++
	}
	return r
}

// checkAgainstFolder compares the site's tables with a recount.
func (c *contest) checkAgainstFolder() {
	t := c.t
	t.Helper()
	results, games := c.stored()
	standings := ask[site.Standings](c, "api/standings", "")
	if standings.Games != len(games) || len(standings.Standings) != len(results.Standings) || standings.Name != "season" || !standings.League {
		t.Fatalf("got %+v", standings)
	}
	wantWins := []report.Matchup{}
	for i, want := range results.Standings {
		got := standings.Standings[i]
		if got.Bot != publicNames.Name(want.Name) || got.Record != recordOf(games, got.Bot, "", "") || max(float64(got.Elo)-want.Elo, want.Elo-float64(got.Elo)) > 0.5 {
			t.Errorf("got %+v, want %+v", got, want)
		}
		for j, record := range results.WinTable[i] {
			if record.Games() > 0 {
				wantWins = append(wantWins, report.Matchup{Bot: got.Bot, Opponent: standings.Standings[j].Bot, Record: record})
			}
		}
	}
	if diff := cmp.Diff(wantWins, ask[site.Wins](c, "api/wins", "").WinTable); diff != "" {
		t.Errorf("wins (-want +got):\n%s", diff)
	}
	for _, row := range slices.Concat(standings.Standings, standings.Former) {
		c.checkBot(row, games)
	}
}

func (c *contest) checkBot(row report.Row, games []*rundir.Game) {
	t := c.t
	byOpponent, byMap, forfeits, worst := 0, 0, 0, 0.0
	for _, m := range ask[site.Wins](c, "api/wins?bot="+row.Bot, "").WinTable {
		byOpponent += m.Games()
		if want := recordOf(games, row.Bot, m.Opponent, ""); m.Record != want {
			t.Errorf("got %+v, want %+v", m, want)
		}
	}
	for _, card := range ask[site.MapList](c, "api/maps?bot="+row.Bot, "").Maps {
		byMap += card.Scores[0].Games()
		want := recordOf(games, row.Bot, "", card.Map)
		if !slices.Equal(card.Scores, []site.Score{{Bot: row.Bot, Record: want}}) || want.Score() < worst {
			t.Errorf("got %+v after a score of %v, want %+v", card, worst, want)
		}
		worst = want.Score()
	}
	entrant := ask[site.Entrant](c, "api/entrant?name="+row.Bot, "")
	for _, cause := range entrant.Faults {
		forfeits += cause.Games
	}
	if byOpponent != row.Games || byMap != row.Games || forfeits != row.Faults[replay.Crash]+row.Faults[replay.BadOutput] || !cmp.Equal(entrant.Standing, &row) {
		t.Errorf("%d games by opponent, %d by map and %d forfeits, for %+v", byOpponent, byMap, forfeits, row)
	}
}

func TestTheSiteKeepsUpWithItsFolder(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	revision := func() string {
		c.server.Refresh(t.Context())
		return ask[struct{ Revision string }](c, "api/status", "").Revision
	}
	c.checkAgainstFolder()
	for _, change := range []struct {
		name string
		make func()
	}{
		{"games", func() { c.play(9) }},
		{"a version that has not played", func() { c.add(imitation("guest", "2")) }},
		{"its games", func() { c.play(10) }},
		{"a retirement", func() { check(t, c.league.Retire(t.Context(), "house")) }},
		{"a shorter journal", func() {
			path := filepath.Join(c.dir, "games.jsonl")
			data, err := os.ReadFile(path)
			check(t, err)
			check(t, os.Truncate(path, int64(len(data)-2000)))
		}},
		{"a roster", func() { c.setRoster(roster + "Di Roy,s1004,\n") }},
		{"more games", func() { c.play(70) }},
	} {
		before := revision()
		if revision() != before {
			t.Error("the revision changes by itself")
		}
		change.make()
		if revision() == before {
			t.Errorf("the revision is the same after %s", change.name)
		}
		c.checkAgainstFolder()
	}
	followed := c.crawl("")
	lastRevision := revision()
	c.open()
	if c.crawl("") != strings.Replace(followed, lastRevision, revision(), 1) {
		t.Error("a new server tells something else")
	}
}

func TestEachAnswerIsOfOneMomentWhileTheLeaguePlays(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	playing, stop := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	for _, path := range []string{"api/standings", "api/entrant?name=guest", "api/maps", "api/wins", "api/faults", "api/games"} {
		readers.Go(func() {
			for ; playing.Err() == nil; time.Sleep(time.Millisecond) {
				var standings site.Standings
				answer, seats := c.get(path, ""), 0
				if path == "api/standings" && json.Unmarshal(answer.Body.Bytes(), &standings) != nil {
					standings.Games = -1
				}
				for _, row := range slices.Concat(standings.Standings, standings.Former) {
					seats += row.Games
				}
				if answer.Code != http.StatusOK || seats != 2*standings.Games {
					t.Errorf("%s: status %d, with %d seats in %d games", path, answer.Code, seats, standings.Games)
					return
				}
			}
		})
	}
	defer readers.Wait()
	defer stop()
	for version := range 4 {
		c.add(imitation("guest", fmt.Sprint(version+2)))
		c.play(20)
		c.server.Refresh(t.Context())
	}
}

func TestEveryFilterOfGames(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	_, games := c.stored()
	want := map[string][]string{} // ids by query
	for _, g := range games {
		for _, query := range queriesThatMatch(g) {
			if !slices.Contains(want[query], g.ID) {
				want[query] = append(want[query], g.ID)
			}
		}
	}
	for query, ids := range want {
		var got []string
		for before := ""; ; {
			page := ask[site.GameList](c, "api/games?limit=7&"+query+before, "")
			if page.Total != len(ids) || len(page.Games) > 7 {
				t.Fatalf("%s: a page of %d, of %d in all; want %d", query+before, len(page.Games), page.Total, len(ids))
			}
			if len(page.Games) == 0 {
				break
			}
			for _, g := range page.Games {
				got = append(got, g.ID)
				before = fmt.Sprint("&before=", g.Number)
			}
		}
		if !slices.Equal(got, ids) {
			t.Errorf("%s: got %v, want %v", query, got, ids)
		}
	}
	if unplayed := ask[site.GameList](c, "api/games?bot=broken", ""); unplayed.Total != 0 {
		t.Errorf("a bot that never played has %d games", unplayed.Total)
	}
}

func queriesThatMatch(g *rundir.Game) (queries []string) {
	for seat := range 2 {
		for _, bot := range []string{"", g.Bots[seat]} {
			for _, opponent := range []string{"", g.Bots[1-seat]} {
				for _, result := range resultsFor(g, seat) {
					if bot == "" && (result == "wins" || result == "losses") {
						continue
					}
					query := fmt.Sprintf("bot=%s&opponent=%s&result=%s&map=", bot, opponent, result)
					queries = append(queries, query, query+g.Map)
				}
			}
		}
	}
	return queries
}

func TestMapsHaveTheirBestScoresAndTheirOwnWins(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	_, games := c.stored()
	all := ask[site.MapList](c, "api/maps", "")
	if page := ask[site.MapList](c, "api/maps?offset=1&limit=2", ""); page.Total != 5 || !cmp.Equal(page.Maps, all.Maps[1:3]) {
		t.Errorf("got %+v", page)
	}
	if past := ask[site.MapList](c, "api/maps?offset=99", ""); len(past.Maps) > 0 {
		t.Errorf("got %+v", past)
	}
	for _, card := range all.Maps {
		var scores []float64
		for _, bot := range []string{"house", "guest", "Comet", "Comet@1", "Nova"} {
			scores = append(scores, recordOf(games, bot, "", card.Map).Score())
		}
		slices.Sort(scores)
		for i, got := range card.Scores {
			if got.Record != recordOf(games, got.Bot, "", card.Map) || got.Score() != scores[4-i] || len(card.Scores) != 3 || len(card.Planets) < 60 {
				t.Errorf("got %+v, where the scores are %v", card, scores)
			}
		}
		for _, m := range ask[site.Wins](c, "api/wins?map="+card.Map, "").WinTable {
			if want := recordOf(games, m.Bot, m.Opponent, card.Map); m.Record != want {
				t.Errorf("on %s got %+v, want %+v", card.Map, m, want)
			}
		}
	}
}

func TestAnEntrantHasItsVersionsItsHistoryAndEachCause(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	e := ask[site.Entrant](c, "api/entrant?name=Comet@2", c.issue(course.Holder{Entrant: "Ann Lee"}))
	if e.Bot != "Comet" || len(e.Versions) != 2 || e.Versions[0].Bot != "Comet@1" || e.Problem != "build-log-of-Ann" || e.Student.RosterID != "s1001" {
		t.Fatalf("got %+v", e)
	}
	var causes []string
	for _, cause := range e.Faults {
		causes = append(causes, strings.Fields(cause.Fault.Stderr)[0])
	}
	if slices.Sort(causes); !slices.Equal(causes, []string{"IndexError", "KeyError", "nothing"}) {
		t.Errorf("the causes are %v", causes)
	}
	now := site.Point{Games: 160, Elo: e.Standing.Elo, EloLow: e.Standing.EloLow, EloHigh: e.Standing.EloHigh, Version: 2}
	if len(e.History) < 14 || e.History[len(e.History)-1] != now {
		t.Fatalf("the history is %+v", e.History)
	}
	for i, p := range e.History[1:] {
		if p.Games <= e.History[i].Games || p.Games <= 80 && p.Version != 1 || p.Games > 90 && p.Version != 2 {
			t.Errorf("%+v follows %+v", p, e.History[i])
		}
	}
}

func TestAWrongQuestionIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	for path, reason := range map[string]string{
		"api/games?bto=guest":           `no parameter "bto"`,
		"api/standings?bot=guest":       `no parameter "bot"`,
		"api/games?bot=guest&bot=house": "more than once",
		"api/games?result=losses":       "needs a bot",
		"api/games?result=lost":         `not "lost"`,
		"api/games?limit=501":           "from 0 to 500",
		"api/maps?offset=-1":            "offset must be",
		"api/games?before=x":            "before must be",
		"api/games?bot=%zz":             "malformed",
		"api/entrant":                   "name is missing",
	} {
		c.wantRefusal(path, "", http.StatusBadRequest, reason)
	}
	c.wantRefusal("api/games?map=nowhere", "", http.StatusNotFound, `no map "nowhere"`)
	c.wantRefusal("game/0", "", http.StatusNotFound, `no game "0"`)
}

func TestAReplayIsTheGameOfItsRowOrNone(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	games := ask[site.GameList](c, "api/games?bot=Comet&result=wins", "").Games
	r, err := replay.Read(c.get("api/games/"+games[0].ID+"/replay", "").Body)
	check(t, err)
	if r.Result.Bots[r.Result.Winner-1] != "Comet@2" || r.Result.Map != games[0].Map || !games[0].Viewable {
		t.Errorf("the replay has %+v, for %+v", r.Result, games[0])
	}

	draw := ask[site.GameList](c, "api/games?bot=Comet&result=draws", "").Games[0]
	ask[any](c, "api/games/"+draw.ID+"/analysis", "") // which the server then keeps
	check(t, os.Rename(rundir.ReplayPath(c.dir, draw.ID), rundir.ReplayPath(c.dir, games[0].ID)))
	c.wantRefusal("game/"+games[0].ID, "", http.StatusInternalServerError, "told the organiser")
	c.wantRefusal("game/"+draw.ID, "", http.StatusNotFound, "no replay")
	c.wantRefusal("api/games/"+draw.ID+"/analysis", "", http.StatusNotFound, "no replay")
	if last := c.said[len(c.said)-1]; !strings.Contains(last, "the replay of another game") {
		t.Errorf("the organiser is told %q", last)
	}
	if ask[site.GameList](c, "api/games?bot=Comet&result=draws", "").Games[0].Viewable {
		t.Error("a game without a replay is viewable")
	}
}

func TestDamageLeavesTheLastSoundResultsAndSaysSo(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"games.jsonl", "students.json", "manifest.json"} {
		c := newContest(t)
		organiser := c.issue(course.Holder{Organiser: true})
		problem := func(secret string) string {
			c.server.Refresh(t.Context())
			return ask[struct{ Problem string }](c, "api/status", secret).Problem
		}
		sound := c.get("api/standings", "").Body.String()
		c.play(4)
		path := filepath.Join(c.dir, name)
		data, err := os.ReadFile(path)
		check(t, err)
		check(t, os.WriteFile(path, append(data, "damage\n"...), 0o666))
		c.said = nil
		if public := problem(""); public == "" || strings.Contains(public, name) || !strings.Contains(problem(organiser), name) || len(c.said) != 1 {
			t.Errorf("%s: visitors are told %q, and the organiser %q", name, public, c.said)
		}
		if c.get("api/standings", "").Body.String() != sound {
			t.Errorf("%s: the standings have changed", name)
		}
		check(t, os.WriteFile(path, data, 0o666))
		if got := problem(""); got != "" {
			t.Errorf("%s: it still says %q", name, got)
		}
		c.checkAgainstFolder()
	}
}
