package ask

import (
	"os/exec"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

func TestMain(m *testing.M) {
	botarg.ServeIfAsked()
	m.Run()
}

func bundled(t *testing.T, arg string, inProcess bool) referee.Player {
	t.Helper()
	bot, err := botarg.Resolve(arg)
	if err != nil {
		t.Fatal(err)
	}
	return bot.Bundled.Player(bot.Name, inProcess)
}

func record(t *testing.T, start *engine.State, turns int, players ...referee.Player) *replay.Replay {
	t.Helper()
	game, err := referee.Record(t.Context(), referee.Game{
		Map: engine.Map{Start: start}, Players: [2]referee.Player(players), Rules: replay.Rules{Turns: turns}, Seed: 7,
	})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// The random bot depends on its seed and on every earlier turn, and the champion on the
// turn limit.
func TestRecordedBotRepeatsEveryTurn(t *testing.T) {
	for _, c := range []struct {
		bots      [2]string
		inProcess bool
		origin    engine.Origin
	}{
		{bots: [2]string{"random", "champion --effort 1"}},
		{bots: [2]string{"champion --effort 1", "random"}, origin: engine.Origin{Turn: 181, Limit: 200}},
		{bots: [2]string{"random", "random"}, inProcess: true},
	} {
		players := []referee.Player{bundled(t, c.bots[0], c.inProcess), bundled(t, c.bots[1], c.inProcess)}
		start := maps.Generate(72).Start
		start.Origin = c.origin
		game := record(t, start, 25, players...)
		for seat, bot := range players {
			orders := 0
			for i, turn := range game.Turns {
				a, err := Ask(t.Context(), referee.Question{Bot: bot, Player: engine.Player(seat + 1), Turn: i + 1, Game: game}, "game")
				if err != nil {
					t.Fatal(err)
				}
				if !slices.Equal(a.Orders, turn.Orders[seat]) || !a.Recorded.Same || a.Recorded.FirstDifference != 0 {
					t.Errorf("%s as player %d gives %v on turn %d, with %+v", bot.Name, seat+1, a.Orders, i+1, a.Recorded)
				}
				orders += len(a.Orders)
			}
			if orders < 2 {
				t.Errorf("%s gave %d orders, which proves little", bot.Name, orders)
			}
		}
	}
}

func TestATalkativeBotIsHeardLateInAGame(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip(err)
	}
	const script = `while read -r line; do [ "$line" = go ] && printf '%03000d\n' 1 >&2 && echo go; done`
	talker := referee.Player{Command: process.Command{Args: []string{shell, "-c", script}}}
	idler := referee.Player{New: func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return nil })
	}}
	game := record(t, maps.Generate(1).Start, 60, idler, idler)
	a, err := Ask(t.Context(), referee.Question{Bot: talker, Player: engine.Player1, Turn: 60, Game: game}, "game")
	if err != nil {
		t.Fatal(err)
	}
	if len(a.Stderr) != 3001 {
		t.Errorf("got %d bytes of stderr, want 3001", len(a.Stderr))
	}
}
