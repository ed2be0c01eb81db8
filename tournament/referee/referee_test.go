package referee_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// newGame returns a five-turn game with no clock, so that a busy host cannot
// change its result.
func newGame(first, second referee.Player) referee.Game {
	start, err := protocol.Parse([]byte("P 0 0 1 50 1\nP 9 0 2 50 1\nP 4.5 1 0 100 1"))
	if err != nil {
		panic(err)
	}
	return referee.Game{
		Map: engine.Map{Name: "duel", Start: start}, Players: [2]referee.Player{first, second}, Rules: replay.Rules{Turns: 5},
	}
}

func local(bot engine.Bot) referee.Player {
	return referee.Player{Name: "local", New: func(engine.Setup) engine.Bot { return bot }}
}

var waiter = local(engine.BotFunc(func(*engine.State) []engine.Order { return nil }))

func record(t *testing.T, g referee.Game) *replay.Replay {
	t.Helper()
	r, err := referee.Record(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	if err := r.Verify(); err != nil {
		t.Errorf("the replay does not verify: %v", err)
	}
	return r
}

func TestAMapsOriginSetsTheTurnsAndNotTheHash(t *testing.T) {
	ordinary := record(t, newGame(waiter, waiter))
	g := newGame(waiter, waiter)
	g.Map.Start.Origin = engine.Origin{Turn: 30, Limit: 40}
	resumed := record(t, g)
	if resumed.Result.Turns != 11 || resumed.Rules.Turns != 11 || resumed.Result.Hash != ordinary.Result.Hash {
		t.Errorf("got %+v under %+v, want 11 turns and hash %s", resumed.Result, resumed.Rules, ordinary.Result.Hash)
	}
	resumed.Start.Origin.Turn++
	if err := resumed.Verify(); err == nil {
		t.Error("a replay verifies although its map and its rules disagree")
	}
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	strict := func(r *replay.Rules) { r.Strict = true }
	clocked := func(r *replay.Rules) { r.TurnTime = 700 * time.Millisecond }
	specified := func(r *replay.Rules) { r.Strict, r.TurnTime, r.FirstTurnTime = true, time.Second, 3*time.Second }
	killed := "signal: killed"
	if runtime.GOOS == "windows" {
		killed = "exit status 1"
	}
	for _, test := range []struct {
		name     string
		actions  []string
		rules    func(*replay.Rules)
		fault    replay.Fault // Its text is matched in part.
		warnings int
	}{
		{name: "untidy lines", actions: []string{"2 print \r\n HOME \t2  1 \r\n GO\r\n", "2 hang"}, rules: func(r *replay.Rules) { r.Strict, r.Turns = true, 2 }},
		{name: "zero ships", actions: []string{"each print HOME 2 0\n"}, rules: strict, warnings: 5},
		{name: "own source", actions: []string{"2 print HOME HOME 5\n"}, warnings: 1},
		{name: "debug prints", actions: []string{"each print thinking\n"}, warnings: 5},
		{name: "10 MB on stderr", actions: []string{"2 log-megabytes 10"}},
		{name: "orders on stderr", actions: []string{"each log HOME 2 999"}},
		{name: "slow start", actions: []string{"start sleep 2000"}, rules: func(r *replay.Rules) { r.TurnTime, r.FirstTurnTime = time.Second, time.Minute }},
		{name: "slow and noisy start, strict", actions: []string{"start log-megabytes 1", "start sleep 1500"}, rules: specified},
		{name: "late within the margin", actions: []string{"2 sleep 50"}, rules: func(r *replay.Rules) { r.TurnTime, r.TimeMargin = time.Millisecond, time.Minute }},
		{name: "crash at end of input", actions: []string{"eof exit 1"}},
		{name: "spin at end of input", actions: []string{"start ignore-signals", "eof spin"}},

		{name: "own source, strict", actions: []string{"2 print HOME HOME 5\n"}, rules: strict,
			fault: replay.Fault{Kind: replay.IllegalOrder, Turn: 2, Detail: "the same planet"}},
		{name: "debug prints, strict", actions: []string{"2 print thinking\n"}, rules: strict,
			fault: replay.Fault{Kind: replay.BadOutput, Turn: 2, Detail: `line "thinking"`}},
		{name: "thinking in the time for start-up, strict", actions: []string{"1 sleep 2000"}, rules: specified,
			fault: replay.Fault{Kind: replay.Timeout, Turn: 1, Detail: "no reply within 1s"}},
		{name: "exit during start-up, strict", actions: []string{"start log dying", "start exit 7"}, rules: specified,
			fault: replay.Fault{Kind: replay.Crash, Turn: 1, Detail: "exit status 7", Stderr: "dying"}},
		{name: "fractional ships", actions: []string{"3 print HOME 2 10.0\n"},
			fault: replay.Fault{Kind: replay.BadOutput, Turn: 3, Detail: `2 10.0": 10.0 is not written as a whole number`}},
		{name: "too many ships", actions: []string{"1 log oops", "2 print HOME 2 30\nHOME 2 30\n"},
			fault: replay.Fault{Kind: replay.IllegalOrder, Turn: 2, Detail: "only 21 ships left", Stderr: "oops"}},
		{name: "endless line", actions: []string{"2 repeat x"}, warnings: 1,
			fault: replay.Fault{Kind: replay.BadOutput, Turn: 2, Detail: "limit of 1 MiB"}},
		{name: "hang", actions: []string{"2 log go", "2 hang"}, rules: clocked,
			fault: replay.Fault{Kind: replay.Timeout, Turn: 2, Detail: "no reply within 700ms: it wrote nothing", Stderr: "go"}},
		{name: "go without a newline", actions: []string{"2 print go", "2 hang"}, rules: clocked,
			fault: replay.Fault{Kind: replay.Timeout, Turn: 2, Detail: "no newline"}},
		{name: "never reads", actions: []string{"start repeat go\n"}, rules: func(r *replay.Rules) { clocked(r); r.Turns = engine.MaxTurns },
			fault: replay.Fault{Kind: replay.Timeout, Detail: "does not read its input"}},
		{name: "exit 0", actions: []string{"3 exit 0"},
			fault: replay.Fault{Kind: replay.Crash, Turn: 3, Detail: "exit status 0"}},
		{name: "traceback on stdout", actions: []string{"3 print Traceback\n  KeyError", "3 log dying", "3 exit 7"}, rules: strict,
			fault: replay.Fault{Kind: replay.Crash, Turn: 3, Detail: "exit status 7", Stdout: "Traceback\n  KeyError", Stderr: "dying"}},
		{name: "signal", actions: []string{"1 die"},
			fault: replay.Fault{Kind: replay.Crash, Turn: 1, Detail: killed}},
		{name: "closed output", actions: []string{"2 close-stdout", "2 hang"},
			fault: replay.Fault{Kind: replay.Crash, Turn: 2, Detail: "closed its standard output"}},
	} {
		for seat := range 2 {
			t.Run(test.name, func(t *testing.T) {
				t.Parallel()
				g := newGame(child(), child())
				if g.Players[seat] = child(test.actions...); test.rules != nil {
					test.rules(&g.Rules)
				}
				r := record(t, g).Result
				if r.Warnings[seat] != test.warnings || r.Warnings[1-seat] != 0 {
					t.Errorf("warnings are %v, want %d for seat %d", r.Warnings, test.warnings, seat)
				}
				want := test.fault
				want.Player = engine.Player(seat + 1)
				checkFault(t, r, want)
			})
		}
	}
}

// checkFault wants no fault if want has no kind, and any turn if it has none.
func checkFault(t *testing.T, r replay.Result, want replay.Fault) {
	t.Helper()
	if want.Kind == "" {
		if len(r.Faults) > 0 || r.Reason != engine.TurnLimit {
			t.Errorf("got %+v, want no forfeit", r)
		}
		return
	}
	if len(r.Faults) != 1 || r.Reason != engine.Forfeit || r.Winner != want.Player.Opponent() {
		t.Fatalf("got %+v, want a forfeit by player %d", r, want.Player)
	}
	got := r.Faults[0]
	if got.Player != want.Player || got.Kind != want.Kind || want.Turn != 0 && got.Turn != want.Turn ||
		!strings.Contains(got.Detail, want.Detail) || !strings.Contains(got.Stderr, want.Stderr) || !strings.Contains(got.Stdout, want.Stdout) {
		t.Errorf("got fault %+v, want %+v", got, want)
	}
	if hasTimes := got.Times != nil && got.Times.Wall > 0 && !got.Times.At.IsZero(); hasTimes != (got.Kind == replay.Timeout) {
		t.Errorf("a fault of the kind %s has the times %+v", got.Kind, got.Times)
	}
}

func TestBothFailingInOneTurnIsADraw(t *testing.T) {
	t.Parallel()
	r := record(t, newGame(child("2 exit 1"), child("2 sleep 100", "2 print 7 7 7\n"))).Result
	if r.Winner != engine.Neutral || len(r.Faults) != 2 || r.Faults[0].Kind != replay.Crash || r.Faults[1].Kind != replay.IllegalOrder {
		t.Errorf("got %+v", r)
	}
}

func TestTheGameDoesNotDependOnWhoAnswersFirst(t *testing.T) {
	t.Parallel()
	const orders, slow = "each print HOME 2 1\n", "each sleep 20"
	first := record(t, newGame(child(orders), child(slow, orders))).Result
	second := record(t, newGame(child(slow, orders), child(orders))).Result
	if quiet := record(t, newGame(waiter, waiter)).Result; first.Hash != second.Hash || first.Hash == quiet.Hash {
		t.Errorf("hashes are %s and %s, and %s with no orders", first.Hash, second.Hash, quiet.Hash)
	}
}

func TestLogShowsEachBotItsOwnSide(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	g := newGame(child("1 print 0 2 5\r\n"), child())
	g.Rules.Turns, g.Log = 1, &log
	record(t, g)
	want := "engine > player1: P 0 0 1 50 1\nP 9 0 2 50 1\nP 4.5 1 0 100 1\ngo\n\n" +
		"engine > player2: P 0 0 2 50 1\nP 9 0 1 50 1\nP 4.5 1 0 100 1\ngo\n\n" +
		"player1 > engine: 0 2 5\nplayer1 > engine: go\nplayer2 > engine: go\n"
	if log.String() != want {
		t.Errorf("the log is\n%s", log.String())
	}
}

func TestRecordedOutputIsBounded(t *testing.T) {
	t.Parallel()
	g := newGame(child("each log "+strings.Repeat("x", 9000), "6000 exit 1"), waiter)
	g.Rules.Turns = 7000
	r, total, long := record(t, g), 0, 0
	for _, turn := range r.Turns {
		total += len(turn.Stderr[0])
		if len(turn.Stderr[0]) > 300 {
			long += len(turn.Stderr[0])
		}
	}
	if long < 127<<10 || long > 133<<10 {
		t.Errorf("kept %d bytes before it cut turns short", long)
	}
	if tail := len(r.Result.Faults[0].Stderr); total < 512<<10 || total > 513<<10 || tail == 0 || tail > 3<<10 {
		t.Errorf("kept %d bytes of stderr, and %d for the fault", total, tail)
	}
}

func TestTooManyFleetsAreTheSendersFault(t *testing.T) {
	t.Parallel()
	for spacing, want := range map[float64]replay.Fault{
		100:   {Turn: 6, Detail: "limit of 50000 fleets in flight"},
		0.001: {Turn: 203, Detail: "limit of 2000000 fleets in a game"},
	} {
		text := []byte("P 0 1 2 1 0\n")
		for i := range 100 {
			text = fmt.Appendf(text, "P %g 0 1 1000000 0\n", spacing*float64(i))
		}
		flood := local(engine.BotFunc(func(*engine.State) (orders []engine.Order) {
			for i := range 100 * 100 {
				orders = append(orders, engine.Order{Source: 1 + i/100, Destination: 1 + i%100, Ships: 1})
			}
			return orders
		}))
		g := newGame(flood, waiter)
		g.Rules.Turns = 1000
		g.Map.Start, _ = protocol.Parse(text)
		result, err := referee.Play(t.Context(), g)
		if err != nil {
			t.Fatal(err)
		}
		want.Player, want.Kind = engine.Player1, replay.BadOutput
		checkFault(t, result, want)
	}
}

func TestOddsAreOneSeatsTime(t *testing.T) {
	t.Parallel()
	g := newGame(child("2 sleep 500"), child("1 log-variable PLANETWARS_TURN_MS", "2 hang"))
	g.Rules.TurnTime, g.Rules.Odds[1] = time.Minute, 50*time.Millisecond
	want := replay.Fault{Player: 2, Kind: replay.Timeout, Turn: 2, Detail: "within 50ms", Stderr: "50\n"}
	checkFault(t, record(t, g).Result, want)
}

type botFunc func(context.Context, *engine.State) ([]engine.Order, error)

func (f botFunc) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) { return f(ctx, s) }

