// Package checkup walks a bot through a few games, and says what is wrong with it.
package checkup

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/coach/diagnose"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Check says which bot to try, and how.
type Check struct {
	Bot   field.Entrant
	Rules replay.Rules
	Seed  uint64
	Flags []string // They give the sandbox or forgo it, for the command that repeats a game.

	// Remote means that the reader has sent the bot from elsewhere, and so can neither
	// give flags nor run commands here.
	Remote bool

	// Limit, if not 0, is the time after which the verdict rests on what has been played.
	Limit time.Duration
}

// HandInLimit is the [Check.Limit] for a hand-in.
const HandInLimit = time.Minute

// A trial is one game of a check.
type trial struct {
	mapName, opponent string
	seat              int // It is the bot's, 0 or 1.
}

// The trials meet a small map, an easy win, a rush and a likely defeat, in
// which many bots crash for want of a planet.
var trials = []trial{{"four-planets", "bully", 0}, {"map72", "prospector", 1}, {"map50", "rage", 0}, {"map7", "maxungreedy", 1}}

// A checkup gathers what the games show about one bot.
type checkup struct {
	Check
	out io.Writer

	finished         int // It counts trials.
	failures         []failure
	extraGo          bool
	forgiven         int // It counts turns.
	orders, warnings int
	stray, stderr    string           // These hold a sample of each.
	badNotes         string           // It tells of those in the first game that had any.
	slowest          [2]time.Duration // They are for the first turn, and for the others.
}

// A failure is a trial that the bot forfeited.
type failure struct {
	trial
	planets int
	fault   replay.Fault
}

// patience is how long a bot may be run again for, to find the cause of a fault.
const patience = 10 * time.Second

// A Result is how a bot did in a check.
type Result struct {
	Passed  bool   // It never forfeited.
	Unsound string // If it forfeited every game, this says so, with the first cause.
}

// Screen returns only [Result.Unsound], and so stops at the first game that the bot finishes.
func (c Check) Screen(ctx context.Context) (unsound string, err error) {
	k := &checkup{Check: c, out: io.Discard}
	err = k.tryAll(ctx, func(ctx context.Context, t trial) (bool, error) {
		r, err := k.play(ctx, t)
		if err != nil {
			return false, err
		}
		f, forfeited := t.fault(r)
		if forfeited {
			k.failures = append(k.failures, failure{trial: t, fault: f})
		}
		return forfeited, nil
	})
	return k.unsound(), err
}

func (t trial) fault(r *replay.Replay) (_ replay.Fault, found bool) {
	for _, f := range r.Result.Faults {
		if int(f.Player) == t.seat+1 {
			return f, true
		}
	}
	return replay.Fault{}, false
}

func (k *checkup) unsound() string {
	if len(k.failures) < len(trials) {
		return ""
	}
	f := k.failures[0].fault
	return strings.TrimSpace(fmt.Sprintf("it forfeits every game of the check, the first on turn %d: %s\n%s", f.Turn, say.FaultCause(f), say.LastWords(f)))
}

// Run writes each finding as it is made, and then a verdict.
func (c Check) Run(ctx context.Context, out io.Writer) (_ Result, err error) {
	k := &checkup{Check: c, out: out}
	if k.Bot.Program != nil {
		k.introduce()
	}
	if err := k.tryAll(ctx, func(ctx context.Context, t trial) (bool, error) { return true, k.try(ctx, t) }); err != nil {
		return Result{}, err
	}
	k.warn()
	if len(k.failures) > 0 {
		k.sumUp()
		return Result{Unsound: k.unsound()}, nil
	}
	verdict := "plays by the rules"
	if k.finished < len(trials) {
		verdict += ", as far as it was checked"
	}
	_, err = fmt.Fprintf(out, "\n%s %s.\n", text.Line(k.Bot.Name), verdict)
	return Result{Passed: true}, err
}

// tryAll gives try each trial, within the limit, for as long as it wants more.
func (k *checkup) tryAll(ctx context.Context, try func(context.Context, trial) (more bool, err error)) error {
	limited := ctx
	if k.Limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, k.Limit)
		defer cancel()
	}
	for _, t := range trials {
		more, err := try(limited, t)
		if err != nil && limited.Err() != nil && ctx.Err() == nil {
			k.say("note", "the check ends after %v, with %d of its %d games played", k.Limit, k.finished, len(trials))
			return nil
		} else if err != nil || !more {
			return err
		}
	}
	return nil
}

