package position

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An Exam says which bot to test, and how.
type Exam struct {
	Bot   field.Entrant
	Rules replay.Rules
	Seed  uint64
	Flags []string // They give the rules, the seed and the sandbox, for commands that repeat a game.

	// ToTheEnd has each game played on past the turns that are judged, for watching.
	ToTheEnd bool
}

// A Report is the results of an exam. docs/formats.md describes its JSON.
type Report struct {
	Bot     string   `json:"bot"`
	Passed  int      `json:"passed"`
	Missed  int      `json:"missed"`
	Results []Result `json:"results"`

	// Game is the first with a miss, or else the first.
	Game *replay.Replay `json:"-"`
}

// A Result says whether the bot met one expectation.
type Result struct {
	Position    string        `json:"position"`
	Line        int           `json:"line"`
	Expectation string        `json:"expectation"`
	Opponent    string        `json:"opponent"`
	Turns       int           `json:"turns"`
	Passed      bool          `json:"passed"`
	Detail      string        `json:"detail"`
	Orders      say.Orders    `json:"orders"` // They are those of the first turn.
	Fault       *replay.Fault `json:"fault,omitempty"`
	Watch       string        `json:"watch_command"`
}

// A verdict is a result, with the play that it rests on.
type verdict struct {
	Result
	play play
}

// opponentTime is ample, so that neither the bot's limit nor a busy host changes the
// opponent's moves.
const opponentTime = time.Minute

// Run tries the bot on each position. It writes each one's results for people as they
// come, and then a summary.
func (x Exam) Run(ctx context.Context, positions []Position, out io.Writer) (*Report, error) {
	report := &Report{Bot: x.Bot.Name}
	n := narrator{exam: x}
	for _, p := range positions {
		verdicts, err := x.try(ctx, &p)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		}
		for _, v := range verdicts {
			report.add(v)
		}
		if _, err := io.WriteString(out, n.describe(ctx, &p, verdicts)); err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
	}
	_, err := io.WriteString(out, n.sumUp(report, len(positions)))
	return report, err
}

func (r *Report) add(v verdict) {
	if r.Game == nil || !v.Passed && r.Missed == 0 {
		r.Game = v.play.game
	}
	if v.Passed {
		r.Passed++
	} else {
		r.Missed++
	}
	r.Results = append(r.Results, v.Result)
}

// try plays one game against each of a position's opponents, and judges its expectations.
func (x Exam) try(ctx context.Context, p *Position) ([]verdict, error) {
	turns := map[string]int{} // It has the turns that matter, by opponent.
	for _, e := range p.expectations {
		turns[e.opponent.String()] = max(turns[e.opponent.String()], e.turns)
	}
	games := map[string]*replay.Replay{}
	var verdicts []verdict
	for _, e := range p.expectations {
		rival, err := e.opponent.String(), ctx.Err()
		if err == nil && games[rival] == nil {
			games[rival], err = x.play(ctx, p, e.opponent, turns[rival])
		}
		if err != nil {
			return nil, err
		}
		target := p.Name
		if p.onlyLine > 0 || len(turns) > 1 {
			target = fmt.Sprintf("%s:%d", p.Name, e.line)
		}
		v, err := x.judge(p, e, games[rival], target)
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}

func (x Exam) play(ctx context.Context, p *Position, o opponent, turns int) (*replay.Replay, error) {
	if x.ToTheEnd {
		turns = engine.MaxTurns
	}
	job := tournament.Job{Map: p.arena, Bots: [2]tournament.Bot{admission.Bot(x.Bot), {Player: o.player(turns)}}, Rules: x.Rules, Seed: x.Seed}
	job.Rules.Odds[1] = opponentTime
	return tournament.Local{}.Execute(ctx, job)
}

// judge takes as target the argument of "test" that shows the game.
func (x Exam) judge(p *Position, e expectation, game *replay.Replay, target string) (verdict, error) {
	covered := play{game, e.turns}
	if f := covered.fault(engine.Enemy); f != nil {
		return verdict{}, fmt.Errorf("the opponent %s forfeited on turn %d, so the game says nothing of the bot: %s", e.opponent, f.Turn, say.FaultCause(*f))
	}
	r := Result{
		Position: p.Name, Line: e.line, Expectation: e.String(), Opponent: e.opponent.String(), Turns: e.turns,
		Orders: game.Turns[0].Orders[0], Fault: covered.fault(engine.Me), Watch: x.command("test", target, "--view"),
	}
	if r.Fault != nil {
		r.Detail = fmt.Sprintf("It forfeited on turn %d, %s", r.Fault.Turn, say.FaultCause(*r.Fault))
	} else {
		r.Passed, r.Detail = e.judge(covered)
	}
	return verdict{r, covered}, nil
}

// command returns a command line that puts the bot in a position again.
func (x Exam) command(name, position string, flags ...string) string {
	return text.Command(slices.Concat([]string{"planetwars", name, x.Bot.Arg, position}, x.Flags, flags)...)
}
