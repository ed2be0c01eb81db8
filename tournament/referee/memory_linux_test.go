package referee_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// shell runs a script, in which "$@" is a child with the given actions.
func shell(script string, actions ...string) referee.Player {
	p := child(actions...)
	p.Command.Args = append([]string{"sh", "-c", script, "sh"}, p.Command.Args...)
	return p
}

func TestMemoryLimitCountsEveryProcessOfABot(t *testing.T) {
	t.Parallel()
	const allocate = "allocate 300"
	pids := filepath.Join(t.TempDir(), "pids")
	hog := []string{"start announce " + pids, "start " + allocate}
	for name, bot := range map[string]referee.Player{
		"itself":    child("2 "+allocate, "2 hang"),
		"a child":   child("start spawn "+os.DevNull+","+allocate, "2 hang"),
		"an orphan": shell(`("$@" &); sleep 60`, hog...),
		"a daemon":  shell(`read -r line; (env -i setsid "$@" >/dev/null 2>&1 &); sleep 60`, hog...),
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(bot, waiter)
			g.Rules.Memory = 150 << 20
			checkFault(t, record(t, g).Result, replay.Fault{Player: 1, Kind: replay.MemoryLimit, Detail: "150 MiB"})
		})
	}
	waitForEnd(t, announced(t, pids, 2))
}

func TestMemoryLimitSparesWhatIsReservedOrShared(t *testing.T) {
	t.Parallel()
	// The shell holds 16 MB, and twelve copies of itself share it.
	const pool = `data=$(head -c 16000000 /dev/zero | tr '\0' x); for i in 1 2 3 4 5 6 7 8 9 10 11 12; do (sleep 60; :) & done
		while read -r line; do [ "$line" = go ] && sleep 0.05 && echo go; done`
	for _, bot := range []referee.Player{child("each sleep 25"), shell(pool)} {
		g := newGame(bot, waiter)
		g.Rules.Memory = 150 << 20
		checkFault(t, record(t, g).Result, replay.Fault{})
	}
}

func TestRuntimesAreToldOfTheLimitBeforeTheBotsOwnOptions(t *testing.T) {
	t.Parallel()
	bot := child("1 log-variable JAVA_TOOL_OPTIONS", "1 log-variable NODE_OPTIONS", "1 log-variable GOMEMLIMIT", "2 exit 1")
	bot.Command.Env = append(bot.Command.Env, "JAVA_TOOL_OPTIONS=-Xss8m", "NODE_OPTIONS=", "GOMEMLIMIT=1GiB")
	g := newGame(bot, waiter)
	g.Rules.Memory = 512 << 20
	want := "-XX:ErgoHeapSizeLimit=369098752 -Xss8m\n--max-old-space-size=352\n1GiB\n"
	if got := record(t, g).Result.Faults[0].Stderr; got != want {
		t.Errorf("the bot got\n%s", got)
	}
}

// The host is made to look large, as it may be.
func TestJavaCollectsItsGarbageWithinTheLimit(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("javac"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	path := filepath.Join(t.TempDir(), "Litter.java")
	const source = `public class Litter {
		static Object last;
		public static void main(String[] args) throws Exception {
			for (int turn = 0; turn < 5; turn++) {
				for (int i = 0; i < 200_000; i++) last = new byte[1000];
				System.out.println("go");
			}
			Thread.sleep(60_000);
		}
	}`
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	g := newGame(referee.Player{Command: process.Command{Args: []string{"java", "-XX:MaxRAM=64g", "-XX:+UseSerialGC", path}}}, waiter)
	g.Rules.Memory = 256 << 20
	r := record(t, g)
	checkFault(t, r.Result, replay.Fault{})
	if said := r.Turns[0].Stderr[0]; strings.Contains(said, "Picked up") {
		t.Errorf("the replay has Java's notice: %s", said)
	}
}
