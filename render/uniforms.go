package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/view"
)

// uniforms has the std140 layout of the Frame block in frame.glsl, which explains its fields.
type uniforms struct {
	toClip                       mgl32.Mat4
	eyeAndTime                   mgl32.Vec4
	rayCentreAndSeaLevel         mgl32.Vec4
	rayRightAndLevelSpan         mgl32.Vec4
	rayUpAndBaseLevel            mgl32.Vec4
	skyUpAndHorizonDip           mgl32.Vec4
	toSunAndLandSize             mgl32.Vec4
	sunlightAndHazeDensity       mgl32.Vec4
	skyAboveAndHazeStart         mgl32.Vec4
	skyAroundAndSight            mgl32.Vec4
	skyGlowAndPixelSize          mgl32.Vec4
	sunHeadingAndUnproject       mgl32.Vec4
	landWindow, treeWindow       mgl32.Vec4
	spacingAndLastCell           mgl32.Vec4
	eyeCellAndEyeInCell          mgl32.Vec4
	windStrengthAndSineGusts     mgl32.Vec4
	cloudDriftBaseAndDepth       mgl32.Vec4
	viewportCoverAndContour      mgl32.Vec4
	gustDriftLODRangeAndDrop     mgl32.Vec4
	grain                        [3]mgl32.Vec4
	hillshadeDepthStretchLowland mgl32.Vec4
	gridAndTracingOpacity        mgl32.Vec4
}

// gustRepeats is how often the pattern of gusts repeats in a metre.
const gustRepeats = 1.0 / 128

// A shot is a frame worked out for one land and one tile of the picture.
type shot struct {
	Frame
	staging
	tier
	land *Land
	tile image.Rectangle
	// shift moves the picture by a part of a pixel.
	shift mgl64.Vec2
	// eye is relative to the corner of the land's Map.
	eye     mgl64.Vec3
	toClip  mgl64.Mat4
	frustum view.Frustum
	// unproject turns the depth buffer's values into metres, as develop.frag shows.
	unproject mgl64.Vec2
	// focal is the pixels that one metre spans, one metre away.
	focal float64
	// lodRange is how far the finest level reaches. lodDrop is the eye's height over the ground,
	// or in the top view, the camera's distance.
	lodRange, lodDrop float64
}

func newShot(frame Frame, land *Land, ringedBySea bool, tile image.Rectangle, shift mgl64.Vec2) *shot {
	if frame.Camera.Rig == view.Top {
		frame.Camera = frame.Camera.Above(land)
	}
	tier := tiers[frame.Settings.Quality]
	s := &shot{Frame: frame, staging: newStaging(frame, land, ringedBySea), tier: tier, land: land, tile: tile}
	s.shift = shift
	eye := frame.Camera.Eye()
	s.eye = eye.Sub(mgl64.Vec3{land.Origin.X(), 0, land.Origin.Y()})
	s.focal = float64(frame.Size.Y) / 2 / math.Tan(frame.Camera.FieldOfView()/2)

	box := land.Loaded()
	near, far := s.depthRange(box)
	s.unproject = mgl64.Vec2{1 / far, 1/near - 1/far}
	if s.fromTop() {
		s.unproject = mgl64.Vec2{near, far - near}
	}
	centre, half := s.tileOnScreen()
	crop := mgl64.Scale3D(1/half.X(), 1/half.Y(), 1).Mul4(mgl64.Translate3D(-centre.X(), -centre.Y(), 0))
	s.toClip = crop.Mul4(frame.Camera.Transform(s.aspect(), near, far))
	s.frustum = view.NewFrustum(s.toClip)

	s.lodRange = max(s.focal/s.cellPixels, leastLODCells) * max(land.Map.SpacingX, land.Map.SpacingZ)
	if !frame.Settings.LOD {
		s.lodRange = 1e30
	}
	// Near the ground what counts is the ground below, and from afar, the top of all the land.
	s.lodDrop = max(eye.Y()-box.Max.Y(), (eye.Y()-land.surface(s.eye.X(), s.eye.Z()))/4, 0)
	if s.fromTop() {
		s.lodDrop = frame.Camera.Distance
	}
	return s
}

