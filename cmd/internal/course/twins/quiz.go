package twins

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"time"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// quizGames give the positions. Many maps tell more than long games do, but one is long, for the
// bots that differ only late.
var quizGames = []struct {
	bots  [2]string
	turns int
}{
	{[2]string{"max2", "maxungreedy"}, 60},
	{[2]string{"basicbot", "dual"}, 60},
	{[2]string{"prospector", "bully"}, 60},
	{[2]string{"maxungreedy", "basicbot"}, 60},
	{[2]string{"dual", "rage"}, 60},
	{[2]string{"bully", "prospector"}, 150},
	{[2]string{"leaderattack", "leaderattack"}, 60},
}

// A quiz is the positions that every bot is shown, as player 1 of some games.
type quiz struct {
	games     []*replay.Replay
	positions []*engine.State // They are those of all the games, in order.
}

// newQuiz returns the same positions whatever the rules, which give only the bots' time and memory.
func newQuiz(ctx context.Context, rules replay.Rules) (*quiz, error) {
	const (
		firstSeed = 1 << 40         // It is past the bundled maps, which a bot may know by heart.
		margin    = 5 * time.Second // A busy machine must not cut a bot's answers short.
	)
	rules.Turns, rules.Strict, rules.TimeMargin = engine.DefaultTurns, false, rules.TimeMargin+margin
	q := new(quiz)
	for i, plan := range quizGames {
		seed := firstSeed + uint64(i)
		g := referee.Game{Map: maps.Generate(seed), Rules: replay.Rules{Turns: plan.turns}, Seed: seed}
		for seat, name := range plan.bots {
			spec, err := bots.Parse(name)
			if err != nil {
				return nil, err
			}
			g.Players[seat] = referee.Player{Name: name, New: spec.New}
		}
		game, err := referee.Record(ctx, g)
		if err != nil {
			return nil, err
		}
		game.Rules, q.games = rules, append(q.games, game)
		for state := range game.States() {
			if state.Turn < game.Result.Turns {
				q.positions = append(q.positions, state.Clone())
			}
		}
	}
	return q, nil
}

// An answer stands for all of a bot's orders in one position.
type answer uint64

const (
	unanswered answer = iota // The bot forfeited on that turn, or earlier in that game.
	noOrders
)

// answerOf takes orders in the form that [engine.Normalize] gives.
func answerOf(orders []engine.Order) answer {
	if len(orders) == 0 {
		return noOrders
	}
	hash := fnv.New64a()
	fmt.Fprint(hash, orders)
	return answer(hash.Sum64())
}

func (a answer) isMove() bool { return a != unanswered && a != noOrders }

// put gives the subject a bot's answer in each position, and its first forfeit as its problem.
func (q *quiz) put(ctx context.Context, bot referee.Player, s *subject) error {
	for _, game := range q.games {
		turns, fault, err := referee.Ask(ctx, referee.Question{Bot: bot, Player: engine.Player1, Turn: game.Result.Turns, Game: game})
		if err != nil {
			return err
		}
		if fault != nil {
			turns = turns[:len(turns)-1]
			s.problem = cmp.Or(s.problem, fmt.Sprintf("it forfeited on turn %d: %s", fault.Turn, fault.Detail))
		}
		answers := make([]answer, game.Result.Turns)
		for i, turn := range turns {
			answers[i] = answerOf(turn.Orders[0])
		}
		s.answers = append(s.answers, answers...)
	}
	return nil
}
