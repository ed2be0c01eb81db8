//go:build !unix || portablepipes

package process

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"time"
)

// pipes holds our ends of a bot's pipes, each served by a goroutine, because
// Windows pipes have no deadlines and cannot be polled. The portablepipes
// build tag tests this version on other systems.
type pipes struct {
	files      [3]*os.File
	botsStderr *os.File // We keep the bot's end, for writing marks.
	input      chan input
	written    chan struct{}
	stdout     chan []byte // It is closed at the end of the stream.
	stderr     chan []byte // An empty chunk stands for a mark.
	stop       chan struct{}
}

type input struct {
	data []byte
	last bool
}

// bufferedChunks lets a reply arrive whole while the referee is not looking.
const bufferedChunks = 256

// longestTransit bounds the wait for the end of a dead bot's stdout, which never comes
// if a child of the bot holds the pipe.
const longestTransit = time.Second

// openPipes also returns the bot's standard input, output and error.
func openPipes() (p *pipes, child [3]*os.File, err error) {
	p = &pipes{
		input: make(chan input, 1), written: make(chan struct{}, 1),
		stdout: make(chan []byte, bufferedChunks), stderr: make(chan []byte, bufferedChunks),
		stop: make(chan struct{}),
	}
	for i := range child {
		if p.files[i], child[i], err = os.Pipe(); err != nil {
			closeFiles(append(p.files[:], child[:]...))
			return nil, child, err
		}
	}
	p.files[0], child[0] = child[0], p.files[0]
	p.botsStderr = child[2]
	go p.feed(p.files[0])
	go p.collectStdout(p.files[1])
	go p.collectStderr(p.files[2])
	return p, child, nil
}

// release gives up the bot's ends that are of no use here, once it has them.
func (*pipes) release(child [3]*os.File) { closeFiles(child[:2]) }

// close does not wait for any file. On Windows, closing one cancels only a read or write
// that has reached the system, and waits for any other until the pipe's far end is closed.
func (p *pipes) close() {
	close(p.stop)
	for _, file := range append(p.files[:], p.botsStderr) {
		go file.Close()
	}
}

func (p *pipes) feed(w io.WriteCloser) {
	for {
		select {
		case next := <-p.input:
			_, _ = w.Write(next.data) // If the bot closed its input, its output will decide.
			if next.last {
				w.Close()
			}
			p.written <- struct{}{}
		case <-p.stop:
			return
		}
	}
}

func (p *pipes) collectStdout(r io.Reader) {
	defer close(p.stdout)
	for chunk := make([]byte, chunkSize); ; {
		n, err := r.Read(chunk)
		if err != nil || !p.deliver(p.stdout, chunk[:n]) {
			return
		}
	}
}

func (p *pipes) collectStderr(r io.Reader) {
	chunks := bufio.NewScanner(r)
	chunks.Split(splitAtMarks)
	for chunks.Scan() {
		if !p.deliver(p.stderr, chunks.Bytes()) {
			return
		}
	}
}

// deliver sends a copy of a chunk, and reports whether the pipes are still open.
func (p *pipes) deliver(chunks chan<- []byte, chunk []byte) bool {
	select {
	case chunks <- bytes.Clone(chunk):
		return true
	case <-p.stop:
		return false
	}
}

// write starts sending the call's input, unless an earlier one is stuck.
func (p *pipes) write(c *Call) {
	select {
	case p.input <- input{bytes.Clone(c.unsent), c.Last}:
	default:
	}
}

// pump waits up to the given time for any pipe to be ready, then moves what it
// can. It always drains stderr, even for a finished call.
func pump(calls []*Call, wait time.Duration) error {
	var watches [maxCalls]watch
	for i, c := range calls {
		watches[i] = newWatch(c)
	}
	timer := time.NewTimer(wait)
	defer timer.Stop()
	a, b := watches[0], watches[1]
	select {
	case <-a.written:
		a.call.unsent = nil
	case <-b.written:
		b.call.unsent = nil
	case chunk, ok := <-a.stdout:
		a.gotOutput(chunk, ok)
	case chunk, ok := <-b.stdout:
		b.gotOutput(chunk, ok)
	case chunk := <-a.stderr:
		a.call.Bot.addStderr(chunk)
	case chunk := <-b.stderr:
		b.call.Bot.addStderr(chunk)
	case <-timer.C:
	}
	for _, c := range calls {
		for moved := 0; moved < 4*bufferedChunks && newWatch(c).moveReady(); {
			moved++
		}
	}
	return nil
}

// A watch is the channels that a call is waiting on; the others are nil.
type watch struct {
	call           *Call
	written        <-chan struct{}
	stdout, stderr <-chan []byte
}

func newWatch(c *Call) watch {
	p := c.Bot.pipes
	w := watch{call: c, written: p.written, stderr: p.stderr}
	if c.wantsOutput() {
		w.stdout = p.stdout
	}
	return w
}

func (w watch) moveReady() bool {
	select {
	case <-w.written:
		w.call.unsent = nil
	case chunk, ok := <-w.stdout:
		w.gotOutput(chunk, ok)
	case chunk := <-w.stderr:
		w.call.Bot.addStderr(chunk)
	default:
		return false
	}
	return true
}

func (w watch) gotOutput(chunk []byte, ok bool) {
	w.call.Bot.stdout.add(chunk)
	w.call.Bot.stdoutClosed = !ok
}

// stderrMark is too short for a pipe to mix with another write, and is not text.
var stderrMark = []byte("\x00\xffplanetwars\xfe\x00")

// splitAtMarks is a [bufio.SplitFunc] that gives an empty token for each mark, and all
// other bytes as soon as they cannot be the start of one.
func splitAtMarks(data []byte, _ bool) (advance int, token []byte, err error) {
	if bytes.HasPrefix(data, stderrMark) {
		return len(stderrMark), []byte{}, nil
	}
	for advance < len(data) && !mayStartMark(data[advance:]) {
		advance++
	}
	if advance == 0 {
		return 0, nil, nil
	}
	return advance, data[:advance], nil
}

func mayStartMark(data []byte) bool {
	return bytes.HasPrefix(stderrMark, data[:min(len(data), len(stderrMark))])
}

// readStderr takes all that the bot has written so far. The only way to know that
// none is still on its way is to send a mark after it, and wait for that.
func (p *pipes) readStderr(b *Bot) {
	go p.botsStderr.Write(stderrMark) //nolint:errcheck // it fails only once the pipes are closed
	lost := time.After(exitGrace)     // A bot can tamper with its own pipe.
	for {
		select {
		case chunk := <-p.stderr:
			if len(chunk) == 0 {
				return
			}
			b.addStderr(chunk)
		case <-lost:
			return
		}
	}
}

// held would return a descriptor that the bot can still write to; this version
// cannot tell.
func (*pipes) held() int { return -1 }
