//go:build !linux

package affinity

// The Linux file describes these.

type Set struct{}

func Confine() (release func())     { return func() {} }
func Current() Set                  { return Set{} }
func (Set) Adopt() (restore func()) { return func() {} }
