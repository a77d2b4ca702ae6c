package step

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"

	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/biome"
	"terrainview/terrain/geom"
	"terrainview/terrain/scatter"
)

// limitObjects thins the new objects out as the weights fall, and the old ones as they rise.
func limitObjects(field func(*Land) *[]scatter.Object) limiter {
	return func(ctx context.Context, after, before *Land, weights Weights) error {
		inside := func(o scatter.Object) bool {
			var at scatter.Place
			return at.Locate(&weights.Frame, float64(o.X), float64(o.Z)) && isWithin(&at, weights.Raster)
		}
		objects := slices.DeleteFunc(slices.Clone(*field(before)), inside)
		for _, o := range *field(after) {
			if inside(o) {
				objects = append(objects, o)
			}
		}
		*field(after) = objects
		return ctx.Err()
	}
}

// isWithin says whether a mask takes a place, with a chance of its weight there. The luck is the same for any mask.
func isWithin(at *scatter.Place, weights *terrain.Raster) bool {
	hash := noise.SubSeed(int64(math.Float64bits(at.X)), int64(math.Float64bits(at.Z)))
	return float64(uint64(hash)>>11)*0x1p-53 < at.On(weights)
}

// limitBiomes joins the two legends, and takes each sample from one map or the other.
func limitBiomes(ctx context.Context, after, before *Land, weights Weights) error {
	old, fresh := before.Biomes, after.Biomes
	joined := &BiomeMap{Map: old.With(fresh.Index), Colored: slices.Clone(old.Colored)}
	joined.Legend = slices.Clone(old.Legend)
	var places [math.MaxUint8 + 1]uint8 // in the joined legend, by place in the fresh one; water stays 0
	for i := biome.Water + 1; i < len(fresh.Legend); i++ {
		place := joined.add(fresh.Legend[i], fresh.Colored[i])
		if place >= len(places) {
			return fmt.Errorf("the biomes steps may have at most %d biomes between them", len(places)-1)
		}
		places[i] = uint8(place)
	}
	after.Biomes = joined
	return weights.EachRow(ctx, func(z int, row []float32) {
		for x, weight := range row {
			i := z*weights.Cols + x
			if weight >= half {
				joined.Index[i] = places[fresh.Index[i]]
			} else {
				joined.Index[i] = old.Index[i]
			}
		}
	})
}

// add returns a biome's place in the legend, to which it is added if need be.
func (m *BiomeMap) add(rule biome.Rule, colored bool) int {
	for i, other := range m.Legend {
		if m.Colored[i] == colored && reflect.DeepEqual(other, rule) {
			return i
		}
	}
	m.Legend = append(m.Legend, rule)
	m.Colored = append(m.Colored, colored)
	return len(m.Legend) - 1
}

func biomesOn(m *terrain.Heightmap, old *Land) *BiomeMap {
	if old.Biomes == nil {
		return nil
	}
	biomes := old.Biomes.With(make([]uint8, len(m.Heights)))
	eachNearest(m, old.Map, func(i, nearest int) { biomes.Index[i] = old.Biomes.Index[nearest] })
	return &BiomeMap{Map: biomes, Colored: old.Biomes.Colored}
}

// standOn returns the objects with their feet on m.
func standOn(m *terrain.Heightmap, objects []scatter.Object) []scatter.Object {
	objects = slices.Clone(objects)
	for i, o := range objects {
		objects[i].Y = float32(m.Surface(float64(o.X), float64(o.Z)))
	}
	return objects
}

const (
	// habitatChannels are those that habitat needs.
	habitatChannels = HeightChannel | WaterChannel | SeaChannel | SummitChannel
	// groundChannels are those that say where objects can stand.
	groundChannels = habitatChannels | BiomeChannel | RoadChannel
)

// hasEdges is the survey of an Op that needs to know only that the land is not without end.
type hasEdges struct{}

func withReach(p Ports, reach int) Ports {
	p.Reach = reach
	return p
}

// area returns the site's own samples, with no heights.
func (s Site) area() *terrain.Heightmap {
	return &terrain.Heightmap{Cols: s.X.Count, Rows: s.Z.Count, SpacingX: s.SpacingX, SpacingZ: s.SpacingZ}
}

// frameOf returns the frame of another region of the same map.
func frameOf(f terrain.Frame, part terrain.Region) terrain.Frame {
	f.X.First, f.X.Count = part.X, part.Cols
	f.Z.First, f.Z.Count = part.Z, part.Rows
	return f
}

// habitat returns the land, which covers a frame, as biomes, trees and spawn points need it.
func (l *Land) habitat(f terrain.Frame) biome.Land {
	habitat := biome.Land{
		Map: l.Map, SeaLevel: l.Levels.Sea, Top: l.Levels.Top, Zones: l.Levels.Zones,
		Seed: noise.SubSeed(f.Seed, biomeStream), X: f.X, Z: f.Z, Period: f.Period,
	}
	if l.Water != nil {
		habitat.Water = l.Water.Surface
	}
	return habitat
}

// scatterBytes returns about how much it takes to scatter objects over a site, so many metres apart.
func scatterBytes(site Site, spacing float64) int {
	const cellBytes = 16
	width, depth := site.area().Extent()
	return int(cellBytes * geom.Poisson{Width: width, Height: depth, Radius: spacing}.MaxCount())
}

func cropBiomes(l *Land, f terrain.Frame, part terrain.Region) {
	if l.Biomes != nil {
		l.Biomes = &BiomeMap{Map: l.Biomes.With(f.Cropped(l.Biomes.Index, part)), Colored: l.Biomes.Colored}
	}
}

// cropObjects keeps the objects that stand on the cells of the part, so that no two tiles have the same one.
func cropObjects(field func(*Land) *[]scatter.Object) func(*Land, terrain.Frame, terrain.Region) {
	return func(l *Land, f terrain.Frame, part terrain.Region) {
		f = frameOf(f, part)
		*field(l) = slices.DeleteFunc(*field(l), func(o scatter.Object) bool {
			return !new(scatter.Place).Locate(&f, float64(o.X), float64(o.Z))
		})
	}
}
