package position

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// testMap has the bot's home 0 and outpost 1, which falls on turn 6 without help, the
// enemy's home 2, a neutral 3, and a neutral 4 that the bot's fleet takes on turn 2.
const testMap = `P 0 0 1 60 5
P 3 0 1 10 3
P 15 0 2 90 5
P 0 4 0 20 2
P -5 0 0 1 1
F 2 40 2 1 12 6
F 1 5 0 4 5 2
`

func unchanged(m engine.Map) engine.Map { return m }

func load(t *testing.T, content string) ([]Position, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "p.txt")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return Load([]string{path}, replay.DefaultRules(), unchanged)
}

// understood returns how the expectations in a file read, joined by semicolons.
func understood(t *testing.T, content string) string {
	t.Helper()
	positions, err := load(t, content)
	if err != nil {
		t.Errorf("%q: %v", content, err)
		return ""
	}
	var all []string
	for _, e := range positions[0].expectations {
		all = append(all, e.String())
	}
	return strings.Join(all, "; ")
}

func TestWording(t *testing.T) {
	for want, wordings := range map[string][]string{
		"holds planet 1 for 6 turns":                {"holds planet 1", "Hold 1.", "the bot should defend planet 1", "doesn’t lose planet 1", "keeps 1 until turn 6", "holds\u00a01 # why"},
		"holds planet 1 until the end":              {"never loses planet 1", "holds 1 to the end of the game", "owns 1 for 200 turns"},
		"holds planet 0 against rage until the end": {"holds 0 against rage", "holds planet 0 vs. Rage from here"},
		"holds planet 0 against rage for 20 turns":  {"holds 0 for the next 20 turns, against rage", "holds 0 (against bots/rage) for 20 turns"},

		"takes planet 3 within 9 turns":                        {"captures 3 in 9 turns", "take planet 3 by turn 9", "owns 3 within 9 turns"},
		"takes planet 3 by the end":                            {"takes 3"},
		"owns planet 1 after 9 turns":                          {"holds 1 after 9 turns"},
		"owns planet 3 at the end":                             {"owns 3"},
		"attacks planet 3 this turn":                           {"attack 3", "attacks 3 at once", "attacks 3 within one turn"},
		"does not attack planet 3 this turn":                   {"does not attack 3", "DON'T ATTACK 3", "must not attack planet 3", "leaves planet 3 alone"},
		"does not attack planet 3 for 5 turns":                 {"does not attack 3 in the first 5 turns", "never attacks 3 for 5 turns"},
		"does not attack planet 3 until the end":               {"never attacks 3"},
		"attacks planet 3 from planet 0 within 2 turns":        {"attacks 3 from 0 within 2 turns"},
		"sends ships to planet 1 this turn":                    {"reinforces 1", "sends to 1"},
		"sends no ships from planet 1 this turn":               {"sends nothing from 1", "does not send any ships from planet 1"},
		"sends exactly 12 ships to planet 1 this turn":         {"sends 12 ships to 1"},
		"sends at most 5 ships to planet 3 for 2 turns":        {"sends at most 5 to 3 in 2 turns"},
		"keeps at least 30 ships on planet 0 this turn":        {"leaves 30 ships on 0"},
		"waits this turn":                                      {"does nothing", "gives no orders", "sends no ships"},
		"wins against rage":                                    {"wins against rage from here", "wins from here against rage", "Beats Rage!"},
		"wins against max2 --depth 2 within 50 turns":          {`wins within 50 turns against "max2 --depth 2"`},
		"does not lose against champion":                       {"does not lose to the champion", "wins or draws against champion"},
		"takes planet 2 by the end; takes planet 3 by the end": {"takes planets 2 and 3", "takes 2, 3"},

		"sends at least 12 ships from planet 0 to planet 1 this turn":            {"sends at least 12 ships to 1 from 0"},
		"does not attack planet 2 this turn; does not attack planet 3 this turn": {"does not attack 2 or 3"},
	} {
		// What is printed must read back the same, a line for each part.
		printed := strings.ReplaceAll(want, "; ", "\n# expect: ")
		for _, words := range append(wordings, printed) {
			if got := understood(t, testMap+"# expect: "+words); got != want {
				t.Errorf("%q is understood as %q, want %q", words, got, want)
			}
		}
	}
}

