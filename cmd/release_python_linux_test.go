package cmd

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"
	"time"
)

var releasePython = flag.String("python", "python3", "a Python with NumPy and Gymnasium, for BenchmarkAgainstARelease")

var pythonJobs = []job{
	pythonJob("env.reset"),
	pythonJob("env.step"),
	pythonJob("env.step, against max2"),
	pythonJob("env.step, of CartPole-v1"),
	pythonJob("env.save_state"),
	{"env.save_replay", python("env.save_replay", 1), nil},
	{"PlanetWarsParallelEnv.step", python("PlanetWarsParallelEnv.step", 1), nil},
	pythonJob("Simulator.step"),
	pythonJob("Simulator.observe"),
	{"Simulator.load", python("Simulator.load", 1), nil},
}

func pythonJob(call string) job { return job{call, python(call, 1), python(call, 256)} }

// python has this checkout's script time a call on so many games, with the release's package.
func python(call string, games int) task {
	return func(b *testing.B, r *release) func() cost {
		script, err := filepath.Abs("python/benchmark.py")
		if err != nil {
			b.Fatal(err)
		}
		return func() cost {
			took, err := time.ParseDuration(r.shell(b, fmt.Sprintf(`PYTHONPATH=$CHECKOUT/cmd/python/src %q -B %q %q %d`, *releasePython, script, call, games)))
			if err != nil {
				b.Fatal(err)
			}
			return cost{wall: took}
		}
	}
}
