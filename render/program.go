package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"terrainview/shaders"
)

// Each sampler in the shaders has a texture unit of its own. OpenGL 3.3 has 48, of which one shader may read 16.
const (
	scratchUnit = iota // for uploads, and for ImGui
	heightsUnit
	normalsUnit
	landShadeUnit
	treeShadeUnit
	paletteUnit
	paintUnit
	marksUnit
	tintUnit
	roadsUnit
	tracingUnit
	grainUnit
	surfacesUnit
	weightsUnit
	designsUnit
	windUnit
	cloudUnit
	skyUnit
	landDepthUnit
	sceneLightUnit
	sceneDepthUnit
	developedUnit
	insetHeightsUnit
	insetNormalsUnit
	foliageUnit
	placingsUnit
)

var samplerUnits = map[string]int32{
	"heights": heightsUnit, "normals": normalsUnit, "landShade": landShadeUnit, "treeShade": treeShadeUnit,
	"palette": paletteUnit, "paint": paintUnit, "marks": marksUnit, "tint": tintUnit, "roads": roadsUnit,
	"grainNoise": grainUnit, "windNoise": windUnit, "cloudNoise": cloudUnit,
	"surfaces": surfacesUnit, "weights": weightsUnit, "designs": designsUnit,
	"tracing": tracingUnit, "sky": skyUnit, "landDepth": landDepthUnit, "sceneLight": sceneLightUnit,
	"sceneDepth": sceneDepthUnit, "developed": developedUnit,
	"insetHeights": insetHeightsUnit, "insetNormals": insetNormalsUnit, "foliage": foliageUnit,
	"placings": placingsUnit,
}

// programs compiles each variant of a shader when it is first used. Features
// are switched at compile time, since a software renderer runs both sides of a branch.
type programs struct {
	linked map[string]linkedProgram
	// everywhere holds the defines that every program is used with.
	everywhere []string
	// compiled counts them, so that a frame that had to wait for one can be told apart.
	compiled int
	// err is the first failure among the programs used since takeError.
	err error
}

// A linkedProgram is an OpenGL program, or why there is none.
type linkedProgram struct {
	id  uint32
	err error
}

// use makes a program current. A failure is kept for takeError.
func (p *programs) use(name string, defines ...string) uint32 {
	defines = slices.Concat(defines, p.everywhere)
	key := name + " " + strings.Join(defines, " ")
	program, known := p.linked[key]
	if !known {
		program.id, program.err = link(name, defines)
		p.linked[key] = program
		p.compiled++
	}
	if program.err != nil && p.err == nil {
		p.err = fmt.Errorf("shader %s: %w", key, program.err)
	}
	gl.UseProgram(program.id)
	return program.id
}

// takeError returns a frame's failure and forgets it, so that frames which need other programs still work.
func (p *programs) takeError() error {
	err := p.err
	p.err = nil
	return err
}

func link(name string, defines []string) (uint32, error) {
	program := gl.CreateProgram()
	var log strings.Builder
	for extension, kind := range map[string]uint32{".vert": gl.VERTEX_SHADER, ".frag": gl.FRAGMENT_SHADER} {
		source, err := shaders.Source(name+extension, defines...)
		if err != nil {
			return 0, err
		}
		shader := gl.CreateShader(kind)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		log.WriteString(infoLog(shader, gl.GetShaderInfoLog))
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader) // it lives on while attached
	}
	gl.LinkProgram(program)
	var linked int32
	gl.GetProgramiv(program, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		return 0, fmt.Errorf("%s%s", log.String(), infoLog(program, gl.GetProgramInfoLog))
	}

	gl.UseProgram(program)
	if block := gl.GetUniformBlockIndex(program, gl.Str("Frame\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(program, block, 0)
	}
	for sampler, unit := range samplerUnits {
		gl.Uniform1i(uniform(program, sampler), unit)
	}
	return program, nil
}

func uniform(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

func infoLog(object uint32, get func(object uint32, size int32, length *int32, text *uint8)) string {
	var text [4096]byte
	var length int32
	get(object, int32(len(text)), &length, &text[0])
	return string(text[:length])
}

// when returns the define name if wanted, for appending to a list of defines.
func when(wanted bool, name string) []string {
	if wanted {
		return []string{name}
	}
	return nil
}
