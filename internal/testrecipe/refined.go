package testrecipe

import (
	"math/rand/v2"

	"terrainview/internal/setting"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// Refined returns a recipe whose map is finer than its erosion grid, and whose steps mostly
// do something on it: drawings lie on the map, and masks have a shape. It may well not be valid.
func (files Files) Refined(random *rand.Rand) world.Recipe {
	r := world.Default()
	r.Seed = random.Int64N(1000)
	r.Tiles = &[2]int{12 + random.IntN(20), 12 + random.IntN(20)}
	r.ErosionGrid = new(17 + random.IntN(17))
	r.Resolution = new(40 + random.IntN(161))
	switch kind := random.IntN(4); {
	case kind == 0:
		r.Wrap = true
	case kind == 1 && len(files) > 0:
		r.Steps[0].Op = files.Import(random)
	}
	if random.IntN(5) == 0 {
		r.SeaLevel = new(r.Height * random.Float64())
	}
	for _, name := range maskNames {
		r.Masks = append(r.Masks, shapedMask(name, r, random))
	}
	for range 1 + random.IntN(5) {
		r.Steps = append(r.Steps, files.activeStep(r, random))
	}
	_ = load(r) // Validate refuses what is not loaded
	return r
}

// pointsOn returns places on a map, or just off it.
func pointsOn(r world.Recipe, count int, random *rand.Rand) [][2]float64 {
	width, depth := r.Extent()
	points := make([][2]float64, count)
	for i := range points {
		points[i] = [2]float64{width * (1.2*random.Float64() - 0.1), depth * (1.2*random.Float64() - 0.1)}
	}
	return points
}

func shapedMask(name string, r world.Recipe, random *rand.Rand) step.Mask {
	m := step.NewMask(name)
	switch random.IntN(5) {
	case 0:
		m.Slope, m.SlopeFade = &[2]float64{0, 30}, 10
	case 1:
		m.Raster, m.Range, m.RasterFade = oneOf(random, step.RasterNames()...), [2]float64{0.3, 1e30}, 0.3
	default:
		m.Polygon, m.Feather = pointsOn(r, 4, random), oneOf(random, 0.0, 30)
	}
	return m
}

// activeStep returns a step of any kind, which has what it takes to act on a map.
func (files Files) activeStep(r world.Recipe, random *rand.Rand) step.Step {
	op, _ := step.New(oneOf(random, step.Names()...))
	s := step.Step{Op: op}
	files.Scramble(setting.Of(op), random, 0.1)
	for _, f := range s.Fields() {
		switch place := f.Pointer().(type) {
		case *[][2]float64:
			*place = pointsOn(r, 2+random.IntN(3), random)
		case **[2]float64:
			if f.Key == "at" {
				*place = &pointsOn(r, 1, random)[0]
			}
		case *[]*sculpt.Stroke:
			*place = strokesOn(r, random)
		case *string:
			if f.Refers == setting.Mask && random.IntN(3) == 0 {
				*place = oneOf(random, maskNames...)
			}
		}
	}
	return s
}

func strokesOn(r world.Recipe, random *rand.Rand) (strokes []*sculpt.Stroke) {
	for range 1 + random.IntN(4) {
		stroke := sculpt.NewStroke(sculpt.Brush(random.IntN(4)))
		stroke.Points = pointsOn(r, 1+random.IntN(2), random)
		stroke.Radius = 10 + 40*random.Float64()
		strokes = append(strokes, stroke)
	}
	return strokes
}
