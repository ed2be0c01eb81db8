package cluster

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/planetwars/planetwars/tournament"
)

// limitedAccount returns the settings that put every client in an account that
// requires a stream's MaxBytes, and has further limits.
func limitedAccount(limits string) string {
	const account = "accounts: {A: {jetstream: {max_bytes_required: true, %s}, users: [{user: a}]}}\nno_auth_user: a\n"
	return fmt.Sprintf(account, limits)
}

func TestTwoRunsFitALimitedAccount(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		nodes  int
		limits string
	}{
		"no other limit":      {1, ""},
		"little storage":      {1, "max_file: 1MB"},
		"small streams":       {1, "disk_max_stream_bytes: 300KB"},
		"replicas that count": {3, "max_file: 12MB"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var server Server
			if c.nodes == 1 {
				server = startNode(t, limitedAccount(c.limits)).address()
			} else {
				server = startNodes(t, c.nodes, limitedAccount(c.limits))[0].address()
			}
			startWorker(t, server, idler)
			first := startRunner(t, server)
			second := startRunner(t, server)
			wantReplicas(t, server, second.queue, c.nodes)
			must(t, errors.Join(first.play(t, 2)(), second.play(t, 2)()))
		})
	}
}

func TestARunFitsAServerWithLessStorageThanItsAccount(t *testing.T) {
	t.Parallel()
	server := startNode(t, limitedAccount("")+fmt.Sprintf("jetstream: {max_file: %d}", maxRoom+minRoom)).address()
	startWorker(t, server, idler)
	must(t, startRunner(t, server).play(t, 2)())
}

func TestAnAccountThatIsTooSmallIsExplained(t *testing.T) {
	t.Parallel()
	for _, limits := range []string{"max_file: 300KB", "max_file: 0", "disk_max_stream_bytes: 10KB", "max_streams: 1"} {
		server := startNode(t, limitedAccount(limits)).address()
		_, err := NewExecutor(t.Context(), server, Run{})
		wantError(t, err, "a run needs two streams with 256 KiB of file storage each")
		account, err := admin(t, server).AccountInfo(t.Context())
		must(t, err)
		if account.Streams > 0 {
			t.Errorf("with %s, a stream is left", limits)
		}
	}
}

// The jobs would nearly fill the queue, and all are on offer at once.
func TestJobsLeaveRoomForResults(t *testing.T) {
	t.Parallel()
	for name, settings := range payloads {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := startNode(t, settings+limitedAccount("max_file: 1MB")).address()
			runner := startRunner(t, server)
			worker := startHeldWorker(t, server, 4)
			wait := runner.play(t, 250)
			worker.awaitTurns(t, 4)
			js := admin(t, server)
			for range 10 { // Meanwhile the runner queues all that it will.
				time.Sleep(retryPause)
				for stream := range js.ListStreams(t.Context()).Info() {
					if stream.Config.MaxBytes-int64(stream.State.Bytes) < resultRoom(minRoom) {
						t.Fatalf("jobs take %d of %d bytes", stream.State.Bytes, stream.Config.MaxBytes)
					}
				}
			}
			worker.proceed()
			must(t, wait())

			eventually(t, "the objects are freed", func() bool {
				store, err := js.Stream(t.Context(), "OBJ_"+string(runner.queue))
				return err == nil && store.CachedInfo().State.Msgs < 100 // A retry may leave a few.
			})
		})
	}
}

func TestAFullQueueHoldsAMessageUpAndDropsNone(t *testing.T) {
	t.Parallel()
	server := startNode(t, limitedAccount("max_file: 1MB")).address()
	runner := startRunner(t, server)
	js := admin(t, server)
	stream, err := js.Stream(t.Context(), string(runner.queue))
	must(t, err)
	send := func() error {
		_, err := runner.send(t.Context(), runner.queue, jobs, nats.Header{}, make([]byte, minRoom*2/5))
		return err
	}
	must(t, send())
	must(t, send())

	wait := inBackground(t, "the third message", send)
	runner.said.await(t, "maximum bytes exceeded")
	must(t, stream.Purge(t.Context(), jetstream.WithPurgeKeep(1)))
	must(t, wait())
	info, err := stream.Info(t.Context())
	must(t, err)
	if info.State.Msgs != 2 {
		t.Errorf("the queue holds %d messages, want 2", info.State.Msgs)
	}
}

func TestAGameTooLargeForTheAccountIsAnError(t *testing.T) {
	t.Parallel()
	runner := startRunner(t, startNode(t, limitedAccount("max_file: 1MB")).address())
	job := newJob()
	job.Map.Name = strings.Repeat("x", minRoom)
	_, err := runner.Execute(t.Context(), job)
	wantError(t, err, "its job takes")
	if !errors.Is(err, tournament.ErrUnplayable) {
		t.Errorf("%v would end the run", err)
	}

	err = new(session).sendResult(t.Context(), &joinedRun{room: runner.call.Room}, nil, make([]byte, minRoom))
	wantError(t, err, "its replay takes")
}
