// Package coast lets waves shape the edge of the sea.
//
// [Survey] finds, on a coarse map, how hard the waves strike each stretch of shore, and from that where
// the cliffs and the beaches will lie. [Plan.Carve] cuts them into any part of the map at its own resolution.
// Each sample is worked out alone, and has the same bits on every architecture.
package coast

import "terrainview/terrain"

// Params describe the work of the waves.
type Params struct {
	Strength float64  `key:"coast" label:"Waves" default:"0.6" range:"0..1" help:"How far the waves have cut the headlands back into cliffs, and filled the bays with beaches."`
	Size     *float64 `key:"coast-size" label:"Size" range:"0.001..1e9" slider:"10..3000,log" unit:"m" help:"About the most that a headland is cut back. Bays and headlands are several times as wide. Auto is a twentieth of the map's longer side."`
	Swell    float64  `key:"coast-swell" label:"Swell" default:"70" range:"0..360" unit:"°" help:"Where the largest waves run to, clockwise from north. Shores that face them are cut most."`
	Sand     float64  `key:"coast-sand" label:"Beaches" default:"0.5" range:"0..1" help:"How much of the shore has beaches, and how wide they are."`
}

// SizeOn returns the Size, with auto worked out for a frame's map.
func (p Params) SizeOn(f terrain.Frame) float64 {
	if p.Size != nil {
		return *p.Size
	}
	return max(f.Footprint().Extent()) / 20
}

// A Plan says where the cliffs and beaches of a whole map lie. It is never changed once made.
type Plan struct {
	// size is the Size, and sea the sea's level, in metres.
	size, sea float32
	// tide is the metres by which platforms and beaches are measured.
	tide float32
	// heights is the range of the map, which the waves keep within.
	heights terrain.Range
	// cliff and beach are the metres inland from the foot of the cliffs, and from the waterline of the beaches.
	cliff, beach *terrain.Raster
	// bite is how far the land has been cut back, in sizes. Supply is 1 where the waves bring sand.
	bite, supply *terrain.Raster
}
