package dune

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
	"terrainview/terrain/internal/num"
)

// A Floor is the smooth surface that dunes stand on, over a whole map. Sand
// fills the hollows up to it, and rock that is higher than the dunes stands out of them.
type Floor struct {
	// level is in metres. Open is 1 where dunes can stand, and 0 on steep slopes and in the sea.
	level, open *terrain.Raster
}

// FindFloor returns the Floor of m, which is all of the site's map.
func FindFloor(ctx context.Context, m *terrain.Heightmap, p Params, site Site) (*Floor, error) {
	// Dunes die away between these slopes, of 14° and 27°.
	const gentle, steep = 0.25, 0.5
	ground, err := coarse.Of(ctx, m, 257)
	if err != nil {
		return nil, err
	}
	size := p.SizeOn(site.Frame)
	f := &Floor{level: ground.Clone(), open: coarse.Like(ground)}
	coarse.Blur(f.level, size/3)
	roughness := coarse.Like(ground)
	perMetre := terrain.Inverse(size / 8)
	for i, level := range f.level.Heights {
		roughness.Heights[i] = num.Abs(ground.Heights[i] - level)
		slope := num.Hypot(f.level.Gradient(i%ground.Cols, i/ground.Cols))
		f.open.Heights[i] = num.Ease((steep - slope) * (1 / (steep - gentle)))
		if ground.Mark(i)&terrain.Dry == 0 {
			f.open.Heights[i] *= num.Ease((ground.Heights[i] - site.SeaLevel) * perMetre)
		}
	}
	coarse.Blur(roughness, size/3)
	coarse.Blur(f.open, size/8)
	// Less sand fills less of the hollows.
	for i, rough := range roughness.Heights {
		f.level.Heights[i] -= num.Mul(rough, 1.5-num.Mul(1.5, float32(p.Supply)*f.open.Heights[i]))
	}
	return f, ctx.Err()
}
