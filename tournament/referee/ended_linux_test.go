package referee_test

import (
	"os"
	"strings"
)

// spawns are the ways in which a child can start a process that must not outlive the game.
var spawns = []string{"spawn", "spawn-detached"}

func hasEnded(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err != nil || strings.Contains(string(stat), ") Z ")
}
