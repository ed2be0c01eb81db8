package proc_test

import (
	"os/exec"
	"testing"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/proc"
)

func TestUsageNamesTheSleeperAboveAThread(t *testing.T) {
	for script, onTimer := range map[string]bool{
		"exec 3<&0; cat <&3 & exec sleep 100": true,
		"exec 3<&0; cat <&3 & wait":           false,
	} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
		if _, err := cmd.StdinPipe(); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = cmd.Wait() })
		root, want := cmd.Process.Pid, 0
		if onTimer {
			want = root
		}
		for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(time.Millisecond) {
			children := proc.Descendants(root)
			threads := proc.ReadUsage(append(children, root)).Threads
			if len(children) == 1 && !threads[root].Runnable && threads[children[0]].Sleeper == want {
				break
			}
			if time.Now().After(deadline) {
				t.Fatalf("%s: the threads are %+v, want sleeper %d", script, threads, want)
			}
		}
	}
}
