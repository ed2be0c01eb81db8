package store

import (
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/tournament/replay"
)

// A tuning's manifest lists the tuned bot once for each role that it plays, and then its
// opponents. These are their indexes. The bot's files are kept under StartRole.
const (
	PlusRole int32 = iota
	MinusRole
	TunedRole
	StartRole
	FirstOpponent
)

// RoleName returns the name that the tuned bot has in the manifest, for one of its roles.
func RoleName(bot string, role int32) string {
	return bot + [...]string{PlusRole: " (trial +)", MinusRole: " (trial -)", TunedRole: " (tuned)", StartRole: " (start)"}[role]
}

// TunedParams returns the values that a tuned bot had in a seat, or nil if they are lost. The second
// release stored them only at the end of its name, as in "mybot (a=1 b=2.5)".
func TunedParams(r replay.Result, seat int) map[string]float64 {
	if r.Params[seat] != nil {
		return r.Params[seat]
	}
	name := r.Bots[seat]
	settings, closed := strings.CutSuffix(name[strings.LastIndexByte(name, '(')+1:], ")")
	params := map[string]float64{}
	for setting := range strings.SplitSeq(settings, " ") {
		param, text, _ := strings.Cut(setting, "=")
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || !closed {
			return nil
		}
		params[param] = value
	}
	return params
}
