package cluster

import (
	"fmt"
	"math"

	"github.com/nats-io/nats.go/jetstream"
)

// A layout is how a queue's stream and its object store are each kept.
type layout struct {
	replicas int
	room     int64 // It is in bytes, or 0 for no limit.
}

const (
	minRoom = 256 << 10
	maxRoom = 64 << 20

	// safeReplicas is the fewest that outlast the loss of a server.
	safeReplicas = 3
)

// A job leaves the queue only once its result is in it, so jobs must never fill
// it. These shares leave the largest result room beside all the jobs.
func jobsRoom(room int64) int64   { return shareOf(room, 4) }
func resultRoom(room int64) int64 { return shareOf(room, 2) }

func shareOf(room, parts int64) int64 {
	if room == 0 {
		return math.MaxInt64
	}
	return room / parts
}

// layoutsFor returns the layouts that an account may allow, best first. Only the
// server can tell for sure.
func layoutsFor(account *jetstream.AccountInfo) []layout {
	if len(account.Tiers) == 0 {
		// Every replica counts towards the account's limit.
		return []layout{
			{safeReplicas, roomIn(account.Tier, safeReplicas)},
			{1, roomIn(account.Tier, 1)},
		}
	}
	var layouts []layout
	// Two replicas come last, because losing either stops both.
	for _, replicas := range []int{safeReplicas, 5, 4, 1, 2} {
		if tier, found := account.Tiers[fmt.Sprint("R", replicas)]; found {
			tier.Store /= uint64(replicas) // A tier's limit is for one replica, but its use is of all.
			layouts = append(layouts, layout{replicas, roomIn(tier, 1)})
		}
	}
	return layouts
}

// roomIn returns the room with which a run takes half of what is free, if each
// byte is charged as many times as there are copies.
func roomIn(tier jetstream.Tier, copies int64) int64 {
	limits := tier.Limits
	if limits.MaxStore < 0 && limits.StoreMaxStreamBytes <= 0 && !limits.MaxBytesRequired {
		return 0
	}
	room := int64(maxRoom)
	if limits.MaxStore >= 0 {
		const streamsOfTwoRuns = 4
		taken := max(int64(tier.ReservedStore), int64(tier.Store)/copies)
		room = min(room, (limits.MaxStore/copies-taken)/streamsOfTwoRuns)
	}
	if limits.StoreMaxStreamBytes > 0 {
		room = min(room, limits.StoreMaxStreamBytes)
	}
	return max(room, minRoom)
}

func tooLarge(what string, size, room int64) error {
	return fmt.Errorf("its %s takes %d bytes, and the NATS account's storage limits leave room for %d", what, size, room)
}
