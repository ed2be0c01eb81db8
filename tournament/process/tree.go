package process

import (
	"slices"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/proc"
)

// familyInterval spaces out the searches of the whole machine for a bot's orphans.
const familyInterval = 100 * time.Millisecond

// processes returns the ids of the bot and of all that it has started.
func (b *Bot) processes() []int {
	root := b.cmd.Process.Pid
	if b.plain && !b.hasExited() {
		return []int{root}
	}
	var tree []int
	if !b.hasExited() {
		tree = append(proc.Descendants(root), root)
	}
	// While there are orphans each call searches, so that no id is ever stale.
	if !b.hasOrphans && time.Since(b.familySought) < familyInterval {
		return tree
	}
	orphans := slices.DeleteFunc(proc.Family(root), func(pid int) bool { return slices.Contains(tree, pid) })
	b.hasOrphans, b.familySought = len(orphans) > 0, time.Now()
	return append(tree, orphans...)
}

func (b *Bot) readUsage() proc.Usage { return proc.ReadUsage(b.processes()) }

// setSuspended stops the bot's processes from running, or lets them go on.
func (b *Bot) setSuspended(suspend bool) {
	switch {
	case suspend && b.suspended == nil:
		b.suspended = b.processes()
		proc.Suspend(b.suspended)
	case !suspend:
		proc.Resume(b.suspended)
		b.suspended = nil
	}
}

// kill ends the bot's group, and the processes that have left it.
func (b *Bot) kill() {
	if b.MemoryLimit > 0 {
		b.familySought = time.Time{} // Not even the youngest orphan may outlive a limit.
	}
	processes := b.processes()
	b.group.kill()
	_ = b.cmd.Process.Kill() // It may have left its group, or ended.
	proc.Kill(slices.DeleteFunc(processes, func(pid int) bool { return pid == b.cmd.Process.Pid }))
	<-b.exited
}

// killPipeHolders kills any orphan that still writes to the bot's pipes.
func (b *Bot) killPipeHolders() {
	if held := b.pipes.held(); held >= 0 {
		proc.Kill(proc.WritersTo(held))
	}
}
