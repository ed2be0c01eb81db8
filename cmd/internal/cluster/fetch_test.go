package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
)

// keptBot returns a bot from a kept version.
func keptBot(t *testing.T, name, memory string) tournament.Bot {
	t.Helper()
	dir := t.TempDir()
	if runtime.GOOS == "windows" {
		t.Skip("the bot needs sh")
	}
	must(t, os.WriteFile(filepath.Join(dir, "run.sh"), []byte("echo new >memory"), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "memory"), []byte(memory), 0o666))
	workspace, err := program.Open(t.Context(), program.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, workspace.Close()) })
	prepare := func(source *program.Source, err error) *program.Program {
		must(t, err)
		p, err := workspace.Prepare(t.Context(), source)
		must(t, err)
		return p
	}
	kept := program.Kept{Store: t.TempDir(), Name: name}
	original := prepare(program.Find(dir))
	kept.Digest, err = original.Keep(kept, name)
	must(t, err)
	original.Close()
	return tournament.FromProgram(name, prepare(kept.Find()))
}

func jobWith(bot tournament.Bot) tournament.Job {
	job := jobFor(bot.Name, "", "b")
	job.Bots[0] = bot
	return job
}

// fetching returns a worker that has the bot "b", and an idle one for each parcel
// that admit accepts.
func fetching(admit func(ctx context.Context, digest string, parcel io.Reader) error) Worker {
	return Worker{
		Sandbox: true,
		Find:    having("b"),
		Fetch: func(ctx context.Context, digest string, parcel io.Reader) (referee.Player, func() error, error) {
			return idler, func() error { return nil }, admit(ctx, digest, parcel)
		},
	}
}

func wantParcel(t *testing.T, got []byte, bot tournament.Bot) {
	t.Helper()
	want, err := io.ReadAll(io.NewSectionReader(bot.Program.Parcel(), 0, math.MaxInt64))
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes that are not the %d of %s (%v)", len(got), len(want), bot.Name, err)
	}
}

func TestEachVersionIsFetchedOnce(t *testing.T) {
	t.Parallel()
	server := startNode(t, limitedAccount("max_file: 1MB")+"max_payload: 65536").address()
	versions := []tournament.Bot{keptBot(t, "alice@1", strings.Repeat("large", 250_000)), keptBot(t, "alice@2", "small")}
	parcels := make(chan []byte, 10)
	runWorker(t, server, fetching(func(_ context.Context, _ string, parcel io.Reader) error {
		content, err := io.ReadAll(parcel)
		parcels <- content
		return err
	}))
	runner := startRun(t, server, Run{Share: true})
	for _, bot := range versions {
		for range 2 {
			must(t, runner.execute(t.Context(), t, jobWith(bot))())
		}
		if len(parcels) != 1 {
			t.Fatalf("%s was fetched %d times", bot.Name, len(parcels))
		}
		wantParcel(t, <-parcels, bot)
	}
}

func TestATransferOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	node := startNode(t, smallPayload)
	relay := startRelay(t, node.Addr().String())
	bot := keptBot(t, "alice@1", strings.Repeat("memory", 5000))
	midway, reachMidway := context.WithCancel(t.Context())
	cutOff, cut := context.WithCancel(t.Context())
	var fetches atomic.Int32
	said := runWorker(t, relay.address(), fetching(func(_ context.Context, _ string, parcel io.Reader) error {
		fetches.Add(1)
		var content bytes.Buffer
		_, firstErr := io.CopyN(&content, parcel, 10_000)
		reachMidway()
		<-cutOff.Done()
		_, err := io.Copy(&content, parcel)
		wantParcel(t, content.Bytes(), bot)
		return errors.Join(firstErr, err)
	}))
	wait := startRun(t, node.address(), Run{Share: true}).execute(t.Context(), t, jobWith(bot))
	eventually(t, "the transfer has begun", func() bool { return midway.Err() != nil })
	thaw := relay.freeze(t)
	cut()
	said.await(t, "Lost the NATS server")
	thaw()
	must(t, wait())
	if fetches.Load() != 1 {
		t.Errorf("the bot was fetched %d times", fetches.Load())
	}
}

