package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// appendOrigin appends the comment that says where s stands in the game of its origin.
func appendOrigin(dst []byte, s *engine.State) []byte {
	if s.Origin.IsZero() {
		return dst
	}
	now := engine.Origin{Turn: s.Origin.Turn + s.Turn, Limit: s.Origin.Limit}
	return fmt.Appendf(dst, "# %s\n", now)
}

// parseOrigin returns the origin that a line gives, which for most lines is zero.
func parseOrigin(line []byte) (engine.Origin, error) {
	if !bytes.Contains(line, []byte("#")) {
		return engine.Origin{}, nil
	}
	turnText, limitText, found := cutOrigin(string(line))
	if !found {
		return engine.Origin{}, nil
	}
	turn, turnErr := strconv.Atoi(turnText)
	limit, limitErr := strconv.Atoi(limitText)
	switch {
	case limitErr != nil || limit < 1 || limit > engine.MaxTurns:
		return engine.Origin{}, fmt.Errorf("the number of turns must be within the limit of 1 to %d, not %.40s", engine.MaxTurns, limitText)
	case turnErr != nil || turn > limit:
		return engine.Origin{}, fmt.Errorf("a game of %d turns has no turn %.40s", limit, turnText)
	case turn == 0:
		return engine.Origin{}, errors.New("turns are counted from 1")
	}
	return engine.Origin{Turn: turn, Limit: limit}, nil
}

// cutOrigin returns the numbers in a comment such as "# Turn: 30 of 40.". That must be the
// whole line, so that prose which mentions a turn means nothing.
func cutOrigin(line string) (turn, limit string, found bool) {
	comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "#")
	words := strings.Fields(comment)
	if !isComment || len(words) != 4 {
		return "", "", false
	}
	turn, limit = words[1], strings.TrimSuffix(words[3], ".")
	hasWords := strings.EqualFold(strings.TrimSuffix(words[0], ":"), "turn") && strings.EqualFold(words[2], "of")
	return turn, limit, hasWords && isDigits(turn) && isDigits(limit)
}
