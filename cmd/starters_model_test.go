package cmd

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/protocol"
)

// TestStartersAgreeWithTheEngine replaces each starter's strategy with a driver
// from testdata/starters. A driver prints the parameter X, and then answers each
// state as [modelCase.answer] does.
func TestStartersAgreeWithTheEngine(t *testing.T) {
	needToolchains(t)
	cases := slices.Concat(recordedModelCases(t), randomModelCases())
	forEachStarter(t, func(t *testing.T, language starterLanguage, dir string) {
		buildDriver(t, language, dir)
		driver := func(t *testing.T) *exec.Cmd { return commandByHand(t, dir, language.run) }
		t.Run("model", func(t *testing.T) { checkModel(t, driver(t), cases) })
		t.Run("illegal orders", func(t *testing.T) { checkIllegalOrders(t, driver) })
		t.Run("parameters", func(t *testing.T) { checkParameters(t, driver) })
		t.Run("notes", func(t *testing.T) { checkNotes(t, driver(t)) })
	})
}

func commandByHand(t *testing.T, dir string, words []string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Dir = dir
	return cmd
}

func buildDriver(t *testing.T, language starterLanguage, dir string) {
	t.Helper()
	drivers := filepath.Join("testdata", "starters", language.name)
	source, err := os.ReadFile(filepath.Join(drivers, language.strategy))
	if err != nil {
		t.Fatal(err)
	}
	writeFiles(t, dir, map[string]string{language.strategy: string(source)})
	if language.build != nil {
		output(t, commandByHand(t, dir, language.build))
	}
}

func checkModel(t *testing.T, driver *exec.Cmd, cases []modelCase) {
	var input strings.Builder
	for _, c := range cases {
		input.WriteString(c.question())
	}
	driver.Stdin = strings.NewReader(input.String())
	_, text, _ := strings.Cut(output(t, driver), "\n") // after the parameter
	answers := strings.Split(text, "go\n")
	if len(answers)-1 != len(cases) {
		t.Fatalf("%d answers to %d states", len(answers)-1, len(cases))
	}
	for i, c := range cases {
		if want := c.answer(t); answers[i] != want {
			t.Fatalf("%s:\n%s(-engine +starter):\n%s", c.name, c.question(), cmp.Diff(want, answers[i]))
		}
	}
}

func checkIllegalOrders(t *testing.T, driver func(*testing.T) *exec.Cmd) {
	for order, planet := range map[string]string{"F 1 6 0 1 1 1": "planet 0", "F 1 1 1 0 1 1": "planet 1"} {
		cmd := driver(t)
		cmd.Stdin = strings.NewReader("P 0 0 1 5 1\nP 1 0 0 5 1\n" + order + "\ngo\n")
		if text, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(text), planet) {
			t.Errorf("%q ends with error %v and prints:\n%s", order, err, text)
		}
	}
}

func checkParameters(t *testing.T, driver func(*testing.T) *exec.Cmd) {
	if got := output(t, driver(t)); got != "hundredths 700\n" {
		t.Errorf("the default is %q", got)
	}
	for value, hundredths := range map[string]int{"12": 1200, "-3": -300, "1.25": 125, "0": 0, "010": 1000, "-.5": -50, "2.": 200} {
		cmd := driver(t)
		cmd.Env = append(os.Environ(), "PLANETWARS_PARAM_X="+value)
		if got, want := output(t, cmd), fmt.Sprintln("hundredths", hundredths); got != want {
			t.Errorf("%s is read as %q, want %q", value, got, want)
		}
	}
	for _, value := range []string{"", "ten", "1,5", "12x", " 12", "1_0", "1e3", "0x10", "NaN", "inf", "1.2.3", "1-2", "-", ".", "１２"} {
		cmd := driver(t)
		cmd.Env = append(os.Environ(), "PLANETWARS_PARAM_X="+value)
		text, err := cmd.CombinedOutput()
		if err == nil || !strings.HasPrefix(string(text), `PLANETWARS_PARAM_X is "`) {
			t.Errorf("%q ends with error %v and prints:\n%s", value, err, text)
		}
	}
}

