package process

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// CanLimitMemory reports whether this system can enforce [Bot.MemoryLimit].
const CanLimitMemory = true

// descendants returns the ids of the bot's children, their children, and so on.
func (b *Bot) descendants() []int {
	if b.hasExited() {
		return nil
	}
	tree := []int{b.cmd.Process.Pid}
	for i := 0; i < len(tree); i++ {
		tasks := procPath(tree[i], "task/")
		for _, thread := range numberedEntries(tasks) {
			children, _ := os.ReadFile(tasks + strconv.Itoa(thread) + "/children") // it may have just ended
			for word := range strings.FieldsSeq(string(children)) {
				if child, err := strconv.Atoi(word); err == nil {
					tree = append(tree, child)
				}
			}
		}
	}
	return tree[1:]
}

func killAll(pids []int) {
	for _, pid := range pids {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended
	}
}

// killPipeHolders kills any orphan that left the bot's process group and still
// writes to its pipes.
func (b *Bot) killPipeHolders() {
	held := b.pipes.held()
	if held < 0 {
		return
	}
	pipe, err := os.Readlink("/proc/self/fd/" + strconv.Itoa(held))
	if err != nil {
		return
	}
	for _, pid := range numberedEntries("/proc") {
		for _, stream := range [...]string{"fd/1", "fd/2"} {
			if target, _ := os.Readlink(procPath(pid, stream)); target == pipe && pid != os.Getpid() {
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
		}
	}
}

// residentBytes returns the memory that the processes have touched. Reserved
// address space and mapped files do not count.
func residentBytes(pids []int) int64 {
	var kilobytes int64
	for _, pid := range pids {
		status, _ := os.ReadFile(procPath(pid, "status")) // it may have just ended
		for line := range bytes.Lines(status) {
			switch name, value, _ := strings.Cut(string(line), ":"); name {
			case "RssAnon", "RssShmem", "VmSwap":
				n, _ := strconv.ParseInt(strings.Trim(value, " \tkB\n"), 10, 64)
				kilobytes += n
			}
		}
	}
	return kilobytes << 10
}

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

func numberedEntries(dir string) []int {
	entries, _ := os.ReadDir(dir) // its process may have just ended
	var numbers []int
	for _, e := range entries {
		if n, err := strconv.Atoi(e.Name()); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
