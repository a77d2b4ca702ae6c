package render

import (
	"slices"
	"time"

	"terrainview/render/view"
)

// A tier is what one quality spends its time on.
type tier struct {
	// cellPixels is the width on screen at which a mesh cell gives way to one twice its size.
	cellPixels float64
	// shadeSide and treeShadeSide size the baked light.
	shadeSide, treeShadeSide int
	// blades of grass grow on a plot at the eye, out to grassReach metres.
	blades     int
	grassReach float64
	// treePixels is the height on screen from which a tree gets its mesh, and
	// crownPixels the width at which the last trees give way to canopy.
	treePixels, crownPixels float64
	defines                 []string
}

var tiers = map[view.Quality]tier{
	view.Low: {
		cellPixels: 4.5, shadeSide: 256, treeShadeSide: 1024, blades: 500, grassReach: 22,
		treePixels: 260, crownPixels: 5,
		defines: []string{"SUN_STEPS 12", "SKY_HEADINGS 2", "PENUMBRA 0.06", "MIRROR_STEPS 0", "CLOUD_STEPS 6"},
	},
	view.Medium: {
		cellPixels: 2.2, shadeSide: 512, treeShadeSide: 2048, blades: 1400, grassReach: 35,
		treePixels: 170, crownPixels: 3,
		defines: []string{
			"SUN_STEPS 24", "SKY_HEADINGS 3", "PENUMBRA 0.03", "MIRROR_STEPS 10", "CLOUD_STEPS 14", "DETAIL",
		},
	},
	view.High: {
		cellPixels: 1.4, shadeSide: 1024, treeShadeSide: 2048, blades: 3000, grassReach: 50,
		treePixels: 130, crownPixels: 2.5,
		defines: []string{
			"SUN_STEPS 40", "SKY_HEADINGS 4", "PENUMBRA 0.016", "MIRROR_STEPS 20", "CLOUD_STEPS 28",
			"DETAIL", "FINE_DETAIL",
		},
	},
}

// A Governor chooses a quality from measured frame times. The zero value starts at high.
type Governor struct {
	stepsDown int
	recent    []time.Duration
	// tooSlow is the last frame time of each quality that had to be left, and then of the one below it.
	tooSlow [view.High + 1]struct{ above, below time.Duration }
}

const (
	slowFrame = 28 * time.Millisecond
	// A frame this slow settles the matter without waiting for more.
	stalledFrame  = 4 * slowFrame
	framesToJudge = 7
)

// Quality returns the quality to draw the next frame at.
func (g *Governor) Quality() view.Quality { return view.High - view.Quality(g.stepsDown) }

// Observe takes the time that a frame at that quality took.
func (g *Governor) Observe(took time.Duration) {
	g.recent = append(g.recent, took)
	if len(g.recent) < framesToJudge && (took < stalledFrame || len(g.recent) < 2) {
		return
	}
	slices.Sort(g.recent)
	typical := g.recent[(len(g.recent)-1)/2]
	quality := g.Quality()
	g.recent = g.recent[:0]
	if typical > slowFrame && quality > view.Low {
		g.tooSlow[quality].above = typical
		g.tooSlow[quality].below = 0
		g.stepsDown++
		return
	}
	if quality == view.High {
		return
	}
	// Go back up only once the scene has got so much lighter that the better quality would be quick.
	better := &g.tooSlow[quality+1]
	if better.below == 0 {
		better.below = typical
	}
	if float64(better.above)*float64(typical)/float64(better.below) < float64(slowFrame)/2 {
		g.stepsDown--
	}
}
