package scene

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/document"
	"terrainview/render"
	"terrainview/render/view"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

const (
	// finestSpacing is the least metres between an inset's samples.
	finestSpacing = 0.7
	// maxLevels leaves room for the insets that are fading out.
	maxLevels = render.MaxInsets - 3
	// coarsePixels is the width on screen from which a cell is halved.
	coarsePixels = 3
	// An inset starts on a multiple of insetSnap samples, and stays while within insetSlack of its best place.
	insetSnap, insetSlack = 32, 96
)

// A Detail is the land of a world at finer resolutions, each with cells half as wide as the last.
type Detail struct {
	// levels[i] is the recipe of the insets of level i+1.
	levels  []world.Recipe
	request world.Request
}

// A Plot is the place of an inset: its level, and its region of the whole map at that level.
type Plot struct {
	Level  int
	Region world.Region
}

// Holds reports whether an inset is that of the plot.
func (p Plot) Holds(in render.ShownInset) bool { return in.Level == p.Level && in.Region == p.Region }

// NewDetail returns the detail of a subject whose map has side samples along its longer side as it is drawn.
// It takes the Steps and the Surveys of the request. Only some land has any levels.
func NewDetail(subject document.Subject, side int, request world.Request) *Detail {
	d := &Detail{request: world.Request{Steps: request.Steps, Surveys: request.Surveys}}
	land, isLand := subject.(document.Land)
	if !isLand || land.Resolution == nil {
		return d
	}
	// A map that is coarser than its erosion grid has other valleys and rivers than any finer one.
	unsurveyed := land.Recipe
	unsurveyed.ErosionGrid = nil
	if _, needsWhole := unsurveyed.NeedsWhole(d.request); needsWhole && side < *cmp.Or(land.ErosionGrid, &side) {
		return d
	}
	for level := 1; level <= maxLevels; level++ {
		finer := land.Recipe
		finer.Resolution = new((side-1)<<level + 1)
		corner := d.request
		corner.Region = world.Region{Cols: 2, Rows: 2}
		_, needsWhole := finer.NeedsWhole(corner)
		if needsWhole || max(finer.Spacing()) < finestSpacing || finer.Check(corner) != nil {
			break
		}
		d.levels = append(d.levels, finer)
	}
	return d
}

// Build makes the inset of a plot. Any goroutine may call it.
func (d *Detail) Build(ctx context.Context, plot Plot) (*render.Inset, error) {
	recipe, request := d.levels[plot.Level-1], d.request
	request.Region = plot.Region
	w, err := world.BuildPart(ctx, recipe, request, nil)
	if err != nil {
		return nil, err
	}
	return render.NewInset(ctx, plot.Level, w.Map, plot.Region, recipe.Whole())
}

// Plots returns those that a picture of the land needs, from the coarsest on.
// It keeps to the plots of the last call where they will still do.
func (d *Detail) Plots(land *render.Land, camera view.Camera, size image.Point, last []Plot) (plots []Plot) {
	focal := float64(size.Y) / 2 / math.Tan(camera.FieldOfView()/2)
	lookout := lookout{land, camera, float64(size.X) / float64(size.Y)}
	for i, recipe := range d.levels {
		plot := Plot{Level: i + 1}
		for _, old := range last {
			if old.Level == plot.Level {
				plot = old
			}
		}
		isNew := plot.Region == world.Region{}
		spacingX, spacingZ := recipe.Spacing()
		reach := min(2*focal/coarsePixels, 0.9*render.InsetSide) * max(spacingX, spacingZ)
		if !isNew {
			reach *= 1.1 // or it would come and go as the camera trembles
		}
		middle, nearest, seen := lookout.within(reach)
		if !seen {
			continue
		}
		best := recipe.Whole()
		best.X, best.Cols = span(middle.X()/spacingX, nearest.X()/spacingX, best.Cols)
		best.Z, best.Rows = span(middle.Y()/spacingZ, nearest.Y()/spacingZ, best.Rows)
		if isNew || !plot.Region.Padded(insetSlack).Contains(best) {
			plot.Region = best
		}
		plots = append(plots, plot)
	}
	return plots
}

// span places an inset along an axis of so many samples: around one of them, but with another well within it.
func span(middle, kept float64, samples int) (first, count int) {
	const leeway = render.InsetSide/2 - render.InsetFeather - insetSlack - insetSnap
	middle = mgl64.Clamp(middle, kept-leeway, kept+leeway)
	count = min(render.InsetSide, samples)
	first = insetSnap * int(math.Round((middle-render.InsetSide/2)/insetSnap))
	return min(max(first, 0), samples-count), count
}

// A lookout is a camera over some land, with a picture that is aspect times as wide as it is high.
type lookout struct {
	land   *render.Land
	camera view.Camera
	aspect float64
}

// within returns the middle and the nearest place of the ground in view within some metres, if there is any.
// Ground that is hidden counts, and so does that close under the eye.
func (l lookout) within(reach float64) (middle, nearest mgl64.Vec2, seen bool) {
	const steps = 12 // from the eye to its reach
	eye, m := l.camera.Eye(), l.land.Map
	width, depth := m.Extent()
	low, high, least := mgl64.Vec2{width, depth}, mgl64.Vec2{}, math.Inf(1)
	for row := -steps; row <= steps; row++ {
		for col := -steps; col <= steps; col++ {
			x := mgl64.Clamp(eye.X()+reach*float64(col)/steps, 0, width)
			z := mgl64.Clamp(eye.Z()+reach*float64(row)/steps, 0, depth)
			ground := l.land.DrawnPosition(mgl64.Vec3{x, m.Surface(x, z), z})
			away := ground.Sub(eye).Len()
			scaleAway := away
			if l.camera.Rig == view.Top {
				scaleAway = l.camera.Distance
			}
			isUnderfoot := col == 0 && row == 0 && scaleAway < reach/2
			if scaleAway > reach || !isUnderfoot && !l.sees(ground) {
				continue
			}
			low = mgl64.Vec2{min(low.X(), x), min(low.Y(), z)}
			high = mgl64.Vec2{max(high.X(), x), max(high.Y(), z)}
			if across := math.Hypot(x-eye.X(), z-eye.Z()); across < least {
				least, nearest = across, mgl64.Vec2{x, z}
			}
		}
	}
	return low.Add(high).Mul(0.5), nearest, !math.IsInf(least, 1)
}

func (l lookout) sees(position mgl64.Vec3) bool {
	const margin = 1.1
	x, y, isAhead := l.camera.Project(position)
	return isAhead && math.Abs(x) < margin*l.aspect && math.Abs(y) < margin
}

// HeightsKey stands for the heights of a scene's world, and so for their Detail. It is zero for a dungeon.
func (s *Scene) HeightsKey() world.Key {
	if s.World == nil {
		return world.Key{}
	}
	return s.World.Key(step.HeightChannel)
}
