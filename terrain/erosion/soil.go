package erosion

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// soil returns the land's cover, less how bare it is worn. Ground too steep for scree to rest on is bare.
func (l *land) soil(ctx context.Context, p Params) []float32 {
	soil := make([]float32, l.Size())
	l.measureDescents(ctx, soil)
	talus, strength := num.Tan(p.TalusAngle), p.gullyStrength()
	l.EachRow(ctx, func(z int) {
		for i := z * l.Cols; i < (z+1)*l.Cols; i++ {
			bare := num.Mul(terrain.Smoothstep((soil[i]/talus-0.7)/0.8-l.cover[i]), strength)
			soil[i] = num.Lerp(l.cover[i], -1, bare)
			if l.hold != nil {
				soil[i] *= 1 - terrain.Smoothstep(num.Mul(l.hold[i]-fineGrip.loose, fineGrip.perHold()))
			}
		}
	})
	grid.FillRing(l.Grid, soil)
	return soil
}
