package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/view"
	"terrainview/terrain/material"
)

// A staging is how land is set in its air and light. Lengths are in metres, as drawn.
type staging struct {
	surroundings surroundings
	// sight is how far from the eye land is drawn.
	sight float64
	// The haze gains hazeDensity for each metre beyond hazeStart.
	hazeDensity, hazeStart float64
	// skyUp is the way to the zenith, and horizonDip how far the horizon lies below level.
	skyUp      mgl64.Vec3
	horizonDip float64
	// hasBackdrop says that neither the horizon nor the sun is in the picture.
	hasBackdrop bool
	cloudBase   float64
	// hillshade is how many times steeper the land is lit than it is.
	hillshade float64
	// seaDepth is the depth of the deepest water.
	seaDepth float64
	// shadeScale multiplies the side of the texture of the land's shadows.
	shadeScale int
}

func newStaging(frame Frame, land *Land, ringedBySea bool) staging {
	around := surroundingsOf(frame.Camera, land, ringedBySea)
	var s staging
	if land.Sight > 0 {
		s = stageWithinSight(frame, land)
	} else {
		s = stageWhole(frame, land, around)
	}
	s.surroundings = around
	if frame.Camera.Rig == view.Top { // a map is clear all over, on a plain backdrop
		s.hazeDensity = 0
		s.skyUp = mgl64.Vec3{}
		s.horizonDip = 0.12
		s.hasBackdrop = true
	}
	return s
}

// stageWhole suits land that can be seen all at once, like a model on a table.
func stageWhole(frame Frame, land *Land, around surroundings) staging {
	size, box, heights := land.size(), land.Box(), land.Relief.Range
	// Gentle land is lit as if it were steeper, as maps do, or a wide tile of real terrain would look flat.
	mostHillshade := 4.0
	if land.Levels.Zones != (material.Zones{}) { // whose colours may hardly change with height
		mostHillshade = 24
	}
	s := staging{
		sight:       1e30,
		hazeDensity: frame.Settings.Haze / size,
		hazeStart:   distanceTo(box, frame.Camera.Eye()),
		skyUp:       mgl64.Vec3{0, 1, 0},
		cloudBase:   box.Max.Y() + 0.04*size,
		hillshade:   mgl64.Clamp(0.04*size/land.drawn(heights.Max-heights.Min), 1, mostHillshade),
		seaDepth:    land.drawn(land.Levels.Sea - heights.Min),
		shadeScale:  1,
	}
	switch {
	case around == ocean || around == mirrored:
		// The depth buffer tells distances apart only so far from an eye near the ground.
		s.sight = mgl64.Clamp(4e5*frame.Camera.Clearance(), 3*size, oceanReach*size/2)
		s.hazeStart = 0
		// Among the land, true distance counts as well.
		s.hazeDensity = frame.Settings.Haze * (0.5/size + 1.0/9000)
	case frame.Camera.Rig == view.Orbit:
		// As the camera rises, the horizon sinks to the foot of the picture.
		_, up, _ := frame.Camera.Axes()
		risen := mgl64.Clamp(frame.Camera.Pitch/20, 0, 1)
		s.skyUp = s.skyUp.Mul(1 - risen).Add(up.Mul(0.42 * risen))
		s.horizonDip = 0.2 * risen
		s.hasBackdrop = risen == 1
	}
	return s
}

// stageWithinSight suits land that fades into the distance. It goes by the
// levels alone, since the range of heights changes as land streams in.
func stageWithinSight(frame Frame, land *Land) staging {
	return staging{
		sight:       land.Sight,
		hazeDensity: 3 * frame.Settings.Haze / land.Sight,
		skyUp:       mgl64.Vec3{0, 1, 0},
		cloudBase:   land.drawn(land.Levels.Top+land.Levels.Span()) + 0.1*land.size(),
		hillshade:   1,
		seaDepth:    land.drawn(land.Levels.Span()),
		shadeScale:  2,
	}
}
