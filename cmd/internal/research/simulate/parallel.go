package simulate

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// workersFor returns how many workers share so many jobs.
func workersFor(jobs int) int { return max(1, min(runtime.GOMAXPROCS(0), jobs)) }

// inParallel does the jobs from 0 up to a count, and returns the error of the first that has one.
func inParallel(workers, count int, do func(worker, job int) error) error {
	errs := make([]error, count)
	// Neighbouring jobs share cache lines, so a worker takes a few at a time.
	share := max(1, count/(16*workers))
	var taken atomic.Int64
	work := func(worker int) {
		for {
			first := int(taken.Add(int64(share))) - share
			if first >= count {
				return
			}
			for job := first; job < min(first+share, count); job++ {
				errs[job] = do(worker, job)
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
