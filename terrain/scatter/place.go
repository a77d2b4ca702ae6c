package scatter

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"terrainview/internal/parallel"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/biome"
	"terrainview/terrain/material"
)

// shore is the elevation below which ground is too near the waves to stand on.
const shore = 0.004

// Seed streams, which must never change. They follow on from those of package biome.
const (
	groveStream = iota + 5
	treeStream
	spawnStream
	objectStream
)

// A placer puts objects on some of the points of a pattern.
type placer struct {
	biome.Land
	biomes       *biome.Map
	pattern      *pattern
	maxSteepness float32 // as biome.Steepness gives it
	// choose says what stands on a site that is dry and not too steep, if anything.
	choose func(at *site, random *rand.Rand) (kind Kind, height float32, ok bool)
	// isLocal gives places from the corner of Map, and not from that of the whole map.
	isLocal bool
}

// A site is a place on dry land.
type site struct {
	Place
	y         float64 // metres
	elevation float32
	steepness float32 // the square of the rise per metre
	biome     uint8
	rule      *biome.Rule
}

// place returns the objects on the cells of a region, in an order that does not depend on the region.
func (p *placer) place(ctx context.Context, region terrain.Region) ([]Object, error) {
	frame := p.Frame()
	runs := p.pattern.runsOver(frame, region)
	pieces := make([][]Object, len(runs))
	failures := make([]error, len(runs))
	err := parallel.For(ctx, len(runs), 1, func(i, _ int) { pieces[i], failures[i] = p.placeRun(&frame, runs[i]) })
	if err := cmp.Or(err, cmp.Or(failures...)); err != nil {
		return nil, err
	}
	return slices.Concat(pieces...), nil
}

func (p *placer) placeRun(frame *terrain.Frame, r run) ([]Object, error) {
	var (
		source  rand.PCG
		at      site
		objects []Object
	)
	random, levels := rand.New(&source), p.Levels()
	for i, point := range r.points {
		x, z := r.corner.X+point.X, r.corner.Y+point.Y
		if !p.Endless {
			// All is judged where an Object can be. Far out on endless land, only a local one could be near enough.
			x, z = float64(float32(x)), float64(float32(z))
		}
		if !r.across.holds(x/frame.SpacingX) || !r.down.holds(z/frame.SpacingZ) || !at.Locate(frame, x, z) {
			continue
		}
		if !p.describe(&at, &levels) || at.steepness > p.maxSteepness {
			continue
		}
		if int(at.biome) >= len(p.biomes.Legend) {
			return nil, fmt.Errorf("a sample has biome %d, but the legend holds only %d",
				at.biome, len(p.biomes.Legend))
		}
		at.rule = &p.biomes.Legend[at.biome]
		// Each point has numbers of its own, so that an edit leaves the other objects as they are.
		source.Seed(uint64(p.pattern.seed), uint64(noise.SubSeed(p.pattern.seed, r.number+int64(i))))
		kind, height, ok := p.choose(&at, random)
		if !ok {
			continue
		}
		if p.isLocal {
			x, z = (float64(at.col)+at.u)*frame.SpacingX, (float64(at.row)+at.v)*frame.SpacingZ
		}
		if objects == nil {
			objects = make([]Object, 0, (len(r.points)-i)/2)
		}
		objects = append(objects, Object{
			X: float32(x), Y: float32(at.y), Z: float32(z),
			Height: height, Rotation: random.Float32() * (2 * math.Pi), Kind: kind, Biome: at.biome,
		})
	}
	return objects, nil
}

// describe fills in a site from its Place, all but its rule. It reports false
// in the sea, and anywhere in a cell that has a lake, a river or the outside at a corner.
func (p *placer) describe(at *site, levels *material.Levels) (isDry bool) {
	m := p.Map
	north := at.row*m.Cols + at.col
	south := north + m.Cols
	at.biome = p.biomes.Index[north+int(at.v+0.5)*m.Cols+int(at.u+0.5)]
	if at.biome == biome.Water {
		return false
	}
	at.y = at.On(m)
	at.elevation = levels.Elevation(float32(at.y))
	if !bears(&p.Land, at.col, at.row, at.elevation > shore) {
		return false
	}
	// With the steeper side each way, this is no less than either triangle of the cell.
	rise := func(a, b int) float64 { return math.Abs(float64(m.Heights[a] - m.Heights[b])) }
	slopeX := max(rise(north, north+1), rise(south, south+1)) / m.SpacingX
	slopeZ := max(rise(north, south), rise(north+1, south+1)) / m.SpacingZ
	at.steepness = float32(float64(slopeX*slopeX) + float64(slopeZ*slopeZ))
	return true
}

// bears reports whether an object can stand in a cell, at a place that is high above the sea or is not.
func bears(l *biome.Land, col, row int, isHigh bool) bool {
	m := l.Map
	north, south := row*m.Cols+col, (row+1)*m.Cols+col
	for _, i := range [4]int{north, north + 1, south, south + 1} {
		if l.Flooded(i) || m.IsOutside(i) || !isHigh && m.UnderSea(i, l.SeaLevel) {
			return false
		}
	}
	return isHigh || m.CellHas(col, row, terrain.Dry)
}
