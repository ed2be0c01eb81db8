package referee_test

import (
	"bufio"
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
)

// The test binary is its own misbehaving bot: "child" and a list of actions.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "child" {
		runChild(os.Args[2:])
	}
	// Most of these tests wait for a bot that sleeps, so more run at once than there are processors.
	if err := flag.Set("test.parallel", strconv.Itoa(4*runtime.GOMAXPROCS(0))); err != nil {
		panic(err)
	}
	m.Run()
}

// child returns a bot that waits out each turn, except as its actions say. An
// action is "WHEN VERB [ARGUMENT]", where WHEN is a turn, "start", "each", "after"
// (each "go") or "eof". In text, HOME stands for the bot's own planet, and NOW for
// the turn.
func child(actions ...string) referee.Player {
	self, _ := os.Executable()
	return referee.Player{Name: "child", Command: process.Command{
		Args: append([]string{self, "child"}, actions...),
		Env:  []string{"GORACE=atexit_sleep_ms=0"},
	}}
}

func runChild(actions []string) {
	home, turn := "0", 0
	perform := func(when ...string) {
		for _, action := range actions {
			words := append(strings.SplitN(action, " ", 3), "")
			for _, w := range when {
				if words[0] == w {
					act(words[1], strings.NewReplacer("HOME", home, "NOW", strconv.Itoa(turn)).Replace(words[2]))
				}
			}
		}
	}
	perform("start")
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch lines.Text() {
		case "go":
			turn++
			perform(strconv.Itoa(turn), "each")
			fmt.Println("go")
			perform("after")
		case "P 9 0 1 50 1":
			home = "1"
		}
	}
	perform("eof")
	os.Exit(0)
}

func act(verb, argument string) {
	number, _ := strconv.Atoi(argument)
	switch verb {
	case "print":
		fmt.Print(argument)
	case "print-kilobytes":
		os.Stdout.Write(bytes.Repeat([]byte("fifteen letters\n"), number<<6))
	case "log":
		fmt.Fprintln(os.Stderr, argument)
	case "log-megabytes":
		os.Stderr.Write(bytes.Repeat([]byte("fifteen letters\n"), number<<16))
	case "note":
		fmt.Fprintln(os.Stderr, "@note", argument)
	case "note-tree": // It has so many leaves, and is written only on the turn that is wanted.
		if leaves, turn, _ := strings.Cut(argument, " "); turn == os.Getenv("PLANETWARS_EXPLAIN") {
			number, _ = strconv.Atoi(leaves)
			fmt.Fprintf(os.Stderr, "@note {\"tree\":{\"kind\":\"max\",\"children\":[%s{}]}}\n", strings.Repeat(`{"label":"a leaf"},`, number-1))
		}
	case "repeat":
		for chunk := []byte(strings.Repeat(argument, 1000)); ; {
			os.Stdout.Write(chunk)
		}
	case "sleep":
		time.Sleep(time.Duration(number) * time.Millisecond)
	case "hang":
		time.Sleep(time.Minute)
	case "spin":
		for began := time.Now(); time.Since(began) < time.Minute; {
			runtime.Gosched()
		}
	case "compute": // It lasts for so many milliseconds of this thread's processor time.
		compute(time.Duration(number) * time.Millisecond)
	case "spinners":
		runtime.GOMAXPROCS(number + 2)
		for range number {
			go compute(time.Minute)
		}
	case "log-stat": // It logs that of the process announced in a file.
		pid, _ := os.ReadFile(argument)
		stat, _ := os.ReadFile("/proc/" + strings.TrimSpace(string(pid)) + "/stat")
		os.Stderr.Write(stat)
	case "log-variable":
		fmt.Fprintln(os.Stderr, os.Getenv(argument))
	case "exit":
		os.Exit(number)
	case "die":
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
		time.Sleep(time.Minute)
	case "close-stdout":
		os.Stdout.Close()
	case "ignore-signals":
		signal.Ignore(syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGPIPE)
	case "allocate":
		hoard := bytes.Repeat([]byte{1}, number<<20)
		time.Sleep(time.Minute)
		runtime.KeepAlive(hoard)
	case "announce":
		announce(argument, os.Getpid())
	case "spawn", "spawn-detached": // FILE[,ACTION] starts a grandchild that holds the pipes.
		file, action, _ := strings.Cut(argument, ",")
		args := child("start ignore-signals", "start "+action, "start hang").Command.Args
		if verb == "spawn-detached" {
			args = append([]string{"setsid"}, args...)
		}
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		if err := cmd.Start(); err != nil {
			panic(err)
		}
		announce(file, cmd.Process.Pid)
		time.Sleep(100 * time.Millisecond) // This lets setsid take effect.
	case "referee":
		stubborn := child("start ignore-signals", "start announce "+argument, "start spawn "+argument, "1 hang")
		_, _ = referee.Play(context.Background(), newGame(stubborn, stubborn))
	case "clocked-referee":
		g := newGame(child("2 announce "+argument, "2 compute 200"), waiter)
		g.Rules.TurnTime = time.Second
		printEnding(g)
	case "local-referee":
		g := newGame(waiter, local(botFunc(func(ctx context.Context, s *engine.State) ([]engine.Order, error) {
			if s.Turn == 1 {
				announce(argument, os.Getpid())
				compute(200 * time.Millisecond)
			}
			return nil, ctx.Err()
		})))
		g.Rules.TurnTime = time.Second
		printEnding(g)
	}
}

func printEnding(g referee.Game) {
	r, _ := referee.Record(context.Background(), g)
	fmt.Print(r.Result.Reason, " ", max(r.Timing(0).Slowest, r.Timing(1).Slowest).Milliseconds())
	os.Exit(0)
}

func compute(d time.Duration) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for end := threadTime() + d; threadTime() < end; {
		for range 100_000 {
			sink.Load()
		}
	}
}

var sink atomic.Int32

// announce appends a process id to a file.
func announce(path string, pid int) {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		panic(err)
	}
	defer file.Close()
	fmt.Fprintln(file, pid)
}
