package export

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"

	"terrainview/terrain/scatter"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
	"terrainview/terrain/water"
	"terrainview/terrain/world"
)

// A land is a world that covers some tiles.
type land struct {
	*world.World
	// trees and spawns return the objects by the tiles that own them.
	trees, spawns func() map[int][]scatter.Object
}

func newLand(w *world.World, t tiling) *land {
	byTile := func(objects []scatter.Object) func() map[int][]scatter.Object {
		return sync.OnceValue(func() map[int][]scatter.Object { return sortObjects(w, t, objects) })
	}
	return &land{w, byTile(w.Trees), byTile(w.Spawns)}
}

// sortObjects gives each object to the tile that it is in, in an order that does not depend on what part w is.
func sortObjects(w *world.World, t tiling, objects []scatter.Object) map[int][]scatter.Object {
	if t.n == 1 {
		return map[int][]scatter.Object{0: objects}
	}
	tiles := map[int][]scatter.Object{}
	for _, o := range objects {
		// The margin of a map that wraps has objects beyond its edges.
		x, z := float64(o.X)/w.Map.SpacingX, float64(o.Z)/w.Map.SpacingZ
		if x >= 0 && z >= 0 && x <= float64(t.cols-1) && z <= float64(t.rows-1) {
			tiles[t.at(x, z)] = append(tiles[t.at(x, z)], o)
		}
	}
	for _, objects := range tiles {
		slices.SortStableFunc(objects, func(a, b scatter.Object) int {
			return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X))
		})
	}
	return tiles
}

func (o output) isList() bool { return o.ensure != nil }

// splitList lets a list with any of the given channels be split. It returns any other output as it is.
func splitList(o output, channels step.Channels) output {
	if !o.isList() || !o.channels.Has(channels) {
		return o
	}
	write := o.write
	o.traits |= tiled
	o.write = func(ctx context.Context, to io.Writer, p *piece, r Request) error {
		return write(ctx, to, p.listed(), r)
	}
	return o
}

const objectChannels = step.TreeChannel | step.SpawnChannel

// listed returns the piece with only its own objects, and the rivers and roads that come near it.
func (p *piece) listed() *piece {
	if p.tiling.n == 1 {
		return p
	}
	w := *p.world
	w.Trees, w.Spawns = p.land.trees()[p.tile], p.land.spawns()[p.tile]
	if w.Water != nil {
		w.Water = new(*w.Water)
		w.Water.Rivers = slices.DeleteFunc(slices.Clone(w.Water.Rivers), func(r water.River) bool {
			return !p.isNear(r.Points)
		})
	}
	if w.Roads != nil {
		w.Roads = &sculpt.Roads{List: slices.DeleteFunc(slices.Clone(w.Roads.List), func(r sculpt.Road) bool {
			return !p.isNear(r.Points)
		})}
	}
	own := *p
	own.world = &w
	return &own
}

// isNear reports whether the box around any segment of a line meets the piece.
func (p *piece) isNear(line [][3]float32) bool {
	west, north := p.corner(0, 0)
	east, south := p.corner(p.region.Cols-1, p.region.Rows-1)
	meets := func(a, b float32, low, high float64) bool {
		return max(a, b) >= float32(low) && min(a, b) <= float32(high)
	}
	for i := 1; i < len(line); i++ {
		if meets(line[i-1][0], line[i][0], west, east) && meets(line[i-1][2], line[i][2], north, south) {
			return true
		}
	}
	return false
}

// fitLists suits an engine's lists to a map that is never whole. Each tile lists
// its own objects, and regions get their heights and biomes from a coarser map.
func (j *Job) fitLists() {
	const coarseSide = 2049
	for i, p := range j.products {
		j.products[i].output = splitList(p.output, objectChannels)
		if !p.isList() || !p.channels.Has(step.RegionChannel) {
			continue
		}
		j.products[i].channels = 0
		j.products[i].write = func(ctx context.Context, to io.Writer, _ *piece, r Request) error {
			w, err := world.BuildPart(ctx, j.recipe.Coarsened(coarseSide), world.Request{Channels: p.channels}, nil)
			if err != nil {
				return err
			}
			return p.write(ctx, to, &piece{world: w}, r)
		}
	}
}
