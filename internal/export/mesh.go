package export

import (
	"context"
	"io"

	"terrainview/internal/parallel"
	"terrainview/terrain"
	"terrainview/terrain/format/model"
	"terrainview/terrain/mesh"
	"terrainview/terrain/step"
)

var (
	glb = output{
		extension: ".glb", traits: tiled | sloped | meshed | colored, sampleBytes: 56,
		channels: step.WaterChannel | step.RoadChannel | step.TreeChannel | step.SpawnChannel,
		isEmpty:  func(p *piece) bool { return p.hasNoLand() && len(p.sea().Triangles) == 0 },
		write: shadedWriter(func(to io.Writer, p *piece, land *mesh.Mesh) error {
			return model.WriteGLB(to, append([]model.Object{{Name: "terrain", Mesh: land}}, p.sceneryObjects()...))
		}),
	}
	obj = output{
		extension: ".obj", traits: tiled | sloped | meshed | colored, sampleBytes: 190,
		isEmpty: (*piece).hasNoLand,
		write:   shadedWriter(func(to io.Writer, _ *piece, land *mesh.Mesh) error { return model.WriteOBJ(to, land) }),
	}
)

// mesh returns the piece's land in its place. A shaded one has colours, and normals that match its neighbours'.
func (p *piece) mesh(ctx context.Context, maxError *float64, shaded bool) (*mesh.Mesh, error) {
	land, err := p.triangulate(ctx, maxError)
	if err == nil && shaded {
		err = p.paint(ctx, land)
	}
	if err == nil && p.tiling.n > 1 {
		err = p.fitTile(ctx, land, shaded)
	}
	return land, err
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

func shadedWriter(write func(io.Writer, *piece, *mesh.Mesh) error) writer {
	return func(ctx context.Context, to io.Writer, p *piece, r Request) error {
		land, err := p.mesh(ctx, r.MaxError, true)
		if err != nil {
			return err
		}
		return write(to, p, land)
	}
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
