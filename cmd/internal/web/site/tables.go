package site

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/tournament/rating"
)

// Wins is the answer of api/wins.
type Wins struct {
	WinTable []report.Matchup `json:"win_table"`
}

// Wins returns the records of one bot against everyone or, with no bot, of the ranked
// against each other. If a map is named, only its games count.
func (v *View) Wins(botName, mapName string) (Wins, error) {
	bot, botErr := v.findBot(botName)
	arena, arenaErr := v.findArena(mapName)
	if err := errors.Join(botErr, arenaErr); err != nil {
		return Wins{}, err
	}
	records := map[[2]int32]rating.Record{}
	for i := range v.games {
		g := &v.games[i]
		if !fits(g.arena, arena) || bot == anyone && (!v.isRanked(g.bots[0]) || !v.isRanked(g.bots[1])) {
			continue
		}
		for seat := range g.bots {
			if pair := [2]int32{g.bots[seat], g.bots[1-seat]}; fits(pair[0], bot) {
				records[pair] = g.counted(records[pair], seat)
			}
		}
	}
	byPlace := func(a, b [2]int32) int {
		return cmp.Or(v.places[a[0]]-v.places[b[0]], v.places[a[1]]-v.places[b[1]])
	}
	wins := Wins{WinTable: []report.Matchup{}}
	for _, pair := range slices.SortedFunc(maps.Keys(records), byPlace) {
		wins.WinTable = append(wins.WinTable, report.Matchup{Bot: v.botName(pair[0]), Opponent: v.botName(pair[1]), Record: records[pair]})
	}
	return wins, nil
}

// MapList is the answer of api/maps.
type MapList struct {
	Total int       `json:"total"`
	Maps  []MapCard `json:"maps"`
}

// A MapCard is a map, with some bots' records on it.
type MapCard struct {
	Map     string  `json:"map"`
	Games   int     `json:"games"`
	Planets []int   `json:"planets"`
	Scores  []Score `json:"scores"`
}

// A Score is a bot's record on a map.
type Score struct {
	Bot string `json:"bot"`
	rating.Record
}

// ListMaps returns a page of the maps, or of those on which a bot has played.
func (v *View) ListMaps(botName string, offset, limit int) (MapList, error) {
	bot, err := v.findBot(botName)
	if err != nil {
		return MapList{}, err
	}
	arenas := v.playedArenas()
	if bot != anyone {
		arenas = v.worstArenas(bot)
	}
	page := arenas[min(offset, len(arenas)):]
	page = page[:min(limit, len(page))]

	records := v.recordsOn(page, bot)
	list := MapList{Total: len(arenas), Maps: []MapCard{}}
	for _, number := range page {
		a := v.arenas[number]
		list.Maps = append(list.Maps, MapCard{Map: a.name, Games: a.games, Planets: a.planets(), Scores: v.bestScores(records[number])})
	}
	return list, nil
}

// planets returns the picture as numbers; JSON would take bytes for base64.
func (a arena) planets() []int {
	numbers := make([]int, len(a.picture))
	for i, n := range a.picture {
		numbers[i] = int(n)
	}
	return numbers
}

func (v *View) playedArenas() []int32 {
	numbers := make([]int32, 0, len(v.arenas))
	for number := range v.arenas {
		if v.arenas[number].games > 0 {
			numbers = append(numbers, int32(number))
		}
	}
	return numbers
}

// worstArenas returns those on which a bot has played, by its score.
func (v *View) worstArenas(bot int32) []int32 {
	records := map[int32]rating.Record{}
	for i := range v.games {
		g := &v.games[i]
		if seat := g.seatOf(bot); seat >= 0 {
			records[g.arena] = g.counted(records[g.arena], seat)
		}
	}
	return slices.SortedFunc(maps.Keys(records), func(a, b int32) int {
		return cmp.Or(cmp.Compare(records[a].Score(), records[b].Score()), cmp.Compare(a, b))
	})
}

// recordsOn returns, for each of some maps, the record of every bot that fits.
func (v *View) recordsOn(arenas []int32, bot int32) map[int32]map[int32]rating.Record {
	records := map[int32]map[int32]rating.Record{}
	wanted := make([]bool, len(v.arenas)) // It is far quicker to ask than records.
	for _, number := range arenas {
		records[number] = map[int32]rating.Record{}
		wanted[number] = true
	}
	for i := range v.games {
		g := &v.games[i]
		if !wanted[g.arena] {
			continue
		}
		for seat, player := range g.bots {
			if fits(player, bot) {
				records[g.arena][player] = g.counted(records[g.arena][player], seat)
			}
		}
	}
	return records
}

func (v *View) bestScores(records map[int32]rating.Record) (scores []Score) {
	const mostListed = 3
	bots := slices.SortedFunc(maps.Keys(records), func(a, b int32) int {
		return cmp.Or(cmp.Compare(records[b].Score(), records[a].Score()), v.places[a]-v.places[b])
	})
	for _, bot := range bots[:min(mostListed, len(bots))] {
		scores = append(scores, Score{v.botName(bot), records[bot]})
	}
	return scores
}
