package store

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/goccy/go-json"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Ledger is what is known of a tournament, in a few bytes a game. It numbers bots as
// its manifest does, and maps in the order in which it learnt of them.
type Ledger struct {
	Manifest rundir.Manifest // Add bots with SetBot.
	Tallies  []Tally         // They go by bot.
	Maps     []Map           // They are without their text.
	GamesOn  [][]Played      // They go by map.
	Voided   rundir.VoidLog

	botIndex map[string]int32 // Its keys are ids.
	mapIndex map[string]int32 // So are these.
	games    map[Key]int32    // It gives each game's place among those on its map.
	count    int              // It counts games.

	// lostMaps are those that games refer to, and whose text the folder lacks.
	lostMaps map[int32]bool
	// firstFaults has each bot's earliest forfeit against each rival.
	firstFaults map[[2]int32]placedFault
}

// A Key identifies a game by indexes into a ledger.
type Key struct {
	Map   int32
	Round int32 // Rounds count from 1.
	Bots  [2]int32
}

// Swapped returns the key of the other game in the pair.
func (k Key) Swapped() Key {
	k.Bots[0], k.Bots[1] = k.Bots[1], k.Bots[0]
	return k
}

// precedes orders the games of two bots in a way that does not depend on when they ended.
func (k Key) precedes(other Key) bool {
	return cmp.Or(k.Map-other.Map, k.Round-other.Round, k.Bots[0]-other.Bots[0]) < 0
}

// An Outcome is equal for two games that went the same way, move for move.
type Outcome struct {
	hash      uint64
	winner    engine.Player
	Forfeited [2]bool
}

// HalfPoints returns 0, 1 or 2 for a loss, draw or win in the given seat.
func (o Outcome) HalfPoints(seat int) int {
	switch o.winner {
	case engine.Neutral:
		return 1
	case engine.Player(seat + 1):
		return 2
	default:
		return 0
	}
}

// A Played is a game as it is filed under its map.
type Played struct {
	Outcome
	Bots [2]int32
	twin int32 // It is the place of the game with the seats swapped, or noTwin.

	clarity float32 // See [Ledger.Margin].
}

const noTwin = -1

type placedFault struct {
	replay.Fault
	game Key
}

// NewLedger returns a ledger with the manifest's bots, and no games.
func NewLedger(m rundir.Manifest) *Ledger {
	l := &Ledger{
		botIndex: map[string]int32{}, mapIndex: map[string]int32{}, games: map[Key]int32{},
		lostMaps: map[int32]bool{}, firstFaults: map[[2]int32]placedFault{},
	}
	l.SetManifest(m)
	return l
}

// SetManifest takes a later state of the manifest. Bots keep their indexes.
func (l *Ledger) SetManifest(m rundir.Manifest) {
	known := l.Manifest.Bots
	l.Manifest = m
	l.Manifest.Bots = known
	for _, b := range m.Bots {
		l.SetBot(b)
	}
}

// SetBot adds a bot, or replaces the one with its id, and returns its index.
func (l *Ledger) SetBot(b rundir.Bot) int32 {
	i, known := l.botIndex[b.ID]
	if !known {
		i = int32(len(l.Manifest.Bots))
		l.botIndex[b.ID] = i
		l.Manifest.Bots = append(l.Manifest.Bots, b)
		l.Tallies = append(l.Tallies, Tally{Faults: map[replay.FaultKind]int{}})
	}
	l.Manifest.Bots[i] = b
	return i
}

// SetMap adds or renames a map, and returns its index.
func (l *Ledger) SetMap(id, name string) int32 {
	i, known := l.mapIndex[id]
	if !known {
		i = int32(len(l.Maps))
		l.mapIndex[id] = i
		l.Maps = append(l.Maps, Map{ID: id})
		l.GamesOn = append(l.GamesOn, nil)
	}
	l.Maps[i].Name = rundir.SetApart(name, func(name string) bool {
		return slices.ContainsFunc(l.Maps, func(m Map) bool { return m.Name == name && m.ID != id })
	})
	return i
}

