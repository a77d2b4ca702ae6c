package export

import (
	"context"
	"fmt"
	"io"
	"slices"

	"terrainview/internal/picture"
	"terrainview/terrain"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// maskPrefix goes before the name of a mask that a map's name would hide.
const maskPrefix = "mask:"

// A grey is a mask or a raster that can be exported.
type grey struct {
	// mapName is what a request calls it, and name what the recipe does.
	mapName, name string
	// raster is nil for a mask.
	raster *step.Raster
}

// isShare reports whether its values run from 0 to 1, as those with no unit do.
func (g grey) isShare() bool { return g.raster == nil || g.raster.Unit == "" }

// greysOf returns the rasters that are not maps already, and then the recipe's masks.
func greysOf(recipe world.Recipe) (greys []grey) {
	for _, raster := range step.Rasters() {
		if !slices.Contains(mapNames, raster.Name) && recipe.Mask(raster.Name) == nil {
			greys = append(greys, grey{raster.Name, raster.Name, &raster})
		}
	}
	for _, name := range recipe.MaskNames() {
		mapName := name
		for slices.Contains(mapNames, mapName) || mapName != name && recipe.Mask(mapName) != nil {
			mapName = maskPrefix + mapName
		}
		greys = append(greys, grey{mapName: mapName, name: name})
	}
	return greys
}

// A greySidecar says what the levels of a mask or a raster stand for.
type greySidecar struct {
	pictureSidecar
	Name  string  `json:"name"`
	Unit  string  `json:"unit,omitempty"`
	Black float32 `json:"black"`
	White float32 `json:"white"`
}

func (g grey) output() output {
	o := output{extension: ".png", traits: tiled, raster: g.name, sampleBytes: 1, write: g.write, sidecar: g.sidecar}
	if !g.isShare() {
		o.traits |= spanned
	}
	return o
}

// levels returns the values of black and white.
func (g grey) levels(p *piece) terrain.Range {
	if g.isShare() {
		return terrain.Range{Max: 1}
	}
	return p.span
}

func (g grey) write(ctx context.Context, to io.Writer, p *piece, r Request) error {
	values, levels := p.world.Rasters[g.name], g.levels(p)
	share := func(_ *world.World, x, z int) float32 {
		if levels.Max == levels.Min {
			return 0
		}
		// Only ground that is left out can be beyond the levels.
		return min(max((values.At(x, z)-levels.Min)/(levels.Max-levels.Min), 0), 1)
	}
	return mapPicture{layout: picture.Gray16, paint: grey16(share)}.write(ctx, to, p, r)
}

func (g grey) sidecar(p *piece) any {
	const formula = "black + (white - black) * level / 65535"
	levels := g.levels(p)
	sidecar := greySidecar{Name: g.name, Black: levels.Min, White: levels.Max}
	pixels := "how far the mask acts: " + formula
	if g.raster != nil {
		sidecar.Unit = g.raster.Unit
		pixels = fmt.Sprintf("%s It is %s", g.raster.Summary, formula)
	}
	sidecar.pictureSidecar = newPictureSidecar(p, pixels)
	return sidecar
}
