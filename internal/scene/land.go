package scene

import (
	"context"
	"fmt"
	"image"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/document"
	"terrainview/render"
	"terrainview/render/view"
	"terrainview/terrain/geom"
	"terrainview/terrain/material"
	"terrainview/terrain/mesh"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A landScene is the parts of a world that its views choose among.
type landScene struct {
	world *world.World
	base  render.Land
	// The materials, paints and regions are nil where the world has nothing for them.
	materials             *material.Atlas
	biomePaint, flowPaint *image.RGBA
	regions               *regionLines
	plan                  image.Image
}

type landMemos struct {
	lakes                 landMemo[nothing, *mesh.Mesh]
	rivers                landMemo[nothing, *render.Rivers]
	trees                 treeMemos
	biomePaint, flowPaint landMemo[nothing, *image.RGBA]
	materials             memo[world.Key, *material.Atlas]
	roads                 landMemo[nothing, *image.Alpha]
	regions               landMemo[nothing, *regionLines]
	tint                  memo[world.Key, *image.Alpha]
	thumbnails            thumbnails
}

// prepare returns the scene of a world. place may move it from the origin.
func (m *landMemos) prepare(result *document.Result, place func(*render.Land, *world.World)) *Scene {
	const height, water = step.HeightChannel, step.HeightChannel | step.WaterChannel
	w := result.World
	width, depth := w.Recipe.Extent()
	extent := mgl64.Vec2{width, depth}
	summary := summarise(w)
	summary.Thumbnails, summary.MaskThumbnails = m.thumbnails.of(w), maskThumbnails(w)
	s := &landScene{
		world: w,
		base: render.Land{
			Map: w.Map, Relief: w.Relief, Levels: w.Levels, Extent: extent, Edits: new(render.Edits),
			Roads:   m.roads.get(w, height|step.RoadChannel, nothing{}, roadField),
			Water:   w.Water,
			Lakes:   m.lakes.get(w, water, nothing{}, lakeMesh),
			Rivers:  m.rivers.get(w, water, nothing{}, rivers),
			Objects: m.trees.of(w),
		},
		biomePaint: m.biomePaint.get(w, height|step.BiomeChannel, nothing{}, paintBiomes),
		flowPaint:  m.flowPaint.get(w, height|step.FlowChannel, nothing{}, paintFlow),
		regions:    m.regions.get(w, height|step.SeaChannel|step.RegionChannel, nothing{}, drapeRegions),
		plan:       summary.Preview,
	}
	// The window asks for one mask at most, the one that is being edited.
	for _, name := range result.Masks {
		if weights := w.Rasters[name]; weights != nil {
			s.base.Tint = m.tint.get(w.Key(0, name), func(world.Key) *image.Alpha { return tint(weights) })
		}
	}
	if !isPlain(w) {
		s.materials = m.materials.get(w.GroundKey(), func(world.Key) *material.Atlas { return atlas(w) })
	}
	place(&s.base, w)
	size := fmt.Sprintf("%d × %d samples", w.Map.Cols, w.Map.Rows)
	return &Scene{Result: result, Size: size, Summary: summary, view: s.view}
}

func lakeMesh(l *step.Land, _ nothing) *mesh.Mesh { return l.Water.LakeMesh(l.Map) }

func rivers(l *step.Land, _ nothing) *render.Rivers { return render.NewRivers(l.Water, l.Map) }

func roadField(l *step.Land, _ nothing) *image.Alpha {
	const maxSide = 4097
	field, _ := l.Roads.Field(context.Background(), l.Map, maxSide) // it fails only when cancelled
	return field
}

// stream places a part of an endless world.
func stream(land *render.Land, w *world.World) {
	land.Origin = mgl64.Vec2{float64(w.Region.X) * w.Map.SpacingX, float64(w.Region.Z) * w.Map.SpacingZ}
	land.Borderless = true
	land.Sight = world.EndlessSight * min(w.Map.SpacingX, w.Map.SpacingZ)
	width, depth := w.Recipe.FramedExtent()
	land.Extent = mgl64.Vec2{width, depth}
}

// A landView is the View of a world.
type landView struct {
	drawing
	scene *landScene
}

// A drawing gives a render.Land that is held by value the methods of a view.Ground.
type drawing struct{ land render.Land }

func (d drawing) Drawing() *render.Land               { return &d.land }
func (d drawing) Box() view.Box                       { return d.land.Box() }
func (d drawing) Height(x, z float64) float64         { return d.land.Height(x, z) }
func (d drawing) Step(from, to mgl64.Vec3) mgl64.Vec3 { return d.land.Step(from, to) }

func (s *landScene) view(cache *ViewCache, settings view.Settings, _ int) View {
	land := s.base
	land.Exaggeration = settings.Exaggeration
	switch settings.Mode {
	case view.Natural:
		land.Materials = s.materials
	case view.Flow:
		land.Paint = s.flowPaint
	case view.Biome:
		land.Paint = s.biomePaint
	}
	if settings.Mode != view.Natural {
		land.Objects, land.Roads = nil, nil
	}
	if land.Materials == nil && land.Paint == nil {
		land.Palette = cache.palette.get(settings.Mode == view.Slope, palette)
	}
	land.Lines = cache.lines.get(linesKey{s.regions, settings.Cells, settings.Delaunay, settings.Sites}, linesKey.join)
	return landView{drawing{land}, s}
}

// palette returns the table of colours by slope, or else by height.
func palette(bySlope bool) *render.Palette {
	return render.NewPalette(func(elevation, slope float32) material.Color {
		if bySlope {
			return material.SlopeRamp.At(slope)
		}
		return material.HeightRamp.At(elevation)
	})
}

func (v landView) Plan() image.Image { return v.scene.plan }

func (landView) Entrance() (place mgl64.Vec3, yaw float64, ok bool) { return place, 0, false }

func (landView) Stairs(_, _ mgl64.Vec3) (floor int, taken bool) { return 0, false }

func (landView) Caption() string { return "" }

func (v landView) Describe(x, z float64, _ view.Rig) string {
	w, m := v.scene.world, v.land.Map
	local := geom.Point{X: x - v.land.Origin.X(), Y: z - v.land.Origin.Y()}
	col := min(max(int(local.X/m.SpacingX+0.5), 0), m.Cols-1)
	row := min(max(int(local.Y/m.SpacingZ+0.5), 0), m.Rows-1)
	facts := []string{fmt.Sprintf("%.0f m east, %.0f m south", x, z)}
	if coordinates := m.Readout(local.X, local.Y); coordinates != "" {
		facts = append(facts, coordinates)
	}
	if m.IsOutside(row*m.Cols + col) {
		return strings.Join(append(facts, "no data"), "  ·  ")
	}
	facts = append(facts, fmt.Sprintf("height %.1f m", v.land.Surface(local.X, local.Y)))
	facts = append(facts, fmt.Sprintf("slope %.0f°", m.Slope(col, row)))
	if w.Biomes != nil {
		facts = append(facts, w.Biomes.Legend[w.Biomes.Index[row*m.Cols+col]].Name)
	}
	if w.Regions != nil && len(w.Regions.Sites) > 0 {
		facts = append(facts, fmt.Sprint("region ", w.Regions.Find(local)))
	}
	return strings.Join(facts, "  ·  ")
}
