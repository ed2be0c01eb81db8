package play

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

func record(t *testing.T, from *replay.Replay, first, second string) *replay.Replay {
	return must(referee.Record(t.Context(), referee.Game{
		Map: engine.Map{Name: "arena", Start: from.Start}, Rules: from.Rules, Seed: from.Seed,
		Players: [2]referee.Player{bundled(first).Player, bundled(second).Player},
	}))
}

// The human copies a bot's moves, but strays and undoes that. Both opponents have a memory.
func TestAnUndoLeavesNoTrace(t *testing.T) {
	t.Parallel()
	for seat, name := range []string{"random", "champion --effort 10"} {
		from, human := untimed(LadderMap, 40), engine.Player(seat+1)
		from.Seed = 7
		bots := [2]string{name, name}
		bots[seat] = "champion --level 4"
		want := record(t, from, bots[0], bots[1])

		s, rng := sit(t, from, human, bundled(name)), rand.New(rand.NewPCG(1, 2))
		for s.ending == nil {
			if rng.IntN(4) == 0 {
				s.run(s.endTurn, command{Pace: untilNews})
				s.run(s.undo, command{})
			}
			s.run(s.endTurn, command{Orders: triples(want.Turns[s.game.state.Turn].Orders[seat])})
		}
		file := must(os.Open(s.ending.File))
		got := must(replay.Read(file))
		file.Close()
		if err := got.Verify(); err != nil || got.Result.Hash != want.Result.Hash || got.Result.Bots[seat] != Human {
			t.Errorf("against %s: got %+v (%v), want %+v", name, got.Result, err, want.Result)
		}
	}
}

func TestFollowingEveryHintPlaysTheChampionsGame(t *testing.T) {
	t.Parallel()
	from := untimed(duel+"P 9 3 0 10 2\nP 4 5 0 30 3\n", 25)
	want := record(t, from, "max2", "champion")
	s := sit(t, from, engine.Player2, bundled("max2"))
	for s.ending == nil {
		s.run(s.endTurn, command{Orders: triples(s.run(s.hint, command{}).(say.Orders))})
	}
	if got := s.ending.game.Result; got.Hash != want.Result.Hash {
		t.Errorf("got %+v, want %+v", got, want.Result)
	}
}

func TestTakingOverKeepsTheEarlierTurnsAndTheirPlayers(t *testing.T) {
	t.Parallel()
	whole := record(t, untimed(LadderMap, 30), "bully", "max2")
	from := *whole
	from.Turns = whole.Turns[:10]
	s := sit(t, &from, engine.Player1, bundled("rage"))
	s.run(s.endTurn, command{Pace: untilEnd})
	got := s.ending.game
	if diff := cmp.Diff(whole.Turns[:10], got.Turns[:10]); diff != "" || got.Verify() != nil || got.Result.Bots != [2]string{"bully+human", "max2+rage"} {
		t.Errorf("the result is %+v (%v), and the turns differ by %s", got.Result, got.Verify(), diff)
	}

	s.run(s.undo, command{Turn: 1})
	if want := whole.Turns[0].Orders[0]; !slices.Equal(s.game.draft, want) {
		t.Errorf("the draft is %v, want %v", s.game.draft, want)
	}
	s.run(s.endTurn, command{Pace: untilEnd})
	if bots := s.ending.game.Result.Bots; bots != [2]string{"human", "rage"} || !strings.HasSuffix(s.ending.File, "game-2.json") {
		t.Errorf("played from the start, it is between %q, in %s", bots, s.ending.File)
	}
}

func TestSkippingStopsForNews(t *testing.T) {
	t.Parallel()
	sends := func(turns ...int) Opponent {
		return scripted(func() engine.BotFunc {
			return func(s *engine.State) []engine.Order {
				if slices.Contains(turns, s.Turn+1) {
					return []engine.Order{{Source: 1, Destination: 2, Ships: 20}}
				}
				return nil
			}
		})
	}
	for _, test := range []struct {
		name   string
		bot    Opponent
		orders [][3]int
		stops  []int
	}{
		{"nothing happens", idle, nil, []int{10, 20, 25}},
		{"a fleet of ours lands", idle, [][3]int{{0, 2, 1}}, []int{3, 13}},
		{"it launches, and captures", sends(4), nil, []int{4, 13}},
		{"it follows up a capture", sends(4, 6), nil, []int{4, 13, 23}},
	} {
		s := sit(t, untimed(duel, 25), engine.Player1, test.bot)
		var stops []int
		for range test.stops {
			s.run(s.endTurn, command{Orders: test.orders, Pace: untilNews})
			stops, test.orders = append(stops, s.game.state.Turn), nil
		}
		if !slices.Equal(stops, test.stops) {
			t.Errorf("%s: it stops after turns %v, want %v", test.name, stops, test.stops)
		}
	}
}

