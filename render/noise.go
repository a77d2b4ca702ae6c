package render

import (
	"context"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"terrainview/noise"
)

// noises are the tiling textures that shaders sample in place of computing noise.
type noises struct {
	grain, wind Texture
	cloud       uint32
}

// A tilingNoise repeats after so many cells of its first octave.
type tilingNoise struct {
	kind        noise.Kind
	cells       float64
	octaves     int
	persistence float64
}

// sample returns one repeat as side × side samples or, if deep is above 0, as that many such slices.
func (t tilingNoise) sample(seed int64, side, deep int) ([]float32, error) {
	params := noise.Defaults()
	params.Kind = t.kind
	params.Octaves = t.octaves
	params.Persistence = t.persistence
	params.Lacunarity = 2
	params.Seed = seed
	params.Scale = float64(side) / t.cells
	field, err := noise.New(params, noise.Period{X: float64(side), Y: float64(side), Z: float64(deep)})
	if err != nil {
		return nil, err
	}
	axis := func(n int) noise.Axis { return noise.Axis{Span: float64(n), Steps: n, Count: n} }
	values := make([]float32, side*side*max(deep, 1))
	if deep > 0 {
		return values, field.Fill3(context.Background(), values, axis(side), axis(side), axis(deep), noise.Raw)
	}
	return values, field.Fill2(context.Background(), values, axis(side), axis(side), noise.Raw)
}

// toByte spreads noise from -0.5 to 0.5 over a byte.
func toByte(value float32) uint8 { return uint8(min(max(value*255+128, 0), 255)) }

func (n *noises) init() error {
	const side = 256
	var layers [6][]float32
	for i, layer := range []tilingNoise{
		{noise.Perlin, 4, 6, 0.62},  // rough
		{noise.Perlin, 6, 5, 0.7},   // patchy
		{noise.Perlin, 6, 3, 0.5},   // gusts
		{noise.Sines, 8, 1, 0.5},    // sines
		{noise.White, side, 1, 0.5}, // diceA
		{noise.White, side, 1, 0.5}, // diceB
	} {
		var err error
		layers[i], err = layer.sample(int64(i), side, 0)
		if err != nil {
			return err
		}
	}
	rough, patchy, gusts, sines := layers[0], layers[1], layers[2], layers[3]
	diceA, diceB := stretched(layers[4]), stretched(layers[5])

	// bumps gives a texel its layer's value, and its slopes along u and v.
	bumps := func(layer []float32, i int, steepness, fourth float32) [4]float32 {
		at := func(x, y int) float32 { return layer[(i/side+y+side)%side*side+(i+x+side)%side] }
		alongU := steepness * (at(1, 0) - at(-1, 0))
		alongV := steepness * (at(0, 1) - at(0, -1))
		return [4]float32{1.3 * layer[i], alongU, alongV, fourth}
	}
	n.grain = Texture{Mipmaps: true, repeat: true}
	n.wind = Texture{repeat: true}
	for texture, texel := range map[*Texture]func(i int) [4]float32{
		&n.grain: func(i int) [4]float32 { return bumps(rough, i, 4, 1.4*patchy[i]) },
		&n.wind:  func(i int) [4]float32 { return [4]float32{gusts[i], sines[i], diceA[i], diceB[i]} },
	} {
		picture := image.NewRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			for channel, value := range texel(i) {
				picture.Pix[4*i+channel] = toByte(value)
			}
		}
		texture.SetImage(picture)
	}
	return nil
}

// stretched stretches white noise over -0.5 to 0.5.
func stretched(values []float32) []float32 {
	var peak float32
	for _, v := range values {
		peak = max(peak, v, -v)
	}
	for i := range values {
		values[i] /= 2 * peak
	}
	return values
}

// needClouds makes the 3D texture, which most scenes do without.
func (n *noises) needClouds() error {
	if n.cloud != 0 {
		return nil
	}
	const side, deep = 256, 48
	values, err := tilingNoise{kind: noise.Perlin, cells: 11, octaves: 4, persistence: 0.55}.sample(7, side, deep)
	if err != nil {
		return err
	}
	texels := make([]uint8, len(values))
	for i, v := range values {
		texels[i] = toByte(v)
	}
	gl.GenTextures(1, &n.cloud)
	gl.ActiveTexture(gl.TEXTURE0 + cloudUnit)
	gl.BindTexture(gl.TEXTURE_3D, n.cloud)
	gl.TexImage3D(gl.TEXTURE_3D, 0, gl.R8, side, side, deep, 0, gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(texels))
	setSampling(gl.TEXTURE_3D, false, true)
	err = Error()
	if err != nil {
		gl.DeleteTextures(1, &n.cloud)
		n.cloud = 0
	}
	return err
}

func (n *noises) bind() {
	n.grain.bind(grainUnit)
	n.wind.bind(windUnit)
	gl.ActiveTexture(gl.TEXTURE0 + cloudUnit)
	gl.BindTexture(gl.TEXTURE_3D, n.cloud)
}
