package simulate

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// cores is read once, as the runtime may change its mind when a container's limits change.
var cores = sync.OnceValue(func() int { return runtime.GOMAXPROCS(0) })

// workersFor returns how many workers share so many jobs.
func workersFor(jobs int) int { return max(1, min(cores(), jobs)) }

// A lane is the run of jobs that one core does first. It fills a cache line.
type lane struct {
	taken atomic.Int64
	_     [56]byte
}

// inParallel does the jobs from 0 up to a count, and returns the error of the first that has one.
//
// Moving a game to another core's cache takes as long as its turn. So each core begins with the
// same jobs in every call, and only then helps the others.
func inParallel(workers, count int, do func(worker, job int) error) error {
	errs, lanes := make([]error, count), make([]lane, workers)
	share := max(1, count/(64*workers))
	work := func(worker int) {
		own := currentCore(worker)
		for i := range workers {
			n := (own + i) % workers
			begin, end := n*count/workers, (n+1)*count/workers
			for first := begin; first < end; {
				first = begin + int(lanes[n].taken.Add(int64(share))) - share
				for job := first; job < min(first+share, end); job++ {
					if err := do(worker, job); err != nil {
						errs[job] = err
					}
				}
			}
		}
	}
	if workers == 1 {
		work(0)
		return cmp.Or(errs...)
	}
	// This goroutine only waits. Were it to work, the scheduler would hold the newest back for it,
	// for longer than many jobs take.
	var all sync.WaitGroup
	for worker := range workers {
		all.Go(func() { work(worker) })
	}
	all.Wait()
	return cmp.Or(errs...)
}
