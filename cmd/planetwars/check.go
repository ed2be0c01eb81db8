package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/diagnose"
	"github.com/planetwars/planetwars/cmd/internal/field"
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
	bot   field.Entrant
	rules replay.Rules
	seed  uint64

	failures         []failure
	extraGo          bool
	forgiven         int // turns
	orders, warnings int
	stray, stderr    string           // a sample of each
	slowest          [2]time.Duration // first turn, other turns
}

// A failure is a trial that the bot forfeited.
type failure struct {
	trial
	planets int
	fault   replay.Fault
}

// patience is how long a bot may be run again for, to find the cause of a fault.
const patience = 10 * time.Second

func runCheck(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one bot, in quotes if it is several words")
	}
	flags := app.FlagReader{Context: c}
	k := &checkup{Context: c, rules: flags.Rules(replay.DefaultRules()), seed: flags.Seed()}
	if flags.Err != nil {
		return flags.Err
	}
	f, err := field.Gather(c.Context, field.Request{Args: c.Args().Slice(), Sandbox: c.Bool("sandbox"), Live: true})
	if err != nil {
		return err
	}
	defer f.Close()
	k.bot = f.Entrants[0]
	if k.bot.Program != nil {
		k.say("bot", "%s is %s", text.Line(k.bot.Name), text.Line(k.bot.Program.String()))
	}
	for i, t := range trials {
		if err := k.try(t, i == 0); err != nil {
			return err
		}
	}
	if err := f.Close(); err != nil {
		return err
	}
	k.warn()
	if len(k.failures) > 0 {
		k.sumUp()
		return checkFailed
	}
	_, err = fmt.Fprintf(c.App.Writer, "\n%s plays by the rules.\n", text.Line(k.bot.Name))
	return err
}

// try plays a trial and says how it went.
func (k *checkup) try(t trial, first bool) error {
	r, err := k.play(t)
	if err != nil {
		return err
	}
	player := engine.Player(t.seat + 1)
	if first && r.Result.Turns > 0 {
		k.say("ok", "it starts and answers its first turn in %v", r.Turns[0].Think[t.seat].Round(time.Millisecond))
	}
	for _, f := range r.Result.Faults {
		if f.Player == player {
			k.explain(t, r, f)
			return k.Err()
		}
	}
	k.observe(r, t.seat)
	if first {
		const enoughTurns = 3
		k.extraGo = diagnose.SendsExtraGo(k.Context.Context, k.bot, r, player, min(r.Result.Turns, enoughTurns), patience)
	}
	outcome := "loses to"
	switch r.Result.Winner {
	case engine.Neutral:
		outcome = "draws with"
	case player:
		outcome = "beats"
	default:
	}
	k.say("ok", "it %s %s on %s as player %d, in %s", outcome, t.opponent, t.mapName, player, text.Count(r.Result.Turns, "turn"))
	return nil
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
	g.Players[t.seat], g.Players[1-t.seat] = k.bot.Player, referee.Player{Name: t.opponent, New: opponent.New}
	return referee.Record(k.Context.Context, g)
}

// explain gives the whole story of a forfeit, unless an earlier one has the same.
func (k *checkup) explain(t trial, r *replay.Replay, f replay.Fault) {
	repeated := slices.ContainsFunc(k.failures, func(earlier failure) bool {
		return earlier.fault.Kind == f.Kind && earlier.fault.Stderr == f.Stderr && withoutDigits(earlier.fault.Detail) == withoutDigits(f.Detail)
	})
	k.failures = append(k.failures, failure{t, r.Start.Board.Len(), f})
	if repeated {
		k.say("FAIL", "it forfeits in the same way against %s on %s, on turn %d", t.opponent, t.mapName, f.Turn)
		return
	}
	k.say("FAIL", "%s  against %s on %s", app.DescribeFault(k.bot.Name, f), t.opponent, t.mapName)
	forfeit := diagnose.Case{Bot: k.bot, Game: r, Fault: f, Sandbox: k.Bool("sandbox"), Patience: patience}
	for _, hint := range forfeit.Hints(k.Context.Context) {
		k.say("hint", "%s", hint)
	}
}

func withoutDigits(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsDigit), "") }

// sumUp says which trials failed, and how to repeat the first.
func (k *checkup) sumUp() {
	t := k.failures[0]
	fmt.Fprintf(k.App.Writer, "\n%s forfeits %d of %d games", text.Line(k.bot.Name), len(k.failures), len(trials))
	if len(k.failures) == 1 && t.trial == trials[0] {
		fmt.Fprintf(k.App.Writer, ": only the one on the %d-planet map, %s.\n"+
			"The contest's maps and the generated ones have 15 planets or more", t.planets, t.mapName)
	}
	fmt.Fprintln(k.App.Writer, ".")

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
		text.Line(text.Command(words...)), t.fault.Player)
}

func (k *checkup) observe(r *replay.Replay, seat int) {
	timing := r.Timing(seat)
	k.forgiven += timing.Forgiven
	k.slowest = [2]time.Duration{max(k.slowest[0], timing.First), max(k.slowest[1], timing.Slowest)}
	k.warnings += r.Result.Warnings[seat]
	for _, turn := range r.Turns {
		k.orders += len(turn.Orders[seat])
		k.stray, k.stderr = cmp.Or(k.stray, turn.Stdout[seat]), cmp.Or(k.stderr, turn.Stderr[seat])
	}
}

// warn reports what does not forfeit here, but may elsewhere.
func (k *checkup) warn() {
	if line, _, _ := strings.Cut(k.stray, "\n"); k.stray != "" {
		k.say("warning", "it prints on stdout, such as %.80q, which forfeits under --strict", line)
		k.say("hint", diagnose.PrintHint)
	} else if k.warnings > 0 {
		k.say("warning", "it gave %s of no ships, or from a planet to itself; the latter forfeits under --strict", text.Count(k.warnings, "order"))
	}
	if k.extraGo {
		k.say("warning", "it gives more replies than it is sent states")
		k.say("hint", diagnose.ExtraGoHint)
	}
	if k.orders == 0 && len(k.failures) < len(trials) {
		k.say("warning", "it never launched a fleet")
		if diagnose.LooksLikeReply(k.stderr) {
			k.say("hint", diagnose.StderrHint)
		}
	}
	for i, limit := range [...]time.Duration{k.rules.FirstTurnTime, k.rules.TurnTime} {
		if !app.IsNear(k.slowest[i], limit) {
			continue
		}
		verdict := "close to the limit, on a slower or busier machine"
		if k.slowest[i] > limit && k.forgiven > 0 {
			verdict = "over the limit, which forfeits without --time-margin"
		}
		which := [...]string{"its first turn", "its slowest turn"}[i]
		k.say("warning", "%s took %v of the %v allowed: %s", which, k.slowest[i].Round(time.Millisecond), limit, verdict)
	}
	if k.forgiven > 0 {
		k.say("warning", "it was late on %s, forgiven by --time-margin", text.Count(k.forgiven, "turn"))
	}
}
