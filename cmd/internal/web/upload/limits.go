package upload

import "time"

// The limits on one upload.
const (
	MaxBytes         = 16 << 20
	maxUnpackedBytes = 64 << 20
	maxNameBytes     = 200
	maxOutputBytes   = 32 << 10 // The build and the check may each write so much.

	judgeTime = 10 * time.Minute // It is for the build, the first reply and the check together.
)

// An entrant may send so many uploads in a period, and as many trials.
const (
	MaxPerPeriod = 20
	RatePeriod   = 10 * time.Minute
)

// The other limits on one entrant.
const (
	maxPending = 3 // It counts uploads that are arriving, waiting or being judged.

	choiceInterval = time.Second // Two choices of a version are at least so far apart.

	maxStoredBytes = 1 << 30 // It covers all uploads, their records and the versions that they became.
)

// The limits on judging.
const (
	workers = 4

	// An upload during whose judgement the server has died may be the cause. One that is
	// suspected is never judged beside another such, so the innocent soon clear themselves.
	startsToSuspect = 2
	maxStarts       = 5

	// After a fault of the machine, the wait doubles each time.
	firstRetry   = time.Second
	longestRetry = time.Minute
)
