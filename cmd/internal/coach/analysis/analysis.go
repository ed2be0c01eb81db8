// Package analysis reviews a recorded game: each side's chance of winning on each turn,
// and the moves that cost most of it. docs/figures.md says how well it works.
//
//   - The survey looks at every turn once, for the chance and for suspect moves (survey.go).
//   - The chances show where the game was lost, and the moves there are suspects too (stretch.go).
//   - Each suspect is played out beside other moves (examine.go, candidates.go, playout.go).
//   - One that did worse is explained by one order, and one planet's fate (explain.go, evidence.go).
//
// Effort is counted in work and never in time, so a game has the same analysis everywhere.
//
// A chance comes from the champion's plans for both sides, without its search, through a formula
// of four fitted numbers. A suspect is a mistake only if it does worse than the best other move in
// most of their playouts. The rival's order on the same turn plays no part, as the player could
// not see it, so a cost can differ from the fall of the curve. What a reason says of fleets in
// flight is exact, and what it says of the enemy's later moves is a count of playouts.
package analysis

import (
	"context"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An Analysis is the review of one game. It names no bot and quotes none, so whoever may
// see the game may see it.
type Analysis struct {
	// WinChance has both players' chances at the start of each completed turn, and then
	// in the last position.
	WinChance [][2]Chance `json:"win_chance"`
	Mistakes  []Mistake   `json:"mistakes"` // The costliest is first. It is never nil.
	// Lost is nil unless a player lost by play, from a fair chance, in a game with no skipped turns.
	Lost *Stretch `json:"lost"`
	// SkippedTurns counts the turns of a huge game that were not looked at. Their chances
	// are interpolated.
	SkippedTurns int `json:"skipped_turns"`
	// Players are those whose mistakes were looked for.
	Players []engine.Player `json:"players"`
}

// A Mistake is a move that left its player less chance of winning than another would have.
type Mistake struct {
	Player engine.Player `json:"player"`
	Turn   int           `json:"turn"` // Turns count from 1.
	Cost   Chance        `json:"cost"`
	Kind   Kind          `json:"kind"`
	Why    string        `json:"why"`
	Played say.Orders    `json:"played"`
	Better say.Orders    `json:"better"`
	*Crux                // A forfeit has none.
}

// A Crux is what the reason for a mistake is about.
type Crux struct {
	// Order is the one that matters most, as its source, destination and ships. Only one
	// of the two moves has it.
	Order [3]int `json:"order"`
	// Planet is the one whose fate shows the fault.
	Planet int `json:"planet"`

	before []engine.Planet // They are as the player saw them.
}

// Options say how to analyse a game.
type Options struct {
	// Only, if it is a player, leaves out the other's mistakes.
	Only engine.Player
	// OnProgress, if not nil, is told what is being done, and how many of how many are.
	OnProgress func(what string, done, total int)
}

// Game analyses a replay that passes [replay.Replay.Verify]. It fails only if ctx is done.
func Game(ctx context.Context, r *replay.Replay, o Options) (*Analysis, error) {
	return newAnalyst(r, o, usualBudget).run(ctx)
}

// A budget limits the work on one game, as [judge.work] counts it.
type budget struct {
	survey   int
	suspects int // So many of each player's moves are examined.
}

// usualBudget is a second or two for the suspects. The survey of a contest's game takes
// under a second, and so only a huge one meets its limit.
var usualBudget = budget{survey: 600_000_000, suspects: 350_000_000}

// An analyst works on one game.
type analyst struct {
	game       *replay.Replay
	players    []engine.Player // Only their mistakes are wanted.
	judge      *judge
	budget     budget
	onProgress func(what string, done, total int)
}

func newAnalyst(r *replay.Replay, o Options, b budget) *analyst {
	a := &analyst{game: r, players: []engine.Player{o.Only}, judge: newJudge(r.Rules.Turns), budget: b, onProgress: o.OnProgress}
	if o.Only == engine.Neutral {
		a.players = []engine.Player{engine.Player1, engine.Player2}
	}
	if a.onProgress == nil {
		a.onProgress = func(string, int, int) {}
	}
	return a
}

func (a *analyst) run(ctx context.Context) (*Analysis, error) {
	surveyed, err := a.survey(ctx)
	if err != nil {
		return nil, err
	}
	result := &Analysis{Mistakes: []Mistake{}, SkippedTurns: surveyed.skipped, Players: a.players}
	for _, chance := range surveyed.chances {
		result.WinChance = append(result.WinChance, [2]Chance{chance.rounded(), (certain - chance).rounded()})
	}
	if end := a.game.Result; end.Winner != engine.Neutral && end.Reason != engine.Forfeit && surveyed.skipped == 0 {
		result.Lost = lostForGood(result.WinChance, end.Winner.Opponent())
	}
	for _, player := range a.players {
		found, err := a.findMistakes(ctx, player, suspectTurns(surveyed, player, result.Lost))
		if err != nil {
			return nil, err
		}
		result.Mistakes = append(result.Mistakes, worthListing(found, result.Lost)...)
	}
	result.Mistakes = append(result.Mistakes, a.forfeits(surveyed)...)
	slices.SortStableFunc(result.Mistakes, costliestFirst)
	return result, nil
}

// forfeits returns each as a mistake that cost whatever chance its player still had.
func (a *analyst) forfeits(surveyed *findings) (mistakes []Mistake) {
	result := a.game.Result
	for _, fault := range result.Faults {
		if !slices.Contains(a.players, fault.Player) {
			continue
		}
		before := surveyed.chances[result.Turns].of(fault.Player)
		after := score(result.Winner).of(fault.Player)
		better := a.judge.assess(viewOf(surveyed.last, fault.Player), cast{}).ours
		mistakes = append(mistakes, Mistake{
			Player: fault.Player, Turn: fault.Turn, Cost: max(0, before-after).rounded(),
			Kind: Forfeit, Why: "Forfeited the game: " + strings.ReplaceAll(string(fault.Kind), "_", " ") + ".", Better: better,
		})
	}
	return mistakes
}

// viewOf returns a copy of a state in which the player is [engine.Me].
func viewOf(s *engine.State, player engine.Player) *engine.State {
	view := s.Clone()
	if player != engine.Me {
		view.SwapSides()
	}
	return view
}
