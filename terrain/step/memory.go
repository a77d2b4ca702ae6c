package step

// NoScratch is the Scratch of a whole-map Op that needs next to none.
const NoScratch = -1

// usualScratch is the Scratch of a whole-map Op that does not say: two grids.
const usualScratch = 8

// ScratchBytes returns the Scratch, with 0 and NoScratch worked out.
func (p Ports) ScratchBytes() int {
	if p.Scratch == 0 && p.Reach == WholeMap {
		return usualScratch
	}
	return max(p.Scratch, 0)
}

// A Sizer is an Op whose memory does not follow from its channels and the number of samples.
type Sizer interface {
	// Bytes returns about how much it takes to make what it writes.
	Bytes(Site) int
}
