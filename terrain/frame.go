package terrain

import (
	"context"
	"iter"
	"slices"
	"sync"

	"terrainview/internal/parallel"
	"terrainview/noise"
)

// A Frame places a grid, which may be part of a larger map, on the ground and over the noise.
type Frame struct {
	// X and Z say where the columns and rows lie, in tiles. Their Steps span the whole map.
	X, Z noise.Axis
	// SpacingX and SpacingZ are the metres between columns and between rows.
	SpacingX, SpacingZ float64
	// Period is zero unless the map wraps.
	Period noise.Period
	// Seed is mixed into the seed of each noise, so that one seed changes all the land.
	Seed int64
	// Height is the metres that a noise range of 1 spans. Shaping works in shares of it.
	Height float32
}

// Wraps reports whether the whole map tiles.
func (f Frame) Wraps() bool { return f.Period != noise.Period{} }

// Region returns the frame's samples among the whole map's.
func (f Frame) Region() Region { return Region{f.X.First, f.Z.First, f.X.Count, f.Z.Count} }

// Surface is [Heightmap.Surface] for a map that covers the frame, at metres from the whole map's corner.
// Within the frame, it has the same bits as the whole map would give.
func (f Frame) Surface(m *Heightmap, x, z float64) float64 {
	return m.surfaceAt(x/m.SpacingX-float64(f.X.First), z/m.SpacingZ-float64(f.Z.First))
}

// Footprint returns the whole map, with no heights.
func (f Frame) Footprint() *Heightmap {
	return &Heightmap{
		Cols: f.X.Steps + 1, Rows: f.Z.Steps + 1,
		SpacingX: f.SpacingX, SpacingZ: f.SpacingZ,
		Wraps: f.Wraps(),
	}
}

// Indices returns which column and row of the whole map each of the frame's is.
// On a map that wraps, the last are the first again.
func (f Frame) Indices() (cols, rows []int) {
	along := func(a noise.Axis) []int {
		indices := make([]int, a.Count)
		for i := range indices {
			indices[i] = f.index(a, i)
		}
		return indices
	}
	return along(f.X), along(f.Z)
}

// index returns which of the whole map's samples is number i along one of the frame's axes.
func (f Frame) index(a noise.Axis, i int) int {
	if f.Wraps() {
		return ((a.First+i)%a.Steps + a.Steps) % a.Steps
	}
	return a.First + i
}

// Place is Metres for one sample.
func (f Frame) Place(x, z int) (east, south float64) {
	return float64(f.index(f.X, x)) * f.SpacingX, float64(f.index(f.Z, z)) * f.SpacingZ
}

// Metres returns how far east each column lies, and how far south each row, from the whole map's corner.
func (f Frame) Metres() (east, south []float64) {
	along := func(indices []int, spacing float64) []float64 {
		metres := make([]float64, len(indices))
		for i, index := range indices {
			metres[i] = float64(index) * spacing
		}
		return metres
	}
	cols, rows := f.Indices()
	return along(cols, f.SpacingX), along(rows, f.SpacingZ)
}

// Placings yields Metres for each way that something drawn can lie over the frame. On a map
// that wraps there are nine, so that what passes one edge comes in at the other.
func (f Frame) Placings() iter.Seq2[[]float64, []float64] {
	east, south := f.Metres()
	width, depth := f.Footprint().Extent()
	laps := []float64{0}
	if f.Wraps() {
		laps = []float64{-1, 0, 1}
	}
	return func(yield func(east, south []float64) bool) {
		for _, x := range laps {
			for _, z := range laps {
				if !yield(shifted(east, float64(x*width)), shifted(south, float64(z*depth))) {
					return
				}
			}
		}
	}
}

func shifted(places []float64, by float64) []float64 {
	places = slices.Clone(places)
	for i := range places {
		places[i] += by
	}
	return places
}

// Field returns the noise of p, with a seed of its own for each stream.
func (f Frame) Field(p noise.Params, stream int64) (*noise.Field, error) {
	p.Seed = noise.SubSeed(noise.SubSeed(f.Seed, stream), p.Seed)
	field, err := noise.New(p, f.Period)
	if err != nil {
		return nil, err
	}
	return field, field.Check(f.X, f.Z)
}

// Fill sets each height to (noise + 0.5) × the frame's Height.
func (m *Heightmap) Fill(ctx context.Context, field *noise.Field, f Frame) error {
	return field.Fill2(ctx, m.Heights, f.X, f.Z, noise.Output{Bias: 0.5, Gain: f.Height})
}

// samplesPerBand keeps the scratch of WithNoise small on any map.
const samplesPerBand = 1 << 20

var bandPool = sync.Pool{New: func() any { return new([samplesPerBand]float32) }}

// WithNoise calls apply on runs of heights, from all cores, with the values
// of each field at the same samples. A nil field gives nil values.
func (m *Heightmap) WithNoise(
	ctx context.Context, f Frame, fields [2]*noise.Field, apply func(heights []float32, values [2][]float32),
) error {
	var scratch [2][]float32
	for i, field := range fields {
		if field != nil {
			band := bandPool.Get().(*[samplesPerBand]float32)
			defer bandPool.Put(band)
			scratch[i] = band[:]
		}
	}
	bandRows := samplesPerBand / m.Cols
	for top := 0; top < m.Rows; top += bandRows {
		z := f.Z
		z.First += top
		z.Count = min(bandRows, m.Rows-top)
		for i, field := range fields {
			if field == nil {
				continue
			}
			if err := field.Fill2(ctx, scratch[i][:z.Count*m.Cols], f.X, z, noise.Raw); err != nil {
				return err
			}
		}
		err := parallel.Rows(ctx, z.Count, m.Cols, func(lo, hi int) {
			values := scratch
			for i := range values {
				if values[i] != nil {
					values[i] = values[i][lo*m.Cols : hi*m.Cols]
				}
			}
			apply(m.Heights[(top+lo)*m.Cols:(top+hi)*m.Cols], values)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// EachRun calls apply on runs of heights, from all cores.
func (m *Heightmap) EachRun(ctx context.Context, apply func(heights []float32)) error {
	return parallel.Rows(ctx, m.Rows, m.Cols, func(lo, hi int) { apply(m.Heights[lo*m.Cols : hi*m.Cols]) })
}

// EachRow calls apply on each row, from all cores.
func (m *Heightmap) EachRow(ctx context.Context, apply func(z int, row []float32)) error {
	return parallel.Rows(ctx, m.Rows, m.Cols, func(lo, hi int) {
		for z := lo; z < hi; z++ {
			apply(z, m.Row(z))
		}
	})
}
