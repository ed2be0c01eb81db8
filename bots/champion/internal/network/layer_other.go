//go:build !amd64

package network

func activate(out *[block]int16, in []int16, weights [][block][2]int16) {
	activatePortably(out, in, weights)
}
