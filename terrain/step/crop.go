package step

import "terrainview/terrain"

// Crop cuts land that covers a frame down to a part of it. Raster and the masks are left to the caller.
func (l *Land) Crop(f terrain.Frame, part terrain.Region) {
	for _, c := range channels {
		if c.crop != nil {
			c.crop(l, f, part)
		}
	}
}

func cropRaster(field func(*Land) *terrain.Raster) func(*Land, terrain.Frame, terrain.Region) {
	return func(l *Land, f terrain.Frame, part terrain.Region) {
		if raster := field(l); raster != nil {
			f.Crop(raster, part)
		}
	}
}
