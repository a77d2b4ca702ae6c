package material

import "math"

// Roughness fills pixels of one byte with the blend of the materials' roughness, from 0 to 255.
func (g *Ground) Roughness(x, z int, pixels []byte) {
	const full = math.MaxUint8
	units := func(layer int) uint32 { return uint32(float32(g.Layers[layer].Roughness*full) + 0.5) }
	g.eachBatch(x, z, len(pixels), func(w *worker, start int) {
		for i, sum := range w.weights(units) {
			pixels[start+i] = byte((sum + full/2) / full)
		}
	})
}