// FindMap returns the index of the map with an id.
func (l *Ledger) FindMap(id string) (index int32, known bool) {
	index, known = l.mapIndex[id]
	return index, known
}

// HasLost reports whether the folder has games on a map, but not its text.
func (l *Ledger) HasLost(mapIndex int32) bool { return l.lostMaps[mapIndex] }

// Games returns the number of games.
func (l *Ledger) Games() int { return l.count }

// Snapshot returns a ledger that later games do not change. It has only the exported
// fields, the index of bots and the count of games, which is all that results need.
func (l *Ledger) Snapshot() *Ledger {
	s := &Ledger{Manifest: l.Manifest, Tallies: slices.Clone(l.Tallies), Maps: slices.Clone(l.Maps), Voided: l.Voided, count: l.count}
	s.Manifest.Bots = slices.Clone(l.Manifest.Bots)
	s.botIndex = maps.Clone(l.botIndex)
	for i, tally := range s.Tallies {
		s.Tallies[i].Faults = maps.Clone(tally.Faults)
	}
	s.GamesOn = make([][]Played, len(l.GamesOn))
	for i, games := range l.GamesOn {
		s.GamesOn[i] = slices.Clone(games)
	}
	return s
}

// Keys yields the key of every game, in no fixed order.
func (l *Ledger) Keys() iter.Seq[Key] { return maps.Keys(l.games) }

// Outcome returns how a game went, if it has been played.
func (l *Ledger) Outcome(k Key) (o Outcome, played bool) {
	place, played := l.games[k]
	if !played {
		return Outcome{}, false
	}
	return l.GamesOn[k.Map][place].Outcome, true
}

// Has reports whether a game has been played.
func (l *Ledger) Has(k Key) bool {
	_, played := l.games[k]
	return played
}

// FirstFault returns a bot's earliest forfeit against a rival, if it has one.
func (l *Ledger) FirstFault(bot, rival int32) replay.Fault {
	return l.firstFaults[[2]int32{bot, rival}].Fault
}

// Identify returns a game's ids, round and seed.
func (l *Ledger) Identify(k Key) rundir.Game {
	g := rundir.Game{
		Round:  int(k.Round),
		MapID:  l.Maps[k.Map].ID,
		BotIDs: [2]string{l.Manifest.Bots[k.Bots[0]].ID, l.Manifest.Bots[k.Bots[1]].ID},
	}
	g.ID = gameID(g.MapID, g.BotIDs, g.Round)
	g.Seed = Seed(l.Manifest.Seed, g.ID)
	return g
}

// decodeGame reads and checks a line of the games file. It uses go-json, because encoding/json
// would take most of the time of opening a large folder. For a game whose voiding is pending,
// it returns the new row.
func (l *Ledger) decodeGame(line []byte) (*rundir.Game, error) {
	g := new(rundir.Game)
	g.Winner = noWinner // A line without one would pass for a draw.
	if err := json.Unmarshal(line, g); err != nil {
		return nil, err
	}
	if g.Winner == noWinner {
		return nil, errors.New("the game has no winner")
	}
	if v := l.Voided.Unfinished(); v != nil && v.New.ID == g.ID {
		*g = v.New
	}
	return g, l.Check(g)
}

const noWinner = engine.Player2 + 100

// Check reports whether a game is sound, and between the ledger's bots.
func (l *Ledger) Check(g *rundir.Game) error {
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
	if !isPossible(&g.Result) {
		return fmt.Errorf("the result contradicts itself (winner %d, reason %.20q, ships %v, faults: %d)", g.Winner, g.Reason, g.Ships, len(g.Faults))
	}
	return nil
}

