package proc

import (
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// The fields of a stat file, as proc(5) numbers them.
const (
	stateField     = 3
	firstTimeField = 14 // user, system, and the same for ended children
	lastTimeField  = 17
	niceField      = 19
	policyField    = 41
)

const tick = 10 * time.Millisecond // the unit of a stat file's times

// ReadUsage returns the processes' accounts. It has no threads on a kernel that
// keeps no scheduler statistics.
func ReadUsage(pids []int) Usage {
	u := Usage{Threads: map[int]Thread{}}
	own := readStat("/proc/self/stat")
	for _, pid := range pids {
		process := readStat(path(pid, "stat"))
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
			}
		}
	}
	return u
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
