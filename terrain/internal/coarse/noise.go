package coarse

import (
	"context"

	"terrainview/noise"
	"terrainview/terrain"
)

// TileMetres returns the side of one of a frame's tiles.
func TileMetres(f terrain.Frame) float64 { return f.SpacingX * float64(f.X.Steps) / f.X.Span }

// NoiseOf returns Perlin noise whose largest features are so many metres wide, as near as noise allows.
func NoiseOf(f terrain.Frame, metres float64, octaves int, persistence float64) noise.Params {
	p := noise.Defaults()
	p.Scale = min(max(metres/TileMetres(f), 0.01), 1e6)
	p.Octaves, p.Persistence, p.Lacunarity = octaves, persistence, 2.1
	return p
}

// NoiseRows fills one row for each field with its values along row z of a frame.
func NoiseRows(ctx context.Context, rows [][]float32, fields []*noise.Field, f terrain.Frame, z int) error {
	f.Z.First += z
	f.Z.Count = 1
	for i, field := range fields {
		if err := field.Fill2(ctx, rows[i], f.X, f.Z, noise.Raw); err != nil {
			return err
		}
	}
	return nil
}
