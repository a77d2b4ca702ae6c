package material

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"sync"

	"terrainview/terrain"
)

// Land is what a [Ground] is worked out from. Its grids all cover the frame, and all but the Map may be nil.
type Land struct {
	Map   *terrain.Heightmap
	Frame terrain.Frame
	// Endless says that the land goes on past the map's edges.
	Endless bool
	// IsSouthern says that the sun stands in the north.
	IsSouthern bool
	// HasDunes says that the deposits of Soil are sand.
	HasDunes bool
	Levels   Levels
	// Soil runs from -1 on worn rock to 1 under deep deposits.
	Soil *terrain.Raster
	// Forest returns the share of the ground under trees at a sample. It is asked only at every few.
	Forest func(x, z int) float32
	// Water is the height of the surface of lakes and rivers, and below the ground elsewhere.
	Water []float32
	// Roads sets the share of road in some samples of row z, from column x on.
	Roads func(cover []float32, x, z int)
	// Biomes holds each sample's place in the Legend.
	Biomes []uint8
	Legend []Biome
}

// perMetre returns what makes a rise over some metres into a grade, with the land's exaggeration taken out.
func (l *Land) perMetre(metres float64) float32 {
	return float32(1 / (metres * float64(max(l.Levels.Exaggeration, 1))))
}

// A Layer is a material, and where it lies.
type Layer struct {
	Material
	// Where, unless nil, is the material's cover from 0 to 1, in place of its rule.
	// One that is not the palette's has no rule, and otherwise lies everywhere.
	Where *terrain.Raster
	// Except, unless nil, takes it away where it is 1.
	Except *terrain.Raster
	// IsAbsent says that it lies nowhere, as if Where were 0.
	IsAbsent bool
}

func (l *Layer) isLimited() bool { return l.Where != nil || l.Except != nil || l.IsAbsent }

// A Ground gives the materials and the colour of some samples of a land, which have the same
// bytes in any part of a map that has the [Margin] around them. Any number of goroutines may use it.
//
// Its methods take a sample of the land's Map within its Bounds, and fill pixels with that and those east of it.
type Ground struct {
	// Layers are the palette's, and then those that lie over them.
	Layers []Layer
	Bounds image.Rectangle

	land    Land
	lattice *lattice
	// kernel has all but its slices.
	kernel  measure
	biomes  *biomeTable
	workers sync.Pool
}

// NewGround returns the ground of the samples of a land that are within some bounds.
func NewGround(ctx context.Context, land Land, layers []Layer, bounds image.Rectangle) (*Ground, error) {
	if err := land.Map.Check(); err != nil {
		return nil, err
	}
	if len(layers) < PaletteSize || bounds.Empty() || !bounds.In(image.Rect(0, 0, land.Map.Cols, land.Map.Rows)) {
		return nil, errors.New("a ground needs the materials of a palette, and bounds within its map")
	}
	lattice, err := newLattice(ctx, &land, bounds)
	if err != nil {
		return nil, err
	}
	g := &Ground{Layers: layers, Bounds: bounds, land: land, lattice: lattice, biomes: newBiomeTable(&land)}
	g.kernel = newMeasure(&land, lattice)
	g.workers.New = func() any { return newWorker(g) }
	return g, nil
}

func newMeasure(land *Land, l *lattice) measure {
	const beds = 14 // from the sea to the summit
	s, f := land.Levels.scale(), land.Frame
	beach := min(float32(0.035*s.span), 3+float32(0.004*s.span))
	k := measure{
		sea: s.sea, shore: s.shore, tree: s.tree, linear: s.linear, sunward: 1,
		perSpan: 1 / s.span, perBed: beds / s.span,
		perEast: land.perMetre(2 * f.SpacingX), perSouth: land.perMetre(2 * f.SpacingZ),
		perNode: land.perMetre((l.across.gap(f.X, f.SpacingX) + l.down.gap(f.Z, f.SpacingZ)) / 2),
	}
	if land.Levels.Zones != (Zones{}) {
		beach = max(s.shore-s.sea, s.span/1e6)
		k.perTree, k.perSnow = 1/(s.tree-s.shore), (SnowLine-TreeLine)/(s.snow-s.tree)
	}
	k.perBeach = 1 / beach
	if land.IsSouthern {
		k.sunward = -1
	}
	return k
}

