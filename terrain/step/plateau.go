package step

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/sculpt"
)

// Plateau makes its mask flat.
type Plateau struct {
	Level     *float64 `key:"level" range:"-1e6..1e6" slider:"0..3000" unit:"m" help:"The height of the flat ground. Auto is the median of the ground there."`
	Roughness float64  `key:"roughness" default:"0.7" range:"0..1" help:"How uneven the banks are, within the soft edge of the mask."`
}

// Kind implements Op.
func (*Plateau) Kind() Kind {
	return Kind{
		Name: "plateau", Title: "Plateau", Drawn: true,
		Summary: "Makes the ground within a mask exactly flat, with natural banks around it.",
	}
}

// Ports implements Op.
func (p *Plateau) Ports() Ports {
	ports := Ports{Reads: HeightChannel, Writes: HeightChannel}
	if p.Level == nil {
		ports.Reach = WholeMap
	}
	return ports
}

// Run implements Op.
func (p *Plateau) Run(ctx context.Context, site Site, land *Land) error {
	var level float32
	if p.Level != nil {
		level = float32(*p.Level)
	} else {
		level = sculpt.Median(land.Map, land.Mask)
	}
	return sculpt.Flatten(ctx, land.Map, site.Frame, land.Mask, level, p.Roughness)
}

// Hold implements Holder.
func (*Plateau) Hold() Op { return new(fullHold) }

// Bounds implements Bounder.
func (p *Plateau) Bounds(site Site, heights terrain.Range) (terrain.Range, error) {
	if p.Level == nil {
		return heights, nil
	}
	return site.withSeaBed(terrain.Range{Min: float32(*p.Level), Max: float32(*p.Level)}, heights), nil
}
