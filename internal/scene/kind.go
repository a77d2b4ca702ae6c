package scene

import (
	"context"
	"image"

	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// KindPicture shows what a kind of step does to some hills.
func KindPicture(kind string) (*image.RGBA, error) {
	const side = 96
	op, err := step.New(kind)
	if err != nil {
		return nil, err
	}
	hills := step.BaseNoise()
	hills.Params.Scale, hills.Params.Persistence, hills.Params.Lacunarity = 10, 0.45, 2
	recipe := world.Default()
	recipe.Steps = []step.Step{{Op: hills}, {Op: op}}
	recipe.Seed, recipe.Height = 3, 300
	recipe.TileSize, recipe.Resolution = new(50.0), new(side)
	recipe.SeaLevel, recipe.Summit = new(95.0), new(290.0)
	if op.Kind().Drawn {
		// A drawing stands out on a gentle plain at about 20 m.
		recipe.Height, recipe.SeaLevel = 40, new(-60.0)
		drawExample(op, &recipe)
	} else {
		overstate(op, &recipe)
	}

	w, err := world.Build(context.Background(), recipe, nil)
	if err != nil {
		return nil, err
	}
	if op.Ports().Writes == 0 { // as for an import, which has no file yet
		return summarise(w).Preview, nil
	}
	return thumbnail(w.Map, &w.Land, op.Ports().Writes), nil
}

// overstate sets up the second step of a recipe so that its work shows in a small picture.
func overstate(op step.Op, in *world.Recipe) {
	hills := in.Steps[0].Op.(*step.Noise)
	switch op := op.(type) {
	case *step.Noise:
		hills.Params.Scale, hills.Params.Persistence = 5, 0.6
	case *step.Smooth:
		hills.Params.Octaves = 1
	case *step.Terraces:
		hills.Params.Octaves = 1
		op.Count, op.Sharpness = 14, 0.85
	case *step.Cliffs:
		hills.Amplitude = new(0.25)
	case *step.Erosion:
		hills.Params.Scale, in.SeaLevel = 20, new(40.0)
		op.Strength = 1
	case *step.Coast:
		hills.Params.Scale, in.SeaLevel = 14, new(140.0)
		op.Strength, op.Size = 1, new(80.0)
	case *step.Dunes:
		in.Height, in.SeaLevel, in.Summit = 30, new(-40.0), new(900.0)
		op.Supply, op.Size, op.Riders = 0.6, new(280.0), 0
	case *step.Rivers:
		hills.Params.Scale, in.SeaLevel = 20, new(40.0)
		in.Ensure[*step.Erosion]()
	case *step.Trees, *step.Spawns:
		hills.Amplitude = new(0.25)
	}
}

// drawExample places a drawn step, which is the second of a recipe, on its map of 1 km.
func drawExample(op step.Op, in *world.Recipe) {
	middle := &[2]float64{500, 500}
	switch op := op.(type) {
	case *step.Ridge:
		op.Points = [][2]float64{{200, 760}, {420, 460}, {800, 260}}
		op.Width, op.Levels = new(620.0), []float64{300}
	case *step.Valley:
		op.Points = [][2]float64{{250, 50}, {560, 380}, {440, 680}, {700, 1050}}
		op.Width, op.Levels = new(560.0), []float64{-70, -120, -150, -210}
		in.SeaLevel, in.Summit = new(-170.0), new(180.0)
	case *step.Stamp:
		op.Shape, op.Width, op.Rise = sculpt.Volcano, new(950.0), new(270.0)
	case *step.Plateau:
		top := step.NewMask("top")
		top.Polygon, top.Feather = [][2]float64{{280, 320}, {720, 320}, {720, 680}, {280, 680}}, 170
		in.Masks = append(in.Masks, top)
		in.Steps[1].Where, op.Level = top.Name, new(105.0)
	case *step.Lake:
		crater := &step.Stamp{Shape: sculpt.Crater, At: middle, Width: new(1000.0), Rise: new(130.0), Roughness: 0.7}
		in.Add(crater)
		in.SeaLevel, op.At = new(-140.0), middle
	case *step.Road:
		op.Points = [][2]float64{{100, 1000}, {260, 760}, {720, 660}, {700, 460}, {320, 360}, {480, 160}, {820, 0}}
		op.Width, in.Height = 55, 110
	case *step.Sculpt:
		zigzag := [][2]float64{{200, 520}, {330, 250}, {580, 420}, {800, 220}}
		op.Strokes = []*sculpt.Stroke{
			{Brush: sculpt.RaiseBrush, Points: zigzag, Radius: 150, Amount: 130},
			{Brush: sculpt.LowerBrush, Points: [][2]float64{{420, 780}, {760, 700}}, Radius: 170, Amount: 100},
		}
	}
}
