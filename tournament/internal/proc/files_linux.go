package proc

import (
	"strconv"

	"golang.org/x/sys/unix"
)

func path(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

func threadPath(pid, thread int, name string) string {
	return path(pid, "task/"+strconv.Itoa(thread)+"/"+name)
}

func threadsOf(pid int) []int {
	const linksWithOneThread = 3
	dir := path(pid, "task")
	var info unix.Stat_t
	if unix.Stat(dir, &info) == nil && info.Nlink == linksWithOneThread { // This is far quicker than a listing.
		return []int{pid}
	}
	return numberedEntries(dir)
}

// read returns a file's text, or "" if it cannot be read. It makes half the system
// calls of os.ReadFile, which a bot with many threads would feel.
func read(name string) string {
	fd, err := unix.Open(name, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer unix.Close(fd)
	var text []byte
	var chunk [2 << 10]byte
	for {
		n, _ := unix.Read(fd, chunk[:])
		if n <= 0 {
			return string(text)
		}
		text = append(text, chunk[:n]...)
	}
}

func numberedEntries(dir string) (numbers []int) {
	fd, err := unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer unix.Close(fd)
	var chunk [4 << 10]byte
	for {
		n, _ := unix.ReadDirent(fd, chunk[:])
		if n <= 0 {
			return numbers
		}
		_, _, names := unix.ParseDirent(chunk[:n], -1, nil)
		for _, name := range names {
			if name[0] <= '9' {
				numbers = append(numbers, int(number(name)))
			}
		}
	}
}

// number returns 0 for anything else.
func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}
