package cluster

import (
	"context"
	"time"
)

// fetchMissing starts on those of a run's shared bots that the worker lacks, as far as
// the shelf allows. The next call brings up the rest.
func (s *shift) fetchMissing(ctx context.Context, r *joinedRun, digests []string) {
	for _, digest := range digests {
		if _, own := s.Find(digest); own {
			continue
		}
		fetch := func() (fetched, bool) { return s.fetch(ctx, r, digest) }
		s.shelf.stock(digest, fetch, func() { s.askForCall(r) })
	}
}

// fetch reports false if it has learned nothing of whether the bot can play here.
func (s *shift) fetch(ctx context.Context, r *joinedRun, digest string) (_ fetched, conclusive bool) {
	content := &transfer{shift: s, run: r, ctx: ctx, next: chunkRequest{Digest: digest}}
	player, release, err := s.Fetch(ctx, digest, content)
	switch {
	case err == nil:
		s.say("Fetched the bot %.22s.", digest)
		return fetched{player: player, release: release}, true
	case ctx.Err() != nil:
		return fetched{}, false
	case content.broken != nil:
		s.remind("A bot's transfer broke off, and may be tried again: %v.", content.broken)
		return fetched{}, false
	}
	s.say("The bot %.22s cannot play here: %v", digest, err)
	return fetched{refusal: err}, true
}

// askForCall spares the run's games the wait for the next roll call.
func (s *shift) askForCall(r *joinedRun) {
	_ = s.conn.Publish(r.queue.subject(callRequests), nil) // there is one in a second anyway
}

// tendShelf drops the bots that have fallen out of use, until ctx is done.
func (s *shift) tendShelf(ctx context.Context) {
	const period = time.Minute
	for pause(ctx, period) {
		s.reportRemoval(s.shelf.dropUnused(time.Now()))
	}
}

func (s *shift) reportRemoval(err error) {
	if err != nil {
		s.say("Cannot remove a fetched bot: %v", err)
	}
}
