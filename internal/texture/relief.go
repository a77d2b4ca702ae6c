package texture

import (
	"image"
	"math"
	"math/rand/v2"
)

// A relief is a surface that tiles. Its heights are in pixels, and its tones on any scale.
type relief struct {
	heights, tones []float32
	random         *rand.Rand
}

const reliefArea = SurfaceSide * SurfaceSide

func newRelief(random *rand.Rand) *relief {
	return &relief{make([]float32, reliefArea), make([]float32, reliefArea), random}
}

// wrapped returns the index of a pixel, which may lie past the edges.
func wrapped(x, y int) int { return y&(SurfaceSide-1)*SurfaceSide + x&(SurfaceSide-1) }

// lumps are stones, tufts or crowns.
type lumps struct {
	// radius is the usual half width in pixels, and length how many times as long as wide they are.
	radius, length float32
	// cover is about how many lie over each pixel.
	cover float32
	// faces is the number of flat sides, or 0 for domes.
	faces int
	// rise is their height in radii. Up to the share sink of that is buried, and the share top is cut off.
	rise, sink, top float32
	// turn is the most radians by which their length leaves the picture's columns.
	turn float32
}

// between returns a chance number from low to high.
func (r *relief) between(low, high float32) float32 { return low + (high-low)*r.random.Float32() }

func direction(radians float32) (x, y float32) {
	sin, cos := math.Sincos(float64(radians))
	return float32(cos), float32(sin)
}

// heap scatters lumps, each of one tone from 0 to 1. The highest shows.
func (r *relief) heap(l lumps) {
	for range int(l.cover * reliefArea / (math.Pi * l.radius * l.radius * l.length)) {
		r.drop(l)
	}
}

func (r *relief) drop(l lumps) {
	radius, tone := l.radius*r.between(0.6, 1.35), r.random.Float32()
	rise, sink := l.rise*radius*r.between(0.7, 1.3), r.between(0, l.sink)
	cos, sin := direction(r.between(-l.turn, l.turn))
	faces := make([][2]float32, l.faces)
	for i := range faces {
		x, y := direction((float32(i) + r.between(-0.35, 0.35) + tone) * 2 * math.Pi / float32(l.faces))
		steepness := r.between(1.1, 1.9)
		faces[i] = [2]float32{steepness * x, steepness * y}
	}
	reach := func(across, along float32) int {
		return int(radius*float32(math.Hypot(float64(across), float64(along*l.length)))) + 1
	}
	reachX, reachY := reach(cos, sin), reach(sin, cos)
	centreX, centreY := r.random.IntN(SurfaceSide), r.random.IntN(SurfaceSide)
	perWidth, perLength := 1/radius, 1/(radius*l.length)
	for y := -reachY; y <= reachY; y++ {
		for x := -reachX; x <= reachX; x++ {
			u := (float32(x)*cos + float32(y)*sin) * perWidth
			v := (float32(y)*cos - float32(x)*sin) * perLength
			i, fall := wrapped(centreX+x, centreY+y), u*u+v*v
			if rise*(1-fall-sink) <= r.heights[i] {
				continue
			}
			for _, face := range faces {
				if along := u*face[0] + v*face[1]; along > fall {
					fall = along
				}
			}
			if height := rise * (1 - max(fall, l.top+0.2*u*(tone-0.5)) - sink); height > r.heights[i] {
				r.heights[i], r.tones[i] = height, tone
			}
		}
	}
}

// roughen raises each pixel by up to so much.
func (r *relief) roughen(most float32) {
	for i := range r.heights {
		r.heights[i] += most * r.random.Float32()
	}
}

// darkenGaps takes up to some tone from pixels that lie lower than those so far around them.
func (r *relief) darkenGaps(reach int, tone float32) {
	for i, height := range r.heights {
		x, y, h := i%SurfaceSide, i/SurfaceSide, r.heights
		around := h[wrapped(x-reach, y)] + h[wrapped(x+reach, y)] + h[wrapped(x, y-reach)] + h[wrapped(x, y+reach)]
		r.tones[i] -= tone * min(max(around/4-height, 0)/float32(reach), 1)
	}
}

// standardiser returns what gives values a mean of 0 and a standard deviation of a sixth.
func standardiser(values []float32) (mean, gain float32) {
	var sum, squares float64
	for _, v := range values {
		sum += float64(v)
		squares += float64(v * v)
	}
	sum, squares = sum/reliefArea, squares/reliefArea
	return float32(sum), float32(1 / (6 * math.Sqrt(squares-sum*sum)))
}

// picture is laid out as [Surfaces] says. A slope of 1 is a quarter of a channel's range.
func (r *relief) picture() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, SurfaceSide, SurfaceSide))
	meanHeight, heightGain := standardiser(r.heights)
	meanTone, toneGain := standardiser(r.tones)
	level := func(value float32) uint8 { return uint8(min(max(int(255*value+128), 0), 255)) }
	for i, height := range r.heights {
		x, y, pixel := i%SurfaceSide, i/SurfaceSide, picture.Pix[4*i:]
		pixel[0] = level((height - meanHeight) * heightGain)
		pixel[1] = level((r.heights[wrapped(x+1, y)] - r.heights[wrapped(x-1, y)]) / 8)
		pixel[2] = level((r.heights[wrapped(x, y+1)] - r.heights[wrapped(x, y-1)]) / 8)
		pixel[3] = level((r.tones[i] - meanTone) * toneGain)
	}
	return picture
}
