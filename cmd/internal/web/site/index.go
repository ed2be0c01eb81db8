package site

import (
	"fmt"
	"slices"
	"strconv"
	"unique"

	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// An index is a folder's games, in a form so small that a query can afford to look at all.
type index struct {
	records
	botNumbers   map[string]int32
	arenaNumbers map[string]int32 // Its keys are ids.
	causeNumbers map[causeKey]int
	causesOfKind map[causeKey]int // It counts them, by a key without its text.
}

// records are the part of an index that a snapshot keeps.
type records struct {
	bots   []string // They go by lasting name, in the order of their first games.
	arenas []arena
	games  []game
	causes []cause
}

type arena struct {
	name    string
	picture []uint8
	games   int
}

type game struct {
	id, hash uint64
	ships    [2]int
	reason   unique.Handle[engine.Reason]
	faults   []replay.Fault // They are without their output.
	bots     [2]int32
	arena    int32
	round    int32
	turns    int32
	winner   engine.Player
}

// A cause is one way in which a bot forfeits.
type cause struct {
	bot   int32
	games int
	first int          // It is the index of its first game.
	fault replay.Fault // It is from that game.
	mixed bool
}

type causeKey struct {
	bot  int32
	kind replay.FaultKind
	text string
}

// mostCauses bounds those of one bot and kind, as each stderr may be different.
const mostCauses = 20

func newIndex() *index {
	return &index{
		botNumbers: map[string]int32{}, arenaNumbers: map[string]int32{},
		causeNumbers: map[causeKey]int{}, causesOfKind: map[causeKey]int{},
	}
}

// freeze returns records that later games do not change. Bots and games are only ever
// appended, so they need no copy.
func (x *index) freeze() records {
	return records{bots: x.bots, arenas: slices.Clone(x.arenas), games: x.games, causes: slices.Clone(x.causes)}
}

func (x *index) addMap(id string, start *engine.State) {
	x.arenas[x.arenaNumber(id)].picture = viewer.Thumbnail(start)
}

func (x *index) arenaNumber(id string) int32 {
	number, known := x.arenaNumbers[id]
	if !known {
		number = int32(len(x.arenas))
		x.arenaNumbers[id] = number
		x.arenas = append(x.arenas, arena{})
	}
	return number
}

func (x *index) botNumber(name string) int32 {
	number, known := x.botNumbers[name]
	if !known {
		number = int32(len(x.bots))
		x.botNumbers[name] = number
		x.bots = append(x.bots, name)
	}
	return number
}

func (x *index) addGame(g *rundir.Game) {
	added := game{
		ships: g.Ships, reason: unique.Make(g.Reason), round: int32(g.Round), turns: int32(g.Turns), winner: g.Winner,
		bots: [2]int32{x.botNumber(g.Bots[0]), x.botNumber(g.Bots[1])}, arena: x.arenaNumber(g.MapID),
	}
	added.id, _ = parseID(g.ID) // The folder has checked both.
	added.hash, _ = parseID(g.Hash)
	for _, f := range g.Faults {
		x.addFault(added.bots[f.Player-1], f)
		f.Stderr, f.Stdout = "", ""
		added.faults = append(added.faults, f)
	}
	x.arenas[added.arena].name = g.Map
	x.arenas[added.arena].games++
	x.games = append(x.games, added)
}

// addFault must come before its game is appended.
func (x *index) addFault(bot int32, f replay.Fault) {
	key, ofKind := causeKey{bot, f.Kind, report.Cause(f)}, causeKey{bot: bot, kind: f.Kind}
	_, known := x.causeNumbers[key]
	if !known && x.causesOfKind[ofKind] >= mostCauses {
		key = ofKind
		_, known = x.causeNumbers[key]
	}
	if !known {
		x.causesOfKind[ofKind]++
		x.causeNumbers[key] = len(x.causes)
		x.causes = append(x.causes, cause{bot: bot, first: len(x.games), fault: f, mixed: key == ofKind})
	}
	x.causes[x.causeNumbers[key]].games++
}

func parseID(id string) (uint64, error) { return strconv.ParseUint(id, 16, 64) }

func formatID(id uint64) string { return fmt.Sprintf("%016x", id) }

// result returns all of the game's result but its names and warnings.
func (g *game) result() replay.Result {
	return replay.Result{Winner: g.winner, Reason: g.reason.Value(), Turns: int(g.turns), Ships: g.ships, Faults: g.faults, Hash: formatID(g.hash)}
}

// seatOf returns 0 or 1, or -1 for a bot that is not in the game.
func (g *game) seatOf(bot int32) int { return slices.Index(g.bots[:], bot) }

// counted returns the record of the bot in a seat, with this game added.
func (g *game) counted(r rating.Record, seat int) rating.Record {
	return report.Counted(r, g.winner, engine.Player(seat+1))
}
