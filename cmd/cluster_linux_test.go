package cmd

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// A site is a folder with a NATS server on loopback, in which commands run.
type site struct {
	testing.TB
	dir     string
	options server.Options
	server  *server.Server
}

// napper is a bot that takes a moment over each game, and gives orders that
// depend on its seed.
const napper = `sleep "$1"; n=0; while read -r kind x y owner rest; do
	[ "$kind $owner" = "P 1" ] && echo "$n 0 $((PLANETWARS_SEED % 3))"
	n=$((n + 1)); [ "$kind" = go ] && { echo go; n=0; }
done; : `

var portsTried atomic.Int32

// freePort returns a port below those that the system hands out, so that no
// connection can take it while its server restarts.
func freePort(t testing.TB) int {
	const first, count = 20_000, 10_000
	// A process that another test started meanwhile would hold the trial's listener for a moment.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	for range count {
		port := first + (100*os.Getpid()+int(portsTried.Add(1)))%count
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			listener.Close()
			return port
		}
	}
	t.Fatal("no port is free")
	return 0
}

func newSite(t testing.TB, options server.Options) *site {
	build(t)
	s := &site{TB: t, dir: t.TempDir(), options: options}
	s.options.Host, s.options.Port, s.options.StoreDir, s.options.NoSigs = "127.0.0.1", freePort(t), t.TempDir(), true
	writeFiles(t, s.dir, map[string]string{"a.sh": napper + "a", "b.sh": napper + "b"})
	s.startServer()
	t.Cleanup(s.stopServer)
	return s
}

func (s *site) startServer() {
	var err error
	if s.server, err = server.NewServer(s.options.Clone()); err != nil {
		s.Fatal(err)
	}
	if s.server.Start(); !s.server.ReadyForConnections(time.Minute) {
		s.Fatal("the server did not start")
	}
}

func (s *site) stopServer() {
	s.server.Shutdown()
	s.server.WaitForShutdown()
	eventually(s, "the port is free", func() bool { // a process that another test is starting holds it for a moment
		connection, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", s.options.Port))
		return err != nil || connection.Close() != nil
	})
}

func (s *site) url() string { return fmt.Sprint("nats://127.0.0.1:", s.options.Port) }

