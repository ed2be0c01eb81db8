package report_test

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// A fixture is a report, with the games behind it.
type fixture struct {
	*report.Report
	games []rundir.Game
}

// roundRobin plays one map, on which each bot beats those before it: they give an illegal order
// sooner. The roster may be empty.
func roundRobin(t *testing.T, roster string, bots ...string) (f fixture) {
	run := &tournament.Tournament{
		Dir: t.TempDir(), Maps: maps.Random(0, 1), Rules: replay.Rules{Turns: 9},
		OnGame: func(g *rundir.Game) { f.games = append(f.games, *g) },
	}
	for i, name := range bots {
		run.Bots = append(run.Bots, tournament.Bot{Digest: name, Player: referee.Player{Name: name, New: func(engine.Setup) engine.Bot {
			return engine.BotFunc(func(s *engine.State) []engine.Order {
				if s.Turn > i {
					return []engine.Order{{Source: -1}}
				}
				return nil
			})
		}}})
	}
	results, ledger := must(run.Run(t.Context())), must(course.Read(run.Dir))
	if path := filepath.Join(t.TempDir(), "roster.csv"); roster != "" {
		must(0, os.WriteFile(path, []byte(roster), 0o666))
		ledger.SetRoster(must(course.ReadRoster(path)))
	}
	f.Report = report.New(results, ledger)
	return f
}

// A printable is a report or feedback.
type printable interface {
	Write(io.Writer, report.Options) error
}

func printed(p printable, o report.Options) string {
	var out strings.Builder
	must(0, p.Write(&out, o))
	return out.String()
}

func readCSV(text string) [][]string { return must(csv.NewReader(strings.NewReader(text)).ReadAll()) }

func decoded[T any](p printable, o report.Options) (value T) {
	o.Format = "json"
	must(0, json.Unmarshal([]byte(printed(p, o)), &value))
	return value
}

const classRoster = "name,login,alias\nAnn Lee,ann,Comet\nBo Wu,bo,Star\nDi Kim,di,Moon\n"

func TestTheTablesOfARun(t *testing.T) {
	r := roundRobin(t, "", "low", "mid", "top")
	r.Unplayed, r.Absent = 2, []rundir.Absence{{Name: "essay", Cause: "it holds no bot"}}
	expect(t, "tables", printed(r, report.Options{}), `6 games between 3 of 4 bots on 1 map

The run is unfinished: 6 of 8 games.

 #  Bot  Wins  Draws  Losses   Score    Elo  95% interval
 1  top     4      0       0  100.0%  +284?  -195 to +763
 2  mid     2      0       2   50.0%    +0?  -338 to +338
 3  low     0      0       4    0.0%  -284?  -763 to +195

Elo 0 is the mean of the bots.
? marks a provisional rating: under 20 games, or an interval wider than ±100.

Row against column (wins-draws-losses)

 #  Bot    top    mid    low
 1  top      -  2-0-0  2-0-0
 2  mid  0-0-2      -  2-0-0
 3  low  0-0-2  0-0-2      -

Forfeits

 #  Bot  Timeouts  Crashes  Illegal orders  Bad output  Memory limit
 2  mid         0        0               2           0             0
 3  low         0        0               4           0             0

Did not play

essay:
    it holds no bot
`)
}

func TestAWinTableTakesTheFullestFormThatFits(t *testing.T) {
	r := roundRobin(t, "", "the-weakest", "the-middle", "the-strongest")
	for width, want := range map[int]string{
		80: "# Bot the-strongest the-middle the-weakest 1 the-strongest - 2-0-0 2-0-0",
		45: "# Bot 1 2 3 1 the-strongest - 2-0-0 2-0-0",
		30: "# Bot 1 2 3 1 the-strongest - 100 100",
	} {
		got := printed(r, report.Options{Width: width})
		if !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			t.Errorf("in %d columns there is no %q:\n%s", width, want, got)
		}
	}
}

func TestMarkdownShowsANameAsPlainText(t *testing.T) {
	got := printed(roundRobin(t, "", "low", "<b>*[a]|b"), report.Options{Format: "markdown"})
	if want := `| 1 | &lt;b>\*\[a]\|b | 2 | 0 | 0 | 100.0% |`; !strings.Contains(got, want) || strings.Contains(got, "<b>") {
		t.Errorf("want %s, and no tag, in\n%s", want, got)
	}
}

func TestTablesArePublicAndTheGradebookIsNot(t *testing.T) {
	r := roundRobin(t, classRoster, "bo", "ann")
	r.Standings[0].Problem = "a private traceback"
	for format, want := range map[string]bool{"table": false, "markdown": false, "csv": true, "excel": true, "json": true} {
		got := printed(r, report.Options{Format: format})
		for _, private := range []string{"ann", "Di Kim", "traceback"} {
			expect(t, format+" has "+private, strings.Contains(strings.ReplaceAll(got, "cannot", ""), private), want)
		}
		expect(t, format+" has the aliases", strings.Contains(got, "Comet") && strings.Contains(got, "Moon"), true)
	}
}

