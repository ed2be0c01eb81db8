package course

import (
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/maps/textfile"
)

// A line is one record of a CSV file.
type line struct {
	number int
	cells  []string
	err    error // It says why it has no cells.
}

// sheetText returns the text of a file that a spreadsheet saved.
func sheetText(data []byte) (string, error) {
	text := textfile.Decode(data)
	if strings.ContainsAny(text, "\x00\ufffd") {
		return "", errors.New(`it is not text in a known encoding: save it as "CSV UTF-8"`)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(norm.NFC.String(text)), nil
}

// separators returns the one that a "sep=" line names, or else those to try. The comma
// is last, so that a lone column may hold "Surname, First".
func separators(text string) []rune {
	first, _, _ := strings.Cut(text, "\n")
	for _, separator := range ",;\t|" {
		if strings.Trim(first, `"`) == "sep="+string(separator) {
			return []rune{separator}
		}
	}
	return []rune{'\t', ';', ','}
}

// readLines yields the records of a text, with the spaces in their cells tidied. Quotes
// are strict, as a lenient reader lets one that is left open swallow the rest.
func readLines(text string, separator rune) iter.Seq[line] {
	return func(yield func(line) bool) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma = separator
		reader.FieldsPerRecord = -1
		reader.TrimLeadingSpace = separator != '\t'
		for l, found := readLine(reader); found && yield(l); {
			l, found = readLine(reader)
		}
	}
}

func readLine(reader *csv.Reader) (l line, found bool) {
	cells, err := reader.Read()
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		err = fmt.Errorf("line %d has a quotation mark out of place: remove it, or double it within a quoted cell", bad.StartLine)
		return line{number: bad.StartLine, err: err}, true
	} else if err != nil { // From a string, that can only be its end.
		return line{}, false
	}
	for i, cell := range cells {
		cells[i] = strings.Join(strings.Fields(cell), " ")
	}
	number, _ := reader.FieldPos(0)
	return line{number: number, cells: cells}, true
}
