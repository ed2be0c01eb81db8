package say

import (
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/replay"
)

// BadNotes says on which turns the bot in a seat wrote notes that were wrong or dropped, and gives
// the first cause. It returns "" if there were none.
func BadNotes(r *replay.Replay, seat int) string {
	var first string
	turns := 0
	for i := range r.Turns {
		if _, problems := replay.ParseNotes(r.Turns[i].Notes[seat], r.Start.Board.Len()); len(problems) > 0 {
			if turns++; turns == 1 {
				first = fmt.Sprintf("on turn %d: %.200s", i+1, text.Line(problems[0].Error()))
			}
		}
	}
	switch turns {
	case 0:
		return ""
	case 1:
		return "has a note that cannot be shown, " + first
	}
	return fmt.Sprintf("has notes that cannot be shown on %s, first %s", text.Count(turns, "turn"), first)
}

// WriteNumbers writes CSV with a row for each turn of each seat, and a column for its think time
// and for each named number.
func WriteNumbers(w io.Writer, r *replay.Replay, seats ...int) error {
	const mostNames = 1000
	numbers, named := make([][2]map[string]float64, len(r.Turns)), map[string]float64{}
	for i := range numbers {
		numbers[i] = r.Numbers(i + 1)
		for _, seat := range seats {
			maps.Copy(named, numbers[i][seat])
		}
	}
	if len(named) > mostNames {
		return fmt.Errorf("its numbers have %s, over the limit of %s columns; `planetwars export` takes any number", text.Count(len(named), "name"), text.Number(mostNames))
	}
	names := slices.Sorted(maps.Keys(named))
	table := csv.NewWriter(w) // It keeps the first error.
	row := []string{"turn", "player", "bot", "think_ms"}
	for _, name := range names {
		row = append(row, text.Cell(name))
	}
	_ = table.Write(row)
	for i := range r.Turns {
		for _, seat := range seats {
			milliseconds := float64(r.Turns[i].Think[seat].Microseconds()) / 1000
			row = append(row[:0], strconv.Itoa(i+1), strconv.Itoa(seat+1), text.Cell(r.Result.Bots[seat]), fmt.Sprintf("%.3f", milliseconds))
			for _, name := range names {
				row = append(row, numberCell(numbers[i][seat], name))
			}
			_ = table.Write(row)
		}
	}
	table.Flush()
	return table.Error()
}

func numberCell(numbers map[string]float64, name string) string {
	value, found := numbers[name]
	if !found {
		return ""
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
