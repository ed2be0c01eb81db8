package replay

import (
	"errors"
	"fmt"

	"github.com/planetwars/planetwars/engine"
)

// The limits on a replay that is read. Each is well above what the referee can
// write, and a file that reaches them all is still read within 1 GB of memory.
const (
	maxFileSize = 512 << 20 // It holds before decompression, and after.
	maxPartSize = 8 << 20   // It is for one turn or one other field, with each run of spaces counted as one.
	maxFields   = 1000      // It is for the outermost object.
	maxFaults   = 100       // A game has at most 2, which Verify checks.
	maxOrders   = 8_000_000 // It is for a whole game.
	maxInFlight = 1_000_000 // It counts fleets at one time.
	maxText     = 16 << 20  // It is for the bots' streams in a whole game.
)

var errLimit = errors.New("the replay is over the limit")

var (
	errFileSize = fmt.Errorf("%w of %d MiB", errLimit, maxFileSize>>20)
	errPartSize = fmt.Errorf("%w of %d MiB for one turn or field", errLimit, maxPartSize>>20)
	errFields   = fmt.Errorf("%w of %d fields", errLimit, maxFields)
	errFaults   = fmt.Errorf("%w of %d faults", errLimit, maxFaults)
	errTurns    = fmt.Errorf("%w of %d turns", errLimit, engine.MaxTurns)
	errOrders   = fmt.Errorf("%w of %d orders", errLimit, maxOrders)
	errInFlight = fmt.Errorf("%w of %d fleets in flight", errLimit, maxInFlight)
	errText     = fmt.Errorf("%w of %d MiB of stderr and stdout", errLimit, maxText>>20)
)
