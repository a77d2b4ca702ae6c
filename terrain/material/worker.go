package material

import (
	"math"
	"slices"

	"terrainview/terrain"
)

// A worker works out the ground of one batch of samples after another.
type worker struct {
	*Ground
	spread  spread
	measure measure
	weigh   weigh
	// n is the samples in the batch, of which first is the index in the land's grids.
	n, first int
	// covers has a row for each layer: how much it covers of what lies under it.
	covers [][]float32
	// left is the weight that the layers above have not taken.
	left, biomeCover  [batch]float32
	rows              [rowCount * stride]float32
	sums              [3 * stride]float32
	words, biomeWords [batch]uint32
}

// widthPerDepth is about that of a river.
const widthPerDepth = 20

func newWorker(g *Ground) *worker {
	w := &worker{Ground: g, measure: g.kernel}
	for range g.Layers {
		w.covers = append(w.covers, make([]float32, batch))
	}
	copy(w.covers[Grass], everywhere)
	copy(w.row(waterRow), slices.Repeat([]float32{-math.MaxFloat32}, batch))
	w.spread = spread{
		lattice: make([]float32, fieldCount*stride), nodes: make([]int32, batch),
		near: w.row(nearField), far: w.row(farField), rugged: w.row(ruggedField),
		sea: w.row(seaField), noise: w.row(noiseField), forest: w.covers[ForestFloor],
	}
	k := &w.measure
	k.in = w.rows[:]
	k.elevation, k.cold, k.ashore = w.row(elevationRow), w.row(coldRow), w.row(ashoreRow)
	k.slope, k.shade = w.row(slopeRow), w.row(shadeRow)
	k.hollow, k.valley = w.row(hollowRow), w.row(valleyRow)
	k.mottle, k.strata = w.row(mottleRow), w.row(strataRow)
	c := w.covers
	w.weigh = weigh{
		in: w.rows[:], heath: c[Heath], meadow: c[Meadow], earth: c[Earth], silt: c[Silt], gravel: c[Gravel],
		sand: c[Sand], scree: c[Scree], rock: c[Rock], snow: c[Snow],
		perDepth: float32(widthPerDepth / g.land.Frame.SpacingX),
	}
	if g.land.HasDunes {
		w.weigh.windblown = 1
	}
	return w
}

// everywhere and unclaimed are rows to start from.
var everywhere, unclaimed = slices.Repeat([]float32{1}, batch), slices.Repeat([]float32{whole}, batch)

// row returns the rows from one on.
func (w *worker) row(i int) []float32 { return w.rows[i*stride:] }

// input returns the batch's samples in one row.
func (w *worker) input(row int) []float32 { return w.row(row)[:w.n] }

// of returns the batch's samples in a raster, which may be nil.
func (w *worker) of(r *terrain.Raster) []float32 {
	if r == nil {
		return nil
	}
	return r.Heights[w.first:][:w.n]
}

// cover sets the covers of n samples from x, z on.
func (w *worker) cover(x, z, n int) {
	land := &w.land
	w.n, w.first = n, z*land.Map.Cols+x
	w.readHeights(x, z)
	copy(w.input(soilRow), w.of(land.Soil))
	if land.Water != nil {
		copy(w.input(waterRow), land.Water[w.first:])
	}
	if land.Map.Marks != nil {
		dry := w.input(dryRow)
		for i, mark := range land.Map.Marks[w.first:][:n] {
			dry[i] = float32(mark & terrain.Dry)
		}
	}
	if w.biomes != nil {
		lookUp(w.input(climateRow), &w.biomes.climates, land.Biomes[w.first:])
		lookUp(w.biomeCover[:n], &w.biomes.covers, land.Biomes[w.first:])
	}
	w.lattice.read(&w.spread, x-w.Bounds.Min.X, z-w.Bounds.Min.Y, n)
	w.measure.run(0, n)
	w.weigh.run(0, n)

	if land.Roads != nil {
		clear(w.covers[Road])
		land.Roads(w.covers[Road][:n], x, z)
	}
	w.limit()
}

