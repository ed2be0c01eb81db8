package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// How many refusals [link.retry] sits out.
const (
	noPatience = 0
	// shortPatience lets a replica catch up.
	shortPatience = int(10 * time.Second / retryPause)
	// longPatience lets a full queue drain, or a lost one be made again.
	longPatience = int(30 * time.Second / retryPause)
)

// retry repeats a request through any outage, and through as many refusals as
// patience allows. If ctx ends first, it returns the cause.
func (l *link) retry(ctx context.Context, patience int, request func() error) error {
	began := time.Now()
	for {
		err := request()
		if err == nil {
			return nil
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		outage := l.isOutage(err)
		if !outage {
			patience--
		}
		if patience < 0 {
			return err
		}
		if time.Since(began) >= requestTimeout {
			l.explainDelay(err, outage)
		}
		if !pause(ctx, retryPause) {
			return context.Cause(ctx)
		}
	}
}

func (l *link) explainDelay(err error, outage bool) {
	switch {
	case !outage:
		l.remind("Waiting: the NATS server refuses a request: %v.", err)
	case l.conn.IsConnected(): // Otherwise the user knows.
		l.remind("Waiting: JetStream at %s does not answer; a server may be frozen or down.", l.server)
	}
}

// outageErrors are how the client reports a request that nothing answered.
var outageErrors = []error{
	context.DeadlineExceeded,
	nats.ErrTimeout,
	nats.ErrNoResponders,
	nats.ErrDisconnected,
	nats.ErrReconnectBufExceeded,
	nats.ErrConnectionClosed, // The link is about to end, with a better cause.
	jetstream.ErrNoStreamResponse,
	jetstream.ErrAsyncPublishTimeout,
	jetstream.ErrTooManyStalledMsgs,
}

// The server's error codes that the client has no names for.
const (
	codeIncomplete        jetstream.ErrorCode = 10004
	codeNoPeers           jetstream.ErrorCode = 10005
	codeUnavailable       jetstream.ErrorCode = 10008
	codeNotLeader         jetstream.ErrorCode = 10009
	codeNoResources       jetstream.ErrorCode = 10023
	codeNoStorage         jetstream.ErrorCode = 10047
	codeStreamOffline     jetstream.ErrorCode = 10118
	codeConsumerOffline   jetstream.ErrorCode = 10119
	codeStreamTooLarge    jetstream.ErrorCode = 10122
	codeDuplicateInFlight jetstream.ErrorCode = 10158
	codeTooManyRequests   jetstream.ErrorCode = 10167
)

// isOutage reports whether a request failed because the server is away, busy or
// without a leader. Any other error is a refusal.
func (l *link) isOutage(err error) bool {
	if _, answered := errors.AsType[*jetstream.APIError](err); answered {
		return hasCode(err, codeIncomplete, codeUnavailable, codeNotLeader, codeStreamOffline, codeConsumerOffline,
			codeDuplicateInFlight, codeTooManyRequests)
	}
	unanswered := slices.ContainsFunc(outageErrors, func(target error) bool { return errors.Is(err, target) })
	return unanswered || isNetworkError(err) || !l.conn.IsConnected()
}

func hasCode(err error, codes ...jetstream.ErrorCode) bool {
	apiError, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, apiError.ErrorCode)
}

// pause reports false if ctx ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
