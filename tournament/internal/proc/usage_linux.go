package proc

import (
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// The fields of a stat file, as proc(5) numbers them.
const (
	stateField       = 3
	parentField      = 4
	childFaultsField = 11 // It counts page faults, of which even the briefest child has some.
	firstTimeField   = 14 // The times are user, system, and the same for ended children.
	lastTimeField    = 17
	niceField        = 19
	policyField      = 41
)

// tick is the unit of a stat file's times.
const tick = 10 * time.Millisecond

// ReadUsage returns the processes' accounts. It has no threads on a kernel that
// keeps no scheduler statistics.
func ReadUsage(pids []int) Usage {
	u := Usage{Threads: map[int]Thread{}}
	own := readStat("/proc/self/stat")
	processes := map[int]stat{}
	for _, pid := range pids {
		processes[pid] = readStat(path(pid, "stat"))
	}
	for pid, process := range processes {
		sleeper := sleeperAbove(pid, processes)
		u.Reaped += process.number(childFaultsField)
		for field := firstTimeField; field <= lastTimeField; field++ {
			u.Total += tick * time.Duration(process.number(field))
			u.TotalError += tick
		}
		for _, id := range threadsOf(pid) {
			account := strings.Fields(read(threadPath(pid, id, "schedstat")))
			if len(account) < 2 {
				continue
			}
			s := readStat(threadPath(pid, id, "stat"))
			u.Threads[id] = Thread{
				Ran:      time.Duration(number(account[0])),
				Waited:   time.Duration(number(account[1])),
				Runnable: s.field(stateField) == "R",
				OnDisk:   s.field(stateField) == "D",
				Yielding: s.number(niceField) > own.number(niceField) || s.isIdle() && !own.isIdle(),
				Sleeper:  sleeper,
			}
		}
	}
	return u
}

// AnyWorking reports whether any thread of the processes will go on without more input.
func AnyWorking(pids []int) bool {
	for _, pid := range pids {
		for _, id := range threadsOf(pid) {
			state := readStat(threadPath(pid, id, "stat")).field(stateField)
			if state == "R" || state == "D" || state == "S" && id == pid && sleepsOnTimer(pid) {
				return true
			}
		}
	}
	return false
}

// sleeperAbove returns pid or its nearest ancestor among processes that sleeps on a
// timer, or 0.
func sleeperAbove(pid int, processes map[int]stat) int {
	for range len(processes) {
		process, known := processes[pid]
		if !known {
			break
		}
		if process.field(stateField) == "S" && sleepsOnTimer(pid) {
			return pid
		}
		pid = int(process.number(parentField))
	}
	return 0
}

// sleepsOnTimer is false for a main thread that waits for another, or for input.
func sleepsOnTimer(pid int) bool {
	call, arguments, _ := strings.Cut(read(path(pid, "syscall")), " ")
	switch number(call) {
	case unix.SYS_NANOSLEEP, unix.SYS_CLOCK_NANOSLEEP:
		return true
	case unix.SYS_PSELECT6:
		return strings.HasPrefix(arguments, "0x0 ") // Older Pythons sleep by selecting on no descriptors.
	}
	return false
}

// A stat is the fields that follow the command's name, which may hold any text.
type stat []string

func readStat(name string) stat {
	text := read(name)
	return strings.Fields(text[strings.LastIndexByte(text, ')')+1:])
}

func (s stat) field(n int) string {
	if n-stateField >= len(s) {
		return ""
	}
	return s[n-stateField]
}

func (s stat) number(field int) int64 { return number(s.field(field)) }

func (s stat) isIdle() bool { return s.number(policyField) == unix.SCHED_IDLE }
