package flora

import "math"

// A coniferShape is in shares of the tree's height.
type coniferShape struct {
	// skirt is the height of the lowest boughs, and spread the length of the longest.
	skirt, spread float32
	// fullness is 1 for a straight cone, and less for a rounder one. droop is in lengths of a bough.
	fullness, droop float32
	tiers           int
}

var conifers = [Variants]coniferShape{
	{skirt: 0.14, spread: 0.2, fullness: 0.9, droop: 0.5, tiers: 19},
	{skirt: 0.2, spread: 0.17, fullness: 0.75, droop: 0.65, tiers: 18},
	{skirt: 0.11, spread: 0.22, fullness: 1, droop: 0.35, tiers: 17},
	{skirt: 0.3, spread: 0.19, fullness: 0.7, droop: 0.4, tiers: 15},
	{skirt: 0.42, spread: 0.19, fullness: 0.55, droop: 0.15, tiers: 12},
}

func (b *builder) conifer(shape coniferShape) {
	trunk := limb{
		start: vec3{0, -0.06, 0}, bend: vec3{b.between(-0.015, 0.015), 0.5, 0}, end: vec3{0, 0.98, 0},
		thick: 0.013, thin: 0.001, flare: 0.5,
	}
	b.limb(trunk, 7, 7)
	on := func(height float32) vec3 { return vec3{trunk.at(height).X(), height, 0} }
	var heading float32
	// The top comes first, as it hides the rest from above.
	for tier := range shape.tiers {
		down := power((float32(tier)+0.4)/float32(shape.tiers), 1.2)
		length := (0.025 + shape.spread*power(down, shape.fullness)) * b.between(0.85, 1.1)
		length *= 1 - 1.5*max(down-0.8, 0) // the lowest are starved of light
		for range 5 + int(3.5*down) {
			heading += goldenAngle + b.between(-0.3, 0.3)
			root := on(lerp(0.975, shape.skirt+shape.droop*shape.spread/2, down) + b.between(-0.012, 0.012))
			droop := lerp(-0.7, shape.droop, clamp(3*down)) + b.between(-0.12, 0.12)
			b.bough(root, onSphere(heading, 0), length*b.between(0.62, 1.25), droop)
		}
	}
	for range 2 {
		heading += math.Pi / 2
		b.leader(on(0.92), onSphere(heading, 0))
	}
	for range 9 {
		root, stub := on(shape.skirt*b.between(0.5, 1.1)), onSphere(b.between(0, 2*math.Pi), -0.2)
		end := root.Add(stub.Mul(b.between(0.02, 0.07)))
		b.limb(limb{start: root, bend: root, end: end, thick: 0.0018, thin: 0.0005}, 3, 1)
	}
}

// bough adds a spray of needles that sags, lifts its tip, and hangs down on both sides like a roof.
func (b *builder) bough(root, out vec3, length, droop float32) {
	side, tone, roll := out.Cross(up), b.between(0.8, 1.1), b.between(-0.2, 0.2)
	b.sheet(2, 2, func(across, along float32) Vertex {
		off := 2*across - 1
		sag := droop*along*(1.5-0.6*along) + 0.3*off*off + roll*off
		offset := out.Mul(along).Add(side.Mul(0.36 * off)).Sub(up.Mul(sag))
		return Vertex{
			Position: root.Add(offset.Mul(length)),
			Normal:   out.Add(side.Mul(0.45 * off)).Add(up.Mul(0.75 - 0.45*off*off)).Normalize(),
			Place:    boughTile.place(across, along),
			Openness: toByte(tone * lerp(0.15+0.4*root.Y(), 1, along) * (0.7 + 0.3*root.Y()) * (1 - 0.2*off*off)),
		}
	})
}

// leader adds the upright shoot at the top.
func (b *builder) leader(root, side vec3) {
	b.sheet(1, 1, func(across, along float32) Vertex {
		return Vertex{
			Position: root.Add(side.Mul(0.035 * (across - 0.5))).Add(up.Mul(0.1 * along)),
			Normal:   up, Place: boughTile.place(across, along), Openness: toByte(0.85),
		}
	})
}

func power(x, exponent float32) float32 { return float32(math.Pow(float64(x), float64(exponent))) }
