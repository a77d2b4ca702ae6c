package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// SkySide is the number of directions along each side of a [Sky].
const SkySide = 32

// A Sky is the light from each direction above the horizon, in linear RGB. With u and v as the shares of
// the way across and down the table, a direction is 2·asin(u) round from the sun, and asin(v²) up.
type Sky [SkySide][SkySide]mgl64.Vec3

// skyDirection returns the direction of a Sky's entry, with the sun toward x.
func skyDirection(row, col int) mgl64.Vec3 {
	u, v := (float64(col)+0.5)/SkySide, (float64(row)+0.5)/SkySide
	up, round := v*v, 1-2*u*u
	level := math.Sqrt(1 - up*up)
	return mgl64.Vec3{level * round, up, level * math.Sqrt(1-round*round)}
}

// opposite returns the light from half a turn round the sky from an entry.
func (s *Sky) opposite(row, col int) mgl64.Vec3 {
	u := (float64(col) + 0.5) / SkySide
	place := mgl64.Clamp(math.Sqrt(1-u*u)*SkySide-0.5, 0, SkySide-1)
	before := min(int(place), SkySide-2)
	return lerp(s[row][before], s[row][before+1], place-float64(before))
}

// on returns what a white surface gives back of the sky's light. The sun is toward x.
func (s *Sky) on(normal mgl64.Vec3) (light mgl64.Vec3) {
	for row := range s {
		for col, color := range s[row] {
			u, v := (float64(col)+0.5)/SkySide, (float64(row)+0.5)/SkySide
			solidAngle := 2 * (2 * v / SkySide) * (2 / math.Sqrt(1-u*u) / SkySide) // on both sides of the sun
			light = light.Add(color.Mul(max(skyDirection(row, col).Dot(normal), 0) * solidAngle / math.Pi))
		}
	}
	return light
}

// The Earth's air, in kilometres. The coefficients are per kilometre where each part of it is thickest.
const (
	earthRadius    = 6360.0
	airRadius      = 6440.0
	eyeAltitude    = 0.4
	rayleighHeight = 8.0
	mieHeight      = 1.2
	mieScattering  = 0.005
	mieExtinction  = 0.0055
	mieAsymmetry   = 0.76
)

var (
	rayleighScattering = mgl64.Vec3{0.0058, 0.0135, 0.0331}
	// Ozone is what keeps the zenith blue at dusk.
	ozoneAbsorption = mgl64.Vec3{0.0019, 0.0025, 0.00012}
)

// air is amounts of gas, of dust and of ozone: their densities, or the kilometres of each along a path.
type air struct{ gas, dust, ozone float64 }

// airAt returns the densities at a point, relative to the Earth's centre.
func airAt(point mgl64.Vec3) air {
	altitude := point.Len() - earthRadius
	return air{
		gas:   math.Exp(-altitude / rayleighHeight),
		dust:  math.Exp(-altitude / mieHeight),
		ozone: max(1-math.Abs(altitude-25)/15, 0),
	}
}

func (a air) plus(b air, times float64) air {
	return air{a.gas + times*b.gas, a.dust + times*b.dust, a.ozone + times*b.ozone}
}

// transmittance returns the share of light that gets through so much air.
func (a air) transmittance() (share mgl64.Vec3) {
	for i := range share {
		share[i] = math.Exp(-a.gas*rayleighScattering[i] - a.dust*mieExtinction - a.ozone*ozoneAbsorption[i])
	}
	return share
}

// march calls visit for the middle of each step from a point to space. Steps lengthen, as the air thins.
func march(from, direction mgl64.Vec3, steps int, visit func(point mgl64.Vec3, kilometres float64)) {
	along := from.Dot(direction)
	length := math.Sqrt(max(along*along-from.LenSqr()+airRadius*airRadius, 0)) - along
	for i := range steps {
		share := (float64(i) + 0.5) / float64(steps)
		visit(from.Add(direction.Mul(length*share*share)), 2*length*share/float64(steps))
	}
}

// sunlightAt returns the share of the sun's light that reaches a point.
func sunlightAt(point, toSun mgl64.Vec3) mgl64.Vec3 {
	if along := point.Dot(toSun); along < 0 && point.LenSqr()-along*along < earthRadius*earthRadius {
		return mgl64.Vec3{}
	}
	var path air
	march(point, toSun, 8, func(point mgl64.Vec3, kilometres float64) { path = path.plus(airAt(point), kilometres) })
	return path.transmittance()
}

var skyEye = mgl64.Vec3{0, earthRadius + eyeAltitude, 0}

// A sightLine is the light that the air along a line scatters to the eye, before the angle to the sun is counted.
type sightLine struct {
	gas, dust mgl64.Vec3
	// even is the share of a light from all around.
	even mgl64.Vec3
}

func lookAlong(direction, toSun mgl64.Vec3) (line sightLine) {
	var path air
	march(skyEye, direction, 16, func(point mgl64.Vec3, kilometres float64) {
		here := airAt(point)
		seen := path.plus(here, kilometres/2).transmittance().Mul(kilometres)
		path = path.plus(here, kilometres)
		gas, dust := times(seen, rayleighScattering).Mul(here.gas), seen.Mul(mieScattering*here.dust)
		sun := sunlightAt(point, toSun)
		line.gas = line.gas.Add(times(gas, sun))
		line.dust = line.dust.Add(times(dust, sun))
		line.even = line.even.Add(gas).Add(dust)
	})
	return line
}

// scatter returns the sky under a sun of the given height, whose light outside the air is 1 on white.
func scatter(sunHeight float64) *Sky {
	toSun := mgl64.Vec3{math.Sqrt(1 - sunHeight*sunHeight), sunHeight, 0}
	sky := new(Sky)
	var even [SkySide]mgl64.Vec3
	for row := range sky {
		// But for the phase functions, the light changes slowly round the sky, so three lines are enough.
		ahead := skyDirection(row, 0)
		level := math.Hypot(ahead.X(), ahead.Z())
		toward := lookAlong(mgl64.Vec3{level, ahead.Y(), 0}, toSun)
		aside := lookAlong(mgl64.Vec3{0, ahead.Y(), level}, toSun)
		away := lookAlong(mgl64.Vec3{-level, ahead.Y(), 0}, toSun)
		even[row] = aside.even
		for col := range sky[row] {
			direction := skyDirection(row, col)
			nearer, share := toward, direction.X()/level
			if share < 0 {
				nearer, share = away, -share
			}
			cos := direction.Dot(toSun)
			gas := lerp(aside.gas, nearer.gas, share).Mul(3.0 / 16 * (1 + cos*cos))
			sky[row][col] = gas.Add(lerp(aside.dust, nearer.dust, share).Mul(miePhase(cos)))
		}
	}
	// Light that is scattered more than once is taken to come evenly from all around.
	const bounces = 1.7
	glow := sky.on(mgl64.Vec3{0, 1, 0}).Mul(bounces)
	for row := range sky {
		for col := range sky[row] {
			sky[row][col] = sky[row][col].Add(times(even[row], glow))
		}
	}
	return sky
}

// miePhase is π times Henyey and Greenstein's function, of the cosine of the angle to the sun.
func miePhase(cos float64) float64 {
	const g = mieAsymmetry
	spread := 1 + g*g - 2*g*cos
	return (1 - g*g) / (4 * spread * math.Sqrt(spread))
}

func times(a, b mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }
