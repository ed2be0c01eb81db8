package site

import (
	"errors"
	"fmt"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Game is an entry in a list of games.
type Game struct {
	Number   int            `json:"number"`
	ID       string         `json:"id"`
	Map      string         `json:"map"`
	Bots     [2]string      `json:"bots"`
	Winner   engine.Player  `json:"winner"`
	Reason   engine.Reason  `json:"reason"`
	Turns    int            `json:"turns"`
	Ships    [2]int         `json:"ships"`
	Faults   []replay.Fault `json:"faults"`
	Viewable bool           `json:"viewable"`
}

// A GameQuery chooses games. An empty field sets no condition.
type GameQuery struct {
	Bot, Opponent, Map, Result string
	Before, Limit              int
}

// GameList is the answer of api/games.
type GameList struct {
	Total int    `json:"total"`
	Games []Game `json:"games"`
}

// ListGames returns the newest games that match.
func (v *View) ListGames(q GameQuery) (GameList, error) {
	bot, botErr := v.findBot(q.Bot)
	opponent, opponentErr := v.findBot(q.Opponent)
	arena, arenaErr := v.findArena(q.Map)
	ended, resultErr := resultTest(q)
	if err := errors.Join(resultErr, botErr, opponentErr, arenaErr); err != nil {
		return GameList{}, err
	}
	matches := func(g *game, seat int) bool {
		return fits(g.bots[seat], bot) && fits(g.bots[1-seat], opponent) && ended(g, engine.Player(seat+1))
	}
	list := GameList{Games: []Game{}}
	for i := range slices.Backward(v.games) {
		g := &v.games[i]
		if !fits(g.arena, arena) || !matches(g, 0) && !matches(g, 1) {
			continue
		}
		list.Total++
		if len(list.Games) < q.Limit && (q.Before == 0 || i+1 < q.Before) {
			list.Games = append(list.Games, v.describeGame(i))
		}
	}
	return list, nil
}

// resultTest returns whether a game ended for a player as the query wants.
func resultTest(q GameQuery) (func(*game, engine.Player) bool, error) {
	if q.Bot == "" && (q.Result == "wins" || q.Result == "losses") {
		return nil, QueryError(fmt.Sprintf("result=%s needs a bot", q.Result))
	}
	switch q.Result {
	case "":
		return func(*game, engine.Player) bool { return true }, nil
	case "wins":
		return func(g *game, p engine.Player) bool { return g.winner == p }, nil
	case "draws":
		return func(g *game, _ engine.Player) bool { return g.winner == engine.Neutral }, nil
	case "losses":
		return func(g *game, p engine.Player) bool { return g.winner == p.Opponent() }, nil
	case "forfeits":
		return func(g *game, p engine.Player) bool {
			return slices.ContainsFunc(g.faults, func(f replay.Fault) bool { return f.Player == p })
		}, nil
	}
	return nil, QueryError(fmt.Sprintf("result must be wins, draws, losses or forfeits, not %q", q.Result))
}

func (v *View) describeGame(i int) Game {
	g := &v.games[i]
	described := Game{
		Number: i + 1, ID: formatID(g.id), Map: v.arenas[g.arena].name, Bots: [2]string{v.botName(g.bots[0]), v.botName(g.bots[1])},
		Winner: g.winner, Reason: g.reason.Value(), Turns: int(g.turns), Ships: g.ships, Faults: []replay.Fault{}, Viewable: v.viewable(i),
	}
	for _, f := range g.faults {
		described.Faults = append(described.Faults, v.mask.Fault(v.label(g.bots[f.Player-1]), f))
	}
	return described
}
