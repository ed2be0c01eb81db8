//go:build !linux

package process

// awaitExit leaves the waiting to [os.Process.Wait].
func awaitExit(int) {}
