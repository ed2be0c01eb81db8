package protocol

import (
	"fmt"
	"strconv"
	"time"

	"github.com/planetwars/planetwars/engine"
)

// The protocol has no room for a game's setup, so it travels in the
// environment, where bots that do not know of it never look.
const (
	seedVariable     = "PLANETWARS_SEED"
	turnsVariable    = "PLANETWARS_TURNS"
	turnTimeVariable = "PLANETWARS_TURN_MS"
)

// Environ returns the environment variables that tell a subprocess its setup.
func Environ(setup engine.Setup) []string {
	milliseconds := (setup.TurnTime + time.Millisecond - 1) / time.Millisecond
	return []string{
		seedVariable + "=" + strconv.FormatUint(setup.Seed, 10),
		turnsVariable + "=" + strconv.Itoa(setup.Turns),
		turnTimeVariable + "=" + strconv.FormatInt(int64(milliseconds), 10),
	}
}

// ReadSetup returns the setup in an environment such as [os.Getenv]. Under an
// engine that sets none, it is the contest's: 200 turns of one second, seed 0.
func ReadSetup(getenv func(name string) string) (engine.Setup, error) {
	var err error
	read := func(name string, bits int, fallback uint64) uint64 {
		text := getenv(name)
		if text == "" {
			return fallback
		}
		n, parseErr := strconv.ParseUint(text, 10, bits)
		if parseErr != nil {
			err = fmt.Errorf("%s=%q is not a whole number in range", name, text)
		}
		return n
	}
	setup := engine.Setup{
		Seed:     read(seedVariable, 64, 0),
		Turns:    int(read(turnsVariable, 31, engine.DefaultTurns)),
		TurnTime: time.Duration(read(turnTimeVariable, 43, 1000)) * time.Millisecond,
	}
	return setup, err
}
