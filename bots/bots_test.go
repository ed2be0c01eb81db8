package bots_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The test binary is also each bot's subprocess.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "serve" {
		setup, _ := protocol.ReadSetup(os.Getenv)
		if err := protocol.Serve(context.Background(), parse(os.Args[2]).New(setup), os.Stdin, os.Stdout); err != nil {
			panic(err)
		}
		return
	}
	os.Exit(m.Run())
}

func parse(bot string) *bots.Spec {
	words := strings.Fields(bot)
	spec, err := bots.Parse(words[0], words[1:]...)
	if err != nil {
		panic(err)
	}
	return spec
}

func inProcess(bot string) referee.Player { return referee.Player{Name: bot, New: parse(bot).New} }

func subprocess(bot string) referee.Player {
	self, _ := os.Executable()
	return referee.Player{Name: bot, Command: process.Command{Args: []string{self, "serve", bot}}}
}

func loadMap(t testing.TB, name string) engine.Map {
	t.Helper()
	m, err := maps.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// play plays a game with no clock, which must have no fault.
func play(t testing.TB, m engine.Map, turns int, first, second referee.Player) *replay.Replay {
	t.Helper()
	r, err := referee.Record(t.Context(), referee.Game{Map: m, Players: [2]referee.Player{first, second}, Rules: replay.Rules{Turns: turns}, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Result.Faults) > 0 {
		t.Fatalf("%s: %+v", m.Name, r.Result.Faults)
	}
	return r
}

func TestEveryBot(t *testing.T) {
	states, turns := 300, 40
	if testing.Short() {
		states, turns = 20, 3
	}
	for _, info := range bots.List() {
		name := info.Name
		if name == "champion" && testing.Short() {
			name += " --effort 3"
		}
		t.Run(name+" gives legal orders", func(t *testing.T) {
			t.Parallel()
			rng, bot := rand.New(rand.NewPCG(7, 8)), parse(name).New(engine.Setup{Turns: engine.DefaultTurns})
			for i := range states {
				s := enginetest.RandomState(rng)
				s.Turn = rng.IntN(250)
				for j := range s.Planets { // Sometimes one side has only fleets left.
					if int(s.Planets[j].Owner) == i%10 {
						s.Planets[j].Owner = engine.Neutral
					}
				}
				orders, err := bot.Play(t.Context(), s.Clone())
				if err == nil {
					err = s.CheckOrders(engine.Me, orders)
				}
				if err != nil {
					t.Fatalf("%v in\n%s", err, protocol.Format(s))
				}
			}
		})
		t.Run(name+" plays the same as a subprocess", func(t *testing.T) {
			t.Parallel()
			m := loadMap(t, "map50")
			want := play(t, m, turns, inProcess(name), inProcess(name)).Result
			if got := play(t, m, turns, subprocess(name), subprocess(name)).Result; got.Hash != want.Hash {
				t.Errorf("hash %s, but %s in this process", got.Hash, want.Hash)
			}
		})
		t.Run(name+" exits at end of input", func(t *testing.T) {
			t.Parallel()
			args := subprocess(name).Command.Args
			cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
			cmd.Stdin = strings.NewReader("P 0 0 1 0 1\nP 5 0 2 9 1\ngo\n")
			if output, err := cmd.CombinedOutput(); err != nil || !strings.HasSuffix(string(output), "go\n") {
				t.Errorf("got %q, %v", output, err)
			}
		})
	}
}

func TestLeaderBotsPlayEveryContestMap(t *testing.T) {
	data := os.Getenv("PLANETWARS_TESTDATA")
	if data == "" {
		t.Skip("PLANETWARS_TESTDATA is not set")
	}
	t.Parallel()
	for n := 1; n <= 100; n++ {
		m := loadMap(t, filepath.Join(data, "contest-maps", fmt.Sprintf("map%d.txt", n)))
		play(t, m, engine.DefaultTurns, inProcess("basicbot"), inProcess("max2"))
		play(t, m, engine.DefaultTurns, inProcess("maxminmax2"), inProcess("leaderattack"))
	}
}

func TestFourPlanets(t *testing.T) {
	bully := inProcess("bully")
	for _, name := range []string{"max2", "maxminmax2", "leaderattack"} {
		m := loadMap(t, "four-planets")
		turns := play(t, m, 2, inProcess(name), bully).Turns
		if got := fmt.Sprint(turns[0].Orders[0], turns[1].Orders[0]); got != "[] [0 1 101]" {
			t.Errorf("with dear neutrals %s plays %s, want a wait and then 101 at the enemy home", name, got)
		}
		m.Start.Planets[2].Ships, m.Start.Planets[3].Ships = 1, 1
		if got := fmt.Sprint(play(t, m, 1, inProcess(name), bully).Turns[0].Orders[0]); got != "[0 2 2]" {
			t.Errorf("with cheap neutrals %s plays %s, want 2 at the near one", name, got)
		}
	}
}

func TestParse(t *testing.T) {
	for args, want := range map[string]string{
		"Max2":                             "max2",
		"max2 --dist-factor 5":             "max2",
		"max2 -leaders=3 --dist-factor 20": "max2 --dist-factor 20 --leaders 3",
		"maxminmax2 --depth 2.50":          "maxminmax2 --depth 2.5",
		"max3":                             `no bundled bot is named "max3"`,
		"basicbot --depth 1":               "it takes --dist-factor",
		"basicbot 20":                      `unexpected argument "20"`,
		"basicbot --dist-factor -1":        "must be 0 to 1000",
		"max2 --leaders 0":                 "must be 1 to 8",
		"max2 --depth 0":                   "must be 0.5 to 10",
		"max2 --depth 1.2":                 "multiple of 0.5",
		"max2 --depth NaN":                 "multiple of 0.5",
		"max2 --algorithm Alpha-Beta":      "max2",
		"expectimax --algorithm minimax":   "expectimax --algorithm minimax",
		"max2 --algorithm negamax":         "not minimax, alphabeta or expectimax",
		"max2 --dist-factor 010":           "max2 --dist-factor 10",

		"champion --level 5 --threads 1":                  "champion",
		"champion --weights horizon=30,decay=990":         "champion --weights decay=990,horizon=30",
		"champion --weights horizon=30 --weights decay=9": "the weight decay must be 500 to 1000, not 9",
		"champion --weights decay=990,decay=991":          "decay is given twice",
		"champion --weights decay=0.9":                    `"decay=0.9" is not a name, an equals sign and a whole number`,
		"champion --weights horizn=30":                    `no weight is named "horizn"; the weights and their defaults are horizon=28, `,
		"champion --level 6":                              "the level must be 1 to 5",
		"champion --level 2 --effort 10":                  "only level 5 takes an effort",
		"champion --effort 0":                             "the effort must be 1 to 10000",
		"champion --threads 0":                            "the threads must be 1 to 256",
	} {
		words := strings.Fields(args)
		if spec, err := bots.Parse(words[0], words[1:]...); err == nil && spec.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, %v; want %s", args, spec, err, want)
		}
	}
}

// BenchmarkTurn times a turn of each bot over the states of one game.
func BenchmarkTurn(b *testing.B) {
	var states []*engine.State
	for s := range play(b, loadMap(b, "map72"), 100, inProcess("maxminmax2"), inProcess("leaderattack")).States() {
		states = append(states, s.Clone())
	}
	for _, info := range bots.List() {
		b.Run(info.Name, func(b *testing.B) {
			b.ReportAllocs()
			bot, view := parse(info.Name).New(engine.Setup{Turns: engine.DefaultTurns}), new(engine.State)
			for i := 0; b.Loop(); i++ {
				view.CopyFrom(states[i%len(states)])
				if _, err := bot.Play(b.Context(), view); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
