package flora

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
)

// A tile is a quarter of the texture of Leaves.
type tile struct{ col, row int }

var (
	boughTile = tile{0, 0}
	sprayTile = tile{1, 0}
	barkTile  = tile{0, 1}
	stoneTile = tile{1, 1}
)

const tileSide = 512 // texels

// place returns where a point of the tile, from 0 to 1 both ways, is in the texture. It keeps off the next tile.
func (t tile) place(across, along float32) mgl32.Vec2 {
	inset := func(share float32) float32 { return lerp(0.03, 0.97, clamp(share)) }
	return mgl32.Vec2{(float32(t.col) + inset(across)) / 2, (float32(t.row) + inset(along)) / 2}
}

// Leaves returns the texture of all models. Red is the tone, which is about a half on average, green how far the
// surface is tilted toward the sun or away, and alpha what is there. All are multiplied by alpha.
func Leaves() *image.RGBA {
	p := painter{RGBA: image.NewRGBA(image.Rect(0, 0, 2*tileSide, 2*tileSide)), random: rand.New(rand.NewPCG(3, 5))}
	solid := image.NewUniform(color.RGBA{R: 128, G: 128, A: 255})
	draw.Draw(p, image.Rect(0, tileSide, 2*tileSide, 2*tileSide), solid, image.Point{}, draw.Src)
	p.paintBough()
	p.paintSpray()
	p.mottle(barkTile, 14000, 0.09, 0.003, 0.08)
	p.mottle(stoneTile, 300, 0.14, 0.05, math.Pi)
	p.mottle(stoneTile, 14000, 0.012, 0.004, math.Pi)
	return p.RGBA
}

type painter struct {
	*image.RGBA
	builder
}

// A stroke is a leaf's shape, pointed at both ends. Its sizes are in sides of a tile.
type stroke struct {
	from mgl32.Vec2
	// heading is in radians from along the tile.
	heading, length, halfWidth float32
	tone, tilt                 float32
}

func (s stroke) at(along float32) mgl32.Vec2 {
	way := onSphere(s.heading, 0)
	return s.from.Add(mgl32.Vec2{way.Z(), way.X()}.Mul(along * s.length))
}

func (p *painter) paint(t tile, s stroke) {
	from, to := t.place(s.from.Elem()).Mul(2*tileSide), t.place(s.at(1).Elem()).Mul(2*tileSide)
	way, halfWidth := to.Sub(from), s.halfWidth*tileSide
	box := image.Rect(int(from.X()), int(from.Y()), int(to.X()), int(to.Y())).Inset(-int(halfWidth) - 1)
	length := max(way.Len(), 1)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			east, south := float32(x)+0.5-from[0], float32(y)+0.5-from[1]
			along, off := (east*way[0]+south*way[1])/(length*length), (east*way[1]-south*way[0])/length
			if along < 0 || along > 1 || max(off, -off) > 0.6+4*halfWidth*along*(1-along) {
				continue
			}
			fold := 0.06 * float32(math.Copysign(1, float64(off))) // along the midrib
			p.SetRGBA(x, y, color.RGBA{R: toByte(s.tone * (0.9 + 0.2*along)), G: toByte(s.tilt + fold), A: 255})
		}
	}
}

// paintBough paints a stem with twigs on both sides, which have shoots of their own.
func (p *painter) paintBough() {
	const twigs = 17
	stem := stroke{from: mgl32.Vec2{0.5, 0}, length: 0.97}
	for i := range twigs {
		along, side := 0.1+0.82*float32(i)/twigs, float32(i%2*2-1)
		length := min(0.25+1.1*along, 1.05*(1.02-along), 0.56) * p.between(0.55, 1.1)
		twig := stroke{from: stem.at(along), heading: side * p.between(0.75, 1), length: length}
		tilt := p.between(0.1, 0.9)
		for out := float32(0.06); out < length-0.03; out += 0.03 {
			side = -side
			p.paintShoot(stroke{
				from: twig.at(out / length), heading: twig.heading + side*p.between(0.5, 0.9), tilt: tilt,
				length: min(0.02+0.3*(length-out), 0.075) * p.between(0.6, 1.25),
				tone:   (0.3 + 0.42*out/length) * p.between(0.75, 1.25),
			})
		}
		twig.tone, twig.tilt = 0.48, tilt
		p.paintShoot(twig)
	}
	stem.tone, stem.tilt = 0.3, 0.5
	p.paintShoot(stem)
}

// paintShoot paints needles along a line.
func (p *painter) paintShoot(shoot stroke) {
	side := float32(1)
	for out := float32(0); out < shoot.length; out += 0.0035 {
		side = -side
		p.paint(boughTile, stroke{
			from: shoot.at(out / shoot.length), heading: shoot.heading + side*p.between(0.3, 0.9),
			length: 0.02, halfWidth: 0.0017,
			tone: shoot.tone * p.between(0.75, 1.3), tilt: shoot.tilt + p.between(-0.15, 0.15),
		})
	}
}

// paintSpray paints twigs that fan out from the middle, with leaves along them.
func (p *painter) paintSpray() {
	const twigs = 24
	for i := range twigs {
		twig := stroke{heading: goldenAngle * float32(i), length: p.between(0.22, 0.41), from: mgl32.Vec2{0.5, 0.5}}
		twig.from = twig.at(0.25)
		twig.heading += p.between(-0.6, 0.6)
		twig.length *= 0.8
		twig.tone, twig.tilt, twig.halfWidth = 0.15, 0.3, 0.001
		p.paint(sprayTile, twig)
		tone, side := lerp(0.4, 0.6, float32(i)/twigs), float32(1)
		for out := float32(0); out < twig.length; out += 0.021 {
			side = -side
			p.paint(sprayTile, stroke{
				from: twig.at(out / twig.length), heading: twig.heading + side*p.between(0.3, 1.3),
				length: p.between(0.05, 0.08), halfWidth: p.between(0.011, 0.02),
				tone: tone * p.between(0.8, 1.2), tilt: p.between(0.1, 0.9),
			})
		}
	}
}

// mottle covers a tile with light and dark marks, which turn from along it by up to some radians.
func (p *painter) mottle(t tile, marks int, length, halfWidth, turn float32) {
	for range marks {
		tone := p.between(0.3, 0.7)
		p.paint(t, stroke{
			from: mgl32.Vec2{p.between(0, 1), p.between(0, 1)}, heading: p.between(-turn, turn),
			length: length * p.between(0.5, 1.5), halfWidth: halfWidth, tone: tone, tilt: tone,
		})
	}
}
