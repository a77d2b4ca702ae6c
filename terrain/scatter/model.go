package scatter

import (
	"math"
	"math/rand/v2"

	"terrainview/terrain/material"
	"terrainview/terrain/mesh"
)

// Kinds lists every kind of object.
func Kinds() []Kind { return []Kind{Conifer, Broadleaf, Shrub, Rock, Spawn} }

// IsPlant reports whether the kind grows, and so bends in the wind.
func (k Kind) IsPlant() bool { return k <= Shrub }

// A part of a model is a profile of (radius, height) points, from the bottom up, revolved about the vertical.
type part struct {
	color   material.Color
	profile [][2]float64
	sides   int
	// at is where its origin is, and lean how far east and south it goes for each unit that it rises.
	at   [3]float64
	lean [2]float64
	// jitter is how far each corner may stray, and notch how far every other one is drawn in, in radii.
	jitter, notch float64
	// isLeafy parts are lit as one soft mass, and are darker low down and inside.
	isLeafy bool
}

var (
	bark    = material.Color{84, 68, 54}
	needles = material.Color{58, 86, 54}
	leaves  = material.Color{86, 114, 54}
	scrub   = material.Color{98, 112, 62}
	stone   = material.Color{134, 130, 123}
	marker  = material.Color{244, 84, 60}
)

// Model returns the kind's coloured mesh, 1 tall, with its foot at the origin.
// The mesh of an unknown kind is empty.
func (k Kind) Model() *mesh.Mesh {
	// Trunks and rocks reach below their foot, so that they do not float on a slope.
	switch k {
	case Conifer:
		return revolve(coniferParts()...)
	case Broadleaf:
		return revolve(broadleafParts()...)
	case Shrub:
		return revolve(append(clumpsAround(scrub, 5, 0.42, 0.25, 0.42), clump(scrub, 0, 0.58, 0, 0.52))...)
	case Rock:
		profile := [][2]float64{{0.6, -0.5}, {0.88, 0.1}, {0.78, 0.55}, {0.45, 0.9}, {0, 1}}
		return revolve(part{color: stone, profile: profile, sides: 7, jitter: 0.22, lean: [2]float64{0.15, 0}})
	case Spawn:
		return revolve(part{color: marker, profile: [][2]float64{{0, 0}, {0.24, 0.72}, {0.17, 0.93}, {0, 1}}, sides: 7})
	}
	return new(mesh.Mesh)
}

// Sketch is Model with a few triangles, for seeing from afar.
func (k Kind) Sketch() *mesh.Mesh {
	p := map[Kind]part{
		Conifer:   {color: needles, profile: [][2]float64{{0.22, 0.05}, {0, 1}}, isLeafy: true},
		Broadleaf: {color: leaves, profile: [][2]float64{{0, 0.05}, {0.45, 0.6}, {0, 1}}, isLeafy: true},
		Shrub:     {color: scrub, profile: [][2]float64{{0.85, 0}, {0, 1}}, isLeafy: true},
		Rock:      {color: stone, profile: [][2]float64{{0.9, -0.1}, {0, 1}}, jitter: 0.2},
		Spawn:     {color: marker, profile: [][2]float64{{0, 0}, {0.26, 0.75}, {0, 1}}},
	}[k]
	p.sides = 4
	return revolve(p)
}

// coniferParts returns a trunk with ragged skirts, which narrow toward the top.
func coniferParts() []part {
	const tiers = 10
	parts := []part{{color: bark, profile: [][2]float64{{0.02, -0.1}, {0.011, 0.4}}, sides: 5}}
	for i := range tiers {
		below := 1 - float64(i)/tiers
		radius, rise := 0.015+0.21*below, 0.09+0.13*below
		parts = append(parts, part{
			color: needles, profile: [][2]float64{{0, 0.4 * rise}, {radius, 0}, {0, rise}},
			sides: 18 - i/2*2, at: [3]float64{0, 0.98 - 0.83*below, 0}, jitter: 0.25, notch: 0.45, isLeafy: true,
		})
	}
	return parts
}

