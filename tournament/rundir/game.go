package rundir

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Game is one row of a folder's games file. Its names are those at the time of play, and its
// ids never change. In each pair, player 1 comes first.
type Game struct {
	ID string `json:"id"`
	replay.Result
	Seed       uint64     `json:"seed"`
	Round      int        `json:"round"` // Rounds count from 1.
	MapID      string     `json:"map_id"`
	BotIDs     [2]string  `json:"bot_ids"`
	ThinkTotal [2]float64 `json:"think_total_ms"`
	ThinkMax   [2]float64 `json:"think_max_ms"`

	// ThinkMaxLater leaves out the first turn, and Forgiven counts the turns that were late
	// within the margin. Games from the first release lack both.
	ThinkMaxLater [2]float64 `json:"think_max_later_ms,omitzero"`
	Forgiven      [2]int     `json:"forgiven,omitzero"`
}

// SetResult copies in all that a game's row keeps of its replay.
func (g *Game) SetResult(r *replay.Replay) {
	milliseconds := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
	g.Result = r.Result
	for seat := range 2 {
		t := r.Timing(seat)
		g.ThinkTotal[seat] = milliseconds(t.Total)
		g.ThinkMax[seat] = milliseconds(max(t.First, t.Slowest))
		g.ThinkMaxLater[seat] = milliseconds(t.Slowest)
		g.Forgiven[seat] = t.Forgiven
	}
}

// MakeID returns 16 hexadecimal digits that stand for the parts. Stored folders
// depend on it, and on [GameID] and [Seed].
func MakeID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// MapID identifies a map by its content.
func MapID(start *engine.State) string { return MakeID(string(protocol.Format(start))) }

// GameID is the same for the same map, bots, seats and round.
func GameID(mapID string, botIDs [2]string, round int) string {
	return MakeID(mapID, botIDs[0], botIDs[1], strconv.Itoa(round))
}

// Seed derives a seed for an id from a folder's. It has 48 bits, so that any JSON
// reader keeps it exact.
func Seed(folderSeed uint64, id string) uint64 {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(id), folderSeed))
	return binary.BigEndian.Uint64(sum[:]) >> 16
}
