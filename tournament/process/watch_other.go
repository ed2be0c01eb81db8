//go:build !linux

package process

func stopOf(int) (isStopped, byTerminal bool) { return false, false }
