package affinity

import (
	"runtime"
	"sync"
	"testing"
)

func TestEachGoroutineGetsACoreOfItsOwnAndGivesItBack(t *testing.T) {
	all := Current()
	var confined, ended sync.WaitGroup
	sets := make([]Set, len(all.list()))
	confined.Add(len(sets))
	for i := range sets {
		ended.Go(func() {
			runtime.LockOSThread() // The test looks at the same thread afterwards.
			defer runtime.UnlockOSThread()
			release := Confine()
			sets[i] = Current()
			confined.Done()
			confined.Wait()
			release()
			if Current() != all {
				t.Errorf("the thread is left on cores %v, want %v", Current().list(), all.list())
			}
		})
	}
	ended.Wait()
	taken := map[Set]bool{}
	for _, s := range sets {
		if len(s.list()) != 1 || taken[s] {
			t.Errorf("a goroutine has cores %v, want one to itself", s.list())
		}
		taken[s] = true
	}
}
