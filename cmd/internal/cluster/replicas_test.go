package cluster

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// wantReplicas checks a run's stream, its consumers and its object store.
func wantReplicas(t *testing.T, server Server, q queue, want int) {
	t.Helper()
	js := admin(t, server)
	for _, name := range []string{string(q), "OBJ_" + string(q)} {
		stream, err := js.Stream(t.Context(), name)
		must(t, err)
		if got := stream.CachedInfo().Config.Replicas; got != want {
			t.Errorf("%s has %d replicas, want %d", name, got, want)
		}
	}
	for _, kind := range []string{jobs, results} {
		consumer, err := js.Consumer(t.Context(), string(q), kind)
		must(t, err)
		if cluster := consumer.CachedInfo().Cluster; cluster != nil && 1+len(cluster.Replicas) != want {
			t.Errorf("the consumer of %s has %d replicas, want %d", kind, 1+len(cluster.Replicas), want)
		}
	}
}

// leaderOf returns the index of the node that leads a run's stream, which may be any.
func leaderOf(t *testing.T, nodes []node, q queue) (leader int) {
	t.Helper()
	eventually(t, "the queue has a leader", func() bool {
		leader = slices.IndexFunc(nodes, func(n node) bool { return n.JetStreamIsStreamLeader(server.DEFAULT_GLOBAL_ACCOUNT, string(q)) })
		return leader >= 0
	})
	return leader
}

func TestARunOutlastsAnyOneOfThreeNodes(t *testing.T) {
	t.Parallel()
	for lost, role := range []string{"the leader", "a follower", "the other follower"} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			nodes := startNodes(t, 3, smallPayload)
			runner := startRunner(t, nodes[0].address())
			worker := startHeldWorker(t, nodes[1].address(), 2)
			wantReplicas(t, nodes[0].address(), runner.queue, 3)
			wait := runner.play(t, 4)
			worker.awaitTurns(t, 2)

			nodes[(leaderOf(t, nodes, runner.queue)+lost)%3].stop()
			worker.proceed()
			must(t, wait())
		})
	}
}

func TestTwoNodesKeepOneReplicaAndSaySo(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 2, "")
	runner := startRunner(t, nodes[0].address())
	wantReplicas(t, nodes[0].address(), runner.queue, 1)
	if !runner.said.has("cannot be kept on 3 servers") {
		t.Error("the runner gave no warning")
	}
	startWorker(t, nodes[1].address(), idler)
	must(t, runner.play(t, 2)())

	nodes[leaderOf(t, nodes, runner.queue)].stop()
	runner.said.await(t, "does not answer")
}

func TestAnAccountsTiersDecideTheReplicas(t *testing.T) {
	t.Parallel()
	for replicas, tiers := range map[int][]string{3: {"R1", "R3"}, 1: {"R1"}} {
		t.Run(strings.Join(tiers, " "), func(t *testing.T) {
			t.Parallel()
			account := newSignedAccount(t, tiers...)
			server := account.user(t, startNodes(t, 3, account.settings)[0], time.Hour)
			startWorker(t, server, idler)
			for range 2 { // The first leaves room for the second.
				runner := startRunner(t, server)
				wantReplicas(t, server, runner.queue, replicas)
				if warned := runner.said.has("cannot be kept on 3 servers"); warned != (replicas < 3) {
					t.Errorf("warned is %v", warned)
				}
				must(t, runner.play(t, 1)())
			}
		})
	}
}

func TestASingleServerDrawsNoWarning(t *testing.T) {
	t.Parallel()
	if runner := startRunner(t, startServer(t)); runner.said.has("cannot be kept") {
		t.Error("the runner warned")
	}
}
