package cmd

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// diarist notes its process, and planet 0's ships on each turn. It never answers a sixth.
const diarist = `echo $$ >>pids; n=0
while read -r kind x y owner ships rest; do
	[ "$kind $x" = "P 0" ] && seen="$seen $ships"
	[ "$kind" = go ] || continue
	echo $seen >seen.$$; n=$((n + 1))
	[ $n = 6 ] && sleep 600
	echo go
done`

func TestPlayRestartsABotForAnUndoAndStopsItOnCtrlC(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"bot.sh": diarist})
	server := startPlay(t, dir, "four-planets", "sh bot.sh", "--turn-time", "0")
	send := func(version int, name, orders string) error {
		response, err := http.Post(server.url+"api/"+name, "", strings.NewReader(fmt.Sprintf(`{"version":%d,"orders":[%s]}`, version, orders)))
		if err != nil {
			return err
		}
		return response.Body.Close()
	}
	for version, step := range [][2]string{{"turn"}, {"turn", "[0,2,50]"}, {"turn"}, {"undo"}, {"undo"}, {"turn", "[0,2,7]"}, {"turn"}, {"turn"}, {"turn"}} {
		if err := send(version, step[0], step[1]); err != nil {
			t.Fatal(err)
		}
	}
	unanswered := make(chan error)
	go func() { unanswered <- send(9, "turn", "") }()
	pids := lines(filepath.Join(dir, "pids"))
	eventually(t, "the last process has seen just the game that stands", func() bool {
		return slices.Equal(lines(filepath.Join(dir, "seen."+pids[len(pids)-1])), []string{"100 105 103 108 113 118"})
	})

	if err := server.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	<-unanswered
	if err := server.cmd.Wait(); err != nil {
		t.Errorf("%v\n%s", err, server.stderr)
	}
	for _, word := range pids {
		if pid, _ := strconv.Atoi(word); syscall.Kill(pid, 0) == nil {
			t.Errorf("process %d, of %v, is still there", pid, pids)
		}
	}
}
