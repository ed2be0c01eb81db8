// Package twins finds the entrants of a run that have the same files or give the same orders. What
// it finds is evidence for the organiser to look into, under real names.
//
// It shows every bot the same positions, since stored games cannot do that: in a league each game
// has a map of its own, and on a shared map two bots part for good at their first difference.
package twins

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/coach/starter"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A subject is a bot, with all that has been learnt of it.
type subject struct {
	name    string
	files   string   // It is their fingerprint, or "" if they are not known.
	answers []answer // They are nil if it could not be asked.
	problem string   // It is why some or all of its answers are missing.
}

// Find builds and asks the current version of each entrant in a run's folder, in which it writes
// nothing. It tells onStep how many it has asked.
func Find(ctx context.Context, dir string, m rundir.Manifest, o program.Options, onStep func(done, total int)) (_ *Report, err error) {
	q, err := newQuiz(ctx, m.Rules)
	if err != nil {
		return nil, err
	}
	known, err := publicBots(ctx, q, m)
	if err != nil {
		return nil, err
	}
	workspace, err := program.Open(ctx, o)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, workspace.Close()) }()

	entrants, organisers := versions(m)
	all := slices.Concat(entrants, organisers)
	subjects := make([]*subject, len(all))
	var done atomic.Int32
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, b := range all {
		group.Go(func() (err error) {
			if subjects[i], err = examine(ctx, q, workspace, dir, b); err != nil {
				return fmt.Errorf("bot %q: %w", b.Label(), err)
			}
			onStep(int(done.Add(1)), len(all))
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	known, subjects = append(known, subjects[len(entrants):]...), subjects[:len(entrants)]
	for _, a := range m.Absent {
		if m.Find(a.Name) < 0 {
			subjects = append(subjects, &subject{name: a.Name, problem: "it has no version that plays"})
		}
	}
	return judge(q.positions, subjects, known), nil
}

// versions returns the current bots from disk, by name. The organiser's are the anchors and the panel.
func versions(m rundir.Manifest) (entrants, organisers []rundir.Bot) {
	for _, b := range m.Bots {
		switch {
		case b.Status != rundir.Current || !program.IsDigest(b.Digest):
		case !b.Submitted && (m.IsAnchor(b) || b.Panel):
			organisers = append(organisers, b)
		default:
			entrants = append(entrants, b)
		}
	}
	slices.SortFunc(entrants, func(a, b rundir.Bot) int { return strings.Compare(a.Label(), b.Label()) })
	return entrants, organisers
}

// examine returns an error only for a fault of the machine. Any other is the subject's problem.
func examine(ctx context.Context, q *quiz, workspace *program.Workspace, dir string, b rundir.Bot) (*subject, error) {
	s := &subject{name: b.Label()}
	var bot *program.Program
	kept, err := program.KeptIn(dir, b).List()
	if err == nil {
		s.files = kept.Fingerprint
		bot, err = workspace.Prepare(ctx, kept.Source)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case field.IsMachineFault(err):
		return nil, err
	case err != nil:
		s.problem = err.Error()
		return s, nil
	}
	defer bot.Close()
	return s, q.put(ctx, bot.Player(s.name), s)
}

const starterName = "the starter"

// publicBots returns the answers of the starter, and then of the bundled bots, and of any that is an
// anchor, with its flags. The champion is otherwise left out, as it takes longer than a small class.
func publicBots(ctx context.Context, q *quiz, m rundir.Manifest) ([]*subject, error) {
	known := []*subject{{name: starterName}}
	for _, position := range q.positions {
		known[0].answers = append(known[0].answers, answerOf(starter.DefaultParams().Orders(position)))
	}
	var players []referee.Player
	for _, info := range bots.List() {
		if spec, found := botarg.BundledNamed(info.Name); found && info.Name != "champion" {
			players = append(players, referee.Player{Name: info.Name, New: spec.New})
		}
	}
	for _, b := range m.Bots {
		if bundled := botarg.BundledWithDigest(b.Digest); bundled != nil && m.IsAnchor(b) {
			players = append(players, bundled.Player(b.Label(), true))
		}
	}
	for _, p := range players {
		known = append(known, &subject{name: p.Name})
		if err := q.put(ctx, p, known[len(known)-1]); err != nil {
			return nil, err
		}
	}
	return known, nil
}
