package cmd

import (
	"flag"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var otherRelease = flag.String("release", "", "the absolute path of another planetwars, for BenchmarkAgainstARelease")

// A cost is what a command took, with its children.
type cost struct{ wall, cpu time.Duration }

func (c *cost) add(more cost) {
	c.wall += more.wall
	c.cpu += more.cpu
}

// A contender is a planetwars, with a folder of its own to work in.
type contender struct{ program, dir string }

func (c contender) run(b *testing.B, args ...string) cost {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), c.program, args...)
	cmd.Dir = c.dir
	began := time.Now()
	output(b, cmd)
	return cost{time.Since(began), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
}

func (c contender) bytes(b *testing.B) (total float64) {
	b.Helper()
	err := filepath.WalkDir(c.dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			total += float64(info.Size())
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return total
}

// race has both run a command in turn, and reports how many times quicker ours is.
func race(b *testing.B, ours, theirs contender, args ...string) {
	var our, their cost
	for b.Loop() {
		our.add(ours.run(b, args...))
		their.add(theirs.run(b, args...))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(our.wall.Seconds()/float64(b.N), "our-s")
	b.ReportMetric(their.wall.Seconds()/float64(b.N), "their-s")
	b.ReportMetric(float64(their.wall)/float64(our.wall), "wall-ratio")
	b.ReportMetric(float64(their.cpu)/float64(our.cpu), "cpu-ratio")
}

func BenchmarkAgainstARelease(b *testing.B) {
	if *otherRelease == "" {
		b.Skip("it runs with -release")
	}
	build(b)
	contenders := func(b *testing.B) (ours, theirs contender) {
		return contender{filepath.Join(binDir, "planetwars"), b.TempDir()}, contender{*otherRelease, b.TempDir()}
	}
	b.Run("tournament", func(b *testing.B) {
		ours, theirs := contenders(b)
		race(b, ours, theirs, "tournament")
		b.ReportMetric(ours.bytes(b)/float64(b.N)/1e6, "our-MB")
		b.ReportMetric(theirs.bytes(b)/float64(b.N)/1e6, "their-MB")
	})
	for _, disk := range [][]string{{"go"}, {"python"}, {"go", "--sandbox"}} {
		b.Run("disk/"+strings.Join(disk, ""), func(b *testing.B) {
			ours, theirs := contenders(b)
			play := append([]string{"tournament", "bot", "basicbot", "--maps", "1-50"}, disk[1:]...)
			for _, c := range []contender{ours, theirs} {
				c.run(b, "new", "bot", "--lang", disk[0])
				c.run(b, play...) // to build it
			}
			race(b, ours, theirs, play...)
		})
	}
	b.Run("million", func(b *testing.B) {
		ours, theirs := contenders(b)
		play := []string{"tournament", "--in-process", "--replays", "none", "--turns", "5", "--maps", "random:83334", "--out", "run"}
		ours.run(b, play...)
		theirs.run(b, play...)
		b.Run("report", func(b *testing.B) { race(b, ours, theirs, "report", "run") })
		b.Run("resume", func(b *testing.B) { race(b, ours, theirs, play...) })
	})
}
