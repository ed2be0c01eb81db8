//go:build !linux

package referee_test

import "time"

// threadTime stands in for Linux's; no test elsewhere relies on the difference.
func threadTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
