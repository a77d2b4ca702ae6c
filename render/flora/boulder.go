package flora

import "math"

// boulder adds a half-buried stone: a ball from which flat faces have broken off.
func (b *builder) boulder() {
	type face struct {
		normal vec3
		depth  float32
	}
	faces := make([]face, 22)
	for i := range faces {
		faces[i] = face{b.direction(), b.between(0.55, 0.85)}
	}
	long := b.between(1, 1.4)
	b.sheet(24, 12, func(across, along float32) Vertex {
		out := onSphere(2*math.Pi*across, float32(math.Cos(0.8*math.Pi*float64(along))))
		radius, normal := float32(1), out
		for _, f := range faces {
			if toward := out.Dot(f.normal); radius*toward > f.depth {
				radius, normal = f.depth/toward, f.normal
			}
		}
		at := vec3{long * out.X(), out.Y(), out.Z()}.Mul(radius).Add(up.Mul(0.15))
		return Vertex{
			Position: at, Normal: normal.Add(out.Mul(0.3)).Normalize(), Openness: toByte(0.55 + 0.8*at.Y()),
			Place: stoneTile.place(0.5+0.55*along*cosine(across), 0.5+0.55*along*cosine(across+0.25)),
		}
	})
}

func cosine(turns float32) float32 { return onSphere(2*math.Pi*turns, 0).X() }
