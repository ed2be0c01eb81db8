package tournament

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A ledger is what is known of a tournament, in a few bytes a game.
type ledger struct {
	manifest manifest
	botIndex map[string]int32 // by id
	maps     []storedMap      // without their text
	mapIndex map[string]int32 // by id
	games    map[gameKey]outcome
	records  []Record                   // by bot
	faults   []map[replay.FaultKind]int // by bot
}

// A gameKey identifies a game by indexes into a ledger.
type gameKey struct {
	mapIndex int32
	round    int32
	bots     [2]int32
}

func (k gameKey) swapped() gameKey {
	k.bots[0], k.bots[1] = k.bots[1], k.bots[0]
	return k
}

type outcome struct {
	hash      uint64
	winner    engine.Player
	forfeited [2]bool
}

// halfPoints returns 0, 1 or 2 for a loss, draw or win in the given seat.
func (o outcome) halfPoints(seat int) int {
	switch o.winner {
	case engine.Neutral:
		return 1
	case engine.Player(seat + 1):
		return 2
	default:
		return 0
	}
}

func newLedger(m manifest) *ledger {
	l := &ledger{manifest: m, botIndex: map[string]int32{}, mapIndex: map[string]int32{}, games: map[gameKey]outcome{}}
	l.manifest.Bots = nil
	for _, b := range m.Bots {
		l.setBot(b)
	}
	return l
}

// setBot adds or renames a bot.
func (l *ledger) setBot(b storedBot) int32 {
	i, known := l.botIndex[b.ID]
	if !known {
		i = int32(len(l.manifest.Bots))
		l.botIndex[b.ID], l.manifest.Bots = i, append(l.manifest.Bots, b)
		l.records, l.faults = append(l.records, Record{}), append(l.faults, map[replay.FaultKind]int{})
	}
	l.manifest.Bots[i] = b
	return i
}

// setMap adds or renames a map.
func (l *ledger) setMap(id, name string) int32 {
	i, known := l.mapIndex[id]
	if !known {
		i = int32(len(l.maps))
		l.mapIndex[id], l.maps = i, append(l.maps, storedMap{ID: id})
	}
	l.maps[i].Name = name
	return i
}

// identify returns a game's ids, round and seed.
func (l *ledger) identify(k gameKey) Game {
	g := Game{
		Round:  int(k.round),
		MapID:  l.maps[k.mapIndex].ID,
		BotIDs: [2]string{l.manifest.Bots[k.bots[0]].ID, l.manifest.Bots[k.bots[1]].ID},
	}
	g.ID = gameID(g.MapID, g.BotIDs, g.Round)
	g.Seed = gameSeed(l.manifest.Seed, g.ID)
	return g
}

// keyOf checks a stored game against the ledger.
func (l *ledger) keyOf(g *Game) (gameKey, error) {
	mapIndex, mapKnown := l.mapIndex[g.MapID]
	first, firstKnown := l.botIndex[g.BotIDs[0]]
	second, secondKnown := l.botIndex[g.BotIDs[1]]
	if !mapKnown || !firstKnown || !secondKnown || first == second || g.ID != gameID(g.MapID, g.BotIDs, g.Round) {
		return gameKey{}, errors.New("not a game of this tournament")
	}
	return gameKey{mapIndex, int32(g.Round), [2]int32{first, second}}, nil
}

// add counts a game, unless it is already known.
func (l *ledger) add(k gameKey, r *replay.Result) error {
	hash, err := strconv.ParseUint(r.Hash, 16, 64)
	if err != nil || r.Winner < engine.Neutral || r.Winner > engine.Player2 {
		return fmt.Errorf("winner %d and hash %q are not a result", r.Winner, r.Hash)
	}
	if _, known := l.games[k]; known {
		return nil
	}
	o := outcome{hash: hash, winner: r.Winner}
	for _, f := range r.Faults {
		if f.Player != engine.Player1 && f.Player != engine.Player2 {
			return fmt.Errorf("a fault of player %d", f.Player)
		}
		l.faults[k.bots[f.Player-1]][f.Kind]++
		o.forfeited[f.Player-1] = true
	}
	l.games[k] = o
	for seat, bot := range k.bots {
		l.records[bot].add(o.halfPoints(seat))
	}
	return nil
}

// leader returns the name of the bot with the best score, or "".
func (l *ledger) leader() string {
	name, best := "", 0.0
	for i, r := range l.records {
		if r.Score() > best {
			name, best = l.manifest.Bots[i].Name, r.Score()
		}
	}
	return name
}
