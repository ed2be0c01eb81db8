package report

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// Feedback is how one entrant, or one version, did. It is meant for them, so everyone
// else has their public name.
type Feedback struct {
	Bot      string `json:"bot"`
	Standing *Row   `json:"standing"` // It is nil if it has not played.
	Ranked   int    `json:"ranked"`   // So many bots are ranked.
	Problem  string `json:"problem,omitempty"`
	Versions []Row  `json:"versions,omitempty"`

	ByOpponent []opponentRecord `json:"by_opponent"` // They are in the order of the standings.
	ByMap      []mapRecord      `json:"by_map"`      // The worst is first.
	Forfeits   []forfeit        `json:"forfeits"`
	Losses     []playedGame     `json:"losses"`
	Voided     voidedGames      `json:"voided,omitempty"`
	caveats

	mask     alias.Mask
	own      tournament.Standing
	versions []tournament.Standing // They are all of the entrant's that have played.
}

type opponentRecord struct {
	Opponent string `json:"opponent"`
	rating.Record
}

type mapRecord struct {
	Map string `json:"map"`
	rating.Record
}

type playedGame struct {
	ID       string        `json:"id"`
	Map      string        `json:"map"`
	Opponent string        `json:"opponent"`
	Player   engine.Player `json:"player"`
	Reason   engine.Reason `json:"reason"`
	Turns    int           `json:"turns"`
	Command  string        `json:"command,omitempty"` // It shows the game.

	Row replay.Result `json:"-"`
}

type forfeit struct {
	playedGame
	Fault replay.Fault `json:"fault"`
}

// entrantOf returns whose version a standing is.
func entrantOf(s tournament.Standing) string {
	return strings.TrimSuffix(s.Name, versionSuffix(s))
}

// LastingName returns what a standing is called whether or not it is the latest version.
func LastingName(s tournament.Standing) string { return entrantOf(s) + versionSuffix(s) }

func versionSuffix(s tournament.Standing) string {
	if s.Version == 0 {
		return ""
	}
	return fmt.Sprintf("@%d", s.Version)
}

// Feedback reads the games of the entrant whom the organiser means by a name. watch returns the command
// that shows a game, or "".
func (r *Report) Feedback(name string, games iter.Seq2[*rundir.Game, error], watch func(gameID string) string) (*Feedback, error) {
	own, err := r.find(name)
	if err != nil {
		return nil, err
	}
	mask := alias.Mask{Reads: func(string) bool { return true }, Remote: r.ledger.Entrant(own.Name) != nil}
	own.Problem = mask.Output(own.Problem)
	f := &Feedback{
		Bot: own.Name, Ranked: len(r.Standings), Problem: own.Problem, caveats: r.Public().caveats(), own: own, mask: mask,
		ByOpponent: []opponentRecord{}, ByMap: []mapRecord{}, Forfeits: []forfeit{}, Losses: []playedGame{},
		Voided: r.voidedFor(entrantOf(own), mask.Remote),
	}
	for _, s := range slices.Concat(r.Former, r.Standings) {
		if entrantOf(s) != entrantOf(own) || s.Games() == 0 {
			continue
		}
		s.Problem = mask.Output(s.Problem)
		f.versions = append(f.versions, s)
		if s.Version > 0 {
			f.Versions = append(f.Versions, r.describe(s))
		}
	}
	if own.Games() == 0 {
		return f, nil
	}
	f.Standing = new(r.describe(own))

	byOpponent, byMap := map[string]rating.Record{}, map[string]rating.Record{}
	for g, err := range games {
		if err != nil {
			return nil, err
		}
		seat := slices.Index(g.Bots[:], own.Name)
		if seat < 0 {
			continue
		}
		player, opponent := engine.Player(seat+1), g.Bots[1-seat]
		byOpponent[opponent] = Counted(byOpponent[opponent], g.Winner, player)
		byMap[g.Map] = Counted(byMap[g.Map], g.Winner, player)
		f.addFailures(g, playedGame{ID: g.ID, Map: g.Map, Opponent: r.Aliases.Name(opponent), Player: player, Reason: g.Reason, Turns: g.Turns, Row: g.Result}, watch)
	}
	f.arrange(r, byOpponent, byMap)
	return f, nil
}

// find returns a standing, which for an absent entrant has only a name and a problem.
func (r *Report) find(name string) (tournament.Standing, error) {
	wanted, err := r.ledger.Resolve(name)
	if err != nil {
		return tournament.Standing{}, err
	}
	candidates := slices.Concat(r.Standings, r.Former)
	for _, a := range r.Absent {
		candidates = append(candidates, tournament.Standing{Name: a.Name, Problem: a.Cause})
	}
	wanted = norm.NFC.String(wanted)
	var names []string
	for _, s := range candidates {
		if norm.NFC.String(s.Name) == wanted || LastingName(s) == wanted {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return tournament.Standing{}, fmt.Errorf("the results have no bot named %q%s", name, text.Suggest(name, names))
}

// Counted returns a player's record with one more game.
func Counted(r rating.Record, winner, player engine.Player) rating.Record {
	switch winner {
	case player:
		r.Wins++
	case engine.Neutral:
		r.Draws++
	default:
		r.Losses++
	}
	return r
}

// addFailures lists a game if the bot lost or forfeited it.
func (f *Feedback) addFailures(g *rundir.Game, game playedGame, watch func(string) string) {
	lost := g.Winner == game.Player.Opponent()
	fault := slices.IndexFunc(g.Faults, func(f replay.Fault) bool { return f.Player == game.Player })
	if lost || fault >= 0 {
		game.Command = watch(g.ID)
	}
	if lost {
		f.Losses = append(f.Losses, game)
	}
	if fault >= 0 {
		f.Forfeits = append(f.Forfeits, forfeit{game, f.mask.Fault(f.Bot, g.Faults[fault])})
	}
}

// arrange puts everything in an order that does not depend on when the games ended.
// Losses to the weakest opponents come first, as they have most to teach.
func (f *Feedback) arrange(r *Report, byOpponent, byMap map[string]rating.Record) {
	elo := map[string]float64{}
	for _, s := range slices.Concat(r.Standings, r.Former) {
		if record, met := byOpponent[s.Name]; met {
			public := r.Aliases.Name(s.Name)
			elo[public] = s.Elo
			f.ByOpponent = append(f.ByOpponent, opponentRecord{public, record})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byMap)) {
		f.ByMap = append(f.ByMap, mapRecord{name, byMap[name]})
	}
	slices.SortStableFunc(f.ByMap, func(a, b mapRecord) int { return cmp.Compare(a.Score(), b.Score()) })

	order := func(a, b playedGame) int {
		return cmp.Or(cmp.Compare(elo[a.Opponent], elo[b.Opponent]), strings.Compare(a.Map, b.Map), strings.Compare(a.ID, b.ID))
	}
	slices.SortFunc(f.Losses, order)
	slices.SortFunc(f.Forfeits, func(a, b forfeit) int { return order(a.playedGame, b.playedGame) })
}
