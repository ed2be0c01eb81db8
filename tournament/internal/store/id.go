package store

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

// MakeID returns 16 hexadecimal digits that stand for the parts. Stored folders
// depend on it, and on gameID and [Seed].
func MakeID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// MapID identifies a map by its content.
func MapID(start *engine.State) string { return MakeID(string(protocol.Format(start))) }

// gameID is the same for the same map, bots, seats and round.
func gameID(mapID string, botIDs [2]string, round int) string {
	return MakeID(mapID, botIDs[0], botIDs[1], strconv.Itoa(round))
}

// Seed derives a seed for an id from a folder's. It has 48 bits, so that any JSON
// reader keeps it exact.
func Seed(folderSeed uint64, id string) uint64 {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(id), folderSeed))
	return binary.BigEndian.Uint64(sum[:]) >> 16
}
