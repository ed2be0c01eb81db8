//go:build !linux

package simulate

// currentCore guesses the number of the core that a worker is running on.
func currentCore(worker int) int { return worker }
