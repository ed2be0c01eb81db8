//go:build !linux

package process

// loosenTimers has no counterpart outside Linux.
func loosenTimers() (restore func()) { return func() {} }
