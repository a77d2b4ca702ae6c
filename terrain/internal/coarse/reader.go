package coarse

import (
	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

// A Tap blends four samples in a line along a cubic B-spline, which has no creases and never overshoots.
type Tap struct {
	At      [4]int32
	Weights [4]float32
}

// TapAt returns the Tap for a place that is a share t of the way from one of so many samples to the next.
func TapAt(sample int, t float32, samples int, wraps bool) (tap Tap) {
	for k := range tap.At {
		tap.At[k] = int32(Index(sample+k-1, samples, wraps))
	}
	tap.Weights = Weights(t)
	return tap
}

// Weights returns those of four samples, at a share t of the way from the second to the third.
func Weights(t float32) [4]float32 {
	s := 1 - t
	first, last := num.Mul(s*s*s, 1.0/6), num.Mul(t*t*t, 1.0/6)
	second := 2.0/3 - num.Mul(t, t) + num.Mul(3, last)
	return [4]float32{first, second, 1 - first - second - last, last}
}

// Blend returns the weighted mean of four values.
func Blend(w *[4]float32, a, b, c, d float32) float32 {
	return b + (num.Mul(w[0], a-b) + num.Mul(w[2], c-b) + num.Mul(w[3], d-b))
}

// A Reader gives the values of coarse rasters of one size at the samples of a frame.
// A sample has the same bits in any frame that holds it.
type Reader struct{ across, down []Tap }

// NewReader returns a Reader for rasters like r, which covers the frame's whole map.
func NewReader(r *terrain.Raster, f terrain.Frame) Reader {
	taps := func(indices []int, steps, samples int) []Tap {
		taps := make([]Tap, len(indices))
		for i, index := range indices {
			place := index * (samples - 1)
			taps[i] = TapAt(place/steps, float32(place%steps)/float32(steps), samples, r.Wraps)
		}
		return taps
	}
	cols, rows := f.Indices()
	return Reader{taps(cols, f.X.Steps, r.Cols), taps(rows, f.Z.Steps, r.Rows)}
}

// From returns a Reader whose rows start at column x of the frame.
func (reader Reader) From(x int) Reader { return Reader{reader.across[x:], reader.down} }

// Row fills out with the values of r along row z of the frame.
func (reader Reader) Row(out []float32, r *terrain.Raster, z int) {
	down := &reader.down[z]
	a, b, c, d := r.Row(int(down.At[0])), r.Row(int(down.At[1])), r.Row(int(down.At[2])), r.Row(int(down.At[3]))
	var columns [4]float32
	across := reader.across[:len(out)]
	for x := 0; x < len(out); {
		held := &across[x].At
		for k, i := range held {
			columns[k] = Blend(&down.Weights, a[i], b[i], c[i], d[i])
		}
		// Taps with the same middle have the same ends.
		for ; x < len(out) && across[x].At[1] == held[1] && across[x].At[2] == held[2]; x++ {
			out[x] = Blend(&across[x].Weights, columns[0], columns[1], columns[2], columns[3])
		}
	}
}
