// Package dune lays dunes that wind has shaped on any part of a map, at any resolution.
//
// The dunes come from a model of blown sand, which go generate runs on a few beds with more and more of it.
// Patches of those are quilted over the ground, once for the large dunes and once for the small ones that ride
// on them. Each sample is worked out alone, and has the same bits on every architecture.
package dune

import (
	"context"

	"terrainview/internal/parallel"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
	"terrainview/terrain/internal/num"
)

// Params describe a field of dunes.
type Params struct {
	Supply float64  `key:"dunes" label:"Sand" default:"0.7" range:"0..1" help:"How much sand the wind has. A little makes separate crescents, and more joins them into ridges."`
	Size   *float64 `key:"dune-size" label:"Size" range:"0.001..1e9" slider:"10..3000,log" unit:"m" help:"The distance from one crest to the next. Dunes are about a sixth as high. Auto is a tenth of the map's longer side."`
	Wind   float64  `key:"dune-wind" label:"Wind" default:"70" range:"0..360" unit:"°" help:"Where the wind blew to, clockwise from north. The slip faces look this way."`
	Riders float64  `key:"dune-riders" label:"Small dunes" default:"0.5" range:"0..1" help:"How much of the large dunes has smaller ones riding on it."`
}

// The small dunes are this share of the size of the large ones, and lie at so many degrees to them.
const riderSize, riderTurn = 0.3, 22

// SizeOn returns the Size, with auto worked out for a frame's map.
func (p Params) SizeOn(f terrain.Frame) float64 {
	if p.Size != nil {
		return *p.Size
	}
	return max(f.Footprint().Extent()) / 10
}

// Tallest returns a height in metres that no sand reaches above the highest ground.
func (p Params) Tallest(f terrain.Frame) float32 {
	const fourPatches = 1.42 // the fourth root of 4
	return float32(p.SizeOn(f) / duneCells * tallest * (1 + sizeSpread) * (1 + riderSize) * fourPatches)
}

// A Site is the part of a map that dunes are laid on.
type Site struct {
	terrain.Frame
	// SeaLevel is in metres. Dunes die away toward the sea.
	SeaLevel float32
	// Floor is that of the whole map. Without one, as on land without end, dunes stand on the ground as it is.
	Floor *Floor
}

// Lay adds dunes to m, which covers the site. Unless soil is nil, it is raised to 1 under the sand.
func Lay(ctx context.Context, m, soil *terrain.Raster, p Params, site Site) error {
	e, err := newErg(p, site)
	if err != nil {
		return err
	}
	thin := terrain.Inverse(p.SizeOn(site.Frame) / 80)
	return parallel.Rows(ctx, m.Rows, 8*m.Cols, func(lo, hi int) {
		r := e.newRow()
		for z := lo; z < hi; z++ {
			ground := m.Row(z)
			if r.fill(ctx, ground, z) != nil {
				return // only if it is cancelled, as the noises have been checked
			}
			for x, sand := range r.surface {
				if sand <= ground[x] {
					continue
				}
				if soil != nil {
					under := &soil.Heights[z*m.Cols+x]
					*under = num.Lerp(*under, 1, num.Ease((sand-ground[x])*thin))
				}
				ground[x] = sand
			}
		}
	})
}

// An erg is all that is known of the dunes before any sample is.
type erg struct {
	Site
	large, small quilt
	riders       float32
	// east and south are the metres of each column and row, which move with the map's offset.
	east, south []float64
	// noises bend the seams east and south, and say where small dunes ride.
	noises [3]*noise.Field
	reader coarse.Reader
}

// Seed streams, which must never change.
const largeStream, smallStream, noiseStream = 201, 202, 203

func newErg(p Params, site Site) (e *erg, err error) {
	size := p.SizeOn(site.Frame)
	e = &erg{
		Site: site, riders: float32(p.Riders),
		large: newQuilt(site.Frame, uint64(noise.SubSeed(site.Seed, largeStream)), p.Supply, size, p.Wind),
		small: newQuilt(site.Frame, uint64(noise.SubSeed(site.Seed, smallStream)), 1, size*riderSize, p.Wind+riderTurn),
	}
	e.east, e.south = site.Metres()
	tile := coarse.TileMetres(site.Frame)
	for x := range e.east {
		e.east[x] += float64(site.X.Origin * tile)
	}
	for z := range e.south {
		e.south[z] += float64(site.Z.Origin * tile)
	}
	e.noises, err = p.noises(site.Frame)
	if site.Floor != nil {
		e.reader = coarse.NewReader(site.Floor.level, site.Frame)
	}
	return e, err
}

func (p Params) noises(f terrain.Frame) (fields [3]*noise.Field, err error) {
	// The seams bend gently, or they would be squeezed into slopes that no wind makes.
	for i, dunes := range [len(fields)]float64{11, 11, 3.5} {
		fields[i], err = f.Field(coarse.NoiseOf(f, dunes*p.SizeOn(f), 2, 0.45), noiseStream+int64(i))
		if err != nil {
			return fields, err
		}
	}
	return fields, nil
}

// Check reports why no dunes can be laid on a frame.
func (p Params) Check(f terrain.Frame) error {
	_, err := p.noises(f)
	return err
}

// A row works out the sand along one row after another.
type row struct {
	*erg
	large, small cursor
	noises       [3][]float32
	// surface is the height of the sand, and open how far dunes can stand there, from 0 to 1.
	surface, open []float32
}

func (e *erg) newRow() *row {
	line := func() []float32 { return make([]float32, e.X.Count) }
	return &row{e, e.large.cursor(), e.small.cursor(), [3][]float32{line(), line(), line()}, line(), line()}
}

func (r *row) fill(ctx context.Context, ground []float32, z int) error {
	if err := coarse.NoiseRows(ctx, r.noises[:], r.erg.noises[:], r.Frame, z); err != nil {
		return err
	}
	r.findFloor(ground, z)
	place := func(q *quilt, x int) [2]float64 { return [2]float64{r.east[x] / q.pitch[0], r.south[z] / q.pitch[1]} }
	for x, open := range r.open {
		if open == 0 {
			continue
		}
		bend := [2]float32{num.Mul(r.noises[0][x], 0.5), num.Mul(r.noises[1][x], 0.5)}
		ridden := num.Ease(num.Mul(2, r.riders-0.2)+num.Mul(3, r.noises[2][x])) * num.Ease(3*r.riders)
		var rider float32
		if ridden > 0 {
			rider = r.small.depth(place(r.small.quilt, x), bend, ridden, 0)
		}
		r.surface[x] += r.large.depth(place(r.large.quilt, x), bend, open, rider)
	}
	return nil
}

// findFloor sets open, and sets surface to the height that the dunes stand on.
func (r *row) findFloor(ground []float32, z int) {
	if r.Floor == nil {
		perMetre := 1 / (5 * r.large.cell)
		for x, h := range ground {
			r.surface[x], r.open[x] = h, num.Ease((h-r.SeaLevel)*perMetre)
		}
		return
	}
	r.reader.Row(r.surface, r.Floor.level, z)
	r.reader.Row(r.open, r.Floor.open, z)
	for x, open := range r.open {
		r.open[x] = num.Ease(open)
		r.surface[x] = num.Lerp(ground[x], r.surface[x], num.Ease(4*open))
	}
}
