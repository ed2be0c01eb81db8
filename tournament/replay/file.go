package replay

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

const (
	formatName    = "planetwars-replay"
	formatVersion = 1
	maxFileSize   = 512 << 20 // after decompression
)

type fileKind struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type fileHeader struct {
	fileKind
	Result Result `json:"result"`
	Rules  Rules  `json:"rules"`
	Seed   uint64 `json:"seed"`
	Map    string `json:"map"`
}

type fileTurn struct {
	Orders [2][][3]int `json:"orders"`
	Think  [2]int64    `json:"think_us"`
	Stderr [2]string   `json:"stderr"`
	Stdout [2]string   `json:"stdout"`
}

// Write writes the replay as JSON, a turn to a line.
func (r *Replay) Write(w io.Writer) error {
	buf, err := json.Marshal(fileHeader{
		fileKind{formatName, formatVersion}, r.Result, r.Rules, r.Seed, string(protocol.Format(r.Start)),
	})
	if err != nil {
		return err
	}
	buf = append(bytes.TrimSuffix(buf, []byte("}")), `,"turns":[`...)
	for i := range r.Turns {
		if i > 0 {
			buf = append(buf, ',')
		}
		buf = appendTurn(append(buf, '\n'), &r.Turns[i])
		if len(buf) >= 32<<10 {
			if _, err := w.Write(buf); err != nil {
				return err
			}
			buf = buf[:0]
		}
	}
	_, err = w.Write(append(buf, "\n]}\n"...))
	return err
}

// appendTurn encodes a fileTurn. Reflection would take longer than the game.
func appendTurn(buf []byte, t *Turn) []byte {
	buf = appendOrders(append(buf, `{"orders":[`...), t.Orders[0])
	buf = appendOrders(append(buf, ','), t.Orders[1])
	buf = strconv.AppendInt(append(buf, `],"think_us":[`...), t.Think[0].Microseconds(), 10)
	buf = strconv.AppendInt(append(buf, ','), t.Think[1].Microseconds(), 10)
	buf = appendTexts(append(buf, ']'), `,"stderr":`, t.Stderr)
	buf = appendTexts(buf, `,"stdout":`, t.Stdout)
	return append(buf, '}')
}

func appendOrders(buf []byte, orders []engine.Order) []byte {
	buf = append(buf, '[')
	for i, o := range orders {
		if i > 0 {
			buf = append(buf, ',')
		}
		buf = strconv.AppendInt(append(buf, '['), int64(o.Source), 10)
		buf = strconv.AppendInt(append(buf, ','), int64(o.Destination), 10)
		buf = strconv.AppendInt(append(buf, ','), int64(o.Ships), 10)
		buf = append(buf, ']')
	}
	return append(buf, ']')
}

func appendTexts(buf []byte, key string, texts [2]string) []byte {
	if texts == [2]string{} {
		return buf
	}
	value, _ := json.Marshal(texts) // strings always encode
	return append(append(buf, key...), value...)
}

// Read reads and verifies a replay of this or any earlier version, plain or
// compressed with gzip.
func Read(r io.Reader) (*Replay, error) {
	data, err := readAll(r)
	if err != nil {
		return nil, err
	}
	if err := checkKind(data); err != nil {
		return nil, err
	}
	replay, err := decode(data)
	if err == nil {
		err = replay.Verify()
	}
	if err != nil {
		return nil, fmt.Errorf("the replay is corrupt: %w", err)
	}
	return replay, nil
}

var errTruncated = errors.New("the replay is cut short")

func readAll(r io.Reader) (data []byte, err error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		r, err = gzip.NewReader(buffered)
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, maxFileSize+1))
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errTruncated
	case err != nil:
		return nil, fmt.Errorf("the replay cannot be read: %w", err)
	case len(data) > maxFileSize:
		return nil, fmt.Errorf("the replay is over the limit of %d MiB", maxFileSize>>20)
	}
	return bytes.TrimPrefix(data, []byte("\ufeff")), nil
}

// checkKind reads only the format and version, which every version keeps.
func checkKind(data []byte) error {
	var kind fileKind
	err := json.NewDecoder(bytes.NewReader(data)).Decode(&kind)
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("the replay is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errTruncated
	case err != nil && bytes.Contains(data, []byte(formatName)):
		return fmt.Errorf("the replay is corrupt: %w", err)
	case err != nil || kind.Format != formatName || kind.Version < 1:
		return errors.New("not a planetwars replay")
	case kind.Version > formatVersion:
		return fmt.Errorf("the replay has version %d and this release reads up to %d: upgrade planetwars", kind.Version, formatVersion)
	}
	return nil
}

func decode(data []byte) (*Replay, error) {
	var file struct {
		fileHeader
		Turns []fileTurn `json:"turns"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	start, err := protocol.Parse([]byte(file.Map))
	if err != nil {
		return nil, fmt.Errorf("its map: %w", err)
	}
	r := &Replay{Start: start, Rules: file.Rules, Seed: file.Seed, Result: file.Result, Turns: make([]Turn, len(file.Turns))}
	if r.Result.Faults == nil {
		r.Result.Faults = []Fault{}
	}
	for i, stored := range file.Turns {
		t := &r.Turns[i]
		t.Stderr, t.Stdout = stored.Stderr, stored.Stdout
		for seat, orders := range stored.Orders {
			t.Think[seat] = time.Duration(stored.Think[seat]) * time.Microsecond
			for _, o := range orders {
				t.Orders[seat] = append(t.Orders[seat], engine.Order{Source: o[0], Destination: o[1], Ships: o[2]})
			}
		}
	}
	return r, nil
}
