package simulate

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// The limits on a message that is read, so that stray bytes cannot exhaust the memory.
const (
	maxParts       = 1 << 24
	maxMessageSize = 1 << 30
)

var little = binary.LittleEndian

// readMessage returns at least one part, or io.EOF if the input ends between messages.
func readMessage(r io.Reader) (parts [][]byte, err error) {
	var head [4]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return nil, err
	}
	count := little.Uint32(head[:])
	if count < 1 || count > maxParts {
		return nil, fmt.Errorf("a message must have 1 to %d parts, not %d", maxParts, count)
	}
	lengths, err := readBytes(r, 4*int(count))
	if err != nil {
		return nil, err
	}
	var size uint64
	for i := range count {
		size += uint64(little.Uint32(lengths[4*i:]))
	}
	if size > maxMessageSize {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", size, maxMessageSize)
	}
	body, err := readBytes(r, int(size))
	if err != nil {
		return nil, err
	}
	parts = make([][]byte, count)
	for i := range parts {
		length := little.Uint32(lengths[4*i:])
		parts[i], body = body[:length], body[length:]
	}
	return parts, nil
}

// readBytes reads from the middle of a message.
func readBytes(r io.Reader, n int) ([]byte, error) {
	data := make([]byte, n)
	_, err := io.ReadFull(r, data)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return data, err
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
