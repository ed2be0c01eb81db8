//go:build !linux

package process

// setTimers has no counterpart outside Linux.
func setTimers(bool) (restore func()) { return func() {} }
