package export

import (
	"bytes"
	"context"
	"image"
	"io"
	"math"

	"terrainview/internal/picture"
	"terrainview/terrain/format/model"
	"terrainview/terrain/mesh"
	"terrainview/terrain/step"
)

var glb = output{
	extension: ".glb", traits: tiled | sloped | meshed | colored | staged, sampleBytes: 54,
	channels: step.WaterChannel | step.RoadChannel | step.TreeChannel | step.SpawnChannel,
	isEmpty:  func(p *piece) bool { return p.hasNoLand() && len(p.sea().Triangles) == 0 },
	write: func(ctx context.Context, to io.Writer, p *piece, r Request) error {
		land, err := p.landObject(ctx, r)
		if err != nil {
			return err
		}
		return model.WriteGLB(to, append([]model.Object{land}, p.sceneryObjects(r.TreeNodes)...))
	},
}

// window returns the piece's samples in its world.
func (p *piece) window() mesh.Window {
	west, north := p.inWorld(0, 0)
	return mesh.Window{
		Map: p.world.Map, Origin: image.Pt(p.world.Region.X, p.world.Region.Z),
		Samples: image.Rect(west, north, west+p.region.Cols, north+p.region.Rows),
	}
}

// landObject returns the piece's land, as part of a scene.
func (p *piece) landObject(ctx context.Context, r Request) (land model.Object, err error) {
	land = model.Object{Name: "terrain", Collides: true}
	switch {
	case r.VertexColors:
		land.Mesh, err = p.paintedMesh(ctx, r.MaxError)
		return land, err
	case r.MaxError != nil || p.heights.HasOutside():
		land.Mesh, err = p.mesh(ctx, r.MaxError, true)
	default:
		land.Grid = new(p.window())
		err = p.heights.CheckHeights(ctx, math.MaxFloat32)
	}
	if err != nil {
		return land, err
	}
	land.Textures, err = p.bakeGround(ctx)
	// A vertex for each sample leaves a normal map nothing to add.
	if err == nil && r.MaxError != nil {
		land.Textures.Normal, err = p.bakeNormals(ctx, land.Mesh, land.Textures.Size)
	}
	return land, err
}

// bakeGround returns the piece's colour and roughness.
func (p *piece) bakeGround(ctx context.Context) (*model.Textures, error) {
	ground, err := p.world.Ground(ctx, p.region)
	if err != nil {
		return nil, err
	}
	t := &model.Textures{Window: p.window(), Size: textureSize(p.region.Cols, p.region.Rows)}
	corner := t.Window.Samples.Min
	t.Color, err = p.encode(ctx, t.Size, picture.RGB, func(y int, row []byte) {
		ground.Colors(corner.X, corner.Y+y, row)
	})
	if err != nil {
		return nil, err
	}
	t.Roughness, err = p.encode(ctx, roughnessSize(t.Size), picture.Gray8, func(y int, row []byte) {
		ground.Roughness(corner.X, corner.Y+y, row)
	})
	return t, err
}

// roughnessSize halves each long side of a texture. Fine detail in the roughness costs much, and hardly shows.
func roughnessSize(size image.Point) image.Point {
	const short = 1024
	return image.Pt(max(size.X/2, min(size.X, short)), max(size.Y/2, min(size.Y, short)))
}

func (p *piece) bakeNormals(ctx context.Context, land *mesh.Mesh, size image.Point) ([]byte, error) {
	pixels, err := land.BakeNormals(ctx, p.window())
	if err != nil {
		return nil, err
	}
	return p.encode(ctx, size, picture.RGB, func(y int, row []byte) { copy(row, pixels[y*len(row):]) })
}

// encode returns a texture as a PNG file, given the pixels of each row of the piece's samples.
func (p *piece) encode(
	ctx context.Context, size image.Point, layout picture.Layout, row func(y int, pixels []byte),
) ([]byte, error) {
	var file bytes.Buffer
	rows := picture.Rows{Width: p.region.Cols, Height: p.region.Rows, Layout: layout, Row: row}
	err := picture.WriteRows(&meter{ctx: ctx, to: &file, report: func(int) {}}, stretched(rows, size))
	return file.Bytes(), err
}
