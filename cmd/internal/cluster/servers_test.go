package cluster

import (
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A node is a NATS server on loopback.
type node struct {
	*server.Server
	dir string
}

// startNode starts one with JetStream, and with more settings in the syntax of
// a configuration file.
func startNode(t *testing.T, settings string) node {
	t.Helper()
	n := node{dir: t.TempDir()}
	options, err := server.ProcessConfigFile(n.configure(t, settings))
	if err != nil {
		t.Fatal(err)
	}
	options.NoSigs = true
	n.Server, err = server.NewServer(options)
	if err != nil {
		t.Fatal(err)
	}
	n.Start()
	t.Cleanup(n.stop)
	if !n.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	return n
}

// configure writes the node's configuration file, and returns its path.
func (n node) configure(t *testing.T, settings string) string {
	t.Helper()
	path := filepath.Join(n.dir, "nats.conf")
	text := fmt.Sprintf("listen: \"127.0.0.1:-1\"\njetstream: enabled\nstore_dir: %q\n%s\n", n.dir, settings)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// reload holds back the node's clients meanwhile. The server's own reload races with
// the counting of a message that is arriving, which fails every test under -race.
func (n node) reload(t *testing.T, network *relay) {
	t.Helper()
	const timeToDrain = 500 * time.Millisecond
	thaw := network.freeze(t)
	defer thaw()
	time.Sleep(timeToDrain)
	must(t, n.Reload())
}

func (n node) stop() {
	n.Shutdown()
	n.WaitForShutdown()
}

func (n node) address() Server { return Server{URL: n.ClientURL()} }

func startServer(t *testing.T) Server { return startNode(t, "").address() }

// startNodes starts a cluster, and waits until it can place a stream on all its nodes.
func startNodes(t *testing.T, count int, settings string) []node {
	t.Helper()
	// JetStream insists on a route, so the first node's leads to a relay that is
	// pointed at it afterwards.
	seed := startRelay(t, "")
	var nodes []node
	for i := range count {
		const member = "server_name: n%d\ncluster: {name: c, listen: \"127.0.0.1:-1\", routes: [\"nats://%s\"]}\n%s"
		nodes = append(nodes, startNode(t, fmt.Sprintf(member, i, seed.listener.Addr(), settings)))
		seed.pointAt(nodes[0].ClusterAddr().String())
	}
	eventually(t, "the cluster has formed", func() bool {
		return slices.ContainsFunc(nodes, func(n node) bool { return len(n.JetStreamClusterPeers()) == count })
	})
	return nodes
}

// admin returns a client with which to look at a server, or to meddle with it.
func admin(t *testing.T, server Server) jetstream.JetStream {
	t.Helper()
	options, err := server.authOptions()
	if err != nil {
		t.Fatal(err)
	}
	conn, err := nats.Connect(server.URL, options...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(time.Minute))
	if err != nil {
		t.Fatal(err)
	}
	return js
}

// A relay passes connections on to a server. While it is frozen it is like a
// stopped process: connections open and stay open, and nothing is read.
type relay struct {
	listener net.Listener
	thawed   sync.RWMutex // It is locked while frozen.
	target   atomic.Value // It holds an address.
}

func startRelay(t *testing.T, target string) *relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	r := &relay{listener: listener}
	r.pointAt(target)
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.serve(client)
		}
	}()
	return r
}

func (r *relay) pointAt(target string) { r.target.Store(target) }

func (r *relay) address() Server { return Server{URL: "nats://" + r.listener.Addr().String()} }

// freeze lasts until it is undone or the test ends.
func (r *relay) freeze(t *testing.T) (thaw func()) {
	r.thawed.Lock()
	thaw = sync.OnceFunc(r.thawed.Unlock)
	t.Cleanup(thaw)
	return thaw
}

func (r *relay) serve(client net.Conn) {
	defer client.Close()
	upstream, err := net.Dial("tcp", r.target.Load().(string))
	if err != nil {
		return
	}
	go func() {
		defer upstream.Close()
		r.pass(upstream, client)
	}()
	r.pass(client, upstream)
}

func (r *relay) pass(to io.Writer, from io.Reader) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		r.thawed.RLock()
		r.thawed.RUnlock() //nolint:staticcheck // it only waits for a thaw
		if err != nil {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
