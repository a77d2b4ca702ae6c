package godot

import (
	"cmp"
	"context"
	"io"
	"maps"
	"math"
	"slices"

	"terrainview/internal/parallel"
	"terrainview/terrain"
	"terrainview/terrain/mesh"
	"terrainview/terrain/scatter"
	"terrainview/terrain/world"
)

// A Tile is a part of a map, or all of it. Its meshes and objects are in metres from the whole map's corner.
type Tile struct {
	// World covers the Region, with the margin that its materials need.
	World  *world.World
	Region world.Region
	// Heights are the Region's.
	Heights                   *terrain.Heightmap
	Sea, Lakes, Rivers, Roads *mesh.Mesh
	Objects                   []scatter.Object
}

// patchCells is how many cells lie along a side of the ground's finest patches.
const patchCells = 64

// Write writes the tile's resource.
func (t *Tile) Write(ctx context.Context, to io.Writer) error {
	ground, err := t.World.Ground(ctx, t.Region)
	if err != nil {
		return err
	}
	pictures, err := ground.Pictures(ctx)
	if err != nil {
		return err
	}
	var weights []any
	for _, sheet := range pictures.Weights {
		weights = append(weights, sheet.Pix)
	}
	normals, err := t.normals(ctx)
	if err != nil {
		return err
	}
	m, corner := t.Heights, t.point(0, 0)
	corner[1] = 0
	return writeResource(to, dictionary{
		"cols": m.Cols, "rows": m.Rows, "corner": corner,
		"spacing": [3]float32{float32(m.SpacingX), 1, float32(m.SpacingZ)},
		"heights": m.Heights, "normals": normals, "colors": pictures.Color.Pix, "weights": weights,
		"patch_cells": patchCells, "patch_ranges": t.patchRanges(),
		"sea": meshArrays(t.Sea), "lakes": meshArrays(t.Lakes), "rivers": meshArrays(t.Rivers),
		"roads": meshArrays(t.Roads), "groves": t.groves(), "start": t.start(), "dry_border": t.dryBorder(),
	})
}

// inWorld returns the sample of the world's map that is sample x, z of the tile.
func (t *Tile) inWorld(x, z int) (int, int) {
	return t.Region.X - t.World.Region.X + x, t.Region.Z - t.World.Region.Z + z
}

// point returns where a sample of the tile lies.
func (t *Tile) point(x, z int) [3]float32 {
	m := t.Heights
	east, south := float64(t.Region.X+x)*m.SpacingX, float64(t.Region.Z+z)*m.SpacingZ
	return [3]float32{float32(east), m.At(x, z), float32(south)}
}

// normals returns the east and south parts of each sample's normal, from -1 at 0 to 1 at 254.
// They heed the samples beyond the tile, so that its light has no seam.
func (t *Tile) normals(ctx context.Context) ([]byte, error) {
	cols, rows := t.Region.Cols, t.Region.Rows
	pixels := make([]byte, 2*cols*rows)
	return pixels, parallel.Rows(ctx, rows, cols, func(lo, hi int) {
		for z := lo; z < hi; z++ {
			for x := range cols {
				n, i := t.World.Map.Normal(t.inWorld(x, z)), 2*(z*cols+x)
				pixels[i], pixels[i+1] = byte(float32(127*n[0])+127.5), byte(float32(127*n[2])+127.5)
			}
		}
	})
}

// patchRanges returns the lowest and highest point of each of the finest patches, row by row.
func (t *Tile) patchRanges() (ranges []float32) {
	m := t.Heights
	for z := 0; z < m.Rows-1; z += patchCells {
		for x := 0; x < m.Cols-1; x += patchCells {
			patch := world.Region{X: x, Z: z, Cols: min(patchCells+1, m.Cols-x), Rows: min(patchCells+1, m.Rows-z)}
			span := m.RangeOf(patch, 0)
			ranges = append(ranges, span.Min, span.Max)
		}
	}
	return ranges
}

// dryBorder returns the share of the whole map's border that lies in this tile and is not sea.
func (t *Tile) dryBorder() float64 {
	m, whole := t.Heights, t.World.Recipe.Whole()
	dry := 0
	count := func(x, z int) {
		col, row := t.Region.X+x, t.Region.Z+z
		isOnBorder := col == 0 || row == 0 || col == whole.Cols-1 || row == whole.Rows-1
		if isOnBorder && !m.UnderSea(z*m.Cols+x, t.World.Levels.Sea) {
			dry++
		}
	}
	for x := range m.Cols {
		count(x, 0)
		count(x, m.Rows-1)
	}
	for z := range m.Rows {
		count(0, z)
		count(m.Cols-1, z)
	}
	return float64(dry) / float64(2*(whole.Cols+whole.Rows))
}

// groves returns the objects as the buffers of MultiMeshes, each of one kind in one square of
// the map. Godot culls a MultiMesh as a whole, and gives all of it one level of detail.
func (t *Tile) groves() (groves []any) {
	const leastSide, mostAcross = 150, 20 // metres, and squares
	width, depth := t.World.Recipe.Extent()
	side := float32(max(leastSide, max(width, depth)/mostAcross))
	type grove struct {
		kind     scatter.Kind
		col, row int
	}
	buffers, tallest := map[grove][]float32{}, map[grove]float32{}
	for _, o := range t.Objects {
		sin, cos := math.Sincos(float64(o.Rotation))
		s, c := o.Height*float32(sin), o.Height*float32(cos)
		g := grove{o.Kind, int(o.X / side), int(o.Z / side)}
		buffers[g] = append(buffers[g], c, 0, s, o.X, 0, o.Height, 0, o.Y, -s, 0, c, o.Z)
		tallest[g] = max(tallest[g], o.Height)
	}
	inOrder := func(a, b grove) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.row, b.row), cmp.Compare(a.col, b.col))
	}
	for _, g := range slices.SortedFunc(maps.Keys(buffers), inOrder) {
		const heights = 32 // how many of its own heights away an object still has its full model
		near := float64(side + heights*tallest[g])
		groves = append(groves, dictionary{"kind": g.kind.String(), "near": near, "buffer": buffers[g]})
	}
	return groves
}