func (s *shot) fromTop() bool { return s.Camera.Rig == view.Top }

// depthRange returns the distances ahead of the eye between which all that is on a box is drawn.
func (s *shot) depthRange(box view.Box) (near, far float64) {
	eye := s.Camera.Eye()
	if s.fromTop() {
		// Zoomed in, the eye is just over the summit, and trees may stand taller.
		if s.land.Objects != nil {
			near = -s.land.Objects.tallest
		}
		return near, eye.Y() - box.Min.Y()
	}
	if s.surroundings == ocean || s.surroundings == mirrored {
		over := eye.Y() - box.Max.Y()
		return max(0.4*s.Camera.Clearance(), 0.5*over), 2 * math.Hypot(s.sight, eye.Y()-box.Min.Y())
	}
	near = max(0.4*s.Camera.Clearance(), 0.7*distanceTo(box, eye))
	return near, max(eye.Sub(box.Centre()).Len()+box.Size().Len(), 2*near)
}

// seenFrom returns the distance that sets the size on screen of a box, placed relative to the Map's corner.
func (s *shot) seenFrom(box view.Box) float64 {
	if s.fromTop() {
		return s.Camera.Distance
	}
	return distanceTo(box, s.eye)
}

func (s *shot) aspect() float64 { return float64(s.Size.X) / float64(s.Size.Y) }

// tileOnScreen returns the tile's centre and half its size, where the picture spans -1 to 1.
func (s *shot) tileOnScreen() (centre, half mgl64.Vec2) {
	width, height := float64(s.Size.X), float64(s.Size.Y)
	corners := s.tile.Min.Add(s.tile.Max)
	x, y := float64(corners.X)+2*s.shift.X(), float64(corners.Y)+2*s.shift.Y()
	return mgl64.Vec2{x/width - 1, 1 - y/height},
		mgl64.Vec2{float64(s.tile.Dx()) / width, float64(s.tile.Dy()) / height}
}

// sees reports whether any of a box, placed relative to the Map's corner, may be in the tile.
func (s *shot) sees(box view.Box) bool {
	return s.frustum.Sees(view.Box{Min: box.Min.Sub(s.eye), Max: box.Max.Sub(s.eye)})
}

func distanceTo(box view.Box, point mgl64.Vec3) float64 {
	for axis, x := range point {
		point[axis] = max(box.Min[axis]-x, x-box.Max[axis], 0)
	}
	return point.Len()
}

// landUniforms returns the uniforms that shadows are baked with: those of the land and the sun's place alone.
func (s *shot) landUniforms() uniforms {
	land, m := s.land, s.land.Map
	source := s.Settings.Sun.Source()
	heading := mgl64.Vec2{source.X(), source.Z()}.Normalize()
	return uniforms{
		sunHeadingAndUnproject:       vec4(heading.X(), heading.Y(), 0, 0),
		rayCentreAndSeaLevel:         vec4(0, 0, 0, land.drawn(land.Levels.Sea)),
		rayRightAndLevelSpan:         vec4(0, 0, 0, land.drawn(land.Levels.Span())),
		toSunAndLandSize:             join(source, land.size()),
		spacingAndLastCell:           vec4(m.SpacingX, m.SpacingZ, float64(m.Cols-1), float64(m.Rows-1)),
		hillshadeDepthStretchLowland: vec4(0, 0, land.stretch(), 0),
	}
}

