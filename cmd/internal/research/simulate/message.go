package simulate

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// The limits on a message that is read, so that stray bytes cannot exhaust the memory.
const (
	maxParts       = 1 << 24
	maxMessageSize = 1 << 30
)

var little = binary.LittleEndian

// A messageReader reads messages into memory that it reuses.
type messageReader struct {
	*bufio.Reader
	lengths, body []byte
}

// next returns at least one part, or io.EOF if the input ends between messages.
func (r *messageReader) next() (parts [][]byte, err error) {
	var head [4]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return nil, err
	}
	count := little.Uint32(head[:])
	if count < 1 || count > maxParts {
		return nil, fmt.Errorf("a message must have 1 to %d parts, not %d", maxParts, count)
	}
	if err := r.fill(&r.lengths, 4*int(count)); err != nil {
		return nil, err
	}
	var size uint64
	for i := range count {
		size += uint64(little.Uint32(r.lengths[4*i:]))
	}
	if size > maxMessageSize {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", size, maxMessageSize)
	}
	if err := r.fill(&r.body, int(size)); err != nil {
		return nil, err
	}
	parts = make([][]byte, count)
	body := r.body
	for i := range parts {
		length := little.Uint32(r.lengths[4*i:])
		parts[i], body = body[:length], body[length:]
	}
	return parts, nil
}

// fill reads n bytes from the middle of a message.
func (r *messageReader) fill(buffer *[]byte, n int) error {
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	_, err := io.ReadFull(r, *buffer)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

func writeMessage(w *bufio.Writer, parts [][]byte) error {
	head := little.AppendUint32(nil, uint32(len(parts)))
	for _, part := range parts {
		head = little.AppendUint32(head, uint32(len(part)))
	}
	_, _ = w.Write(head) // Flush reports the first error
	for _, part := range parts {
		_, _ = w.Write(part)
	}
	return w.Flush()
}
