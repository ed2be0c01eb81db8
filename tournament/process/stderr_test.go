package process

import (
	"slices"
	"strings"
	"testing"
)

func TestNotesAreTakenOutOfStderrHoweverItIsCut(t *testing.T) {
	long := "@note " + strings.Repeat("x", 30) + "\n"
	for _, test := range []struct {
		written, text, notes string
		dropped              int
	}{
		{written: "a\n@note 1\nb\r\n@note 2\r\n", text: "a\nb\r\n", notes: "1\n2\r\n"},
		{written: "@\n@note\n@notes 1\n @note 1\na @note 1\n\n", text: "@\n@note\n@notes 1\n @note 1\na @note 1\n\n"},
		{written: "@note 1\n" + long + "a\n" + long + "@note 2\n", text: "a\n", notes: "1\n2\n", dropped: 2},
		{written: "@note \n@note @note 1", notes: "\n@note 1\n"},
		{written: "@note 1\n@no", text: "@no", notes: "1\n"},
	} {
		for size := 1; size <= len(test.written); size++ {
			var s stderrBuffer
			for chunk := range slices.Chunk([]byte(test.written), size) {
				s.add(chunk, 20)
			}
			s.endTurn()
			if string(s.tail()) != test.text || string(s.notes) != test.notes || s.dropped != test.dropped {
				t.Errorf("%q in chunks of %d gave text %q and notes %q, less %d", test.written, size, s.tail(), s.notes, s.dropped)
			}
		}
	}
}

func TestAnEndlessLineTakesLittleMemory(t *testing.T) {
	chunk := []byte(strings.Repeat("x", chunkSize))
	for _, start := range []string{"", "@note "} {
		var s stderrBuffer
		s.add([]byte(start), chunkSize)
		for range 1000 {
			s.add(chunk, chunkSize)
		}
		if held := cap(s.text) + cap(s.notes); held > 4*keptStderr {
			t.Errorf("a line that begins %q holds %d bytes", start, held)
		}
	}
}
