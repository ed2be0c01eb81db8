package simulate

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/planetwars/planetwars/cmd/internal/entry/maparg"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A start asks for a new episode in a slot. The client makes every random choice.
type start struct {
	Slot   int           `json:"slot"`
	Player engine.Player `json:"player"` // It is the agent's seat, unless it has both.
	Seed   uint64        `json:"seed"`

	// Outside self-play, the first of these that is not nil is the opponent. With neither, it is idle.
	Bot    *string `json:"bot"`    // It is a bot argument.
	Policy *string `json:"policy"` // It is the name of one that the client plays.

	// The first of these that is not nil is where the game starts.
	Part     *int    `json:"part"` // It is the index of a position among the request's binary parts.
	MapName  *string `json:"map_name"`
	MapIndex int     `json:"map_index"`
}

// started tells the client of a new episode.
type started struct {
	Slot int    `json:"slot"`
	Map  string `json:"map"`
}

// newEpisodes returns the episodes that a request starts, by slot, and changes nothing.
func (s *server) newEpisodes(ctx context.Context, r request) (episodes map[int]*episode, news []started, err error) {
	episodes = map[int]*episode{}
	for _, asked := range r.Starts {
		if asked.Slot < 0 || asked.Slot >= len(s.games.slots) {
			return nil, nil, fmt.Errorf("there is no environment %d", asked.Slot)
		}
		e, err := s.newEpisode(ctx, asked, r.parts)
		if err != nil {
			return nil, nil, err
		}
		episodes[asked.Slot] = e
		news = append(news, started{Slot: asked.Slot, Map: e.record.Result.Map})
	}
	return episodes, news, s.games.checkReset(episodes)
}

func (s *server) newEpisode(ctx context.Context, asked start, parts [][]byte) (*episode, error) {
	if asked.Player != engine.Player1 && asked.Player != engine.Player2 {
		return nil, fmt.Errorf("the player must be 1 or 2, not %d", asked.Player)
	}
	if asked.Seed > math.MaxInt64 {
		return nil, errors.New("a game's seed must be 0 to 2^63-1")
	}
	m, err := s.startingMap(asked, parts)
	if err != nil {
		return nil, err
	}
	if err := s.format.checkPlanets(m.Name, m.Start.Board.Len()); err != nil {
		return nil, err
	}
	game := referee.Game{Map: m, Rules: replay.Rules{Turns: s.games.rules.Turns}, Seed: asked.Seed} // Only a bot has a clock.
	agents := []engine.Player{asked.Player}
	agent, opponent := &game.Players[asked.Player-1], &game.Players[asked.Player.Opponent()-1]
	agent.Name, opponent.Name = "agent", "idle"
	switch {
	case s.games.selfPlay:
		game.Players = [2]referee.Player{{Name: "player_1"}, {Name: "player_2"}}
		agents = []engine.Player{engine.Player1, engine.Player2}
	case asked.Bot != nil:
		game.Rules = s.games.rules
		*opponent, err = s.games.opponent(ctx, *asked.Bot)
	case asked.Policy != nil:
		opponent.Name, agents = *asked.Policy, append(agents, asked.Player.Opponent())
		err = s.format.checkBatch(2 * len(s.games.slots))
	}
	if err != nil {
		return nil, err
	}
	return newEpisode(game, agents, s.format), nil
}

func (s *server) startingMap(asked start, parts [][]byte) (m engine.Map, err error) {
	switch {
	case asked.Part != nil && (*asked.Part < 0 || *asked.Part >= len(parts)):
		return m, fmt.Errorf("the request has no part %d", *asked.Part)
	case asked.Part != nil:
		return s.restore(parts[*asked.Part], asked.Player)
	case asked.MapName != nil:
		m, err = maparg.Load(*asked.MapName)
	case asked.MapIndex < 0 || asked.MapIndex >= s.games.maps.Len():
		err = fmt.Errorf("there is no map %d among %d", asked.MapIndex, s.games.maps.Len())
	default:
		m = s.games.maps.At(asked.MapIndex)
	}
	if err != nil {
		return m, err
	}
	return s.games.turns.Apply(m), nil
}

// restore makes a map from the middle of a game, in which a seat has the position's own side.
func (s *server) restore(encoded []byte, seat engine.Player) (engine.Map, error) {
	p, err := s.workers[0].decode(encoded)
	if err != nil {
		return engine.Map{}, err
	}
	if _, over := p.Outcome(p.limit); over {
		return engine.Map{}, errors.New("an episode cannot start from a state whose game is over")
	}
	if seat == engine.Player2 && !s.games.selfPlay {
		p.SwapSides()
	}
	p.Origin = engine.Origin{Turn: p.Turn + 1, Limit: p.limit}
	p.Turn = 0
	// The replay will hold the map as text, which has limits of its own.
	start, err := protocol.Parse(protocol.Format(p.State))
	if err != nil {
		return engine.Map{}, fmt.Errorf("an episode cannot start from this state: %w", err)
	}
	return engine.Map{Name: "a saved state", Start: start}, nil
}