func TestLocalBotsFaultLikeSubprocesses(t *testing.T) {
	for want, bot := range map[replay.Fault]botFunc{
		{Kind: replay.Crash, Detail: "gave up"}: func(context.Context, *engine.State) ([]engine.Order, error) {
			return nil, errors.New("gave up")
		},
		{Kind: replay.Crash, Detail: "panic: boom", Stderr: "referee_test.go"}: func(context.Context, *engine.State) ([]engine.Order, error) {
			panic("boom")
		},
		{Kind: replay.Timeout}: func(ctx context.Context, _ *engine.State) ([]engine.Order, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		},
		{Kind: replay.IllegalOrder}: func(_ context.Context, s *engine.State) ([]engine.Order, error) {
			s.Planets[1].Ships = 999
			return []engine.Order{{Source: 1, Ships: 999}}, nil
		},
	} {
		g := newGame(waiter, local(bot))
		g.Rules.FirstTurnTime, want.Player, want.Turn = 300*time.Millisecond, engine.Player2, 1
		checkFault(t, record(t, g).Result, want)
	}
}

func TestSetUpErrorsAndCancellationAreNotResults(t *testing.T) {
	missing := referee.Player{Name: "ghost", Command: process.Command{Args: []string{"./no-such-bot"}}}
	if _, err := referee.Play(t.Context(), newGame(child(), missing)); err == nil || !strings.Contains(err.Error(), "cannot start ./no-such-bot") {
		t.Errorf("a missing bot gave error %v", err)
	}
	for want, create := range map[string]func(engine.Setup) engine.Bot{
		"panicked: no weights": func(engine.Setup) engine.Bot { panic("no weights") },
		"returned nil":         func(engine.Setup) engine.Bot { return nil },
	} {
		if _, err := referee.Play(t.Context(), newGame(child(), referee.Player{New: create})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
	for _, player := range []referee.Player{child("2 hang"), waiter} {
		ctx, cancel := context.WithCancel(t.Context())
		g := newGame(player, player)
		g.OnTurn = func(*replay.Turn, *engine.State) error { cancel(); return nil }
		if _, err := referee.Play(ctx, g); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelling %s gave error %v", player.Name, err)
		}
		cancel()
	}
}

func TestASubprocessIsABot(t *testing.T) {
	bot, err := process.Start(child("1 print note\n0 2 5\n", "2 exit 3").Command)
	if err != nil {
		t.Fatal(err)
	}
	defer bot.Stop()
	r := record(t, newGame(local(bot), waiter))
	if orders := r.Turns[0].Orders[0]; len(orders) != 1 || orders[0].String() != "0 2 5" {
		t.Errorf("its orders were %v", orders)
	}
	checkFault(t, r.Result, replay.Fault{Player: 1, Kind: replay.Crash, Turn: 2, Detail: "exit status 3"})
}
