package warm_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
)

// The test binary is its own bot: "child", a quirk, and a file in which to count its starts.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "child" {
		runChild(os.Args[2], os.Args[3])
		os.Exit(0)
	}
	m.Run()
}

// child returns a bot, and a function that says how often it has been started.
func child(t *testing.T, quirk string, reuse referee.Reuse) (tournament.Bot, func() int) {
	self, _ := os.Executable()
	log := filepath.Join(t.TempDir(), "starts")
	command := process.Command{Args: []string{self, "child", quirk, log}, Env: []string{"GORACE=atexit_sleep_ms=0"}}
	return tournament.Bot{Player: referee.Player{Name: "child", Command: command, Reuse: reuse}, Digest: "child"}, func() int {
		marks, _ := os.ReadFile(log)
		return len(marks)
	}
}

func runChild(quirk, log string) {
	file, _ := os.OpenFile(log, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	fmt.Fprint(file, ".")
	var firstBoard *engine.Board
	firstParam := os.Getenv("PLANETWARS_PARAM_X")
	for games := 0; ; games++ {
		seed, _ := strconv.ParseUint(os.Getenv("PLANETWARS_SEED"), 10, 64)
		param := os.Getenv("PLANETWARS_PARAM_X")
		switch {
		case quirk == "counts its games":
			seed += uint64(games)
		case quirk == "tires" && games >= 25:
			seed++
		case quirk == "uses chance":
			seed = rand.Uint64()
		case quirk == "reads a parameter once":
			param = firstParam
		}
		x, _ := strconv.ParseUint(param, 10, 64)
		rng := rand.New(rand.NewPCG(seed, x))
		fmt.Fprintln(os.Stderr, "hello", seed%100)
		next, _ := protocol.ServeGame(context.Background(), engine.BotFunc(func(s *engine.State) (orders []engine.Order) {
			if firstBoard == nil {
				firstBoard = s.Board
			}
			switch {
			case quirk == "keeps its first map" && firstBoard.Distance(1, 2) != s.Board.Distance(1, 2):
				return nil
			case quirk == "crashes when warm" && games == 5, quirk == "often crashes" && seed%3 == 0:
				fmt.Fprintln(os.Stderr, "after", games, "games")
				os.Exit(1)
			case quirk == "is slow" && s.Turn == 1:
				time.Sleep(600 * time.Millisecond)
			}
			for source, p := range s.Planets {
				if p.Owner == engine.Me && p.Ships > 1 {
					orders = append(orders, engine.Order{Source: source, Destination: rng.IntN(len(s.Planets)), Ships: p.Ships / 2})
				}
			}
			return orders
		}), os.Stdin, os.Stdout)
		switch {
		case next == nil, quirk == "declines":
			return
		case quirk == "is deaf":
			time.Sleep(time.Hour)
		case quirk == "chokes":
			os.Exit(1)
		case quirk == "has the last word":
			fmt.Print("1 2 3\ngo\n")
		}
		for _, variable := range next {
			name, value, _ := strings.Cut(variable, "=")
			_ = os.Setenv(name, value)
		}
		fmt.Print(protocol.Ready)
	}
}
