package cluster

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/nats-io/nats.go"

	"github.com/planetwars/planetwars/tournament/referee"
)

// answerRollCall also joins the run, and fetches its bots until ctx is done.
func (s *session) answerRollCall(ctx context.Context, msg *nats.Msg) {
	var call rollCall
	_ = json.Unmarshal(msg.Data, &call) // A call that we cannot read still learns our versions.
	if call.Over {
		s.leave(func(r *joinedRun) bool { return r.queue == call.Run })
		return
	}
	a := s.answerTo(call)
	fit := call.Versions == ourVersions && (s.Sandbox || !call.Sandbox)
	switch {
	case fit && a.Fetches && len(call.Shared) > 0:
		s.fetchMissing(ctx, s.join(call), call.Shared)
	case fit && len(a.Digests) >= 2:
		s.join(call)
	}
	reply, _ := json.Marshal(a) // It holds only strings and numbers.
	_ = msg.Respond(reply)      // There is another call in a second.
}

func (s *session) answerTo(call rollCall) answer {
	a := answer{
		Versions: ourVersions, Worker: s.name, Sandbox: s.Sandbox, Slots: s.slots(),
		Fetches: s.Fetch != nil, Refusals: map[string]string{},
	}
	for _, digest := range slices.Concat(call.Digests, call.Shared) {
		if _, found := s.find(digest); found {
			a.Digests = append(a.Digests, digest)
		} else if bot := s.cache.get(digest); bot != nil && bot.refusal != nil {
			a.Refusals[digest] = bot.refusal.Error()
		}
	}
	// However many there are, the answer must fit in a message.
	const longestCause, longestEscape = 400, len(`\u0000`)
	for digest, cause := range a.Refusals {
		room := s.maxBody() / 2 / len(a.Refusals) / longestEscape
		a.Refusals[digest] = cause[:min(len(cause), longestCause, room)]
	}
	return a
}

// find returns a bot that the worker was given, or has fetched.
func (s *session) find(digest string) (referee.Player, bool) {
	if player, found := s.Find(digest); found {
		return player, true
	}
	if bot := s.cache.get(digest); bot != nil && bot.refusal == nil {
		return bot.player, true
	}
	return referee.Player{}, false
}
