package process_test

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/tournament/process"
)

func TestRunReportsTheEndAndLeavesNoChild(t *testing.T) {
	var child strings.Builder
	command := process.Command{Args: []string{"sh", "-c", "sleep 100 >/dev/null 2>&1 & printf $!; exit 3"}}
	err := process.Run(t.Context(), command, 0, &child, io.Discard)
	if exit, ok := errors.AsType[*process.ExitError](err); !ok || exit.Status != "exit status 3" {
		t.Fatalf("got error %v", err)
	}
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(time.Millisecond) {
		stat, err := os.ReadFile("/proc/" + child.String() + "/stat")
		if err != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("the child lives on: %s", stat)
		}
	}
}
