// Package cluster spreads a tournament over machines through NATS JetStream.
// An [Executor] queues the games, and any number of [Worker] processes play them.
//
// Only data crosses the wire. A job names its bots by digest, and a worker plays
// it with bots of its own or not at all.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A Server says how to reach NATS. Only the URL is required. No error or
// message of this package repeats a credential.
type Server struct {
	URL string // or several, separated by commas; it may hold credentials

	User, Password, Token string
	Credentials, NKey     string // paths of a .creds file and of a seed file
	Cert, Key, CA         string // paths, for TLS
}

// String returns the URL without its credentials.
func (s Server) String() string {
	var hosts []string
	for address := range strings.SplitSeq(s.URL, ",") {
		scheme, rest, found := strings.Cut(strings.TrimSpace(address), "://")
		if !found {
			scheme, rest = "nats", scheme
		}
		if strings.Contains(s.URL, "@") && !strings.Contains(rest, "@") {
			continue // it may be part of a password with a comma
		}
		hosts = append(hosts, scheme+"://"+rest[strings.LastIndex(rest, "@")+1:])
	}
	return strings.Join(hosts, ",")
}

// A link is a connection that outlasts any outage of the server.
type link struct {
	conn *nats.Conn
	js   jetstream.JetStream
	say  func(format string, args ...any)
}

const (
	requestTimeout = 5 * time.Second
	retryPause     = 250 * time.Millisecond
)

func (s Server) connect(ctx context.Context, name string, notify func(string)) (*link, error) {
	l := &link{say: func(format string, args ...any) {
		if notify != nil {
			notify(fmt.Sprintf(format, args...))
		}
	}}
	options, err := s.authOptions()
	if err != nil {
		return nil, err
	}
	l.conn, err = nats.Connect(s.URL, append(options,
		nats.Name(name), nats.Timeout(requestTimeout), nats.MaxReconnects(-1), nats.ReconnectWait(retryPause),
		// What was sent during an outage is retried, so it must not also be buffered.
		nats.ReconnectBufSize(-1), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { l.say("Lost the NATS server at %s; waiting for it to return.", s) }),
		nats.ReconnectHandler(func(*nats.Conn) { l.say("The NATS server is back.") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.say("NATS: %v", err) }),
	)...)
	if _, malformed := errors.AsType[*url.Error](err); malformed { // its text would repeat the URL
		return nil, errors.New("the NATS URL is malformed; it looks like nats://HOST:4222, with any odd character in a password percent-encoded")
	} else if errors.Is(err, nats.ErrNoServers) {
		return nil, fmt.Errorf("cannot reach a NATS server at %s; start one with nats-server -js", s)
	} else if err != nil {
		return nil, fmt.Errorf("cannot connect to the NATS server at %s: %w", s, err)
	}

	if l.js, err = jetstream.New(l.conn, jetstream.WithDefaultTimeout(requestTimeout)); err == nil {
		_, err = l.js.AccountInfo(ctx)
	}
	if err != nil {
		l.conn.Close()
		return nil, fmt.Errorf("the NATS server at %s offers no JetStream (start it with -js): %w", s, err)
	}
	return l, nil
}

func (s Server) authOptions() (options []nats.Option, err error) {
	add := func(setting string, option nats.Option) {
		if setting != "" {
			options = append(options, option)
		}
	}
	add(s.User, nats.UserInfo(s.User, s.Password))
	add(s.Token, nats.Token(s.Token))
	add(s.Credentials, nats.UserCredentials(s.Credentials))
	add(s.Cert+s.Key, nats.ClientCert(s.Cert, s.Key))
	add(s.CA, nats.RootCAs(s.CA))
	if s.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(s.NKey)
		if err != nil {
			return nil, err
		}
		options = append(options, option)
	}
	return options, nil
}

// retry repeats a request for as long as the server is away, and a few times
// after any other error.
func (l *link) retry(ctx context.Context, request func() error) error {
	const patience = 8
	for failures := 0; ; {
		err := request()
		if l.conn.IsConnected() || l.conn.IsClosed() {
			failures++
		}
		if err == nil || failures > patience || !pause(ctx, retryPause) {
			return err
		}
	}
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
