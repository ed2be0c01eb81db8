//go:build !linux

//nolint:revive // the Linux file describes these
package affinity

type Set struct{}

func Confine() (release func())     { return func() {} }
func Current() Set                  { return Set{} }
func (Set) Adopt() (restore func()) { return func() {} }
