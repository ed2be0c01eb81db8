//go:build unix && !portablepipes

package process

import (
	"errors"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// pipes holds our ends of a bot's pipes as non-blocking descriptors. One poll
// watches both bots, so a turn needs no other goroutine.
type pipes struct {
	stdin, stdout, stderr int
	stderrClosed          bool
	chunk                 [chunkSize]byte
}

// longestTransit is 0, because what a bot has written can be read at once.
const longestTransit = 0

// openPipes also returns the bot's standard input, output and error.
func openPipes() (p *pipes, child [3]*os.File, err error) {
	p = &pipes{stdin: -1, stdout: -1, stderr: -1}
	for i, ours := range [...]*int{&p.stdin, &p.stdout, &p.stderr} {
		var ends [2]int
		if ends, err = newPipe(); err == nil {
			if i == 0 {
				ends[0], ends[1] = ends[1], ends[0]
			}
			*ours, child[i] = ends[0], os.NewFile(uintptr(ends[1]), "pipe")
			err = syscall.SetNonblock(*ours, true)
		}
		if err != nil {
			p.close()
			closeFiles(child[:])
			return nil, child, os.NewSyscallError("pipe", err)
		}
	}
	return p, child, nil
}

// release gives up the bot's ends, once it has them.
func (*pipes) release(child [3]*os.File) { closeFiles(child[:]) }

func (p *pipes) close() {
	for _, fd := range [...]int{p.stdin, p.stdout, p.stderr} {
		if fd >= 0 {
			syscall.Close(fd)
		}
	}
}

// write sends as much of the call's input as the pipe takes.
func (p *pipes) write(c *Call) {
	switch n, err := writeNow(p.stdin, c.unsent); {
	case err == nil:
		c.unsent = c.unsent[n:]
	case !temporary(err):
		c.unsent = nil // The bot closed its input; its output will decide.
	}
	if c.Last && len(c.unsent) == 0 && p.stdin >= 0 {
		syscall.Close(p.stdin)
		p.stdin = -1
	}
}

// read returns the next bytes of a pipe, if any, and whether it has ended.
func (p *pipes) read(fd int) (chunk []byte, closed bool) {
	n, err := readNow(fd, p.chunk[:])
	if n > 0 {
		return p.chunk[:n], false
	}
	return nil, !temporary(err)
}

func temporary(err error) bool {
	return errors.Is(err, syscall.EAGAIN) || errors.Is(err, syscall.EINTR)
}

// pump waits up to the given time for any pipe to be ready, then moves what it
// can. It always drains stderr, even for a finished call.
func pump(calls []*Call, wait time.Duration) error {
	var watches [3 * maxCalls]unix.PollFd
	for i, c := range calls {
		p := c.Bot.pipes
		watches[3*i] = watch(p.stdin, unix.POLLOUT, !c.done && len(c.unsent) > 0)
		watches[3*i+1] = watch(p.stdout, unix.POLLIN, c.wantsOutput())
		watches[3*i+2] = watch(p.stderr, unix.POLLIN, !p.stderrClosed)
	}
	if err := poll(watches[:3*len(calls)], wait); err != nil {
		return err
	}
	for i, c := range calls {
		p := c.Bot.pipes
		if watches[3*i].Revents != 0 {
			p.write(c)
		}
		if watches[3*i+1].Revents != 0 {
			p.readOutput(c)
		}
		if watches[3*i+2].Revents != 0 {
			p.readStderr(c.Bot)
		}
	}
	return nil
}

func watch(fd int, events int16, wanted bool) unix.PollFd {
	if !wanted {
		fd = -1
	}
	return unix.PollFd{Fd: int32(fd), Events: events}
}

// readOutput empties stdout, up to the end of the reply.
func (p *pipes) readOutput(c *Call) {
	for full := true; full && c.wantsOutput(); {
		var chunk []byte
		chunk, c.Bot.stdoutClosed = p.read(p.stdout)
		c.Bot.stdout.add(chunk)
		full = len(chunk) == chunkSize
	}
}

// readStderr takes one pipeful at most, so that a flood cannot hold up the clock.
func (p *pipes) readStderr(b *Bot) {
	const pipeCapacity = 64 << 10
	for range pipeCapacity / chunkSize {
		var chunk []byte
		chunk, p.stderrClosed = p.read(p.stderr)
		if b.addStderr(chunk); len(chunk) < chunkSize {
			return
		}
	}
}

// held returns our end of a pipe that some process of the bot can still write
// to, or -1.
func (p *pipes) held() int {
	watches := [...]unix.PollFd{watch(p.stdout, unix.POLLIN, true), watch(p.stderr, unix.POLLIN, true)}
	if _, err := unix.Poll(watches[:], 0); err == nil || temporary(err) {
		for _, w := range watches {
			if w.Revents&unix.POLLHUP == 0 {
				return int(w.Fd)
			}
		}
	}
	return -1
}