func TestTheBotIsNeitherAskedNorBilledWhileTheHumanThinks(t *testing.T) {
	t.Parallel()
	const thought = 600 * time.Millisecond
	asked := make(chan int, 2)
	from := untimed(duel, 2)
	from.Rules.TurnTime, from.Rules.FirstTurnTime = thought/2, thought/2
	s := sit(t, from, engine.Player1, scripted(func() engine.BotFunc {
		return func(s *engine.State) []engine.Order { asked <- s.Turn; return nil }
	}))
	for turn := range 2 {
		time.Sleep(thought)
		if len(asked) != turn {
			t.Errorf("before turn %d, the bot has been asked %d times", turn+1, len(asked))
		}
		s.run(s.endTurn, command{})
	}
	if r := s.ending.game.Result; r.Reason != engine.TurnLimit {
		t.Errorf("the result is %+v", r)
	}
}

func TestAFaultOnAnEarlierTurnIsNoResult(t *testing.T) {
	t.Parallel()
	starts := 0
	s := sit(t, untimed(duel, 200), engine.Player1, scripted(func() engine.BotFunc {
		starts++
		return func(s *engine.State) []engine.Order {
			if starts == 2 && s.Turn == 1 || s.Turn == 4 {
				return []engine.Order{{Source: 0, Destination: 1, Ships: 1}}
			}
			return nil
		}
	}))
	for range 3 {
		s.run(s.endTurn, command{})
	}
	s.run(s.undo, command{})
	orders := command{Orders: [][3]int{{0, 2, 11}}}
	if _, err := s.try(s.endTurn, orders); err == nil || !strings.Contains(err.Error(), "forfeits on turn 2") || s.ending != nil || s.game.state.Turn != 2 || len(s.game.draft) != 1 {
		t.Fatalf("got %v, after %d turns, with the draft %v", err, s.game.state.Turn, s.game.draft)
	}
	orders.Pace = untilEnd
	s.run(s.endTurn, orders)
	if e := s.ending; e.Winner != engine.Player1 || !strings.Contains(e.Forfeit, "on turn 5, illegal order") || e.game.Verify() != nil {
		t.Errorf("the ending is %+v (%v)", e, e.game.Verify())
	}
}

func TestBadCommandsChangeNothing(t *testing.T) {
	t.Parallel()
	s := sit(t, untimed(duel, 200), engine.Player1, idle)
	s.run(s.endTurn, command{})
	for _, test := range []struct {
		act  action
		c    command
		want string
	}{
		{s.endTurn, command{Orders: [][3]int{{0, 2, 106}}}, "has only 105 ships"},
		{s.plan, command{Orders: [][3]int{{1, 2, 1}}}, "belongs to the opponent"},
		{s.plan, command{Orders: [][3]int{{0, 3, 1}}}, "no planet 3"},
		{s.undo, command{Turn: 2}, "turn 2 has not been played"},
		{s.undo, command{Turn: -1}, "has not been played"},
		{s.start, command{Rung: 1}, "no opponent 1"},
	} {
		if _, err := s.try(test.act, test.c); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v, want %q", test.c, err, test.want)
		}
	}
	if _, err := s.do(t.Context(), s.endTurn, command{Version: 0}); !errors.Is(err, errStale) {
		t.Errorf("the same turn again gives %v", err)
	}
	if s.version != 1 || s.game.state.Turn != 1 || len(s.game.draft) > 0 {
		t.Errorf("it is version %d, after %d turns, with the draft %v", s.version, s.game.state.Turn, s.game.draft)
	}
}

func TestEveryRungPlays(t *testing.T) {
	t.Parallel()
	ladder := Ladder()
	s := sit(t, untimed(LadderMap, 15), engine.Player1, ladder...)
	if _, err := s.try(s.endTurn, command{}); !errors.Is(err, errNoGame) {
		t.Errorf("before a rung is chosen, a turn gives %v", err)
	}
	for i, r := range rungs {
		s.run(s.start, command{Rung: i})
		s.run(s.endTurn, command{Pace: untilEnd})
		game := s.ending.game
		moves := slices.ContainsFunc(game.Turns, func(turn replay.Turn) bool { return len(turn.Orders[1]) > 0 })
		if !moves || game.Result.Bots[1] != r.name || len(game.Result.Faults) > 0 {
			t.Errorf("rung %d gives %+v", i, game.Result)
		}
	}
}

// It measures going back to the last turn of a game against the champion.
func BenchmarkUndo(b *testing.B) {
	from, bot := untimed(LadderMap, 200), bundled("champion").Player
	game := must(referee.Record(b.Context(), referee.Game{Map: engine.Map{Start: from.Start}, Rules: from.Rules, Players: [2]referee.Player{bot, bot}}))
	game.Turns = game.Turns[:len(game.Turns)-1]
	plain := referee.Player{New: func(setup engine.Setup) engine.Bot {
		champion := bot.New(setup)
		return engine.BotFunc(func(s *engine.State) []engine.Order { return must(champion.Play(context.Background(), s)) })
	}}
	for name, player := range map[string]referee.Player{"observing": bot, "playing": plain} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				m := startMatch(b.Context(), *game, engine.Player1, player)
				m.orders <- nil
				m.stop()
			}
			b.ReportMetric(float64(len(game.Turns)), "turns")
		})
	}
}
