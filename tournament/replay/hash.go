package replay

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

// A Hasher computes a game's hash, which covers the map's content and every
// fleet launched, and nothing else.
type Hasher struct {
	digest hash.Hash
	turn   uint64
	buf    []byte
}

// NewHasher returns a Hasher for a game from the given position.
func NewHasher(start *engine.State) *Hasher {
	content := *start
	content.Origin = engine.Origin{} // A reader that takes it for a comment gets the same hash.
	h := &Hasher{digest: sha256.New()}
	h.digest.Write(append(protocol.Format(&content), 0))
	return h
}

// AddTurn adds the next turn's orders, in the form that [engine.Normalize] gives.
func (h *Hasher) AddTurn(orders [2][]engine.Order) {
	h.turn++
	buf := h.buf[:0]
	for seat, list := range orders {
		for _, o := range list {
			buf = append(binary.AppendUvarint(buf, h.turn), byte(seat))
			buf = binary.AppendUvarint(buf, uint64(o.Source))
			buf = binary.AppendUvarint(buf, uint64(o.Destination))
			buf = binary.AppendUvarint(buf, uint64(o.Ships))
		}
	}
	h.digest.Write(buf)
	h.buf = buf
}

// Sum returns the hash so far, as 16 hexadecimal digits.
func (h *Hasher) Sum() string { return hex.EncodeToString(h.digest.Sum(nil)[:8]) }
