package process

import (
	"fmt"
	"time"
)

// overLimit returns the error for a limit that the bot has passed, or nil.
func (b *Bot) overLimit() error {
	if b.maxProcesses == 0 && b.MemoryLimit == 0 {
		return nil
	}
	processes := append(b.descendants(), b.cmd.Process.Pid)
	if b.maxProcesses > 0 && len(processes) > b.maxProcesses {
		return fmt.Errorf("it ran more than the limit of %d processes", b.maxProcesses)
	}
	if b.MemoryLimit > 0 && residentBytes(processes) > b.MemoryLimit {
		return ErrTooLarge
	}
	return nil
}

// sampleLimits is like overLimit, but looks only once in a checkInterval.
func (b *Bot) sampleLimits(now time.Time) error {
	if now.Sub(b.limitsChecked) < checkInterval {
		return nil
	}
	b.limitsChecked = now
	return b.overLimit()
}
