package erosion

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

// A grip is the holds between which a level goes from leaving the land free to keeping it as it was.
type grip struct{ loose, tight float32 }

var (
	// lastGrip leaves what is held in full exactly as it was.
	lastGrip = grip{0.99, 1}
	// fineGrip is that of all but the first few levels.
	fineGrip = grip{0.86, 1}
)

// perHold returns how fast the grip tightens, rounded up so that it is whole at tight.
func (g grip) perHold() float32 { return 1.0001 / (g.tight - g.loose) }

// gripAt returns the grip on a level of the pyramid. The main valleys must leave all that is held
// alone, and each finer level cuts its gullies closer to what is held most firmly.
func gripAt(depth int) grip {
	switch {
	case depth <= lastValleyLevel:
		return grip{0, 0.45}
	case depth == floorLevel:
		return grip{0.3, 1}
	}
	return fineGrip
}

// restore takes held samples back toward their heights before erosion, and sweeps them of silt.
func (l *land) restore(ctx context.Context, g grip) {
	if l.hold == nil {
		return
	}
	l.EachRow(ctx, func(z int) {
		for i := z * l.Cols; i < (z+1)*l.Cols; i++ {
			if share := terrain.Smoothstep((l.hold[i] - g.loose) / (g.tight - g.loose)); share > 0 {
				l.heights[i] = num.Lerp(l.input[i], l.heights[i], 1-share)
				l.cover[i] = num.Mul(l.cover[i], 1-share)
			}
			if sea := l.sea.At(i); l.hold[i] > 0.5 && l.input[i] > sea && sea > noSea { // a drawn coast stays put
				l.heights[i] = max(l.heights[i], num.Lerp(sea, l.input[i], 0.1))
			}
		}
	})
}

// wearAt returns the part of a sample's detail that is worn away, if that is wear where nothing is held.
func (l *land) wearAt(i int, wear float32) float32 {
	if l.hold == nil {
		return wear
	}
	return num.Mul(wear, 1-terrain.Smoothstep(l.hold[i]+l.hold[i]))
}
