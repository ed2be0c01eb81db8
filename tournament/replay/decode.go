package replay

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/planetwars/planetwars/engine"
)

// A decoder reads a replay's JSON a turn or a field at a time, within the limits.
type decoder struct {
	parts *partReader
	json  *json.Decoder

	kind    fileKind
	result  storedResult
	rules   Rules
	seed    uint64
	mapText string
	turns   []Turn

	orders, text int // These are totals of the turns so far.

	// flaw is the first value that does not fit this version of the format. It does
	// not stop the decoder, since a later field may show the version to be another.
	flaw error
}

var errEmpty = errors.New("the replay is empty")

// newDecoder also takes any turns that [cutTurns] has taken out of the text.
func newDecoder(text io.Reader, turns []Turn) *decoder {
	parts := &partReader{r: text}
	d := &decoder{parts: parts, json: json.NewDecoder(parts), turns: turns}
	if turns == nil {
		d.turns = []Turn{}
	}
	d.json.UseNumber()
	d.startPart()
	return d
}

func (d *decoder) startPart() { d.parts.startPart(d.json.InputOffset()) }

func (d *decoder) noteFlaw(err error) { d.flaw = cmp.Or(d.flaw, err) }

// readFile reads one object, and what follows it.
func (d *decoder) readFile() error {
	first, err := d.json.Token()
	switch {
	case errors.Is(err, io.EOF):
		return errEmpty
	case err != nil:
		return err
	case first != json.Delim('{'):
		return errors.New("it is not a JSON object")
	}
	if err := d.readFields(); err != nil {
		return err
	}
	return d.readEnd()
}

func (d *decoder) readFields() error {
	seen := map[string]bool{}
	for count := 0; d.json.More(); count++ {
		if count == maxFields {
			return errFields
		}
		d.startPart()
		key, err := d.json.Token()
		if err != nil {
			return err
		}
		name, _ := key.(string)      // A key always is one.
		name = strings.ToLower(name) // Package json ignores case too.
		known, err := d.readField(name)
		if err != nil {
			return err
		}
		if seen[name] {
			d.noteFlaw(fmt.Errorf("it has the field %q twice", name))
		}
		if known {
			seen[name] = true
		}
	}
	_, err := d.json.Token()
	return err
}

func (d *decoder) readField(name string) (known bool, err error) {
	switch name {
	case "format": // This and the next have the same type in every version.
		return true, d.json.Decode(&d.kind.Format)
	case "version":
		return true, d.json.Decode(&d.kind.Version)
	case "result":
		return true, d.readValue(name, &d.result)
	case "rules":
		return true, d.readValue(name, &d.rules)
	case "seed":
		return true, d.readValue(name, &d.seed)
	case "map":
		return true, d.readValue(name, &d.mapText)
	case "turns":
		return true, d.readTurns()
	}
	return false, d.json.Decode(new(json.RawMessage))
}

// readValue decodes the next value of a field. One of the wrong type is a flaw.
func (d *decoder) readValue(field string, value any) error {
	err := d.json.Decode(value)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// Give the path from the top of the file, without storedResult's embedding.
		within := strings.TrimPrefix(mismatch.Field, "Result.")
		mismatch.Struct = "Replay"
		mismatch.Field = strings.TrimSuffix(field+"."+within, ".")
		d.noteFlaw(mismatch)
		return nil
	}
	return err
}

func (d *decoder) readTurns() error {
	first, err := d.json.Token()
	if err != nil || first == nil {
		return err
	}
	if first != json.Delim('[') {
		d.noteFlaw(errors.New("its turns are not a list"))
		return d.skipRest(first)
	}
	for d.json.More() {
		if err := d.readTurn(); err != nil {
			return err
		}
	}
	_, err = d.json.Token()
	return err
}

func (d *decoder) readTurn() error {
	if len(d.turns) == engine.MaxTurns {
		return errTurns
	}
	d.startPart()
	var stored fileTurn
	if err := d.readValue("turns", &stored); err != nil {
		return err
	}
	turn := stored.turn()
	for seat, orders := range turn.Orders {
		d.orders += len(orders)
		d.text += len(turn.Stderr[seat]) + len(turn.Stdout[seat]) + len(turn.Notes[seat])
	}
	switch {
	case d.orders > maxOrders:
		return errOrders
	case d.text > maxText:
		return errText
	}
	d.turns = append(d.turns, turn)
	return nil
}

// skipRest skips the rest of the value that begins with first, in the present part.
func (d *decoder) skipRest(first json.Token) error {
	if first != json.Delim('{') {
		return nil
	}
	for d.json.More() {
		if _, err := d.json.Token(); err != nil {
			return err
		}
		if err := d.json.Decode(new(json.RawMessage)); err != nil {
			return err
		}
	}
	_, err := d.json.Token()
	return err
}

// readEnd notes as a flaw anything but spaces after the object.
func (d *decoder) readEnd() error {
	d.startPart()
	const enough = 2 // That is one space, then the end or not.
	rest, err := io.ReadAll(io.LimitReader(io.MultiReader(d.json.Buffered(), d.parts), enough))
	for _, c := range rest {
		if !isSpace(c) {
			d.noteFlaw(fmt.Errorf("invalid character %q after top-level value", c))
		}
	}
	return err
}

func (stored *fileTurn) turn() Turn {
	t := Turn{Stderr: stored.Stderr, Stdout: stored.Stdout}
	for seat, orders := range stored.Orders {
		t.Think[seat] = time.Duration(stored.Think[seat]) * time.Microsecond
		t.Notes[seat] = noteLines(stored.Notes[seat])
		if len(orders) > 0 {
			t.Orders[seat] = make([]engine.Order, len(orders))
		}
		for i, o := range orders {
			t.Orders[seat][i] = engine.Order{Source: o[0], Destination: o[1], Ships: o[2]}
		}
	}
	return t
}

// A storedResult is a Result whose faults are counted before they are decoded.
type storedResult struct {
	Result
	Faults faultList `json:"faults"`
}

type faultList []Fault

func (l *faultList) UnmarshalJSON(data []byte) error {
	var count []struct{}             // It takes no memory.
	_ = json.Unmarshal(data, &count) // Any error recurs below.
	if len(count) > maxFaults {
		return errFaults
	}
	return json.Unmarshal(data, (*[]Fault)(l))
}
