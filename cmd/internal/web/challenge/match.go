package challenge

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// An Opponent is a bot that can be challenged. A league may have one named like a bundled bot.
type Opponent struct {
	Name    string `json:"name"` // It is a public name.
	Bundled bool   `json:"bundled"`
}

// Opponents returns the league's bots and then the bundled ones. The order of entry would tell
// who is who, so the league's are in that of their names.
func Opponents(ledger *course.Ledger) (opponents []Opponent) {
	for _, b := range ledger.Manifest().Bots {
		if b.Status == rundir.Current {
			opponents = append(opponents, Opponent{Name: ledger.Aliases().Name(b.Entrant)})
		}
	}
	slices.SortFunc(opponents, func(a, b Opponent) int { return strings.Compare(a.Name, b.Name) })
	for _, info := range bots.List() {
		opponents = append(opponents, Opponent{Name: info.Name, Bundled: true})
	}
	return opponents
}

// A Request is what an entrant asks for.
type Request struct {
	Entrant  string
	Trial    *upload.Trial // If it is nil, their version in the league plays.
	Opponent Opponent
}

// A side is one of a match's bots: a trial, or else a version.
type side struct {
	name    string // It is public.
	trial   *upload.Trial
	version rundir.Bot // A bundled bot's has only its digest.
}

func (r Request) own(ledger *course.Ledger) (side, error) {
	switch version, err := upload.PresentVersion(ledger, r.Entrant); {
	case err != nil:
		return side{}, err
	case r.Trial != nil:
		return side{name: ledger.Aliases().Name(r.Entrant) + " (trial)", trial: r.Trial}, nil
	case version.ID == "":
		return side{}, upload.Rejection{Kind: upload.Forbidden, Reason: "you have no bot in the league yet: upload one first"}
	default:
		return side{name: ledger.Aliases().Name(version.Name), version: version}, nil
	}
}

// opponent takes only a public name, so that no guess at a real one can be confirmed.
func (r Request) opponent(ledger *course.Ledger) (side, error) {
	if !slices.Contains(Opponents(ledger), r.Opponent) {
		return side{}, upload.Rejection{Kind: upload.Invalid, Reason: fmt.Sprintf("there is no opponent %q", r.Opponent.Name)}
	}
	if r.Opponent.Bundled {
		spec, err := bots.Parse(r.Opponent.Name)
		return side{name: r.Opponent.Name, version: rundir.Bot{Digest: spec.Digest()}}, err
	}
	versions := ledger.Manifest().Bots
	version := versions[slices.IndexFunc(versions, func(b rundir.Bot) bool {
		return b.Status == rundir.Current && ledger.Aliases().Name(b.Entrant) == r.Opponent.Name
	})]
	return side{name: ledger.Aliases().Name(version.Name), version: version}, nil
}

// A match is all that decides a challenge's game.
type match struct {
	sides   [2]side
	seat    int    // It is the challenger's, 0 or 1.
	seed    uint64 // It gives the map too.
	rules   replay.Rules
	sandbox bool // It is the league's setting. An entrant's bot is confined without it too.
}

// newMatch draws the map and the seats.
func newMatch(ledger *course.Ledger, r Request) (m match, err error) {
	manifest := ledger.Manifest()
	m = match{seat: rand.IntN(2), seed: uint64(rand.Uint32()), rules: manifest.Rules, sandbox: manifest.League.Sandbox}
	if m.sides[m.seat], err = r.own(ledger); err == nil {
		m.sides[1-m.seat], err = r.opponent(ledger)
	}
	return m, err
}

// play returns the replay as the challenger may see it. A bot that learns starts from its own
// files, and keeps nothing.
func (m match) play(ctx context.Context, o upload.Options) (*replay.Replay, error) {
	workspace, err := program.Open(ctx, program.Options{Sandbox: m.sandbox, NoSandbox: o.NoSandbox, Exclude: []string{o.Dir}})
	if err != nil {
		return nil, err
	}
	defer workspace.Close()
	job := tournament.Job{Map: maps.Generate(m.seed), Rules: m.rules, Seed: m.seed}
	for seat, s := range m.sides {
		if job.Bots[seat], err = s.prepare(ctx, workspace, o.Dir); err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
	}
	played, err := tournament.Local{}.Execute(ctx, job) // It makes way for a rated game that must be played alone.
	if err != nil {
		return nil, err
	}
	return alias.Mask{Reads: func(name string) bool { return name == m.sides[m.seat].name }, Remote: true}.Replay(played), nil
}

func (s side) prepare(ctx context.Context, workspace *program.Workspace, dir string) (_ tournament.Bot, err error) {
	var source *program.Source
	switch bundled := botarg.BundledWithDigest(s.version.Digest); {
	case s.trial != nil:
		source, err = s.trial.Find(ctx)
	case bundled != nil:
		return tournament.Bot{Player: bundled.Player(s.name, true)}, nil
	default:
		source, err = program.KeptIn(dir, s.version).Find()
	}
	if err != nil {
		return tournament.Bot{}, err
	}
	prepared, err := workspace.Prepare(ctx, source)
	if err != nil {
		return tournament.Bot{}, err
	}
	return tournament.FromProgram(s.name, prepared), nil
}
