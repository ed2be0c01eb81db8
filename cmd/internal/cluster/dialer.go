package cluster

import (
	"context"
	"net"
	"sync"
)

// A dialer opens a connection's sockets, and cuts them when its context ends.
// The NATS client holds its lock while it dials, greets or writes to a silent
// server, so nothing else frees its callers, not even closing it.
type dialer struct {
	ctx context.Context

	mu     sync.Mutex
	socket net.Conn // It is the latest, or nil.
}

func newDialer(ctx context.Context) *dialer {
	d := &dialer{ctx: ctx}
	context.AfterFunc(ctx, func() { d.replace(nil) })
	return d
}

// Dial implements the NATS client's CustomDialer.
func (d *dialer) Dial(network, address string) (net.Conn, error) {
	socket, err := (&net.Dialer{Timeout: requestTimeout}).DialContext(d.ctx, network, address)
	if err != nil {
		return nil, err
	}
	d.replace(socket)
	if err := d.ctx.Err(); err != nil { // The cut may have come before the socket.
		d.replace(nil)
		return nil, err
	}
	return socket, nil
}

func (d *dialer) replace(socket net.Conn) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.socket != nil {
		d.socket.Close()
	}
	d.socket = socket
}
