package process

import (
	"bytes"

	"github.com/planetwars/planetwars/engine/protocol"
)

const (
	maxReply  = 1 << 20
	chunkSize = 4 << 10 // One read takes at most so much.
)

// A replyBuffer splits a bot's stdout into replies.
type replyBuffer struct {
	data    []byte
	scanned int  // data[:scanned] is whole lines of the current reply.
	ended   bool // The last of those is "go".

	awaitsReady bool // The reply ends with "ready" instead.
}

func (r *replyBuffer) add(chunk []byte) {
	r.data = append(r.data, chunk...)
	r.scan()
}

func (r *replyBuffer) scan() {
	for !r.ended {
		length := bytes.IndexByte(r.data[r.scanned:], '\n') + 1
		if length == 0 {
			return
		}
		if line := r.data[r.scanned : r.scanned+length]; r.awaitsReady {
			r.ended = protocol.IsReady(line)
		} else {
			r.ended = protocol.IsGo(line)
		}
		r.scanned += length
	}
}

// nextTurn drops the last reply, keeping what came after it.
func (r *replyBuffer) nextTurn() {
	r.data = append(r.data[:0], r.data[len(r.reply()):]...)
	r.scanned, r.ended = 0, false
	r.scan()
}

func (r *replyBuffer) complete() bool { return r.ended }

func (r *replyBuffer) tooLong() bool { return len(r.reply()) > maxReply }

// reply returns the current reply, or as much of it as has come.
func (r *replyBuffer) reply() []byte {
	if r.ended {
		return r.data[:r.scanned]
	}
	return r.data
}
