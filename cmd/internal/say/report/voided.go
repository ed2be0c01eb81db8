package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A voidedGame is one that the organiser has had played again.
type voidedGame struct {
	ID     string        `json:"id"`
	Time   time.Time     `json:"time"`
	Reason string        `json:"reason,omitempty"`
	Old    replay.Result `json:"old"`
	New    replay.Result `json:"new"`
}

type voidedGames []voidedGame

func listVoided(results *tournament.Results) (games voidedGames) {
	for _, v := range results.Voided() {
		games = append(games, voidedGame{v.Old.ID, v.Time, v.Reason, v.Old.Result, v.New.Result})
	}
	return games
}

// masked returns the games as a reader sees them. No reader has the reasons, which may name anyone.
func (games voidedGames) masked(m alias.Mask) (masked voidedGames) {
	for _, g := range games {
		g.Reason = ""
		for _, result := range []*replay.Result{&g.Old, &g.New} {
			*result = m.Replay(&replay.Replay{Result: *result}).Result
		}
		masked = append(masked, g)
	}
	return masked
}

// voidedFor returns the voided games of any of an entrant's versions, as their feedback has them.
func (r *Report) voidedFor(entrant string, isRemote bool) voidedGames {
	isTheirs := func(label string) bool {
		if r.League {
			label, _ = alias.CutVersion(label)
		}
		return label == entrant
	}
	others := maps.Clone(r.Aliases)
	delete(others, entrant)
	games := slices.DeleteFunc(slices.Clone(r.voided), func(g voidedGame) bool { return !slices.ContainsFunc(g.Old.Bots[:], isTheirs) })
	return games.masked(alias.Mask{Table: others, Reads: isTheirs, Remote: isRemote})
}

func (games voidedGames) print(p page) {
	for _, g := range games {
		p.sentences(fmt.Sprintf("Game %s, %s against %s, was voided at %s and played again.", g.ID, g.Old.Bots[0], g.Old.Bots[1], say.Moment(g.Time)))
		fmt.Fprint(p, p.quote("Old: "+say.Headline(g.Old)+"\nNew: "+say.Headline(g.New)))
	}
}

// WriteReasons prints why games were voided. That is for the organiser, so the tables lack it.
func (r *Report) WriteReasons(w io.Writer) error {
	var b strings.Builder
	for _, g := range r.voided {
		fmt.Fprintf(&b, "\nThe reason for voiding game %s: %s\n", g.ID, text.Line(g.Reason))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