func TestFindsExpectationsHoweverSaved(t *testing.T) {
	const file = "# Defend planet 1.\n# except for 0, all is lost\n# later: expect: waits\n# expect: holds 1\n" + testMap
	utf16 := "\xff\xfe" + strings.Join(strings.Split(file, ""), "\x00") + "\x00"
	for _, content := range []string{
		file, utf16, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"), strings.ReplaceAll(file, "\n", "\r"),
		"#expect holds 1\n" + testMap, "## Expected : holds 1\n" + testMap, strings.Replace(testMap, "\n", " # expects: holds 1\n", 1),
	} {
		if got, want := understood(t, content), "holds planet 1 for 6 turns"; got != want {
			t.Errorf("%q is understood as %q, want %q", content, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for comment, want := range map[string]string{
		"a remark":                                       "has no expectation",
		"exepct: holds 1":                                `did you mean "expect:"?`,
		"expect:":                                        "not understood",
		"expect: plays well":                             "not understood",
		"expect: holds 1 and takes 3":                    "not understood",
		"expect: wins against rage and holds 1":          "not understood",
		"expect: attacks 2 or 3":                         "not understood",
		"expect: takes 3 after 5 turns":                  "not understood",
		"expect: holds 1 for 9 turns for 8 turns":        "not understood",
		"expect: holds -1":                               "not understood",
		"expect: holds 99999999999999999999":             "not understood",
		"expect: holds 1 for 99999999999999999999 turns": "far past the limit",
		"expect: holds 1 for 0 turns":                    "0 turns",
		"expect: holds 1 for 201 turns":                  "only 200 turns left",
		"expect: waits for 12 turns\n# turn 30 of 40":    "only 11 turns left",
		"expect: takes 3 by turn 9\n# turn 5 of 40":      "counted from two places",
		"expect: does not attack 5":                      "there is no planet 5",
		"expect: holds 2":                                "player 2's",
		"expect: holds 3":                                "is neutral",
		"expect: wins":                                   "name an opponent",
		"expect: wins against rgae":                      `did you mean "rage"?`,
		"expect: wins against ./rage":                    "must be a bundled bot",
		"expect: wins against sh -c 'touch ran'":         "must be a bundled bot",
		"expect: wins against rage --fast":               "it takes no flags",

		"expect: holds 0":                                "no bot can miss",
		"expect: holds 1 for 5 turns":                    "no bot can miss",
		"expect: holds 0 for 2 turns against rage":       "no bot can miss",
		"expect: takes 0":                                "no bot can miss",
		"expect: takes 4":                                "no bot can miss",
		"expect: owns 4 after 3 turns":                   "no bot can miss",
		"expect: does not attack 1":                      "the bot's own",
		"expect: sends at least 0 ships to 3":            "no bot can miss",
		"expect: sends at most 70 ships to 3":            "no bot can miss",
		"expect: sends nothing from 0 to 0":              "to itself",
		"expect: keeps 0 ships on 0":                     "no bot can miss",
		"expect: does not lose against rage for 2 turns": "no bot can miss",
		"expect: sends at least 11 ships from 1":         "no bot can meet",
		"expect: keeps 61 ships on 0":                    "no bot can meet",
	} {
		_, err := load(t, "# "+comment+"\n"+testMap)
		if err == nil || !strings.Contains(err.Error(), "p.txt:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want p.txt:1 and %q", comment, err, want)
		}
	}
	_, err := load(t, "P 0 0 1 0 0\nP 5 0 2 9 1\n# expect: wins against rage")
	if err == nil || !strings.Contains(err.Error(), `p.txt:3: "wins against rage": the bot has no ship`) {
		t.Errorf("a position in which the bot cannot move gives %v", err)
	}
}

func TestExamplesAreUnderstood(t *testing.T) {
	for line := range strings.Lines(Examples) {
		words, _ := cutKeyword(strings.TrimSpace(line))
		if _, err := parse(words, engine.Origin{}); err != nil {
			t.Errorf("%q: %v", line, err)
		}
	}
}

func examine(t *testing.T, positions []Position, newBot func(engine.Setup) engine.Bot, toTheEnd bool) *Report {
	t.Helper()
	exam := Exam{Rules: replay.Rules{Turns: engine.DefaultTurns}, ToTheEnd: toTheEnd}
	exam.Bot.New = newBot
	report, err := exam.Run(t.Context(), positions, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// A script gives a bot's one order on each of some turns, counted from 1.
type script map[int][3]int

func (s script) bot(engine.Setup) engine.Bot {
	return engine.BotFunc(func(state *engine.State) []engine.Order {
		o, found := s[state.Turn+1]
		if !found {
			return nil
		}
		return []engine.Order{{Source: o[0], Destination: o[1], Ships: o[2]}}
	})
}

func TestJudging(t *testing.T) {
	for _, c := range []struct {
		expect string
		orders script
		met    bool
		detail string
	}{
		{"holds 1", script{3: {0, 1, 12}}, true, "the bot's, with 0 ships"},
		{"holds 1", script{1: {0, 1, 11}}, false, "lost planet 1 on turn 6"},
		{"holds 1 for 9 turns", script{5: {0, 1, 60}}, false, "lost planet 1 on turn 6"},
		{"owns 1 after 9 turns", script{5: {0, 1, 60}}, true, "After 9 turns"},
		{"owns 1 after 6 turns", script{5: {0, 1, 60}}, false, "the enemy's, with 12 ships"},
		{"holds 1", script{1: {0, 1, 12}, 6: {2, 1, 1}}, false, "forfeited on turn 6"},
		{"holds 1", script{1: {0, 1, 12}, 7: {2, 1, 1}}, true, "After 6 turns"},
		{"holds 1 for 20 turns against rage", script{1: {0, 1, 12}}, false, "lost planet 1 on turn 12"},
		{"takes 3 within 5 turns", script{2: {0, 3, 21}}, true, "on turn 5"},
		{"takes 3 within 5 turns", script{3: {0, 3, 21}}, false, "neutral, with 20 ships"},
		{"takes 3 within 5 turns", script{1: {0, 3, 20}}, false, "neutral, with 0 ships"},
		{"attacks 3", script{1: {0, 3, 1}}, true, "1 ship to planet 3"},
		{"attacks 3", script{1: {0, 3, 0}, 2: {0, 3, 1}}, false, "0 ships"},
		{"attacks 3 from 1", script{1: {0, 3, 1}}, false, "0 ships from planet 1"},
		{"does not attack 3 for 2 turns", script{2: {0, 3, 1}}, false, "starting on turn 2"},
		{"does not attack 3 for 2 turns", script{1: {0, 2, 1}, 3: {0, 3, 1}}, true, "0 ships"},
		{"does not attack 4 for 5 turns", script{3: {0, 4, 1}}, true, "0 ships"},
		{"sends at least 9 ships to 1 within 2 turns", script{1: {0, 1, 4}, 2: {0, 1, 5}}, true, "9 ships"},
		{"sends exactly 9 ships to 1", script{1: {0, 1, 10}}, false, "10 ships"},
		{"keeps 50 ships on 0 for 2 turns", script{1: {0, 1, 10}, 2: {0, 1, 5}}, true, "fewer than 50"},
		{"keeps 50 ships on 0 for 2 turns", script{1: {0, 1, 10}, 2: {0, 1, 6}}, false, "left 49 ships on planet 0 on turn 2"},
		{"keeps 5 ships on 1 for 9 turns", nil, false, "lost planet 1 on turn 6"},
		{"waits", script{2: {0, 1, 1}}, true, "0 ships"},
		{"waits", script{1: {0, 1, 1}}, false, "1 ship"},
		{"wins against nobody", script{1: {0, 1, 12}}, true, "won after 200 turns"},
		{"wins against nobody", nil, false, "lost after 200 turns"},
		{"wins against nobody within 50 turns", script{1: {0, 1, 12}}, false, "not over after 50 turns"},
		{"does not lose against champion --effort 1", nil, false, "It lost"},
		{"wins against nobody\n# turn 200 of 200", nil, false, "lost after 1 turn,"},
	} {
		positions, err := load(t, testMap+"# expect: "+c.expect)
		if err != nil {
			t.Fatal(err)
		}
		for _, toTheEnd := range []bool{false, true} {
			r := examine(t, positions, c.orders.bot, toTheEnd).Results[0]
			if r.Passed != c.met || !strings.Contains(r.Detail, c.detail) {
				t.Errorf("%q with orders %v gives %v, %q; want %v, %q", c.expect, c.orders, r.Passed, r.Detail, c.met, c.detail)
			}
		}
	}
}

func TestADrawIsNeitherAWinNorALoss(t *testing.T) {
	positions, err := load(t, "P 0 0 1 9 1\nP 5 0 2 9 1\nP 0 2 0 5 1\n# expect: wins against nobody\n# expect: does not lose against nobody")
	if err != nil {
		t.Fatal(err)
	}
	if r := examine(t, positions, script{}.bot, false).Results; r[0].Passed || !r[1].Passed {
		t.Errorf("a draw gives %+v", r)
	}
}

func TestKeepsIsMissedWithTheLastPlanet(t *testing.T) {
	positions, err := load(t, "P 0 0 1 9 1\nP 5 0 2 9 1\nF 2 50 1 0 5 2\n# expect: keeps 5 ships on 0 for 4 turns")
	if err != nil {
		t.Fatal(err)
	}
	if r := examine(t, positions, script{}.bot, false).Results[0]; r.Passed {
		t.Errorf("a bot that is wiped out passes: %s", r.Detail)
	}
}

func TestBotIsToldTheTrueTurnLimit(t *testing.T) {
	positions, err := load(t, testMap+"# turn 30 of 40\n# expect: waits")
	if err != nil {
		t.Fatal(err)
	}
	var told int
	game := examine(t, positions, func(setup engine.Setup) engine.Bot {
		told = setup.Turns
		return script{}.bot(setup)
	}, false).Game
	if told != 11 || game.Result.Turns != 1 {
		t.Errorf("the bot was told of %d turns and played %d, want 11 and 1", told, game.Result.Turns)
	}
}

func TestLessons(t *testing.T) {
	if testing.Short() {
		t.Skip("the champion thinks for long, on one goroutine")
	}
	files, err := fs.Glob(lessonFiles, "lessons/*")
	if err != nil || len(files) != len(LessonNames()) {
		t.Fatalf("the files are %q (%v), and the names %q", files, err, LessonNames())
	}
	positions, err := Load(nil, replay.DefaultRules(), unchanged)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range positions {
		misses := func(bot string) bool {
			spec, err := bots.Parse(bot)
			if err != nil {
				t.Fatal(err)
			}
			return examine(t, []Position{p}, spec.New, false).Missed > 0
		}
		if misses("champion") {
			t.Errorf("the champion misses %s", p.Name)
		}
		if !slices.ContainsFunc([]string{"bully", "rage", "basicbot"}, misses) {
			t.Errorf("no weak bot misses %s", p.Name)
		}
		if title, explanation, _ := strings.Cut(p.Lesson(), "\n\n"); title == "" || explanation == "" {
			t.Errorf("%s lacks a title or an explanation", p.Name)
		}
	}
}