func TestABotThatAWorkerCannotReadyHoldsUpOnlyItsOwnGames(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	slow, broken, good := keptBot(t, "slow@1", "1"), keptBot(t, "broken@1", "2"), keptBot(t, "good@1", "3")
	var refusals atomic.Int32
	said := runWorker(t, server, fetching(func(ctx context.Context, digest string, _ io.Reader) error {
		switch digest {
		case slow.Program.Digest():
			<-ctx.Done()
			return ctx.Err()
		case broken.Program.Digest():
			refusals.Add(1)
			return errors.New("it needs a compiler")
		}
		return nil
	}))
	runner := startRun(t, server, Run{Share: true})
	runner.execute(t.Context(), t, jobWith(slow))
	wait := runner.execute(t.Context(), t, jobWith(broken))
	said.await(t, "cannot play here: it needs a compiler")
	must(t, runner.execute(t.Context(), t, jobWith(good))())
	if err := wait(); !errors.Is(err, tournament.ErrUnplayable) || !strings.Contains(err.Error(), `cannot play the bot "broken@1": it needs a compiler`) {
		t.Errorf("the broken bot's game ended with %v", err)
	}
	runner.said.await(t, "fetching and building")

	runWorker(t, server, fetching(func(context.Context, string, io.Reader) error { return nil })).await(t, "Fetched")
	must(t, runner.execute(t.Context(), t, jobWith(broken))())
	if refusals.Load() != 1 {
		t.Errorf("the broken bot was fetched %d times", refusals.Load())
	}
}

func TestARunnerGivesOutOnlyWhatItShares(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	runWorker(t, server, Worker{Find: having("b"), Sandbox: true})
	playing, other := keptBot(t, "alice@1", "1"), keptBot(t, "bob@1", "2")
	sharing, private := startRun(t, server, Run{Share: true}), startRun(t, server, Run{})
	sharing.execute(t.Context(), t, jobWith(playing))
	private.execute(t.Context(), t, jobWith(playing))
	sharing.said.await(t, "no worker fetches this run's bots; start one with planetwars worker --fetch-bots --sandbox")
	private.said.await(t, `no worker has the bot "alice@1"`)

	conn := admin(t, server).Conn()
	for what, c := range map[string]struct {
		runner  *testRunner
		request chunkRequest
		given   bool
	}{
		"a bot of a job":    {sharing, chunkRequest{Digest: playing.Program.Digest()}, true},
		"a bot of no job":   {sharing, chunkRequest{Digest: other.Program.Digest()}, false},
		"a negative offset": {sharing, chunkRequest{Digest: playing.Program.Digest(), Offset: -1}, false},
		"a private bot":     {private, chunkRequest{Digest: playing.Program.Digest()}, false},
		"it by its digest":  {private, chunkRequest{Digest: playing.Digest}, false},
	} {
		body, err := json.Marshal(c.request)
		must(t, err)
		reply, err := conn.Request(c.runner.queue.subject(fetches), body, testPatience)
		if given := err == nil && len(reply.Data) > 0; given != c.given {
			t.Errorf("asking for %s: given is %v, with error %v", what, given, err)
		}
	}
}

func TestABrokenTransferIsNoRefusal(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	bot := keptBot(t, "alice@1", "1")
	runner := startRun(t, server, Run{Share: true})
	bot.Program.Close()
	said := runWorker(t, server, fetching(func(_ context.Context, _ string, parcel io.Reader) error {
		_, err := io.ReadAll(parcel)
		return err
	}))
	ctx, retire := context.WithCancel(t.Context())
	runner.execute(ctx, t, jobWith(bot))
	runner.said.await(t, "Cannot send a bot")
	said.await(t, "transfer broke off")
	retire()
	must(t, runner.execute(t.Context(), t, jobWith(keptBot(t, "twin@1", "1")))())
}

func TestAWorkerFetchesOnlyWithTheSandbox(t *testing.T) {
	w := fetching(nil)
	w.Sandbox = false
	wantError(t, w.Run(t.Context(), Server{URL: "nats://%"}), "only if it plays them in the sandbox")
}

func TestTheCacheDropsWhatNoRunAsksAbout(t *testing.T) {
	s := newBotCache(2)
	var released []string
	for _, digest := range []string{"stale", "wanted"} {
		bot := fetchedBot{release: func() error {
			released = append(released, digest)
			return nil
		}}
		s.fill(digest, func() (fetchedBot, bool) { return bot, true }, func() {})
	}
	s.fetchers.Wait()
	for _, p := range s.entries {
		p.lastUsed = p.lastUsed.Add(-2 * dropAfter)
	}
	s.get("wanted")
	must(t, s.dropUnused(time.Now()))
	if fmt.Sprint(released) != "[stale]" || s.get("stale") != nil {
		t.Errorf("it released %q", released)
	}
	must(t, s.close())
	if fmt.Sprint(released) != "[stale wanted]" {
		t.Errorf("in the end it released %q", released)
	}
}
