package erosion

import (
	"fmt"

	"terrainview/terrain"
)

// Land is what erosion works on. Each raster may be nil, or else has the map's size.
type Land struct {
	Map *terrain.Heightmap
	// Hold is for shapes that must survive. From 0 up to about a half it keeps ever
	// more of the large shapes, while gullies are still cut. At 1 nothing changes.
	Hold *terrain.Raster
	// These say how far each process acts, from 0 to 1. Nil is 1 everywhere.
	Rock, Scree, Fans, Glaciers *terrain.Raster
	// Soil is written: from -1 on bare rock, by ½ on scree, to 1 on deep silt.
	Soil *terrain.Raster
}

func (l Land) checkSizes() error {
	for _, r := range []*terrain.Raster{l.Hold, l.Rock, l.Scree, l.Fans, l.Glaciers, l.Soil} {
		if r != nil && (r.Cols != l.Map.Cols || len(r.Heights) != len(l.Map.Heights)) {
			return fmt.Errorf("a raster has %d×%d samples, but the land has %d×%d",
				r.Cols, r.Rows, l.Map.Cols, l.Map.Rows)
		}
	}
	return nil
}
