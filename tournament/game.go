package tournament

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/replay"
)

// A Game is one line of a folder's games.jsonl. Its names are those at the
// time of play; its ids never change. In each pair, player 1 comes first.
type Game struct {
	ID string `json:"id"`
	replay.Result
	Seed       uint64     `json:"seed"`
	Round      int        `json:"round"` // counted from 1
	MapID      string     `json:"map_id"`
	BotIDs     [2]string  `json:"bot_ids"`
	ThinkTotal [2]float64 `json:"think_total_ms"`
	ThinkMax   [2]float64 `json:"think_max_ms"` // of one turn
}

func (g *Game) setThinking(turns []replay.Turn) {
	milliseconds := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
	for seat := range 2 {
		var total, most time.Duration
		for i := range turns {
			total, most = total+turns[i].Think[seat], max(most, turns[i].Think[seat])
		}
		g.ThinkTotal[seat], g.ThinkMax[seat] = milliseconds(total), milliseconds(most)
	}
}

// makeID returns 16 hexadecimal digits that stand for the parts. Stored folders
// depend on it, and on gameID and gameSeed.
func makeID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

func gameID(mapID string, botIDs [2]string, round int) string {
	return makeID(mapID, botIDs[0], botIDs[1], strconv.Itoa(round))
}

// gameSeed has 48 bits, so that any JSON reader keeps it exact.
func gameSeed(runSeed uint64, id string) uint64 {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(id), runSeed))
	return binary.BigEndian.Uint64(sum[:]) >> 16
}