// background starts planetwars on the server, with its output in a log file.
func (s *site) background(args ...string) (cmd *exec.Cmd, said func() string) {
	cmd = command(s, s.dir, "planetwars", append(args, "--nats", s.url())...)
	log, err := os.CreateTemp(s.TempDir(), "*.log")
	if err != nil {
		s.Fatal(err)
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	start(s, cmd)
	s.Cleanup(func() { _ = cmd.Wait() })
	return cmd, func() string { return strings.Join(lines(log.Name()), "\n") }
}

func (s *site) worker(args ...string) *exec.Cmd {
	cmd, said := s.background(append([]string{"worker"}, args...)...)
	eventually(s, "a worker is ready", func() bool { return strings.Contains(said(), "is ready") })
	return cmd
}

// games returns a folder's games in a fixed order, without their timings.
func (s *site) games(folder string) []string {
	games, timings := lines(filepath.Join(s.dir, folder, "games.jsonl")), regexp.MustCompile(`"think_total.*`)
	for i, game := range games {
		games[i] = timings.ReplaceAllString(game, "")
	}
	slices.Sort(games)
	return games
}

func (s *site) finish(runner *exec.Cmd, said func() string) {
	s.Helper()
	timer := time.AfterFunc(90*time.Second, func() { _ = runner.Process.Kill() })
	defer timer.Stop()
	if err := runner.Wait(); err != nil {
		s.Fatalf("%v: %v\n%s", runner, err, said())
	}
}

func (s *site) wantNoStreams() {
	s.Helper()
	if info, err := s.server.Jsz(nil); err != nil || info.Streams != 0 {
		s.Errorf("streams are left on the server: %+v, %v", info, err)
	}
}

var nappers = []string{"a=sh a.sh 0.1", "b=sh b.sh 0.1"}

func napperRun(folder string, more ...string) []string {
	return slices.Concat([]string{"tournament", "--maps", "1-6", "--turns", "10", "--turn-time", "0", "--out", folder, "random"}, nappers, more)
}

func TestAClusterEndsWithTheGamesOfALocalRun(t *testing.T) {
	t.Parallel()
	local := newSite(t, server.Options{})
	output(t, command(t, local.dir, "planetwars", napperRun("local", "--jobs", "8")...))
	want := local.games("local")

	type processes struct {
		runner, worker *exec.Cmd
		said           func() string
	}
	for name, upset := range map[string]func(*site, *processes){
		"a worker is killed": func(s *site, c *processes) {
			_ = c.worker.Process.Kill()
			s.worker(nappers...)
		},
		"a worker is interrupted": func(s *site, c *processes) {
			_ = c.worker.Process.Signal(syscall.SIGINT)
			if err := c.worker.Wait(); err != nil {
				s.Errorf("the worker ended with %v", err)
			}
			info, _ := s.server.Jsz(&server.JSzOptions{Accounts: true, Streams: true, Consumer: true})
			for _, stream := range info.AccountDetails[0].Streams {
				for _, consumer := range stream.Consumer {
					if consumer.Name == "jobs" && consumer.NumAckPending > 0 {
						s.Errorf("it kept %d games", consumer.NumAckPending)
					}
				}
			}
			s.worker(nappers...)
		},
		"the runner is killed": func(s *site, c *processes) {
			_ = c.runner.Process.Kill()
			_ = c.runner.Wait()
			c.runner, c.said = s.background(napperRun("remote")...)
		},
		"the server restarts": func(s *site, _ *processes) {
			s.stopServer()
			time.Sleep(500 * time.Millisecond)
			s.startServer()
		},
		"the server loses its storage": func(s *site, _ *processes) {
			s.stopServer()
			s.options.StoreDir = s.TempDir()
			s.startServer()
		},
	} {
		// The cases mostly wait, so they run at once whatever -parallel says.
		defer concurrently(t, name, func(t *testing.T) {
			s := newSite(t, server.Options{JetStream: true})
			c := &processes{worker: s.worker(append(nappers, "--jobs", "2")...)}
			c.runner, c.said = s.background(napperRun("remote")...)
			eventually(t, "some games are played", func() bool { return len(s.games("remote")) >= 4 })
			upset(s, c)
			s.finish(c.runner, c.said)
			if got := s.games("remote"); len(want) != 36 || !slices.Equal(got, want) {
				t.Errorf("got %d games, want %d:\n%s\n%s", len(got), len(want), strings.Join(got, "\n"), c.said())
			}
			s.wantNoStreams()
		})()
	}
}

// concurrently starts a subtest and returns a function that waits for it.
func concurrently(t *testing.T, name string, test func(*testing.T)) (wait func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		t.Run(name, test)
	}()
	return func() { <-done }
}

// The small payload sends every job and replay through the object store.
func TestTwoRunsShareAServerAndSayWhatIsMissing(t *testing.T) {
	t.Parallel()
	s := newSite(t, server.Options{JetStream: true, MaxPayload: 1024})
	runner, said := s.background(napperRun("remote", "--gauntlet", "random")...)
	eventually(t, "the runner misses a worker", func() bool { return strings.Contains(said(), "there is no worker") })
	s.worker(nappers[0], "--in-process", "--jobs", "2")
	comparer, compared := s.background("compare", "max2", "bully", "--elo1", "200", "--turn-time", "0")
	eventually(t, "the runner misses a bot", func() bool { return strings.Contains(said(), `no worker has the bot "b"`) })
	s.worker(nappers[1], "--in-process", "--jobs", "2")

	s.finish(runner, said)
	s.finish(comparer, compared)
	local := output(t, command(t, s.dir, "planetwars", "compare", "max2", "bully", "--elo1", "200", "--turn-time", "0", "--in-process"))
	if got := len(s.games("remote")); got != 24 || !strings.Contains(compared(), local) {
		t.Errorf("the tournament has %d games, and the comparison says\n%s\nwant\n%s", got, compared(), local)
	}
	s.wantNoStreams()
}

func TestAWorkerPlaysTheVersionThatWasNamed(t *testing.T) {
	t.Parallel()
	const idle = `while read -r line; do [ "$line" = go ] && echo go; done`
	const learner = "echo : >>memory; . ./memory"
	s := newSite(t, server.Options{JetStream: true})
	writeFiles(t, s.dir, map[string]string{
		"good/run.sh": ". ./terrain.txt", "good/terrain.txt": idle,
		"bad/run.sh": ". ./terrain.txt", "bad/terrain.txt": "echo go; exit 1",
		"wise/run.sh": learner, "wise/memory": idle + "\n", "dim/run.sh": learner, "dim/memory": "echo go; exit 1\n",
		"learner/run.sh": "echo >>memory; " + idle, "learner/planetwars.toml": `state = ["memory"]`,
	})
	s.worker("good", "bad", "wise", "dim")
	run := func(bots ...string) *exec.Cmd {
		args := []string{"tournament", "--nats", s.url(), "--maps", "1", "--turns", "3", "--turn-time", "0", "--format", "csv"}
		return command(t, s.dir, "planetwars", append(args, bots...)...)
	}
	if table := output(t, run("good", "bad")); !strings.Contains(table, "\n1,good,2,2,0,0,") {
		t.Errorf("bots that differ only in a data file gave\n%s", table)
	}
	if table := output(t, run("wise", "dim")); !strings.Contains(table, "\n1,wise,2,2,0,0,") {
		t.Errorf("bots that differ only in a file that they write gave\n%s", table)
	}
	if table := output(t, run("good", "learner")); !strings.Contains(table, ",learner,2,0,2,0,") {
		t.Errorf("a learner, which no worker has, gave\n%s", table)
	}
}