func (s *shot) uniforms(light view.Daylight) uniforms {
	land, m, settings := s.land, s.land.Map, s.Settings
	size := land.size()
	box := land.Box()
	eye := s.Camera.Eye()
	wind := settings.Wind.Direction()

	right, up, forward := s.Camera.Axes()
	spread := math.Tan(s.Camera.FieldOfView() / 2)
	right, up = right.Mul(spread*s.aspect()), up.Mul(spread)
	centre, half := s.tileOnScreen()
	centreRay := forward.Add(right.Mul(centre.X())).Add(up.Mul(centre.Y()))
	tile := s.tile.Size()

	// Each texture's phase is wrapped here, in float64, so that it is exact anywhere and at any time.
	drifted := func(repeats, speed float64) (x, z float64) {
		travel := wind.Mul(speed * (0.2 + settings.Wind.Strength) * s.Time)
		return math.Mod(eye.X()*repeats-travel.X(), 1), math.Mod(eye.Z()*repeats-travel.Y(), 1)
	}
	cloudX, cloudZ := drifted(1/(2.5*size), 0.008)
	gustX, gustZ := drifted(gustRepeats, 0.07)
	cellX, cellZ := math.Floor(s.eye.X()/m.SpacingX), math.Floor(s.eye.Z()/m.SpacingZ)
	span := land.drawn(land.Levels.Span())
	contourStep := view.ContourStep(float64(land.Levels.Span())) * land.stretch()

	u := s.landUniforms()
	u.eyeAndTime = join(s.eye, s.Time)
	u.rayCentreAndSeaLevel = join(centreRay, land.drawn(land.Levels.Sea))
	u.rayRightAndLevelSpan = join(right.Mul(half.X()), span)
	u.rayUpAndBaseLevel = join(up.Mul(half.Y()), box.Min.Y())
	u.skyUpAndHorizonDip = join(s.skyUp, s.horizonDip)
	u.sunlightAndHazeDensity = join(light.Direct, s.hazeDensity)
	u.skyAboveAndHazeStart = join(light.Above, s.hazeStart)
	u.skyAroundAndSight = join(light.Around, s.sight)
	u.skyGlowAndPixelSize = join(light.Glow, 1/s.focal)
	u.sunHeadingAndUnproject[2] = float32(s.unproject.X())
	u.sunHeadingAndUnproject[3] = float32(s.unproject.Y())
	u.landWindow = s.landWindow().uniform()
	u.treeWindow = s.treeWindow().uniform()
	u.eyeCellAndEyeInCell = vec4(cellX, cellZ, s.eye.X()-cellX*m.SpacingX, s.eye.Z()-cellZ*m.SpacingZ)
	u.windStrengthAndSineGusts = vec4(wind.X(), wind.Y(), settings.Wind.Strength, float64(settings.Wind.Gusts))
	u.cloudDriftBaseAndDepth = vec4(cloudX, cloudZ, s.cloudBase, 0.06*size)
	u.viewportCoverAndContour = vec4(float64(tile.X), float64(tile.Y), settings.Clouds, contourStep)
	u.gustDriftLODRangeAndDrop = vec4(gustX, gustZ, s.lodRange, s.lodDrop)
	u.hillshadeDepthStretchLowland = vec4(s.hillshade, s.seaDepth, land.stretch(), float64(land.Levels.LowlandShare()))
	u.gridAndTracingOpacity = s.chartUniform()
	for i, x := range s.toClip {
		u.toClip[i] = float32(x)
	}
	for i, metres := range [3]float64{size / 1.3, size / 7, min(size/45, 14)} {
		phase := eye.Mul(1 / metres)
		u.grain[i] = vec4(math.Mod(phase.X(), 1), math.Mod(phase.Y(), 1), math.Mod(phase.Z(), 1), 1/metres)
	}
	return u
}

func vec4(x, y, z, w float64) mgl32.Vec4 {
	return mgl32.Vec4{float32(x), float32(y), float32(z), float32(w)}
}

func join(v mgl64.Vec3, w float64) mgl32.Vec4 { return vec4(v.X(), v.Y(), v.Z(), w) }