// A modelCase is a state, in which every fleet has flown for a turn or more, and
// each player's orders.
type modelCase struct {
	name   string
	state  *engine.State
	orders [2][]engine.Order
}

// question returns the state as a bot is sent it, with each order as a fleet
// that has its whole trip ahead. Those are listed as the engine lists new fleets.
func (c modelCase) question() string {
	all := slices.Concat(c.orders[0], c.orders[1])
	idle := slices.DeleteFunc(slices.Clone(all), func(o engine.Order) bool { return !o.Idle() })
	s := c.state.Clone()
	for _, o := range slices.Concat(idle, engine.Normalize(all)) {
		trip := s.Board.Distance(o.Source, o.Destination)
		s.Fleets = append(s.Fleets, engine.Fleet{
			Owner: s.Planets[o.Source].Owner, Ships: o.Ships, Source: o.Source, Destination: o.Destination, Trip: trip, Remaining: trip,
		})
	}
	return string(protocol.Format(s)) + "go\n"
}

// answer returns the state after the orders; and, for the state before them,
// each planet's future and the ships that it needs to send to each other planet.
func (c modelCase) answer(t *testing.T) string {
	const horizon = 12
	var text strings.Builder
	after := c.next(t)
	for id, p := range after.Planets {
		fmt.Fprintln(&text, "planet", id, int(p.Owner), p.Ships)
	}
	for _, f := range after.Fleets {
		fmt.Fprintln(&text, "fleet", int(f.Owner), f.Ships, f.Source, f.Destination, f.Trip, f.Remaining)
	}
	future := forecast.New(c.state)
	for id, p := range c.state.Planets {
		for turns := range horizon + 1 {
			later := future.At(id, turns)
			fmt.Fprintln(&text, "future", id, turns, int(later.Owner), later.Ships)
		}
		for target := range c.state.Planets {
			if p.Owner != engine.Neutral && target != id {
				fmt.Fprintln(&text, "needed", id, target, future.Needed(id, target))
			}
		}
	}
	return text.String()
}

func (c modelCase) next(t *testing.T) *engine.State {
	s := c.state.Clone()
	if err := s.Step(c.orders[0], c.orders[1]); err != nil {
		t.Fatalf("%s: %v", c.name, err)
	}
	return s
}

// recordedModelCases returns every turn of the games that PlayGame.jar refereed.
func recordedModelCases(t *testing.T) []modelCase {
	file, err := os.Open("../engine/testdata/brawls.jsonl.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	games, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var cases []modelCase
	for decoder := json.NewDecoder(games); decoder.More(); {
		var game struct {
			Name, Map string
			Turns     []struct{ Orders [2][][3]int }
		}
		if err := decoder.Decode(&game); err != nil {
			t.Fatal(err)
		}
		state, err := protocol.Parse([]byte(game.Map))
		if err != nil {
			t.Fatal(err)
		}
		for i, turn := range game.Turns {
			c := modelCase{name: fmt.Sprintf("%s, turn %d", game.Name, i+1), state: state}
			for seat, orders := range turn.Orders {
				for _, o := range orders {
					c.orders[seat] = append(c.orders[seat], engine.Order{Source: o[0], Destination: o[1], Ships: o[2]})
				}
			}
			cases = append(cases, c)
			state = c.next(t)
		}
	}
	if len(cases) != 1509 {
		t.Fatalf("read %d turns, want 1509", len(cases))
	}
	return cases
}

// randomModelCases have what the recorded games lack: fractional coordinates,
// longer trips and more fleets.
func randomModelCases() []modelCase {
	rng := rand.New(rand.NewPCG(1, 2))
	cases := make([]modelCase, 300)
	for i := range cases {
		s := enginetest.RandomState(rng)
		for j := range s.Fleets {
			s.Fleets[j].Trip++ // so that none is taken for an order
		}
		orders := [2][]engine.Order{enginetest.RandomOrders(rng, s, engine.Player1), enginetest.RandomOrders(rng, s, engine.Player2)}
		cases[i] = modelCase{name: fmt.Sprint("random state ", i), state: s, orders: orders}
	}
	return cases
}
