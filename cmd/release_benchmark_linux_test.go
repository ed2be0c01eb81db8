package cmd

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var releaseCheckout = flag.String("release", "", "the absolute path of a checkout of another release, for BenchmarkAgainstARelease")

// A job is a line of the table. Either task may be nil.
type job struct {
	name         string
	small, large task
}

// A task gets a release ready, and returns what it does in each round. That is nil if the release
// lacks the command.
type task func(b *testing.B, r *release) (round func() cost)

// A cost is what a round took. Its processor time has that of all children, or is 0 if unknown.
type cost struct{ wall, cpu time.Duration }

// BenchmarkAgainstARelease has this checkout and another do each job in turn, and prints the
// tables of docs/figures.md.
func BenchmarkAgainstARelease(b *testing.B) {
	if *releaseCheckout == "" {
		b.Skip("it runs with -release")
	}
	ours, theirs := newRelease(b, ".."), newRelease(b, *releaseCheckout)
	var runs, calls strings.Builder
	for _, j := range wholeRuns {
		if r := race(b, "runs/"+j.name, j.large, ours, theirs); r.hasRun() {
			fmt.Fprintf(&runs, "| %s | %s | %s | %s |\n", j.name, brief(r.theirs.cpu), brief(r.ours.cpu), gain(r.theirs.cpu, r.ours.cpu))
		}
	}
	for _, group := range []struct {
		name string
		jobs []job
	}{{"commands", commandJobs}, {"requests", requestJobs}, {"python", pythonJobs}} {
		for _, j := range group.jobs {
			name := group.name + "/" + strings.ReplaceAll(j.name, "/", ".")
			small, large := race(b, name+"/small", j.small, ours, theirs), race(b, name+"/large", j.large, ours, theirs)
			if small.hasRun() || large.hasRun() {
				fmt.Fprintf(&calls, "| `%s` | %s | %s |\n", j.name, small.cells(), large.cells())
			}
		}
	}
	fmt.Printf("\n| Processor time | The release | Now | Gain |\n|---|--:|--:|--:|\n%s", &runs)
	fmt.Printf("\n| Wall time | Small | Gain | Large | Gain |\n|---|--:|--:|--:|--:|\n%s\n", &calls)
}

// A raceResult has the median cost of each release.
type raceResult struct{ ours, theirs cost }

func (r raceResult) hasRun() bool { return r.ours.wall > 0 }

func (r raceResult) cells() string {
	if !r.hasRun() {
		return " | "
	}
	return brief(r.ours.wall) + " | " + gain(r.theirs.wall, r.ours.wall)
}

func race(b *testing.B, name string, t task, ours, theirs *release) (result raceResult) {
	if t == nil {
		return result
	}
	b.Run(name, func(b *testing.B) {
		ourRound, theirRound := t(b, ours), t(b, theirs)
		var our, their []cost
		for b.Loop() {
			our = append(our, ourRound())
			if theirRound != nil {
				their = append(their, theirRound())
			}
		}
		result = raceResult{medianCost(our), medianCost(their)}
		b.ReportMetric(float64(result.ours.wall), "ns/op")
		if theirRound == nil {
			return
		}
		b.ReportMetric(float64(result.theirs.wall)/float64(result.ours.wall), "wall-gain")
		if result.ours.cpu > 0 {
			b.ReportMetric(1000*result.ours.cpu.Seconds(), "cpu-ms")
			b.ReportMetric(float64(result.theirs.cpu)/float64(result.ours.cpu), "cpu-gain")
		}
	})
	return result
}

func medianCost(costs []cost) cost {
	if len(costs) == 0 {
		return cost{}
	}
	var walls, cpus []time.Duration
	for _, c := range costs {
		walls, cpus = append(walls, c.wall), append(cpus, c.cpu)
	}
	slices.Sort(walls)
	slices.Sort(cpus)
	return cost{walls[len(walls)/2], cpus[len(cpus)/2]}
}

// brief gives a time to two or three figures.
func brief(d time.Duration) string {
	value, unit := d.Seconds(), "s"
	switch {
	case d < time.Millisecond:
		value, unit = 1e6*value, "µs"
	case d < time.Second:
		value, unit = 1e3*value, "ms"
	}
	if value < 10 {
		return fmt.Sprintf("%.1f %s", value, unit)
	}
	return fmt.Sprintf("%.0f %s", value, unit)
}

func gain(theirs, ours time.Duration) string {
	if theirs == 0 {
		return "new"
	}
	return fmt.Sprintf("%.1f×", float64(theirs)/float64(ours))
}

// A release is a checkout's commands, with a folder of its own to work in.
type release struct {
	bin, dir string
	env      []string
	made     map[string]bool // These are the inputs that the folder has.
	serial   int
}

// newRelease builds a checkout as a plain "go install" does.
func newRelease(b *testing.B, checkout string) *release {
	checkout, err := filepath.Abs(checkout)
	if err != nil {
		b.Fatal(err)
	}
	r := &release{bin: b.TempDir(), dir: b.TempDir(), made: map[string]bool{}}
	install := exec.CommandContext(b.Context(), "go", "install", "./cmd/playgame", "./cmd/planetwars")
	install.Dir, install.Env = checkout, append(os.Environ(), "GOBIN="+r.bin)
	output(b, install)
	r.env = append(os.Environ(), "PATH="+r.bin+":"+os.Getenv("PATH"), "CHECKOUT="+checkout, "XDG_CACHE_HOME="+b.TempDir(), "XDG_CONFIG_HOME="+b.TempDir())
	writeFiles(b, r.dir, map[string]string{"wide.txt": largeMap(1000)})
	return r
}

// command first makes any of the [releaseInputs] that the arguments name. In those, {n} stands
// for a number that no other round has.
func (r *release) command(b *testing.B, program string, args ...string) *exec.Cmd {
	if program != "sh" {
		program = filepath.Join(r.bin, program)
	}
	cmd := exec.CommandContext(b.Context(), program)
	cmd.Dir, cmd.Env = r.dir, slices.Clip(r.env)
	for _, arg := range args {
		cmd.Args = append(cmd.Args, strings.ReplaceAll(arg, "{n}", strconv.Itoa(r.serial)))
		for word := range strings.FieldsSeq(arg) {
			r.make(b, word)
		}
	}
	return cmd
}

func (r *release) make(b *testing.B, input string) {
	if script, known := releaseInputs[input]; known && !r.made[input] {
		r.made[input] = true
		r.shell(b, script)
	}
}

func (r *release) shell(b *testing.B, script string) string {
	return strings.TrimSpace(output(b, r.command(b, "sh", "-ec", script)))
}

// measure runs a command, whose output goes to the null device. It may answer no or undecided,
// with status 1 or 3.
func measure(b *testing.B, cmd *exec.Cmd) cost {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	began := time.Now()
	if err := cmd.Run(); err != nil && !slices.Contains([]int{1, 3}, cmd.ProcessState.ExitCode()) {
		b.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return cost{time.Since(began), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
}
