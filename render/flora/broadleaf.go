package flora

import "math"

// A crown is the ellipsoid that clumps of leaves lie in.
type crown struct {
	// middle is its height, and spread and rise its radii outward and upward.
	middle, spread, rise float32
	clumps               int
	// clump is the radius of one, and spray half the side of one of its cards.
	clump, spray float32
}

var broadleaves = [Variants]crown{
	{middle: 0.56, spread: 0.3, rise: 0.33, clumps: 26, clump: 0.09, spray: 0.075},
	{middle: 0.55, spread: 0.37, rise: 0.32, clumps: 30, clump: 0.095, spray: 0.08},
	{middle: 0.54, spread: 0.2, rise: 0.38, clumps: 24, clump: 0.075, spray: 0.07},
	{middle: 0.65, spread: 0.29, rise: 0.25, clumps: 21, clump: 0.085, spray: 0.075},
	{middle: 0.5, spread: 0.26, rise: 0.38, clumps: 27, clump: 0.085, spray: 0.075},
}

func (b *builder) broadleaf(c crown) {
	const limbs = 5
	centres := b.foliage(c)
	fork := c.middle - 0.8*c.rise
	trunk := limb{
		start: vec3{0, -0.06, 0}, bend: vec3{b.between(-0.04, 0.04), fork, b.between(-0.04, 0.04)}, end: centres[0],
		thick: 0.021, thin: 0.002, flare: 0.6,
	}
	b.limb(trunk, 8, 8)
	boughs := []limb{trunk}
	for i := range limbs {
		out := onSphere(goldenAngle*float32(i), 0).Mul(c.spread)
		start := trunk.at(0.38 + 0.05*float32(i))
		end := out.Mul(0.75).Add(up.Mul(c.middle + c.rise*0.12*float32(i)))
		bend := start.Add(out.Mul(0.5)).Add(up.Mul(0.08))
		boughs = append(boughs, limb{start: start, bend: bend, end: end, thick: 0.01, thin: 0.002})
		b.limb(boughs[i+1], 5, 4)
	}
	for _, centre := range centres[1:] {
		start := forkFor(centre, boughs)
		bend := start.Add(centre).Mul(0.5).Add(b.direction().Mul(0.025))
		b.limb(limb{start: start, bend: bend, end: centre, thick: 0.004, thin: 0.001}, 3, 2)
	}
}

// forkFor returns the point on some limbs from which a branch would best rise to a clump.
func forkFor(clump vec3, limbs []limb) (fork vec3) {
	below := clump.Sub(up.Mul(0.1))
	for _, l := range limbs {
		for _, along := range []float32{0.5, 0.75, 1} {
			if at := l.at(along); at.Sub(below).Len() < fork.Sub(below).Len() {
				fork = at
			}
		}
	}
	return fork
}

func (b *builder) shrub() {
	c := crown{middle: 0.3, spread: b.between(0.35, 0.6), rise: 0.45, clumps: 11, clump: 0.17, spray: 0.24}
	for _, centre := range b.foliage(c) {
		bend := vec3{0.6 * centre.X(), 0.2 * centre.Y(), 0.6 * centre.Z()}
		b.limb(limb{start: vec3{0, -0.15, 0}, bend: bend, end: centre, thick: 0.012, thin: 0.004}, 3, 2)
	}
}

// foliage adds a crown's clumps, and returns their centres from the top down.
func (b *builder) foliage(c crown) (centres []vec3) {
	const sprays = 9
	for i := range c.clumps {
		out := onSphere(goldenAngle*float32(i)+b.between(-0.4, 0.4), 1-1.7*float32(i)/float32(c.clumps))
		out = out.Mul(b.between(0.68, 1.12))
		centre := vec3{c.spread * out.X(), c.middle + c.rise*out.Y(), c.spread * out.Z()}
		centres = append(centres, centre)
		radius, tone := c.clump*b.between(0.75, 1.25), b.between(0.85, 1.1)
		for k := range sprays {
			side := onSphere(goldenAngle*float32(i+k), 1-1.6*(float32(k)+0.5)/sprays)
			b.spray(c, centre, vec3{side.X(), 0.65 * side.Y(), side.Z()}.Mul(radius*b.between(0.6, 1)), tone)
		}
	}
	return centres
}

// spray adds a card of leaves at an offset from the centre of its clump, facing roughly away from that.
func (b *builder) spray(c crown, clump, offset vec3, tone float32) {
	first, second := perpendiculars(offset.Normalize().Add(b.direction().Mul(0.8)).Normalize())
	turn := onSphere(b.between(0, 2*math.Pi), 0).Mul(2 * c.spray * b.between(0.85, 1.15))
	width := first.Mul(turn.X()).Add(second.Mul(turn.Z()))
	length := second.Mul(turn.X()).Sub(first.Mul(turn.Z()))
	b.sheet(1, 1, func(across, along float32) Vertex {
		inClump := offset.Add(width.Mul(across - 0.5)).Add(length.Mul(along - 0.5))
		at := clump.Add(inClump)
		inCrown := vec3{at.X() / c.spread, (at.Y() - c.middle) / c.rise, at.Z() / c.spread}
		inClump = inClump.Normalize()
		open := clamp(0.9*inCrown.Len()-0.25) * (0.72 + 0.2*inCrown.Y()) * (0.8 + 0.45*inClump.Y())
		return Vertex{
			Position: at, Normal: inCrown.Normalize().Add(inClump.Mul(0.9)).Add(up.Mul(0.35)).Normalize(),
			Place: sprayTile.place(across, along), Openness: toByte(tone * (0.12 + open)),
		}
	})
}
