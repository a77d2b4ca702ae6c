// Package testrecipe makes random recipes and random edits, from the declarations of their settings.
package testrecipe

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"terrainview/internal/setting"
	"terrainview/terrain/mask"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// quick holds down the settings whose whole range would only make a build slow.
var quick = map[string]setting.Interval{
	"tiles": {Min: 1, Max: 60}, "resolution": {Min: 2, Max: 60}, "dungeon-tiles": {Min: 1, Max: 60},
	"droplets": {Max: 2000}, "regions": {Max: 100}, "island-cells": {Min: 8, Max: 30}, "valley-grid": {Min: 8, Max: 32},
	"rooms": {Min: 2, Max: 60}, "main-rooms": {Min: 2, Max: 20}, "floors": {Min: 1, Max: 3},
	"erosion-grid": {Min: 17, Max: 40},
}

// maskNames are those that the masks of a random recipe have.
var maskNames = []string{"a", "b", "c"}

// Random returns a recipe of a few random steps and masks. It may well not be valid.
func (files Files) Random(random *rand.Rand) world.Recipe {
	r := world.Default()
	files.Scramble(setting.Of(&r), random, 0.3)
	files.Scramble(r.Steps[0].Fields(), random, 0.2)
	if len(files) > 0 && random.IntN(2) == 0 {
		r.Steps[0].Op = files.Import(random)
	}
	for i, name := range maskNames {
		m := step.NewMask(name)
		files.Scramble(setting.Of(&m), random, 0.2)
		m.Name = name
		// A mask depends only on earlier ones, or most recipes would be refused.
		for _, other := range []*string{&m.Where, &m.Except} {
			if slices.Index(maskNames, *other) >= i {
				*other = ""
			}
		}
		r.Masks = append(r.Masks, m)
	}
	for range random.IntN(7) {
		r.Steps = append(r.Steps, files.Step(random))
	}
	_ = load(r) // Validate refuses what is not loaded
	return r
}

// Step returns a step of any kind, with some of its settings changed.
func (files Files) Step(random *rand.Rand) step.Step {
	op, _ := step.New(oneOf(random, step.Names()...))
	s := step.Step{Op: op}
	files.Scramble(s.Fields(), random, 0.25)
	return s
}

// Scramble changes about a share of the settings.
func (files Files) Scramble(fields setting.Fields, random *rand.Rand, share float64) {
	for _, f := range fields {
		if random.Float64() < share {
			files.Change(f, random)
		}
	}
}

// Change gives a setting a random value: mostly within its slider, and now and then at an end of its range.
// A value that is refused leaves the setting as it was.
func (files Files) Change(f setting.Field, random *rand.Rand) {
	number := func() float64 { return anyNumber(f, random) }
	switch {
	case f.Refers == setting.File:
		_ = f.Set(oneOf(random, append(slices.Clip(files), "")...))
	case f.Refers == setting.Mask:
		_ = f.Set(oneOf(random, append(maskNames, "")...))
	case f.Refers == setting.Raster:
		_ = f.Set(oneOf(random, append(step.RasterNames(), "")...))
	case f.Optional() && random.IntN(5) == 0:
		f.Clear()
	case f.Kind == setting.Bool:
		_ = f.Set(strconv.FormatBool(random.IntN(2) > 0))
	case f.Kind == setting.Choice:
		_ = f.Set(oneOf(random, f.Choices...))
	case f.Kind == setting.Int:
		_ = f.SetNumbers(math.Round(number()))
	case f.Kind == setting.Float, f.Kind == setting.Numbers:
		_ = f.SetNumbers(number())
	case f.Kind == setting.Pair:
		_ = f.SetNumbers(number(), number())
	case f.Kind == setting.Size:
		_ = f.SetNumbers(math.Round(number()), math.Round(number()))
	case f.Kind == setting.Points:
		var points strings.Builder
		for range 3 + random.IntN(3) {
			fmt.Fprintf(&points, "%.1f,%.1f ", 300*random.Float64()-50, 300*random.Float64()-50)
		}
		_ = f.Set(points.String())
	case f.Kind == setting.Text:
		_ = f.Set(oneOf(random, "0,0 0.4,0.7 1,0.2", "0,0.1 1,0.8", "#102030", "100%s \"x\"\n##"))
	case f.Kind == setting.List:
		f.Clear()
		for range random.IntN(3) {
			files.Scramble(f.Append(), random, 0.3)
		}
	}
}

func anyNumber(f setting.Field, random *rand.Rand) float64 {
	span, limited := quick[f.Key]
	switch {
	case limited:
	case f.Range.Bounded() && random.IntN(8) == 0:
		return oneOf(random, f.Range.Min, f.Range.Max)
	case f.Slider.Bounded():
		span = f.Slider
	default:
		span = setting.Interval{Min: -1e14, Max: 1e14}
	}
	return span.Min + random.Float64()*(span.Max-span.Min)
}

func oneOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// Edits yields so many valid recipes, each one edit from the last: of any one setting, or of the stack.
func (files Files) Edits(recipe world.Recipe, random *rand.Rand, count int) iter.Seq[world.Recipe] {
	return func(yield func(world.Recipe) bool) {
		for range count {
			edited := recipe.Clone()
			files.edit(&edited, random)
			if load(edited) != nil || edited.Validate() != nil {
				continue
			}
			recipe = edited
			if !yield(recipe) {
				return
			}
		}
	}
}

func (files Files) edit(r *world.Recipe, random *rand.Rand) {
	i, j := random.IntN(len(r.Steps)), random.IntN(len(r.Steps))
	switch random.IntN(12) {
	case 0:
		r.Steps[i], r.Steps[j] = r.Steps[j], r.Steps[i]
	case 1:
		r.Steps = slices.Insert(r.Steps, i, files.Step(random))
	case 2:
		paint(r, random)
	case 3, 4, 5:
		files.Change(oneOf(random, setting.Of(r)...), random)
	default:
		files.Change(oneOf(random, r.ItemFields().Filter(setting.Field.Matters)...), random)
	}
}

// paint adds a stroke to a sculpt step, which it adds if need be, and to a mask. Now and then it undoes one instead.
func paint(r *world.Recipe, random *rand.Rand) {
	width, depth := r.Extent()
	at := [][2]float64{{width * random.Float64(), depth * random.Float64()}}
	op := r.Ensure[*step.Sculpt]()
	stroke := sculpt.NewStroke(sculpt.Brush(random.IntN(4)))
	stroke.Points = at
	stroke.Radius = width / 3
	op.Strokes = addOrUndo(op.Strokes, stroke, random)
	if len(r.Masks) > 0 {
		m := &r.Masks[0]
		m.Strokes = addOrUndo(m.Strokes, &mask.Stroke{Points: at, Radius: width / 3, Amount: 0.7}, random)
	}
}

func addOrUndo[S any](strokes []*S, stroke *S, random *rand.Rand) []*S {
	if len(strokes) > 1 && random.IntN(3) == 0 {
		return strokes[:len(strokes)-1]
	}
	return append(slices.Clip(strokes), stroke)
}
