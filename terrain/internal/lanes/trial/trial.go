// Package trial has kernels that use all that a formula may, so that each target can be compared with Go.
package trial

//go:generate go run -C ../../gen ./vector ../lanes/trial

// medley mixes some heights and words in every way that it can.
type medley struct {
	heights, out []float32
	words, mixed []uint32
	// places index the source.
	source []float32
	places []int32
	gain   float32
}
