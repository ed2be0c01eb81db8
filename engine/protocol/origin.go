package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// originComment matches a whole line, so that prose which mentions a turn means nothing.
var originComment = regexp.MustCompile(`(?i)^# ?turn:? (\d+) of (\d+)\.?$`)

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
	match := originComment.FindStringSubmatch(strings.Join(strings.Fields(string(line)), " "))
	if match == nil {
		return engine.Origin{}, nil
	}
	turn, turnErr := strconv.Atoi(match[1])
	limit, limitErr := strconv.Atoi(match[2])
	switch {
	case limitErr != nil || limit < 1 || limit > engine.MaxTurns:
		return engine.Origin{}, fmt.Errorf("the number of turns must be within the limit of 1 to %d, not %.40s", engine.MaxTurns, match[2])
	case turnErr != nil || turn > limit:
		return engine.Origin{}, fmt.Errorf("a game of %d turns has no turn %.40s", limit, match[1])
	case turn == 0:
		return engine.Origin{}, errors.New("turns are counted from 1")
	}
	return engine.Origin{Turn: turn, Limit: limit}, nil
}
