package tournament

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A ledger is what is known of a tournament, in a few bytes a game.
type ledger struct {
	manifest manifest
	botIndex map[string]int32  // by id
	maps     []storedMap       // without their text
	mapIndex map[string]int32  // by id
	games    map[gameKey]int32 // to the place among its map's games
	gamesOn  [][]playedGame    // by map

	// lostMaps are those that games refer to, and whose text the folder lacks.
	lostMaps map[int32]bool
	// firstFaults has each bot's earliest forfeit against each rival.
	firstFaults map[[2]int32]placedFault

	// By bot:
	records []Record
	faults  []map[replay.FaultKind]int
	timings []Timing
}

type playedGame struct {
	outcome
	bots [2]int32
	twin int32 // the place of the game with the seats swapped, or noTwin
}

const noTwin = -1

type placedFault struct {
	replay.Fault
	game gameKey
}

// A gameKey identifies a game by indexes into a ledger.
type gameKey struct {
	mapIndex int32
	round    int32
	bots     [2]int32
}

// precedes orders the games of two bots in a way that does not depend on when they ended.
func (k gameKey) precedes(other gameKey) bool {
	return cmp.Or(k.mapIndex-other.mapIndex, k.round-other.round, k.bots[0]-other.bots[0]) < 0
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
	l := &ledger{
		manifest: m, botIndex: map[string]int32{}, mapIndex: map[string]int32{}, games: map[gameKey]int32{},
		lostMaps: map[int32]bool{}, firstFaults: map[[2]int32]placedFault{},
	}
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
		l.records = append(l.records, Record{})
		l.faults = append(l.faults, map[replay.FaultKind]int{})
		l.timings = append(l.timings, Timing{})
	}
	l.manifest.Bots[i] = b
	return i
}

// setMap adds or renames a map.
func (l *ledger) setMap(id, name string) int32 {
	i, known := l.mapIndex[id]
	if !known {
		i = int32(len(l.maps))
		l.mapIndex[id] = i
		l.maps = append(l.maps, storedMap{ID: id})
		l.gamesOn = append(l.gamesOn, nil)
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

func (l *ledger) decodeGame(line []byte) (*Game, error) {
	g := new(Game)
	g.Winner = noWinner // or a line without one would pass for a draw
	if err := json.Unmarshal(line, g); err != nil {
		return nil, err
	}
	if g.Winner == noWinner {
		return nil, errors.New("the game has no winner")
	}
	return g, l.check(g)
}

const noWinner = engine.Player2 + 100

// check reports whether a stored game is sound, and between the ledger's bots.
func (l *ledger) check(g *Game) error {
	first, firstKnown := l.botIndex[g.BotIDs[0]]
	second, secondKnown := l.botIndex[g.BotIDs[1]]
	if !firstKnown || !secondKnown || first == second || g.ID != gameID(g.MapID, g.BotIDs, g.Round) {
		return errors.New("not a game of this tournament")
	}
	if _, err := parseHash(g.Hash); err != nil || g.Winner < engine.Neutral || g.Winner > engine.Player2 {
		return fmt.Errorf("winner %d and hash %q are not a result", g.Winner, g.Hash)
	}
	for _, f := range g.Faults {
		if f.Player != engine.Player1 && f.Player != engine.Player2 {
			return fmt.Errorf("a fault of player %d", f.Player)
		}
	}
	return nil
}

func parseHash(hash string) (uint64, error) { return strconv.ParseUint(hash, 16, 64) }

// keyOf is for a game that has been added.
func (l *ledger) keyOf(g *Game) gameKey {
	return gameKey{l.mapIndex[g.MapID], int32(g.Round), [2]int32{l.botIndex[g.BotIDs[0]], l.botIndex[g.BotIDs[1]]}}
}

// add counts a game that has been checked, unless it is already known. Its id vouches
// for its map's, so it counts even if the map has been lost.
func (l *ledger) add(g *Game) {
	if _, known := l.mapIndex[g.MapID]; !known {
		l.lostMaps[l.setMap(g.MapID, g.Map)] = true
	}
	k := l.keyOf(g)
	if _, known := l.games[k]; known {
		return
	}
	o := outcome{winner: g.Winner}
	o.hash, _ = parseHash(g.Hash)
	for _, f := range g.Faults {
		o.forfeited[f.Player-1] = true
		l.addFault(k, f)
	}
	l.place(k, o)
	for seat, bot := range k.bots {
		l.records[bot].add(o.halfPoints(seat))
		l.timings[bot].Add(g, seat)
	}
}

// place files a game under its map, and links it with its twin, so that results need
// no search.
func (l *ledger) place(k gameKey, o outcome) {
	games := l.gamesOn[k.mapIndex]
	game, place := playedGame{o, k.bots, noTwin}, int32(len(games))
	if twin, played := l.games[k.swapped()]; played {
		game.twin = twin
		games[twin].twin = place
	}
	l.games[k] = place
	l.gamesOn[k.mapIndex] = append(games, game)
}

func (l *ledger) outcomeOf(k gameKey) (o outcome, played bool) {
	place, played := l.games[k]
	if !played {
		return outcome{}, false
	}
	return l.gamesOn[k.mapIndex][place].outcome, true
}

func (l *ledger) addFault(k gameKey, f replay.Fault) {
	bot, rival := k.bots[f.Player-1], k.bots[f.Player.Opponent()-1]
	l.faults[bot][f.Kind]++
	if first, known := l.firstFaults[[2]int32{bot, rival}]; !known || k.precedes(first.game) {
		l.firstFaults[[2]int32{bot, rival}] = placedFault{f, k}
	}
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
