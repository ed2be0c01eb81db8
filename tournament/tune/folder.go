package tune

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/audit"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// Settings are what a folder's manifest holds that only a tuning has.
type settings struct {
	Params []Param `json:"params"`
	Games  int     `json:"games"`
}

func settingsOf(m rundir.Manifest, dir string) (s settings, err error) {
	if err := json.Unmarshal(m.Tuning, &s); err != nil {
		return s, fmt.Errorf("%s is damaged: %w", rundir.ManifestFile.In(dir), err)
	}
	return s, nil
}

// withGames returns the tuning, or a copy that has the number of games that 0 stands for.
func (t *Tuning) withGames() (*Tuning, error) {
	if t.Games != 0 {
		return t, nil
	}
	stored, err := rundir.ReadManifestIfAny(t.Dir)
	was := settings{Games: DefaultGames}
	if stored.Tuning != nil {
		was, err = settingsOf(stored, t.Dir)
	}
	filled := *t
	filled.Games = was.Games
	return &filled, err
}

// manifest returns that of a new folder. Its bots are the roles, and then the opponents.
func (t *Tuning) manifest() rundir.Manifest {
	m := rundir.NewManifest(t.Rules, t.Seed)
	m.Tuning, _ = json.Marshal(settings{t.Params, t.Games}) // Its numbers have been checked.
	m.MapPerGame = true
	b := newBudget(t.Games, len(t.Against))
	m.Planned = b.searchGames() + b.checkGames()

	for role := range store.FirstOpponent + int32(len(t.Against)) {
		bot := t.botIn(role)
		// The id leaves out the version, so that a comment in the bot does not change its games' seeds.
		entry := rundir.Bot{ID: store.MakeID("role", strconv.Itoa(int(role))), Name: bot.Name, Digest: cmp.Or(bot.Digest, bot.Name), TurnTime: bot.TurnTime}
		if role < store.FirstOpponent {
			entry.Name = store.RoleName(bot.Name, role)
		}
		if bot.Program != nil {
			entry.Digest, entry.Path = bot.Program.Digest(), bot.Program.Source().Path()
		}
		m.Bots = append(m.Bots, entry)
	}
	return m
}

// reconcile refuses a folder whose games are not this tuning's. Every trial depends on
// all the settings, so none may change.
func (r *run) reconcile(wanted rundir.Manifest) error {
	stored := r.ledger.Manifest
	if stored.Tuning == nil {
		return fmt.Errorf("%s holds the games of a tournament or a league; use another folder", r.Dir)
	}
	if r.ledger.Games() == 0 { // Nothing depends on the settings yet.
		r.ledger = store.NewLedger(wanted)
		r.store.Ledger = r.ledger
		return nil
	}
	changes := store.SettingsChanged(stored, r.Rules, r.Seed)
	was, err := settingsOf(stored, r.Dir)
	if err != nil {
		return err
	}
	if was.Games != r.Games {
		changes = append(changes, fmt.Sprintf("the number of games was %d and is now %d", was.Games, r.Games))
	}
	if !slices.Equal(was.Params, r.Params) {
		changes = append(changes, fmt.Sprintf("the parameters were %s and are now %s", listParams(was.Params), listParams(r.Params)))
	}
	botChanges, err := r.botChanges(stored.Bots, wanted.Bots)
	if err != nil {
		return err
	}
	if changes = append(changes, botChanges...); changes != nil {
		return &tournament.ChangeError{Dir: r.Dir, Change: strings.Join(changes, "; ")}
	}
	return nil
}

func listParams(params []Param) string {
	var texts []string
	for _, p := range params {
		texts = append(texts, p.String())
	}
	return strings.Join(texts, " ")
}

func (r *run) botChanges(stored, wanted []rundir.Bot) (changes []string, err error) {
	if len(stored) != len(wanted) {
		return []string{fmt.Sprintf("the number of opponents was %d and is now %d", len(stored)-int(store.FirstOpponent), len(r.Against))}, nil
	}
	for role := store.StartRole; int(role) < len(stored); role++ { // The roles before it are the same bot.
		was, now, bot := stored[role], wanted[role], r.botIn(role)
		now.Name = bot.Name
		if was.TurnTime != now.TurnTime {
			changes = append(changes, fmt.Sprintf("the turn time of %q was %v and is now %v", bot.Name, cmp.Or(was.TurnTime, r.Rules.TurnTime), cmp.Or(now.TurnTime, r.Rules.TurnTime)))
		}
		difference, err := r.difference(bot, was)
		switch {
		case err != nil:
			return nil, err
		case difference != nil && role >= store.FirstOpponent && was.Name != now.Name:
			changes = append(changes, fmt.Sprintf("the opponent %q is now %q", was.Name, now.Name))
		case difference != nil:
			changes = append(changes, store.DescribeChange(now, was, difference))
		}
	}
	return changes, nil
}

// difference is nil if a bot has a stored one's version.
func (r *run) difference(bot tournament.Bot, stored rundir.Bot) (*program.Difference, error) {
	switch {
	case bot.Program != nil:
		return bot.Program.CompareToResume(program.KeptIn(r.Dir, stored), nil)
	case cmp.Or(bot.Digest, bot.Name) == stored.Digest:
		return nil, nil
	}
	return &program.Difference{}, nil
}

// keepPrograms puts each version in the folder, which must have its manifest.
func (r *run) keepPrograms() error {
	for role := store.StartRole; int(role) < len(r.ledger.Manifest.Bots); role++ {
		entry, bot := r.ledger.Manifest.Bots[role], r.botIn(role)
		if bot.Program == nil {
			continue
		}
		if _, err := bot.Program.Keep(program.KeptIn(r.Dir, entry), entry.Name); err != nil {
			return err
		}
	}
	return nil
}

// programs returns the bots from disk. The first trial's part stands for the tuned one.
func (r *run) programs() (bots []audit.Bot) {
	for role, stored := range r.ledger.Manifest.Bots {
		if bot := r.botIn(int32(role)); bot.Program != nil && (int32(role) == store.PlusRole || int32(role) >= store.FirstOpponent) {
			stored.Name = bot.Name
			bots = append(bots, audit.Bot{Bot: stored, Program: bot.Program, Tuned: int32(role) == store.PlusRole})
		}
	}
	return bots
}