// readHeights sets the three rows of heights. Past the map's edge, the land keeps its slope.
func (w *worker) readHeights(x, z int) {
	m := w.land.Map
	row, north, south := m.Row(z), w.input(northRow), w.input(southRow)
	beside := func(to []float32, way int) {
		next, isEdge := neighbour(z, way, m.Rows, m.Wraps)
		copy(to, m.Row(next)[x:])
		if isEdge {
			for i, mirrored := range to {
				to[i] = row[x+i] + (row[x+i] - mirrored)
			}
		}
	}
	beside(north, -1)
	beside(south, 1)

	end := func(from, way int) float32 {
		next, isEdge := neighbour(from, way, m.Cols, m.Wraps)
		if isEdge {
			return row[from] + (row[from] - row[next])
		}
		return row[next]
	}
	heights := w.row(heightRow)
	heights[0] = end(x, -1)
	copy(heights[1:], row[x:][:w.n])
	heights[w.n+1] = end(x+w.n-1, 1)
}

// neighbour returns the sample before or after one of so many, or at an edge, the one on its other side.
func neighbour(i, way, samples int, wraps bool) (next int, isEdge bool) {
	switch next = i + way; {
	case next >= 0 && next < samples:
		return next, false
	case wraps:
		return next - way*(samples-1), false
	}
	return i - way, true
}

// limit applies the layers' masks to their covers.
func (w *worker) limit() {
	for i := range w.Layers {
		layer, cover := &w.Layers[i], w.covers[i]
		switch {
		case layer.IsAbsent:
			clear(cover)
		case layer.Where != nil:
			copy(cover, w.of(layer.Where))
		case i >= PaletteSize || i == Grass && layer.Except != nil:
			copy(cover, everywhere)
		}
		if layer.Except != nil {
			(&exclude{cover, w.of(layer.Except)}).run(0, w.n)
		}
	}
	if w.biomes == nil {
		return
	}
	// A biome does not bring a material back where a mask keeps it from.
	for i := range PaletteSize {
		layer := &w.Layers[i]
		if !layer.isLimited() {
			continue
		}
		for x, biome := range w.land.Biomes[w.first:][:w.n] {
			switch {
			case w.biomes.layers[biome] != i:
			case layer.Where != nil || layer.IsAbsent:
				w.biomeCover[x] = 0
			default:
				w.biomeCover[x] *= 1 - w.of(layer.Except)[x]
			}
		}
	}
}

// lay calls lay for each layer from the top down, and layBiomes where the biomes' own lie.
// The grass is at the bottom. What a mask takes from that is bare earth.
func (w *worker) lay(lay func(layer int, cover []float32), layBiomes func()) {
	copy(w.left[:], unclaimed)
	for layer, cover := range slices.Backward(w.covers) {
		if layer == Earth && w.biomes != nil {
			layBiomes()
		}
		// Most batches have only a few of the materials.
		if terrain.RangeOf(cover[:w.n]).Max > 0 {
			lay(layer, cover)
		}
	}
	if w.Layers[Grass].isLimited() {
		lay(Earth, everywhere)
	}
}

// colors returns the batch's pixels.
func (w *worker) colors() []uint32 {
	left, tones, sums := w.left[:], w.row(mottleRow), w.sums[:]
	clear(sums)
	reds, greens, blues := sums, sums[stride:], sums[2*stride:]
	w.lay(func(layer int, cover []float32) {
		m := &w.Layers[layer].Material
		c := m.Color.rgb()
		(&tint{left, cover, tones, reds, greens, blues, c.r, c.g, c.b, m.Variation, m.Strata}).run(0, w.n)
	}, func() {
		lookUp(w.biomeWords[:w.n], &w.biomes.colors, w.land.Biomes[w.first:])
		(&tintBiomes{left, w.biomeCover[:], tones, reds, greens, blues, w.biomeWords[:]}).run(0, w.n)
	})
	(&pack{sums, w.words[:]}).run(0, w.n)
	return w.words[:w.n]
}

// weights returns for each of the batch's samples the sum of each layer's weight times its unit.
func (w *worker) weights(unit func(layer int) uint32) []uint32 {
	left, words := w.left[:], w.words[:w.n]
	clear(words)
	w.lay(func(layer int, cover []float32) {
		(&count{left, cover, words, unit(layer)}).run(0, w.n)
	}, func() {
		var units [256]uint32
		for biome := range w.land.Legend {
			units[biome] = unit(w.biomes.layers[biome])
		}
		lookUp(w.biomeWords[:w.n], &units, w.land.Biomes[w.first:])
		(&countBiomes{left, w.biomeCover[:], words, w.biomeWords[:]}).run(0, w.n)
	})
	return words
}