// broadleafParts returns a trunk that forks into limbs, under two rings of clumps and one on top.
func broadleafParts() []part {
	parts := []part{{color: bark, profile: [][2]float64{{0.036, -0.1}, {0.02, 0.34}}, sides: 6}}
	lower := clumpsAround(leaves, 6, 0.25, 0.52, 0.16)
	for _, c := range lower {
		const fork = 0.26
		rise := c.at[1] - fork
		parts = append(parts, part{
			color: bark, profile: [][2]float64{{0.016, 0}, {0, rise}}, sides: 3,
			at: [3]float64{0, fork, 0}, lean: [2]float64{c.at[0] / rise, c.at[2] / rise},
		})
	}
	parts = append(parts, lower...)
	parts = append(parts, clumpsAround(leaves, 4, 0.17, 0.72, 0.17)...)
	return append(parts, clump(leaves, 0.02, 0.87, 0, 0.16))
}

// clumpsAround returns an uneven ring of clumps, some way out from the vertical.
func clumpsAround(color material.Color, count int, out, height, radius float64) (ring []part) {
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
		uneven := math.Sin(float64(5*i + count))
		ring = append(ring, clump(color, out*cos, height+0.35*radius*uneven, out*sin, radius*(1+0.15*uneven)))
	}
	return ring
}

func clump(color material.Color, x, y, z, radius float64) part {
	profile := [][2]float64{{0, -0.6}, {1, -0.25}, {0.8, 0.45}, {0, 0.8}}
	for i, point := range profile {
		profile[i] = [2]float64{point[0] * radius, point[1] * radius}
	}
	return part{color: color, profile: profile, sides: 7, at: [3]float64{x, y, z}, jitter: 0.25, isLeafy: true}
}

// revolve returns the mesh of the parts, scaled to be 1 tall.
func revolve(parts ...part) *mesh.Mesh {
	model := new(mesh.Mesh)
	random := rand.New(rand.NewPCG(1, 2))
	for _, p := range parts {
		p.addTo(model, random)
	}
	_, high := model.Bounds()
	for i, p := range model.Positions {
		model.Positions[i] = [3]float32{p[0] / high[1], p[1] / high[1], p[2] / high[1]}
	}
	return model
}

func (p part) addTo(model *mesh.Mesh, random *rand.Rand) {
	first := len(model.Positions)
	rings := p.rings(random)
	for ring := range len(rings) - 1 {
		below, above := rings[ring], rings[ring+1]
		for side := range p.sides {
			next := (side + 1) % p.sides
			if p.profile[ring][0] > 0 {
				model.AddFace(below[side], below[next], above[side])
			}
			if p.profile[ring+1][0] > 0 {
				model.AddFace(below[next], above[next], above[side])
			}
		}
	}
	model.Tint(p.color)
	if p.isLeafy {
		p.soften(model, first, 0.9+0.2*random.Float64())
	}
}

// rings returns the corners round each point of the profile.
func (p part) rings(random *rand.Rand) [][][3]float32 {
	rings := make([][][3]float32, len(p.profile))
	start := random.Float64()
	for ring, point := range p.profile {
		for side := range p.sides {
			// Alternate rings are staggered, so that the facets are triangles of varied tilt.
			sin, cos := math.Sincos(2 * math.Pi * (start + (float64(side)+float64(ring)/2)/float64(p.sides)))
			stray := point[0] * (p.jitter*(2*random.Float64()-1) - p.notch*float64(side%2))
			radius, height := point[0]+stray, point[1]-0.5*stray // so the longest boughs droop most
			rings[ring] = append(rings[ring], [3]float32{
				float32(p.at[0] + p.lean[0]*height + radius*cos),
				float32(p.at[1] + height),
				float32(p.at[2] + p.lean[1]*height - radius*sin),
			})
		}
	}
	return rings
}

// soften turns the normals from the first on away from the part's middle and upward, and shades their colours.
func (p part) soften(model *mesh.Mesh, first int, tone float64) {
	for i := first; i < len(model.Positions); i++ {
		at := model.Positions[i]
		x, y, z := float64(at[0])-p.at[0], float64(at[1])-p.at[1], float64(at[2])-p.at[2]
		y += 0.01 + 0.6*math.Hypot(x, z)
		length := math.Sqrt(x*x + y*y + z*z)
		model.Normals[i] = [3]float32{float32(x / length), float32(y / length), float32(z / length)}
		open := 0.55 + 0.25*float64(at[1]) + min(1.2*math.Hypot(float64(at[0]), float64(at[2])), 0.3)
		for channel, value := range p.color {
			model.Colors[i][channel] = uint8(float64(value) * tone * open)
		}
	}
}
