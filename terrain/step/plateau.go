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
	land.Survey = p.level(land)
	return p.flatten(ctx, site, land)
}

func (p *Plateau) level(land *Land) float32 {
	switch {
	case p.Level != nil:
		return float32(*p.Level)
	case len(land.MaskPoints) > 0 && land.Mask.Range().Max == 0:
		return sculpt.MedianAt(land.Map, land.MaskPoints)
	}
	return sculpt.Median(land.Map, land.Mask)
}

func (p *Plateau) flatten(ctx context.Context, site Site, land *Land) error {
	return sculpt.Flatten(ctx, land.Map, site.Frame, land.Mask, land.Survey.(float32), p.Roughness)
}

// Refined implements Surveyor.
func (p *Plateau) Refined() Op { return &finishing{Op: p, run: p.flatten} }

// Hold implements Holder.
func (*Plateau) Hold() Op { return new(fullHold) }

// Bounds implements Bounder.
func (p *Plateau) Bounds(_ Site, heights terrain.Range) (terrain.Range, error) {
	if p.Level == nil {
		return heights, nil
	}
	return terrain.Range{Min: float32(*p.Level), Max: float32(*p.Level)}, nil
}
