package world

import (
	"terrainview/terrain/step"
)

// ColorChannels returns those that the natural colours depend on, besides the heights and the levels.
func (r Recipe) ColorChannels() step.Channels {
	roads := r.Channels() & step.RoadChannel
	for i := range r.Steps {
		if biomes, ok := r.Steps[i].Op.(*step.Biomes); ok && biomes.Colored && r.Steps[i].Active() {
			return roads | step.BiomeChannel
		}
	}
	return roads
}