func TestServerTroubleIsExplainedWithoutSecrets(t *testing.T) {
	t.Parallel()
	const secret = "hunter2"
	s := newSite(t, server.Options{JetStream: true, Username: "ada", Password: secret})
	bare, gone := newSite(t, server.Options{}), newSite(t, server.Options{})
	gone.stopServer()
	with := func(credentials, url string) string { return strings.Replace(url, "//", "//"+credentials+"@", 1) }
	for url, want := range map[string]string{
		with("ada:"+secret, gone.url()):    "cannot reach a NATS server at " + gone.url(),
		bare.url():                         "start it with -js",
		with("eve:"+secret, s.url()):       "Authorization Violation",
		with("ada:"+secret+"%zz", s.url()): "malformed",
	} {
		for _, verb := range []string{"worker", "tournament"} {
			cmd := command(t, s.dir, "planetwars", verb, "--nats", url)
			if said, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), want) || strings.Contains(string(said), secret) {
				t.Errorf("%s, want %q: %v: %s", verb, want, cmd.ProcessState, said)
			}
		}
	}

	const spy = `sh -c "env >&2; echo go"`
	worker := command(t, s.dir, "planetwars", "worker", spy)
	worker.Env = append(worker.Env, "NATS_URL="+s.url(), "NATS_USER=ada", "NATS_PASSWORD="+secret)
	start(t, worker)
	t.Cleanup(func() { _ = worker.Wait() })
	output(t, command(t, s.dir, "planetwars", "tournament", "--nats", with("ada:"+secret, s.url()), "--maps", "1", "--out", "run", "max2", spy))
	err := filepath.WalkDir(filepath.Join(s.dir, "run"), func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); strings.Contains(string(data), secret) {
			t.Errorf("%s holds the password", path)
		}
		return err
	})
	if games := s.games("run"); err != nil || !strings.Contains(games[0], "PLANETWARS_SEED") {
		t.Errorf("the spy's environment was not recorded: %v", err)
	}
}

// BenchmarkCluster gives each worker twenty games of bots that sleep half a
// second. The time runs from the first result to the last.
func BenchmarkCluster(b *testing.B) {
	bots := []string{"a=sh a.sh 0.5", "b=sh b.sh 0.5"}
	for _, workers := range []int{1, 4, 16} {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			s := newSite(b, server.Options{JetStream: true})
			for range workers {
				s.worker(append(bots, "--jobs", "1")...)
			}
			for b.Loop() {
				folder, games := b.TempDir(), 20*workers
				runner, said := s.background(append([]string{"tournament", "--out", folder, "--turns", "2", "--maps", fmt.Sprint("random:", games/2)}, bots...)...)
				played := func(n int) func() bool {
					return func() bool { return len(lines(filepath.Join(folder, "games.jsonl"))) >= n }
				}
				eventually(b, "each worker has played", played(workers))
				began := time.Now()
				eventually(b, "the run ends", played(games))
				b.ReportMetric(float64(games-workers)/time.Since(began).Seconds(), "games/s")
				s.finish(runner, said)
			}
		})
	}
}

// BenchmarkRunner measures the runner's processor time for each whole game that
// it queues, checks and stores. One core can feed the inverse of that.
func BenchmarkRunner(b *testing.B) {
	for _, replays := range []string{"all", "none"} {
		b.Run("replays="+replays, func(b *testing.B) {
			const games = 1200
			s := newSite(b, server.Options{JetStream: true})
			s.worker("--in-process")
			for b.Loop() {
				runner, said := s.background("tournament", "--out", b.TempDir(), "--replays", replays)
				s.finish(runner, said)
				b.ReportMetric(games/(runner.ProcessState.UserTime()+runner.ProcessState.SystemTime()).Seconds(), "games/core-s")
			}
		})
	}
}
