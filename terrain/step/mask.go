package step

import (
	"context"
	"maps"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain/mask"
)

// A Mask is a mask in a recipe. It is also the Op that writes its weights to the RasterChannel.
type Mask struct {
	Name string `key:"name" help:"What steps and other masks call it."`
	mask.Mask
	Scope
	// Comments are those that a recipe's file has on the mask.
	Comments setting.Comments
}

// NewMask returns a mask that is 1 everywhere.
func NewMask(name string) Mask { return Mask{Name: name, Mask: mask.Default()} }

// Equal reports whether two masks would be saved alike.
func (m Mask) Equal(other Mask) bool {
	return setting.Of(&m).Equal(setting.Of(&other)) && maps.Equal(m.Comments, other.Comments)
}

// Clone returns a copy that can be edited without changing m.
func (m Mask) Clone() Mask {
	m.Comments = m.Comments.Clone()
	return setting.Clone(m)
}

// DrawnPoints returns those of its polygon and its line, and the first of each stroke.
func (m *Mask) DrawnPoints() [][2]float64 {
	points := slices.Concat(m.Polygon, m.Points)
	for _, s := range m.Strokes {
		points = append(points, s.Points[:min(len(s.Points), 1)]...)
	}
	return points
}

// Kind implements Op.
func (*Mask) Kind() Kind { return Kind{Name: "mask"} }

// Ports implements Op. A mask that names a raster reads it from the RasterChannel.
func (m *Mask) Ports() Ports {
	ports := Ports{Writes: RasterChannel, NeedsEdges: m.Image != ""}
	if m.ReadsHeights() {
		ports.Reads |= HeightChannel
	}
	if m.ReadsSlopes() {
		ports.Reach = 1
	}
	if m.Raster != "" {
		ports.Reads |= RasterChannel
	}
	return ports
}

// Check implements Checker.
func (m *Mask) Check(site Site) error { return m.Mask.Check(site.Frame) }

// Run implements Op.
func (m *Mask) Run(ctx context.Context, site Site, land *Land) error {
	in := mask.Input{Frame: site.Frame, Land: land.Map, Raster: land.Raster}
	land.Raster = site.newRaster()
	return m.Fill(ctx, land.Raster, in)
}
