// Package scene turns what a document makes into what the renderer and the panel show. It needs no OpenGL context.
package scene

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/document"
	"terrainview/render"
	"terrainview/render/view"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A Scene is a result with its slower parts made ready to draw.
type Scene struct {
	*document.Result
	// Size gives the columns and rows in words.
	Size string
	// Summary is nil for a dungeon.
	Summary *Summary
	// Moments counts those on the timeline of its making, and is 0 if it has none.
	Moments int
	// view adds the parts that follow the view settings.
	view func(memos *ViewCache, settings view.Settings, moment int) View
	// patched is the recipe that Patch has last led to, if it has been called.
	patched *world.Recipe
}

// A View is a scene as some view settings show it. Two views that are == show the same.
type View interface {
	view.Ground
	// Drawing returns what the renderer draws, which must not be changed.
	Drawing() *render.Land
	// Plan returns the scene from above, with north at the top.
	Plan() image.Image
	// Describe says what a camera of the given rig sees at a place, in metres east and south.
	Describe(x, z float64, rig view.Rig) string
	// Caption says what happens at this moment of the making, if the scene has Moments.
	Caption() string

	// Entrance returns where a walk starts, and the heading to start with, if there is such a place.
	Entrance() (place mgl64.Vec3, yaw float64, ok bool)
	// Stairs returns the floor, counted from 1, that a step leads to if it is onto stairs.
	Stairs(from, to mgl64.Vec3) (floor int, taken bool)
}

// A Preparer makes scenes, and reuses what one shares with the last. The zero value is ready.
type Preparer struct {
	land     landMemos
	topFloor memo[floorKey, *floor]
}

// Prepare returns the scene of a result.
func (p *Preparer) Prepare(result *document.Result) *Scene {
	switch result.Subject.(type) {
	case document.Dungeon:
		return p.prepareDungeon(result)
	case document.Endless:
		return p.land.prepare(result, stream)
	}
	return p.land.prepare(result, func(*render.Land, *world.World) {})
}

// Needs returns the channels that a view shows even if no step writes them.
func Needs(settings view.Settings) step.Channels {
	switch settings.Mode {
	case view.Flow:
		return step.FlowChannel
	case view.Biome:
		return step.BiomeChannel
	}
	return 0
}

// A ViewCache makes views, and reuses what one shares with the last. The zero value is ready.
type ViewCache struct {
	palette memo[bool, *render.Palette]
	lines   memo[linesKey, *render.Lines]
	floor   memo[floorKey, *floor]
	overlay memo[overlayKey, *render.Lines]
}

// Finished is the moment that stands for a dungeon as it ends up.
const Finished = -1

// View returns a scene as the settings show it. For a dungeon, moment is a place on its timeline, or Finished.
func (c *ViewCache) View(s *Scene, settings view.Settings, moment int) View {
	return s.view(c, settings, moment)
}

// Camera places a pose in a view. A walker who was given no place starts at the entrance, if there is one.
func Camera(v View, pose view.Pose, aspect float64) view.Camera {
	camera := pose.Camera(v, aspect)
	if entrance, yaw, ok := v.Entrance(); ok && pose.Rig == view.Walk && pose.Target == [2]float64{0.5, 0.5} {
		camera.Target = entrance
		camera.Yaw, camera.Pitch = yaw, 0
		camera = camera.Above(v)
	}
	return camera
}
