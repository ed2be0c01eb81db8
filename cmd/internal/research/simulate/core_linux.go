package simulate

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// currentCore returns the number of the core that a worker is running on.
func currentCore(int) int {
	var core uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0) // Any number is safe.
	return int(core)
}
