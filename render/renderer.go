package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/texture"
	"terrainview/render/view"
)

// A Frame is one picture's size, camera and moment.
type Frame struct {
	Size   image.Point
	Camera view.Camera
	// Settings must have a Quality other than Auto. Their Pose and Time are not read.
	Settings view.Settings
	// Time is in seconds.
	Time float64
	// Antialias smooths edges: by a filter in Draw, and in Capture by drawing several times.
	Antialias bool
	// Unlit shows the ground's own colours, with no light, haze or tone curve.
	Unlit bool
	// Tracing is the picture that Settings name to trace over, or nil. It is uploaded when the pointer changes.
	Tracing *image.RGBA
}

// A Renderer draws one Land at a time.
type Renderer struct {
	land *Land
	// landErr is why land is not on the graphics card, or nil.
	landErr error

	limits   limits
	programs programs
	target   target
	uniforms buffer
	// bare is for shaders that make their own vertices.
	bare vertexArray

	sky     sky
	noises  noises
	ground  ground
	water   waters
	models  models
	overlay overlay
	tracing tracing

	landShade, treeShade shade
}

// constants are the numbers that Go and the shaders share.
var constants = append([]string{
	fmt.Sprint("PATCH_CELLS ", patchCells),
	fmt.Sprint("BACKDROP_CELLS ", backdropCells),
	fmt.Sprintf("GUST_REPEATS %g", gustRepeats),
	fmt.Sprintf("GRASS_THINNING %f", grassThinning),
	fmt.Sprintf("SURFACE_SIDE %d.0", texture.SurfaceSide),
	"DEPTH_PER_WIDTH 0.04", // of a river
	"CLEARANCE_SPAN 0.5",   // the range of sines that the red of the land's shade spans
	fmt.Sprintf("INDEX_CONTOURS %d.0", view.IndexContours),
}, treeConstants...)

// New loads OpenGL for the current context, and returns a renderer that needs a Land.
func New() (*Renderer, error) {
	err := gl.Init()
	if err != nil {
		return nil, fmt.Errorf("OpenGL 3.3 lacks %w", err)
	}
	r := &Renderer{land: new(Land), limits: driverLimits(), programs: programs{linked: map[string]linkedProgram{}}}
	r.ground.init()
	return r, cmp.Or(r.noises.init(), Error())
}

// MaxSide is the package's MaxSide, or less if the graphics card allows less.
func (r *Renderer) MaxSide() int { return min(MaxSide, r.limits.textureSide) }

// SetLand uploads what is new in land. The renderer goes on reading its parts until the next call.
// After an error nothing can be drawn, until a later call succeeds.
func (r *Renderer) SetLand(land *Land) error {
	r.landErr = r.upload(land)
	if r.landErr != nil {
		r.land = new(Land)
		r.ground.deleteTextures()
	}
	return r.landErr
}

func (r *Renderer) upload(land *Land) error {
	if side := max(land.Map.Cols, land.Map.Rows); side > r.MaxSide() {
		return fmt.Errorf("resolution must be at most %d on this graphics card, not %d", r.MaxSide(), side)
	}
	old := r.land
	r.land = new(*land)
	r.ground.upload(land, old)
	r.water.upload(land, old, r.ground.marks.border)
	r.models.upload(land, old)
	if land.Lines != old.Lines && land.Lines != nil {
		r.overlay.upload(*land.Lines)
	}
	return Error()
}

// Compiled returns how many shaders have been compiled. A frame that raises it is slow for once.
func (r *Renderer) Compiled() int { return r.programs.compiled }

// Draw draws a frame, for [Renderer.Present] or [ReadPixels].
// A frame larger than the driver allows is drawn smaller, and Present stretches it.
func (r *Renderer) Draw(frame Frame) error {
	frame.Size = r.limits.fit(frame.Size)
	return r.draw(frame, image.Rectangle{Max: frame.Size}, mgl64.Vec2{})
}

// draw draws a tile of a frame, shifted by a part of a pixel.
func (r *Renderer) draw(frame Frame, tile image.Rectangle, shift mgl64.Vec2) error {
	err := r.landErr
	if err == nil {
		err = r.drawShot(newShot(frame, r.land, r.ground.ringedBySea, tile, shift))
	}
	gl.ActiveTexture(gl.TEXTURE0 + scratchUnit)
	if err != nil {
		r.forgetCanvases()
	}
	return err
}

// forgetCanvases has the next frame allocate and draw them anew, as an error leaves them undefined.
func (r *Renderer) forgetCanvases() {
	r.target.forget()
	r.landShade.forget()
	r.treeShade.forget()
	r.sky.texture.Delete()
	r.tracing.texture.Delete()
	r.tracing.picture = nil
}

