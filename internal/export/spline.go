package export

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A spline is a road or a river in an engine's own axes and units.
type spline struct {
	Name   string        `json:"name"`
	Kind   string        `json:"kind"`
	Points []enginePoint `json:"points"`
	Widths []float64     `json:"widths"`
}

// An enginePoint has the shape in which both Unity and Unreal read a vector from JSON.
type enginePoint struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

// A splineFile says how an engine wants its splines.
type splineFile struct {
	// unit is the engine's for one metre.
	unit float64
	// point turns our x, y, z on a map of some depth into the engine's axes.
	point func(x, y, z, depth float64) enginePoint
	// wrap returns the file's content.
	wrap func([]spline) any
	note string
}

// products returns the file, if a recipe has roads or rivers.
func (f splineFile) products(recipe world.Recipe) []product {
	channels := recipe.Channels() & (step.WaterChannel | step.RoadChannel)
	if channels == 0 {
		return nil
	}
	o := output{
		extension: ".json", channels: channels, note: f.note, ensure: func(*world.Recipe) {},
		write: func(_ context.Context, to io.Writer, p *piece, _ Request) error {
			return json.NewEncoder(to).Encode(f.wrap(f.splines(p.world)))
		},
	}
	return []product{{o, "splines"}}
}

func (f splineFile) splines(w *world.World) []spline {
	splines := []spline{}
	_, depth := w.Recipe.Extent()
	add := func(kind string, number int, points [][3]float32, widths []float32) {
		s := spline{Name: fmt.Sprint(kind, "_", number), Kind: kind}
		for i, p := range points {
			at := f.point(float64(p[0]), float64(p[1]), float64(p[2]), depth)
			s.Points = append(s.Points, enginePoint{round(at.X * f.unit), round(at.Y * f.unit), round(at.Z * f.unit)})
			s.Widths = append(s.Widths, round(float64(widths[i])*f.unit))
		}
		splines = append(splines, s)
	}
	for i, road := range w.Roads.All() {
		add("road", i, road.Points, slices.Repeat([]float32{road.Width}, len(road.Points)))
	}
	if w.Water != nil {
		for i, river := range w.Water.Rivers {
			add("river", i, river.Points, river.Widths)
		}
	}
	return splines
}
