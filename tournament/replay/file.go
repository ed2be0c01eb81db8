package replay

import (
	"bytes"
	"encoding/json"
	"io"
	"strconv"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

const (
	formatName    = "planetwars-replay"
	formatVersion = 1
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

	Notes [2][]json.RawMessage `json:"notes"`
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
	buf = appendNotes(append(buf, ']'), t.Notes)
	buf = appendTexts(buf, `,"stderr":`, t.Stderr)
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
	value, _ := json.Marshal(texts) // Strings always encode.
	return append(append(buf, key...), value...)
}