func (r *Renderer) drawShot(s *shot) error {
	if s.Settings.Clouds > 0 {
		err := r.noises.needClouds()
		if err != nil {
			return err
		}
	}
	r.ground.bind()
	r.ground.materials.bind(s)
	r.noises.bind()
	r.tracing.bind(s)
	r.sky.bind(s.Settings.Sun)
	r.programs.everywhere = slices.Concat(constants, when(s.fromTop(), "TOP"))
	err := cmp.Or(r.bakeLandShade(s), r.bakeTreeShade(s), Error())
	if err != nil {
		return err
	}
	r.programs.everywhere = slices.Concat(r.programs.everywhere, s.surroundings.defines(), s.developed())
	r.setUniforms(s.uniforms(r.sky.light))
	r.landShade.bind(landShadeUnit)
	r.treeShade.bind(treeShadeUnit)

	defer gl.Disable(gl.DEPTH_TEST)
	err = r.drawLight(s)
	if err != nil {
		return err
	}
	return cmp.Or(r.drawPicture(s), r.programs.takeError(), Error())
}

func (r *Renderer) setUniforms(u uniforms) {
	fill(&r.uniforms, gl.UNIFORM_BUFFER, []uniforms{u})
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, uint32(r.uniforms))
}

// lighting returns the defines for a shader that includes light.glsl.
func (s *shot) lighting() []string {
	trees := s.land.Objects != nil
	return slices.Concat(s.defines, s.marked(),
		when(s.Settings.Clouds > 0, "CLOUDS"),
		when(s.landWindow() != s.wholeMap(), "LAND_WINDOW"),
		when(trees, "TREE_SHADE"), when(trees && s.treeWindow() != s.wholeMap(), "TREE_WINDOW"))
}

// drawLight draws all that is solid or wet, in linear light.
func (r *Renderer) drawLight(s *shot) error {
	to, format := &r.target.light, formatLight
	if s.isDirect() {
		to, format = &r.target.picture, formatRGBA8
	}
	err := r.target.open(to, format, s.tile.Size())
	if err != nil {
		return err
	}
	gl.ClearColor(0, 0, 0, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	r.models.draw(s, &r.programs)
	if s.Settings.Grass && s.Settings.Mode == view.Natural && s.land.Structure == nil && !s.fromTop() {
		r.bare.bind()
		drawGrass(s, &r.programs)
	}
	err = r.drawGround(s, to)
	if err != nil {
		return err
	}
	r.water.draw(s, &r.programs)
	return nil
}

// drawPicture turns the light into the screen's colours, and adds the sky and what needs no smoothing.
func (r *Renderer) drawPicture(s *shot) error {
	t, size := &r.target, s.tile.Size()
	first := &t.picture
	if s.Antialias {
		first = &t.developed
	}
	err := cmp.Or(t.open(&t.picture, formatRGBA8, size), t.open(first, formatRGBA8, size))
	if err != nil {
		return err
	}
	if !s.isDirect() {
		attachDepth(0)
		t.light.bind(sceneLightUnit)
		t.depth.bind(sceneDepthUnit)
		r.drawScreen("develop", slices.Concat(s.charted(), when(s.land.Tint != nil, "TINT"))...)
		attachDepth(t.depth.id)
	}
	gl.DepthMask(false)
	defer gl.DepthMask(true)
	r.drawSky(s)
	if s.Antialias {
		t.developed.copyTo(t.picture.framebuffer, image.Rectangle{Max: size})
		t.developed.bind(developedUnit)
		gl.Disable(gl.DEPTH_TEST)
		r.drawScreen("smooth")
		gl.Enable(gl.DEPTH_TEST)
	}

	gl.Enable(gl.BLEND)
	defer gl.Disable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	if s.land.Lines != nil {
		r.overlay.draw(s, &r.programs)
	}
	if s.Settings.Clouds > 0 {
		if s.eye.Y() > s.cloudBase { // and so all land is behind them
			gl.Disable(gl.DEPTH_TEST)
		}
		r.drawScreen("clouds", s.defines...)
	}
	return nil
}

// isDirect reports whether each shader develops its own light, which on a software renderer saves half the time.
func (s *shot) isDirect() bool {
	return s.Settings.Quality == view.Low && !s.Antialias && s.charted() == nil && s.land.Tint == nil
}

// developed returns the defines for how light becomes the screen's colours.
func (s *shot) developed() []string {
	return slices.Concat(when(s.isDirect(), "DIRECT"),
		when(s.Unlit || s.Settings.Mode != view.Natural, "PLAIN"),
		when(!s.Unlit && !s.fromTop() || s.land.Sight > 0, "HAZE"))
}

func (r *Renderer) drawScreen(name string, defines ...string) {
	r.programs.use(name, defines...)
	r.coverScreen()
}

// coverScreen draws the triangle of screen.glsl.
func (r *Renderer) coverScreen() {
	r.bare.bind()
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}
