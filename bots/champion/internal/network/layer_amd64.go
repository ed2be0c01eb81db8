package network

import "golang.org/x/sys/cpu"

func activate(out *[block]int16, in []int16, weights [][block][2]int16) {
	if cpu.X86.HasAVX2 {
		activateAVX2(out, in, weights)
		return
	}
	activatePortably(out, in, weights)
}

//go:noescape
func activateAVX2(out *[block]int16, in []int16, weights [][block][2]int16)
