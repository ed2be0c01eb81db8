package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/botarg"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// checkFailed is the exit status for a bot that starts but forfeits.
const checkFailed app.Status = 1

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:        "check",
		Usage:       "walk a bot through the protocol and a few games, and say what is wrong",
		ArgsUsage:   "BOT",
		Description: "The exit status is 0 if the bot never forfeits, 1 if it does, and 2 if it cannot\nbe built or started.",
		Flags:       app.GameFlags(),
		Action:      runCheck,
	}
}

// A trial is one game of a check.
type trial struct {
	mapName, opponent string
	seat              int // the bot's, 0 or 1
}

// The trials meet a small map, an easy win, a rush and a likely defeat, in
// which many bots crash for want of a planet.
var trials = []trial{{"four-planets", "bully", 0}, {"map72", "prospector", 1}, {"map50", "rage", 0}, {"map7", "maxungreedy", 1}}

// A checkup gathers what the games show about one bot.
type checkup struct {
	*cli.Context
	bot   *botarg.Bot
	rules replay.Rules
	seed  uint64

	orders, warnings int
	stray, stderr    string           // a sample of each
	slowest          [2]time.Duration // first turn, other turns
}

func runCheck(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one bot, in quotes if it is several words")
	}
	flags := app.FlagReader{Context: c}
	k := &checkup{Context: c, rules: flags.Rules(replay.DefaultRules()), seed: flags.Seed()}
	if flags.Err != nil {
		return flags.Err
	}
	ready, err := app.ReadyBots(c, c.Args().Slice())
	if err != nil {
		return err
	}
	k.bot = ready[0]
	for i, t := range trials {
		r, err := k.play(t)
		if err != nil {
			return err
		}
		if i == 0 && r.Result.Turns > 0 {
			k.say("ok", "it starts and answers its first turn in %v", r.Turns[0].Think[t.seat].Round(time.Millisecond))
		}
		for _, f := range r.Result.Faults {
			if int(f.Player) == t.seat+1 {
				k.explain(t, r, f)
				return checkFailed
			}
		}
		k.observe(r, t.seat)
		outcome := "loses to"
		if r.Result.Winner == engine.Neutral {
			outcome = "draws with"
		} else if int(r.Result.Winner) == t.seat+1 {
			outcome = "beats"
		}
		k.say("ok", "it %s %s on %s as player %d, in %s", outcome, t.opponent, t.mapName, t.seat+1, text.Count(r.Result.Turns, "turn"))
	}
	k.warn()
	_, err = fmt.Fprintf(c.App.Writer, "\n%s plays by the rules.\n", text.Line(k.bot.Name))
	return err
}

// say prints a finding, with any further lines set under the first.
func (k *checkup) say(label, format string, args ...any) {
	body := text.Indent(fmt.Sprintf(format, args...), strings.Repeat(" ", 9))
	_, _ = io.WriteString(k.App.Writer, label+body[len(label):]) // a failure shows in the last write
}

func (k *checkup) play(t trial) (*replay.Replay, error) {
	m, err := maps.Load(t.mapName)
	if err != nil {
		return nil, err
	}
	opponent, err := bots.Parse(t.opponent)
	if err != nil {
		return nil, err
	}
	g := referee.Game{Map: m, Rules: k.rules, Seed: k.seed}
	g.Players[t.seat], g.Players[1-t.seat] = k.bot.Player(false), referee.Player{Name: t.opponent, New: opponent.New}
	return referee.Record(k.Context.Context, g)
}

func (k *checkup) explain(t trial, r *replay.Replay, f replay.Fault) {
	k.say("FAIL", "%s", app.DescribeFault(k.bot.Name, f))
	for _, hint := range hints(k.Context.Context, k.bot.Command, r, f) {
		k.say("hint", "%s", hint)
	}
	seats := [2]string{t.opponent, t.opponent}
	seats[t.seat] = k.bot.Arg
	words := append([]string{"playgame", t.mapName, seats[0], seats[1], "--replay", "game.json"}, app.RuleArgs(k.rules)...)
	if k.seed != 0 {
		words = append(words, "--seed", strconv.FormatUint(k.seed, 10))
	}
	if k.Bool("sandbox") {
		words = append(words, "--sandbox")
	}
	fmt.Fprintf(k.App.Writer, "\nTo repeat the game and see what the bot was sent:\n  %s\n  planetwars replay input game.json --player %d\n",
		text.Line(text.Command(words...)), f.Player)
}

func (k *checkup) observe(r *replay.Replay, seat int) {
	k.warnings += r.Result.Warnings[seat]
	for i, turn := range r.Turns {
		k.orders += len(turn.Orders[seat])
		k.slowest[min(i, 1)] = max(k.slowest[min(i, 1)], turn.Think[seat])
		k.stray, k.stderr = cmp.Or(k.stray, turn.Stdout[seat]), cmp.Or(k.stderr, turn.Stderr[seat])
	}
}

// warn reports what does not forfeit here, but may elsewhere.
func (k *checkup) warn() {
	if line, _, _ := strings.Cut(k.stray, "\n"); k.stray != "" {
		k.say("warning", "it prints on stdout, such as %.80q, which forfeits under --strict", line)
		k.say("hint", printHint)
	} else if k.warnings > 0 {
		k.say("warning", "it gave %s of no ships, or from a planet to itself; the latter forfeits under --strict", text.Count(k.warnings, "order"))
	}
	if k.orders == 0 {
		k.say("warning", "it never launched a fleet")
		if looksLikeReply(k.stderr) {
			k.say("hint", stderrHint)
		}
	}
	for i, limit := range [...]time.Duration{k.rules.FirstTurnTime, k.rules.TurnTime} {
		if limit > 0 && k.slowest[i] > limit/2 {
			k.say("warning", "%s took %v of the %v allowed: close to the limit, on a slower or busier machine",
				[...]string{"its first turn", "its slowest turn"}[i], k.slowest[i].Round(time.Millisecond), limit)
		}
	}
}
