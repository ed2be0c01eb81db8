package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	requestTimeout = 5 * time.Second
	retryPause     = 250 * time.Millisecond

	// A server that leaves maxPingsOut pings unanswered counts as lost.
	pingPeriod  = 2 * time.Second
	maxPingsOut = 3

	// partingTime is how long an interrupted runner or worker has to tidy up.
	partingTime = time.Second
)

// A link is a connection that outlasts any outage of the server.
type link struct {
	*notifier
	server Server
	conn   *nats.Conn
	js     jetstream.JetStream

	// life ends, with the cause, when the link is of no more use. That also
	// frees every call that is stuck in the client.
	life context.Context
	end  context.CancelCauseFunc
}

// connect returns a link that outlives ctx. The caller must disconnect it.
func (s Server) connect(ctx context.Context, name string, notify func(string)) (*link, error) {
	l := &link{notifier: newNotifier(notify), server: s}
	l.life, l.end = context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { l.end(ctx.Err()) })
	defer stop()
	if err := l.open(name); err != nil {
		l.disconnect()
		return nil, cmp.Or(ctx.Err(), err)
	}
	return l, nil
}

func (l *link) open(name string) error {
	options, err := l.server.authOptions()
	if err != nil {
		return err
	}
	options = append(options,
		nats.Name(name),
		nats.SetCustomDialer(newDialer(l.life)),
		nats.SkipHostLookup(), // The dialer's lookup can be cancelled.
		nats.Timeout(requestTimeout),
		nats.PingInterval(pingPeriod),
		nats.MaxPingsOutstanding(maxPingsOut),
		nats.FlusherTimeout(maxPingsOut*pingPeriod), // A blocked write holds up the pings.
		nats.ReconnectOnFlusherError(),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(retryPause),
		nats.ReconnectBufSize(-1), // What was sent during an outage is retried, so it must not also be buffered.
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(l.onDisconnect),
		nats.ReconnectErrHandler(l.onFailedReconnect),
		nats.ReconnectHandler(l.onReconnect),
		nats.ClosedHandler(l.onClosed),
		nats.ErrorHandler(l.onError),
	)
	l.conn, err = nats.Connect(l.server.URL, options...)
	if err != nil {
		return l.explainNoConnection(err)
	}
	l.js, err = jetstream.New(l.conn, jetstream.WithDefaultTimeout(requestTimeout))
	if err != nil {
		return err
	}
	if _, err := l.accountInfo(l.life); err != nil {
		if l.life.Err() != nil {
			return context.Cause(l.life)
		}
		return fmt.Errorf("the NATS server at %s offers no JetStream (start it with -js): %w", l.server, err)
	}
	return nil
}

func (l *link) explainNoConnection(err error) error {
	if _, malformed := errors.AsType[*url.Error](err); malformed { // Its text would repeat the URL.
		return errors.New("the NATS URL is malformed; it looks like nats://HOST:4222, with any odd character in a password percent-encoded")
	}
	if errors.Is(err, nats.ErrNoServers) {
		return fmt.Errorf("cannot reach a NATS server at %s; start one with nats-server -js", l.server)
	}
	return fmt.Errorf("cannot connect to the NATS server at %s: %w", l.server, err)
}

func (l *link) accountInfo(ctx context.Context) (*jetstream.AccountInfo, error) {
	var account *jetstream.AccountInfo
	request := func() (err error) {
		account, err = l.js.AccountInfo(ctx)
		return err
	}
	err := l.retry(ctx, noPatience, request)
	if advertised, _ := l.conn.ConnectedServerJetStream(); advertised && errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		// In a cluster, nothing may answer an account that has only just connected.
		err = l.retry(ctx, shortPatience, request)
	}
	return account, err
}

// disconnect does not wait for the server, and drops whatever is unsent.
func (l *link) disconnect() {
	l.end(nats.ErrConnectionClosed)
	l.conn.Close()
}

// endAfter ends the link a little after ctx ends, unless it is stopped first.
func (l *link) endAfter(ctx context.Context) (stop func() bool) {
	return context.AfterFunc(ctx, func() {
		pause(l.life, partingTime)
		l.end(errNoAnswer)
	})
}

var errNoAnswer = errors.New("the server did not answer")

// during returns a context that also ends when the link does, with its cause.
func (l *link) during(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(l.life, func() { cancel(context.Cause(l.life)) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

func (l *link) onDisconnect(conn *nats.Conn, _ error) {
	if l.life.Err() == nil && !conn.IsClosed() {
		l.say("Lost the NATS server at %s; waiting for it to return.", l.server)
	}
}

// onFailedReconnect tells of what waiting may not mend, such as an expired certificate.
func (l *link) onFailedReconnect(_ *nats.Conn, err error) {
	alreadySaid := errors.Is(err, nats.ErrAuthorization) // onError has said it.
	if l.life.Err() == nil && !isNetworkError(err) && !alreadySaid {
		l.remind("Cannot reconnect yet: %v", err)
	}
}

func (l *link) onReconnect(*nats.Conn) {
	l.say("The NATS server is back.")
	l.forgetReminders() // A wait that goes on is then explained afresh.
}

// onClosed is called when the client gives up, as it does on credentials that
// have been refused twice.
func (l *link) onClosed(conn *nats.Conn) {
	cause := cmp.Or(conn.LastError(), nats.ErrConnectionClosed)
	l.end(fmt.Errorf("the NATS server at %s closed the connection for good (have the credentials expired or changed?): %w", l.server, cause))
}

func (l *link) onError(_ *nats.Conn, _ *nats.Subscription, err error) {
	switch {
	case errors.Is(err, nats.ErrPermissionViolation): // The request times out, which would pass for an outage.
		l.end(fmt.Errorf("the NATS server at %s forbids what a run needs: %w", l.server, err))
	case l.life.Err() == nil && !isNetworkError(err):
		l.remind("NATS: %v", err)
	}
}

// isNetworkError reports whether a socket failed, as opposed to the server
// objecting to something.
func isNetworkError(err error) bool {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Op != "remote error" // That is a TLS alert.
	}
	return errors.Is(err, io.EOF)
}
