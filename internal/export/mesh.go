package export

import (
	"context"
	"io"

	"terrainview/internal/parallel"
	"terrainview/terrain"
	"terrainview/terrain/format/model"
	"terrainview/terrain/mesh"
)

var obj = output{
	extension: ".obj", traits: tiled | sloped | meshed | colored, sampleBytes: 190,
	isEmpty: (*piece).hasNoLand,
	write: func(ctx context.Context, to io.Writer, p *piece, r Request) error {
		land, err := p.paintedMesh(ctx, r.MaxError)
		if err != nil {
			return err
		}
		return model.WriteOBJ(to, land)
	},
}

// mesh returns the piece's land in its place. A shaded one has normals that match its neighbours'.
func (p *piece) mesh(ctx context.Context, maxError *float64, shaded bool) (*mesh.Mesh, error) {
	land, err := p.triangulate(ctx, maxError)
	if err != nil {
		return nil, err
	}
	return land, p.fitTile(ctx, land, shaded)
}

// paintedMesh returns the piece's shaded land, with the ground's colours at its vertices.
func (p *piece) paintedMesh(ctx context.Context, maxError *float64) (*mesh.Mesh, error) {
	land, err := p.triangulate(ctx, maxError)
	if err != nil {
		return nil, err
	}
	if err := p.paint(ctx, land); err != nil {
		return nil, err
	}
	return land, p.fitTile(ctx, land, true)
}

// hasNoLand reports whether every cell of the piece has a corner outside the map, which leaves it no triangle.
func (p *piece) hasNoLand() bool {
	for z := range p.heights.Rows - 1 {
		for x := range p.heights.Cols - 1 {
			if !p.heights.CellHas(x, z, terrain.Outside) {
				return false
			}
		}
	}
	return true
}

func (p *piece) triangulate(ctx context.Context, maxError *float64) (*mesh.Mesh, error) {
	switch {
	case maxError == nil:
		return mesh.Grid(ctx, p.heights)
	case p.tiling.n > 1 || p.heights.Wraps:
		return mesh.AdaptiveTile(ctx, p.heights, *maxError)
	}
	return mesh.Adaptive(ctx, p.heights, *maxError)
}

// fitTile moves a tile's mesh to its place in the whole map and, if it is to be
// shaded, gives its rim the normals that its neighbours have there.
func (p *piece) fitTile(ctx context.Context, land *mesh.Mesh, shaded bool) error {
	if p.tiling.n == 1 {
		return nil
	}
	m := p.heights
	return parallel.Rows(ctx, len(land.Positions), 1, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			vertex := &land.Positions[i]
			x, z := int(float64(vertex[0])/m.SpacingX+0.5), int(float64(vertex[2])/m.SpacingZ+0.5)
			east, south := p.corner(x, z)
			*vertex = [3]float32{float32(east), vertex[1], float32(south)}
			if shaded && (x == 0 || z == 0 || x == m.Cols-1 || z == m.Rows-1) {
				land.Normals[i] = p.world.Map.Normal(p.inWorld(x, z))
			}
		}
	})
}