func TestTheGradebookHasARowForEveryStudent(t *testing.T) {
	r := roundRobin(t, classRoster, "bo", "ann")
	const want = `rank,bot,games,wins,draws,losses,score,elo,elo_low,elo_high,timeouts,crashes,illegal_orders,bad_output,memory_limit,problem,vs ann,vs bo,provisional,elo_zero,warning,full_name,roster_id,alias,platform,platform_id,late,source,time,group
1,ann,2,2,0,0,1.0000,140,-210,490,0,0,0,0,0,,,1.0000,true,the mean of the bots,,Ann Lee,,Comet,,,,,,
2,bo,2,0,0,2,0.0000,-140,-490,210,0,0,2,0,0,,0.0000,,true,the mean of the bots,,Bo Wu,,Star,,,,,,
,Di Kim,0,0,0,0,,,,,,,,,,handed in nothing,,,,the mean of the bots,,Di Kim,,Moon,,,,,,
`
	expect(t, "csv", printed(r, report.Options{Format: "csv"}), want)
	expect(t, "excel", printed(r, report.Options{Format: "excel"}), "\ufeff"+strings.ReplaceAll(want, "\n", "\r\n"))
}

func TestWriteRowsDisarmsFormulas(t *testing.T) {
	var out strings.Builder
	must(0, report.WriteRows(&out, [][]string{{"=1", "+1", "-1", "@a", " =1", "1=1", "a,\"b\"", ""}}))
	expect(t, "cells", readCSV(out.String()), [][]string{{"'=1", "'+1", "'-1", "'@a", "' =1", "1=1", "a,\"b\"", ""}})
}

func TestNoCellOfAnyCSVIsAFormula(t *testing.T) {
	r := roundRobin(t, "name,id,login,alias,group\n=name,=id,ann,=alias,\n=other,=2,bo,,=team\n", "=house", "=rival", "ann")
	r.Anchor, r.Absent = "=house", append(r.Absent, rundir.Absence{Name: "=absent", Cause: "\t=cause"})
	for i := range r.games {
		r.games[i].Map = "=map"
	}
	for _, p := range []printable{r, r.feedback(t, "ann")} {
		for _, byMap := range []bool{false, true} {
			got := printed(p, report.Options{Format: "csv", ByMap: byMap})
			expect(t, "some cell is disarmed", strings.Contains(got, "'="), true)
			for _, row := range readCSV(got) {
				for _, cell := range row {
					if strings.HasPrefix(strings.TrimSpace(cell), "=") {
						t.Errorf("%q is a formula in\n%s", cell, got)
					}
				}
			}
		}
	}
}

func TestTheFieldsOfTheJSON(t *testing.T) {
	got := decoded[map[string]any](roundRobin(t, classRoster, "bo", "ann"), report.Options{ByMap: true})
	const winTable = `[
		{"bot": "ann", "opponent": "bo", "wins": 2, "draws": 0, "losses": 0},
		{"bot": "bo", "opponent": "ann", "wins": 0, "draws": 0, "losses": 2}
	]`
	var want map[string]any
	must(0, json.Unmarshal([]byte(`{
		"games": 2, "maps": 1, "seed": 0, "elo_zero": "the mean of the bots", "unplayed": 0, "warnings": [],
		"rules": {"turns": 9, "turn_time_ns": 0, "first_turn_time_ns": 0, "time_margin_ns": 0, "strict": false, "memory_bytes": 0},
		"standings": [{
			"rank": 1, "bot": "ann", "games": 2, "wins": 2, "draws": 0, "losses": 0, "score": 1,
			"elo": 140, "elo_low": -210, "elo_high": 490, "provisional": true,
			"faults": {"bad_output": 0, "crash": 0, "illegal_order": 0, "memory_limit": 0, "timeout": 0},
			"student": {"full_name": "Ann Lee", "alias": "Comet"}
		}, {
			"rank": 2, "bot": "bo", "games": 2, "wins": 0, "draws": 0, "losses": 2, "score": 0,
			"elo": -140, "elo_low": -490, "elo_high": 210, "provisional": true,
			"faults": {"bad_output": 0, "crash": 0, "illegal_order": 2, "memory_limit": 0, "timeout": 0},
			"student": {"full_name": "Bo Wu", "alias": "Star"}
		}],
		"absent": [{"name": "Di Kim", "cause": "handed in nothing", "student": {"full_name": "Di Kim", "alias": "Moon"}}],
		"win_table": `+winTable+`,
		"by_map": [{"map": "seed:1000000", "win_table": `+winTable+`}]
	}`), &want))
	expect(t, "results", got, want)
}

func TestTheListsOfEmptyResultsAreNotNull(t *testing.T) {
	got := decoded[map[string]any](report.New(new(tournament.Results), must(course.Read(t.TempDir()))), report.Options{})
	for _, list := range []string{"standings", "win_table", "absent", "warnings"} {
		expect[any](t, list, got[list], []any{})
	}
}
