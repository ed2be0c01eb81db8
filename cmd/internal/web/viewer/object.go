package viewer

import (
	"bufio"
	"cmp"
	"encoding/json"
)

// An objectWriter writes a JSON object that is too large to encode at once. It
// keeps the first error for flush.
type objectWriter struct {
	w         *bufio.Writer
	err       error
	hasFields bool
	hasItems  bool // in the array that is being written
}

// field writes a field of any small value.
func (o *objectWriter) field(name string, value any) {
	o.key(name)
	o.write(o.encode(value))
}

// array writes a field of the items that fill writes.
func (o *objectWriter) array(name string, fill func()) {
	o.key(name)
	o.hasItems = false
	o.writeString("[")
	fill()
	o.writeString("]")
}

// arrays writes a field that is an array of arrays.
func (o *objectWriter) arrays(name string, lists []list) {
	o.array(name, func() {
		for _, l := range lists {
			o.separateItems()
			o.writeString("[")
			o.write(l)
			o.writeString("]")
		}
	})
}

// items adds to the array that is being written.
func (o *objectWriter) items(l list) {
	if len(l) > 0 {
		o.separateItems()
		o.write(l)
	}
}

// end closes the object, which must have a field.
func (o *objectWriter) end() { o.writeString("}") }

func (o *objectWriter) flush() error { return cmp.Or(o.err, o.w.Flush()) }

func (o *objectWriter) encode(value any) []byte {
	data, err := json.Marshal(value)
	o.err = cmp.Or(o.err, err)
	return data
}

func (o *objectWriter) key(name string) {
	before := "{"
	if o.hasFields {
		before = ","
	}
	o.hasFields = true
	o.writeString(before + `"` + name + `":`)
}

func (o *objectWriter) separateItems() {
	if o.hasItems {
		o.writeString(",")
	}
	o.hasItems = true
}

// A bufio.Writer reports a failure again when it is flushed.
func (o *objectWriter) write(data []byte)       { _, _ = o.w.Write(data) }
func (o *objectWriter) writeString(text string) { _, _ = o.w.WriteString(text) }
