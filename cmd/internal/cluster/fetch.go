package cluster

import (
	"context"
	"time"
)

// fetchMissing starts on those of a run's shared bots that the worker lacks, as far as
// the cache allows. The next call brings up the rest.
func (s *session) fetchMissing(ctx context.Context, r *joinedRun, digests []string) {
	for _, digest := range digests {
		if _, own := s.Find(digest); own {
			continue
		}
		fetch := func() (fetchedBot, bool) { return s.fetch(ctx, r, digest) }
		s.cache.fill(digest, fetch, func() { s.askForCall(r) })
	}
}

// fetch reports false if it has learned nothing of whether the bot can play here.
func (s *session) fetch(ctx context.Context, r *joinedRun, digest string) (_ fetchedBot, conclusive bool) {
	content := &transfer{session: s, run: r, ctx: ctx, next: chunkRequest{Digest: digest}}
	player, release, err := s.Fetch(ctx, digest, content)
	switch {
	case err == nil:
		s.say("Fetched the bot %.22s.", digest)
		return fetchedBot{player: player, release: release}, true
	case ctx.Err() != nil:
		return fetchedBot{}, false
	case content.broken != nil:
		s.remind("A bot's transfer broke off, and may be tried again: %v.", content.broken)
		return fetchedBot{}, false
	}
	s.say("The bot %.22s cannot play here: %v", digest, err)
	return fetchedBot{refusal: err}, true
}

// askForCall spares the run's games the wait for the next roll call.
func (s *session) askForCall(r *joinedRun) {
	_ = s.conn.Publish(r.queue.subject(callRequests), nil) // There is one in a second anyway.
}

// pruneCache drops the bots that have fallen out of use, until ctx is done.
func (s *session) pruneCache(ctx context.Context) {
	const period = time.Minute
	for pause(ctx, period) {
		s.reportRemoval(s.cache.dropUnused(time.Now()))
	}
}

func (s *session) reportRemoval(err error) {
	if err != nil {
		s.say("Cannot remove a fetched bot: %v", err)
	}
}
