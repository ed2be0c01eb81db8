package cmd

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// largeMap scatters planets as densely as the contest's maps, with a home at
// each end.
func largeMap(planets int) string {
	rng, side := rand.New(rand.NewPCG(1, 1)), 1
	for side*side < 4*planets {
		side++
	}
	var b strings.Builder
	fmt.Fprintf(&b, "P -2 -2 1 100 5\nP %d %[1]d 2 100 5\n", 5*side/2)
	for _, cell := range rng.Perm(side * side)[:planets-2] {
		fmt.Fprintf(&b, "P %g %g 0 %d %d\n", 2.5*float64(cell%side), 2.5*float64(cell/side), 1+rng.IntN(100), 1+rng.IntN(5))
	}
	return b.String()
}

// peakMemory follows a process's own peak, which its rusage mixes with its
// children's and its parent's.
func peakMemory(pid int) (kilobytes int) {
	for ; ; time.Sleep(time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, peak, running := strings.Cut(string(status), "VmHWM:")
		if !running {
			return kilobytes
		}
		kilobytes, _ = strconv.Atoi(strings.Fields(peak)[0])
	}
}

// BenchmarkSlowestTurn reports each searching bot's longest think in a game
// against max2 on a large map.
func BenchmarkSlowestTurn(b *testing.B) {
	for _, planets := range []int{230, 1000} {
		for _, bot := range []string{"basicbot", "maxungreedy", "max2", "maxminmax2", "leaderattack", "champion"} {
			b.Run(fmt.Sprintf("planets=%d/%s", planets, bot), func(b *testing.B) {
				dir := b.TempDir()
				writeFiles(b, dir, map[string]string{"map.txt": largeMap(planets)})
				build(b)
				for b.Loop() {
					output(b, command(b, dir, "playgame", "map.txt", bot, "max2", "--replay", "game.json"))
					r, _ := readReplay(b, filepath.Join(dir, "game.json"))
					var slowest time.Duration
					for _, turn := range r.Turns[1:] {
						slowest = max(slowest, turn.Think[0])
					}
					b.ReportMetric(1000*slowest.Seconds(), "slowest-ms")
					b.ReportMetric(float64(len(r.Result.Faults)), "faults")
				}
			})
		}
	}
}
