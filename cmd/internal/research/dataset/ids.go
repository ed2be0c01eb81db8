package dataset

import (
	"hash/fnv"
	"strconv"
)

// An idBook keeps apart games that have one id, as those of two folders may. It counts the
// uses of each id by its hash, to need only a few bytes a game.
type idBook map[uint64]int32

// claim returns id the first time, and then id#2 and so on.
func (b idBook) claim(id string) string {
	hash := fnv.New64a()
	hash.Write([]byte(id))
	key := hash.Sum64()
	b[key]++
	if b[key] == 1 {
		return id
	}
	return b.claim(id + "#" + strconv.Itoa(int(b[key]))) // A file may have that as its own name too.
}
