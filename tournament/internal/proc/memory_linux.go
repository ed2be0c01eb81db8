package proc

import (
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// Exceed reports whether the processes together have touched more than limit bytes.
// A page that they share counts once. Reserved address space and mapped files do
// not count.
func Exceed(pids []int, limit int64) bool {
	pids = liveThreads(pids)
	// The first sum is quick, and never too small. The second can be too large if
	// a process ends while it is taken, so it must hold twice.
	return sum(pids, residentBytes) > limit && sum(pids, shareOfBytes) > limit && sum(withOwnMemory(pids), shareOfBytes) > limit
}

// liveThreads replaces each process whose main thread has ended, and so shows no
// memory, by one of its other threads.
func liveThreads(pids []int) []int {
	live := slices.Clone(pids)
	for i, pid := range pids {
		if readStat(path(pid, "stat")).field(stateField) != "Z" {
			continue
		}
		if threads := threadsOf(pid); len(threads) > 1 {
			live[i] = threads[1]
		}
	}
	return live
}

func sum(pids []int, bytes func(pid int) int64) (total int64) {
	for _, pid := range pids {
		total += bytes(pid)
	}
	return total
}

func residentBytes(pid int) int64 {
	return sumFields(read(path(pid, "status")), "RssAnon", "RssShmem", "VmSwap")
}

// shareOfBytes divides each page among the processes that use it.
func shareOfBytes(pid int) int64 {
	rollup := read(path(pid, "smaps_rollup"))
	if !strings.Contains(rollup, "Pss_Anon") { // It is missing before Linux 5.3, or if the process forbids it.
		return residentBytes(pid)
	}
	return sumFields(rollup, "Pss_Anon", "Pss_Shmem", "SwapPss")
}

// withOwnMemory leaves out each process that runs in another's address space, as a
// child does between vfork and exec.
func withOwnMemory(pids []int) (owners []int) {
	const compareMemory = 1 // This is KCMP_VM.
	for _, pid := range pids {
		borrows := slices.ContainsFunc(owners, func(owner int) bool {
			order, _, errno := unix.Syscall6(unix.SYS_KCMP, uintptr(pid), uintptr(owner), compareMemory, 0, 0, 0)
			return errno == 0 && order == 0
		})
		if !borrows {
			owners = append(owners, pid)
		}
	}
	return owners
}

// sumFields adds up, in bytes, the lines such as "Name: 12 kB" with the given names.
func sumFields(text string, names ...string) (bytes int64) {
	for line := range strings.Lines(text) {
		if name, value, _ := strings.Cut(line, ":"); slices.Contains(names, name) {
			bytes += number(strings.Trim(value, " \tkB\n")) << 10
		}
	}
	return bytes
}

// MemoryKills returns how many processes the system has killed for want of memory.
func MemoryKills() int64 {
	_, rest, _ := strings.Cut(read("/proc/vmstat"), "\noom_kill ")
	count, _, _ := strings.Cut(rest, "\n")
	return number(count)
}
