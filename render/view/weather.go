package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The Sun crosses the southern sky as it does in late spring at 45° north.
type Sun struct {
	Hour float64 `key:"sun" label:"Time of day" default:"15.6" range:"0..24" slider:"4..20" unit:"h" help:"The sun rises in the east at about 5, stands south at 12 and sets at about 19."`
}

// Direction returns the unit vector toward the sun.
func (s Sun) Direction() mgl64.Vec3 {
	sinLatitude, cosLatitude := math.Sincos(mgl64.DegToRad(45))
	sinDeclination, cosDeclination := math.Sincos(mgl64.DegToRad(14))
	sinHour, cosHour := math.Sincos((s.Hour - 12) * math.Pi / 12)
	return mgl64.Vec3{
		-cosDeclination * sinHour,
		sinLatitude*sinDeclination + cosLatitude*cosDeclination*cosHour,
		sinLatitude*cosDeclination*cosHour - cosLatitude*sinDeclination,
	}
}

// moonrise is the sun's height below which shadows are the moon's.
const moonrise = -0.04

// Source returns the unit vector toward what casts shadows: the sun or, at night, a full moon.
func (s Sun) Source() mgl64.Vec3 {
	direction := s.Direction()
	if direction.Y() < moonrise {
		return direction.Mul(-1)
	}
	return direction
}

// Daylight is the light of one hour in linear RGB, as an eye that is used to it sees it.
// Each light is what a white surface gives back.
type Daylight struct {
	// Direct is the light of [Sun.Source], on a surface that faces it.
	Direct mgl64.Vec3
	// Above is the sky's light on level ground, and Around that on a wall.
	// A wall has Glow more if it faces the Source, and as much less if it faces away.
	Above, Around, Glow mgl64.Vec3
	// Sky is laid out from the Source.
	Sky *Sky
}

// Daylight works out the light at the sun's hour, from how the air scatters it. That takes about a millisecond.
func (s Sun) Daylight() Daylight {
	height := s.Direction().Y()
	sky := scatter(max(height, -0.1))
	// The land is small and stands tall, so it keeps the sun until all of that has set, and gets more of a low one.
	direct := sunlightAt(skyEye, mgl64.Vec3{math.Sqrt(1 - height*height), max(height, 0) + 0.004, 0}.Normalize())
	direct = direct.Mul(ramp(height, moonrise, 0.01) * (1.7 - 0.7*ramp(height, 0, 0.4)))

	// The eye makes up for most of a low sun's dimness, and for the slight yellow of a high one.
	up := mgl64.Vec3{0, 1, 0}
	brightness := direct.Mul(0.2 + 0.6*max(height, 0)).Add(sky.on(up).Mul(skyGain)).Dot(mgl64.Vec3{0.25, 0.6, 0.15})
	exposure := mgl64.Vec3{0.97, 1.015, 1.02}.Mul(1.12 * math.Pow(brightness+0.002, -0.6))
	light := Daylight{Direct: times(direct, exposure), Sky: new(Sky)}

	night := ramp(-height, -moonrise, 0.17)
	if night > 0 {
		light.Direct = mgl64.Vec3{0.07, 0.1, 0.17}.Mul(night)
	}
	for row := range sky {
		starlight := lerp(mgl64.Vec3{0.022, 0.035, 0.07}, mgl64.Vec3{0.008, 0.015, 0.042}, float64(row)/SkySide)
		for col := range sky[row] {
			color := sky[row][col]
			if night > 0 { // the moon is opposite the sun
				color = sky.opposite(row, col)
			}
			light.Sky[row][col] = lerp(times(color, exposure).Mul(skyGain), starlight, night)
		}
	}
	toward, away := light.Sky.on(mgl64.Vec3{1, 0, 0}), light.Sky.on(mgl64.Vec3{-1, 0, 0})
	light.Above = light.Sky.on(up)
	light.Around = lerp(toward, away, 0.5)
	light.Glow = toward.Sub(light.Around)
	return light
}

// skyGain brightens the sky against the sun, as a photographer's print does.
const skyGain = 1.8

func ramp(x, from, to float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

func lerp(a, b mgl64.Vec3, t float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(t)) }

// Gusts is the pattern that the wind's strength follows over the land.
type Gusts uint8

// The gust patterns.
const (
	PerlinGusts Gusts = iota
	SineGusts
)

// Choices returns the names of the gust patterns.
func (Gusts) Choices() []string { return []string{"perlin", "sines"} }

// Wind moves grass, trees, waves and clouds.
type Wind struct {
	Strength float64 `key:"wind" default:"0.4" range:"0..1" help:"How hard the wind blows."`
	Heading  float64 `key:"wind-direction" label:"Direction" default:"70" range:"0..360" unit:"°" help:"Where the wind blows to, clockwise from north."`
	Gusts    Gusts   `key:"gusts" help:"Perlin noise gives gusts that look random. Summed sine waves soon show how they repeat."`
}

// Direction returns the unit vector, east and south, that the wind blows along.
func (w Wind) Direction() mgl64.Vec2 {
	sin, cos := math.Sincos(mgl64.DegToRad(w.Heading))
	return mgl64.Vec2{sin, -cos}
}