// Colors fills pixels of three bytes with the blend of the materials' colours, strata and variation included.
func (g *Ground) Colors(x, z int, pixels []byte) {
	g.eachBatch(x, z, len(pixels)/3, func(w *worker, start int) {
		to := pixels[3*start:]
		words := w.colors()
		for i, word := range words[:len(words)-1] {
			binary.LittleEndian.PutUint32(to[3*i:], word) // the next pixel overwrites the fourth byte
		}
		last := words[len(words)-1]
		*(*Color)(to[3*(len(words)-1):]) = Color{byte(last), byte(last >> 8), byte(last >> 16)}
	})
}

// Color returns what Colors gives one sample.
func (g *Ground) Color(x, z int) (c Color) {
	g.Colors(x, z, c[:])
	return c
}

// Sheets returns how many RGBA pictures it takes to hold the weights of so many materials.
func Sheets(materials int) int { return (materials + 3) / 4 }

// Weights fills pixels of four bytes with the weights of the four materials from 4×sheet on.
// The weights of all the materials add up to 255.
func (g *Ground) Weights(sheet, x, z int, pixels []byte) {
	units := sheetUnits(sheet)
	g.eachBatch(x, z, len(pixels)/4, func(w *worker, start int) { putWords(pixels[4*start:], w.weights(units)) })
}

// Weight fills pixels of one byte with the weight of one material.
func (g *Ground) Weight(layer, x, z int, pixels []byte) {
	g.eachByte(x, z, pixels, func(i int) bool { return i == layer })
}

// Splat fills pixels of four bytes with the sums of the weights that count under each [Splat].
func (g *Ground) Splat(x, z int, pixels []byte) {
	units := func(layer int) uint32 { return 1 << (8 * g.Layers[layer].Splat) }
	g.eachBatch(x, z, len(pixels)/4, func(w *worker, start int) { putWords(pixels[4*start:], w.weights(units)) })
}

// SplatChannel fills pixels of one byte with one channel of Splat.
func (g *Ground) SplatChannel(channel Splat, x, z int, pixels []byte) {
	g.eachByte(x, z, pixels, func(layer int) bool { return g.Layers[layer].Splat == channel })
}

func sheetUnits(sheet int) func(layer int) uint32 {
	return func(layer int) uint32 {
		if layer/4 != sheet {
			return 0
		}
		return 1 << (8 * (layer % 4))
	}
}

// eachByte fills pixels with the sum of the weights of the layers that counts accepts.
func (g *Ground) eachByte(x, z int, pixels []byte, counts func(layer int) bool) {
	units := func(layer int) uint32 {
		if counts(layer) {
			return 1
		}
		return 0
	}
	g.eachBatch(x, z, len(pixels), func(w *worker, start int) {
		for i, word := range w.weights(units) {
			pixels[start+i] = byte(word)
		}
	})
}

// eachBatch calls use for each batch of n samples, with a worker that holds its covers, and where it starts.
func (g *Ground) eachBatch(x, z, n int, use func(w *worker, start int)) {
	w := g.workers.Get().(*worker)
	defer g.workers.Put(w)
	for start := 0; start < n; start += batch {
		w.cover(x+start, z, min(batch, n-start))
		use(w, start)
	}
}

func putWords(pixels []byte, words []uint32) {
	pixels = pixels[:4*len(words)]
	for i, word := range words {
		binary.LittleEndian.PutUint32(pixels[4*i:], word)
	}
}
