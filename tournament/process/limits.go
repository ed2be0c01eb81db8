package process

import (
	"fmt"
	"sync"
	"syscall"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/proc"
)

// CanLimitMemory reports whether this system can enforce [Bot.MemoryLimit].
const CanLimitMemory = proc.Available

// sampleLimits returns the error for a limit that the bot has passed, or nil. It
// looks once in a checkInterval, and less often if looking is slow.
func (b *Bot) sampleLimits(now time.Time) error {
	const mostOverhead, longestGap = 10, 200 * time.Millisecond
	if b.maxProcesses == 0 && b.MemoryLimit == 0 || now.Before(b.nextLimitCheck) {
		return nil
	}
	err := b.overLimit()
	b.nextLimitCheck = now.Add(min(max(checkInterval, mostOverhead*time.Since(now)), longestGap))
	return err
}

func (b *Bot) overLimit() error {
	processes := b.processes()
	if b.maxProcesses > 0 && len(processes) > b.maxProcesses {
		return fmt.Errorf("it ran more than the limit of %d processes", b.maxProcesses)
	}
	if b.MemoryLimit > 0 && proc.Exceed(processes, b.MemoryLimit) {
		return ErrTooLarge
	}
	return nil
}

// earlierMemoryKills is first called before any bot starts.
var earlierMemoryKills = sync.OnceValue(proc.MemoryKills)

// killedForMemory reports whether a bot that has ended may be a victim of the host's
// lack of memory.
func (b *Bot) killedForMemory() bool {
	const reportedByShell = 128 + int(syscall.SIGKILL)
	status, _ := b.cmd.ProcessState.Sys().(syscall.WaitStatus)
	killed := status.Signaled() && status.Signal() == syscall.SIGKILL || status.ExitStatus() == reportedByShell
	return killed && proc.MemoryKills() > earlierMemoryKills()
}
