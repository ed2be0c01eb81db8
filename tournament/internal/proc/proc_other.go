//go:build !linux

//nolint:revive // the Linux files describe these
package proc

// Available reports whether this system has /proc.
const Available = false

func Descendants(int) []int    { return nil }
func Mark(int)                 {}
func Family(int) []int         { return nil }
func WritersTo(int) []int      { return nil }
func Kill([]int)               {}
func Suspend([]int)            {}
func Resume([]int)             {}
func Exceed([]int, int64) bool { return false }
func AnyWorking([]int) bool    { return false }
func MemoryKills() int64       { return 0 }
func ReadUsage([]int) Usage    { return Usage{} }