// isPossible reports whether the rules allow a winner, a reason, ships and faults together.
func isPossible(r *replay.Result) bool {
	first, second := r.Ships[0], r.Ships[1]
	leaderWon := (r.Winner == engine.Player1) == (first > second) && (r.Winner == engine.Player2) == (second > first)
	switch {
	case first < 0 || second < 0:
		return false
	case r.Reason == engine.TurnLimit:
		return len(r.Faults) == 0 && leaderWon
	case r.Reason == engine.Elimination: // The winner may have no ships either, but only an empty planet.
		return len(r.Faults) == 0 && (r.Winner == engine.Player1 || first == 0) && (r.Winner == engine.Player2 || second == 0)
	case len(r.Faults) > 0:
		isOneEach := len(r.Faults) == 1 || len(r.Faults) == 2 && r.Faults[0].Player != r.Faults[1].Player
		return isOneEach && r.Winner == replay.ForfeitOutcome(r.Faults).Winner
	}
	// A user's own Executor may give a winner and no more.
	return r.Reason != engine.Forfeit && (first == second || leaderWon)
}

func parseHash(hash string) (uint64, error) { return strconv.ParseUint(hash, 16, 64) }

// BotIn returns the index of the bot in a seat of a game that has been checked.
func (l *Ledger) BotIn(g *rundir.Game, seat int) int { return int(l.botIndex[g.BotIDs[seat]]) }

// RulesOf returns those of a game that has been checked, with its bots' time odds.
func (l *Ledger) RulesOf(g *rundir.Game) replay.Rules {
	rules := l.Manifest.Rules
	for seat := range 2 {
		rules.Odds[seat] = l.Manifest.Bots[l.BotIn(g, seat)].TurnTime
	}
	return rules
}

// Rename gives a game that has been checked its map's present name, and those of its bots.
func (l *Ledger) Rename(g *rundir.Game, nameOf func(rundir.Bot) string) {
	if i, known := l.mapIndex[g.MapID]; known {
		g.Map = l.Maps[i].Name
	}
	for seat := range g.Bots {
		g.Bots[seat] = nameOf(l.Manifest.Bots[l.BotIn(g, seat)])
	}
}

// keyOf is for a game that has been added.
func (l *Ledger) keyOf(g *rundir.Game) Key {
	return Key{l.mapIndex[g.MapID], int32(g.Round), [2]int32{l.botIndex[g.BotIDs[0]], l.botIndex[g.BotIDs[1]]}}
}

// Add counts a game that has been checked, unless it is already known. Its id vouches
// for its map's, so it counts even if the map has been lost.
func (l *Ledger) Add(g *rundir.Game) {
	if _, known := l.mapIndex[g.MapID]; !known {
		l.lostMaps[l.SetMap(g.MapID, g.Map)] = true
	}
	k := l.keyOf(g)
	if l.Has(k) {
		return
	}
	o := Outcome{winner: g.Winner}
	o.hash, _ = parseHash(g.Hash)
	for _, f := range g.Faults {
		o.Forfeited[f.Player-1] = true
		l.addFault(k, f)
	}
	l.place(k, o, clarity(&g.Result, l.Manifest.Rules.Turns))
	for seat, bot := range k.Bots {
		l.Tallies[bot].Add(o.HalfPoints(seat))
		l.Tallies[bot].Timing.Add(g, seat)
	}
}

// place files a game under its map, and links it with its twin, so that results need
// no search.
func (l *Ledger) place(k Key, o Outcome, clarity float32) {
	games := l.GamesOn[k.Map]
	game, place := Played{o, k.Bots, noTwin, clarity}, int32(len(games))
	if twin, played := l.games[k.Swapped()]; played {
		game.twin = twin
		games[twin].twin = place
	}
	l.games[k] = place
	l.count++
	l.GamesOn[k.Map] = append(games, game)
}

func (l *Ledger) addFault(k Key, f replay.Fault) {
	bot, rival := k.Bots[f.Player-1], k.Bots[f.Player.Opponent()-1]
	l.Tallies[bot].Faults[f.Kind]++
	if first, known := l.firstFaults[[2]int32{bot, rival}]; !known || k.precedes(first.game) {
		l.firstFaults[[2]int32{bot, rival}] = placedFault{f, k}
	}
}
