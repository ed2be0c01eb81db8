package proc

import (
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Available reports whether this system has /proc.
const Available = true

// Descendants returns the ids of a process's children, their children, and so on.
func Descendants(root int) []int {
	tree := []int{root}
	for i := 0; i < len(tree); i++ {
		for _, thread := range threadsOf(tree[i]) {
			for word := range strings.FieldsSeq(read(threadPath(tree[i], thread, "children"))) {
				if child, err := strconv.Atoi(word); err == nil {
					tree = append(tree, child)
				}
			}
		}
	}
	return tree[1:]
}

// markLimit is a resource limit that Linux has ignored since 2.4.25. A child
// inherits it, and keeps it through a new parent, session or environment.
const markLimit = unix.RLIMIT_LOCKS

// markBase keeps apart the marks of referees whose process ids coincide, as they do
// in containers. A process id has at most 22 bits.
var markBase = uint64(time.Now().UnixNano()) << 24 >> 2

func markOf(root int) uint64 { return markBase + uint64(root) }

// Mark lets [Family] recognise the processes that root starts from now on.
func Mark(root int) {
	var limit unix.Rlimit
	if unix.Prlimit(root, markLimit, nil, &limit) == nil {
		limit.Cur = markOf(root)
		_ = unix.Prlimit(root, markLimit, &limit, nil) // Failing that, there is its group.
	}
}

// Family returns the other processes that are in root's group or have its [Mark],
// orphans included. It looks at every process on the machine.
func Family(root int) (family []int) {
	for _, pid := range numberedEntries("/proc") {
		if pid != root && (inGroup(pid, root) || hasMark(pid, root)) {
			family = append(family, pid)
		}
	}
	return family
}

func inGroup(pid, root int) bool {
	group, err := unix.Getpgid(pid)
	return err == nil && group == root
}

func hasMark(pid, root int) bool {
	var limit unix.Rlimit
	return unix.Prlimit(pid, markLimit, nil, &limit) == nil && limit.Cur == markOf(root)
}

// WritersTo returns the other processes whose stdout or stderr is the pipe that
// this one has open as fd.
func WritersTo(fd int) (writers []int) {
	pipe, err := os.Readlink("/proc/self/fd/" + strconv.Itoa(fd))
	if err != nil {
		return nil
	}
	for _, pid := range numberedEntries("/proc") {
		stdout, _ := os.Readlink(path(pid, "fd/1"))
		stderr, _ := os.Readlink(path(pid, "fd/2"))
		if pid != os.Getpid() && (stdout == pipe || stderr == pipe) {
			writers = append(writers, pid)
		}
	}
	return writers
}

// Kill ends the processes.
func Kill(pids []int) { signal(pids, unix.SIGKILL) }

// Suspend keeps the processes from running until [Resume].
func Suspend(pids []int) { signal(pids, unix.SIGSTOP) }

// Resume undoes [Suspend].
func Resume(pids []int) { signal(pids, unix.SIGCONT) }

func signal(pids []int, s unix.Signal) {
	for _, pid := range pids {
		_ = unix.Kill(pid, s) // It may have ended.
	}
}
