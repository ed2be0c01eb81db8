//go:build !linux

package process

// CanLimitMemory reports whether this system can enforce [Bot.MemoryLimit].
const CanLimitMemory = false

// Without Linux's /proc, a bot is known only by its group.

func (*Bot) descendants() []int { return nil }
func killAll([]int)             {}
func (*Bot) killPipeHolders()   {}
func residentBytes([]int) int64 { return 0 }
