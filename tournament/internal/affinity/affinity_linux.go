package affinity

import (
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// confined counts the goroutines that are confined to each core, by its number.
var confined = struct {
	sync.Mutex
	byCore map[int]int
}{byCore: map[int]int{}}

// Confine keeps the calling goroutine on one core until it calls release. It takes a core
// that no other has, if there is one.
func Confine() (release func()) {
	runtime.LockOSThread()
	allowed := Current()
	core, found := claimCore(allowed)
	if !found {
		return runtime.UnlockOSThread
	}
	var only Set
	only.cores.Set(core)
	only.apply()
	return func() {
		allowed.apply()
		releaseCore(core)
		runtime.UnlockOSThread()
	}
}

// claimCore prefers the core that the thread is on, which the kernel chose knowing of other programs.
func claimCore(allowed Set) (core int, found bool) {
	choices := allowed.list()
	if len(choices) < 2 {
		return 0, false
	}
	if here := slices.Index(choices, currentCore()); here > 0 {
		choices = slices.Concat(choices[here:], choices[:here])
	}
	confined.Lock()
	defer confined.Unlock()
	core = slices.MinFunc(choices, func(a, b int) int { return confined.byCore[a] - confined.byCore[b] })
	confined.byCore[core]++
	return core, true
}

func releaseCore(core int) {
	confined.Lock()
	defer confined.Unlock()
	confined.byCore[core]--
}

func currentCore() int {
	var core uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0) // Any core will do.
	return int(core)
}

// A Set is the cores on which a thread may run.
type Set struct{ cores unix.CPUSet }

// Current returns the set of the calling thread, which is empty if the system does not say.
func Current() (s Set) {
	_ = unix.SchedGetaffinity(0, &s.cores)
	return s
}

// Adopt gives the set to the calling thread, and so to the processes that it starts, until it
// calls restore. The goroutine must be locked to its thread.
func (s Set) Adopt() (restore func()) {
	before := Current()
	if before == s {
		return func() {}
	}
	s.apply()
	return before.apply
}

// apply may fail, which costs only time.
func (s Set) apply() { _ = unix.SchedSetaffinity(0, &s.cores) }

func (s Set) list() (cores []int) {
	for core, count := 0, s.cores.Count(); len(cores) < count; core++ {
		if s.cores.IsSet(core) {
			cores = append(cores, core)
		}
	}
	return cores
}