// try plays a trial and says how it went.
func (k *checkup) try(ctx context.Context, t trial) error {
	r, err := k.play(ctx, t)
	if err != nil {
		return err
	}
	k.finished++
	if bad := say.BadNotes(r, t.seat); bad != "" && k.badNotes == "" {
		k.badNotes = fmt.Sprintf("on %s it %s", t.mapName, bad)
	}
	player, first := engine.Player(t.seat+1), t == trials[0]
	if first && r.Result.Turns > 0 {
		k.say("ok", "it starts and answers its first turn in %v", r.Turns[0].Think[t.seat].Round(time.Millisecond))
	}
	if f, forfeited := t.fault(r); forfeited {
		k.explain(ctx, t, r, f)
		return ctx.Err()
	}
	k.observe(r, t.seat)
	if first {
		const enoughTurns = 3
		k.extraGo = diagnose.SendsExtraGo(ctx, k.Bot, r, player, min(r.Result.Turns, enoughTurns), patience)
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
	_, _ = io.WriteString(k.out, label+body[len(label):]) // A failure shows in the last write.
}

func (k *checkup) play(ctx context.Context, t trial) (*replay.Replay, error) {
	m, err := maps.Load(t.mapName)
	if err != nil {
		return nil, err
	}
	opponent, err := bots.Parse(t.opponent)
	if err != nil {
		return nil, err
	}
	g := referee.Game{Map: m, Rules: k.Rules, Seed: k.Seed}
	g.Players[t.seat], g.Players[1-t.seat] = k.Bot.Player, referee.Player{Name: t.opponent, New: opponent.New}
	return referee.Record(ctx, g)
}

// explain gives the whole story of a forfeit, unless an earlier one has the same.
func (k *checkup) explain(ctx context.Context, t trial, r *replay.Replay, f replay.Fault) {
	repeated := slices.ContainsFunc(k.failures, func(earlier failure) bool {
		return earlier.fault.Kind == f.Kind && earlier.fault.Stderr == f.Stderr && withoutDigits(earlier.fault.Detail) == withoutDigits(f.Detail)
	})
	k.failures = append(k.failures, failure{t, r.Start.Board.Len(), f})
	if repeated {
		k.say("FAIL", "it forfeits in the same way against %s on %s, on turn %d", t.opponent, t.mapName, f.Turn)
		return
	}
	k.say("FAIL", "%s  against %s on %s", say.Fault(k.Bot.Name, f), t.opponent, t.mapName)
	forfeit := diagnose.Case{Bot: k.Bot, Game: r, Fault: f, Remote: k.Remote, Patience: patience}
	for _, hint := range forfeit.Hints(ctx) {
		k.say("hint", "%s", hint)
	}
}

func withoutDigits(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsDigit), "") }

// sumUp says which trials failed, and how to repeat the first.
func (k *checkup) sumUp() {
	t := k.failures[0]
	fmt.Fprintf(k.out, "\n%s forfeits %d of %d games", text.Line(k.Bot.Name), len(k.failures), k.finished)
	if len(k.failures) == 1 && t.trial == trials[0] {
		fmt.Fprintf(k.out, ": only the one on the %d-planet map, %s.\n"+
			"The contest's maps and the generated ones have 15 planets or more", t.planets, t.mapName)
	}
	fmt.Fprintln(k.out, ".")
	if k.Remote {
		return
	}

	seats := [2]string{t.opponent, t.opponent}
	seats[t.seat] = k.Bot.Arg
	words := append([]string{"playgame", t.mapName, seats[0], seats[1], "--replay", "game.json"}, say.RuleArgs(k.Rules)...)
	if k.Seed != 0 {
		words = append(words, "--seed", strconv.FormatUint(k.Seed, 10))
	}
	words = append(words, k.Flags...)
	fmt.Fprintf(k.out, "\nTo repeat the game and see what the bot was sent:\n  %s\n  planetwars replay input game.json --player %d\n",
		text.Line(text.Command(words...)), t.fault.Player)
}

// introduce says what plays and, of a revision, what sets it apart from the working tree.
func (k *checkup) introduce() {
	what := "is " + k.Bot.Program.String()
	k.say("bot", "%s %s", text.Line(k.Bot.Name), text.Line(what))
	for _, note := range k.Bot.Notes() {
		if k.Bot.Commit != nil && note != what {
			k.say("bot", "it %s", text.Line(note))
		}
	}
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
		k.say("warning", "it prints on stdout, such as %.80q%s", line, k.locally(", which forfeits under --strict"))
		k.say("hint", diagnose.PrintHint)
	} else if k.warnings > 0 {
		k.say("warning", "it gave %s of no ships, or from a planet to itself%s",
			text.Count(k.warnings, "order"), k.locally("; the latter forfeits under --strict"))
	}
	if k.badNotes != "" {
		k.say("warning", "%s", k.badNotes)
	}
	if k.extraGo {
		k.say("warning", "it gives more replies than it is sent states")
		k.say("hint", diagnose.ExtraGoHint)
	}
	if k.orders == 0 && len(k.failures) < k.finished {
		k.say("warning", "it never launched a fleet")
		if diagnose.LooksLikeReply(k.stderr) {
			k.say("hint", diagnose.StderrHint)
		}
	}
	for i, limit := range [...]time.Duration{k.Rules.TimeFor(0, 1), k.Rules.TimeFor(0, 2)} {
		if !say.IsNear(k.slowest[i], limit) {
			continue
		}
		verdict := "close to the limit, on a slower or busier machine"
		if k.slowest[i] > limit && k.forgiven > 0 {
			verdict = "over the limit" + k.locally(", which forfeits without --time-margin")
		}
		which := [...]string{"its first turn", "its slowest turn"}[i]
		k.say("warning", "%s took %v of the %v allowed: %s", which, k.slowest[i].Round(time.Millisecond), limit, verdict)
	}
	if k.forgiven > 0 {
		k.say("warning", "it was late on %s, forgiven%s", text.Count(k.forgiven, "turn"), k.locally(" by --time-margin"))
	}
}

// locally returns words about a flag, unless the reader can give none.
func (k *checkup) locally(words string) string {
	if k.Remote {
		return ""
	}
	return words
}
