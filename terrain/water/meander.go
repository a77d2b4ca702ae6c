package water

import (
	"context"
	"math"
	"slices"

	"terrainview/terrain/internal/num"
)

// Meanders grow as in Howard and Knutson's model: a river eats into its outer bank as fast as it has been turning
// just upstream. That lag skews the loops and moves them down the valley. Lengths here are in widths of the river.
const (
	migrationSteps = 100  // at a Meander of 1
	migrationRate  = 0.24 // the move of one step, for a bend with a radius of 1
	memory         = 1.15 // how far upstream a bend is felt, which sets the wavelength
	neck           = 1.5  // a loop is cut off when its ends come this near
	beltReach      = 6    // the farthest that a river strays from its valley's axis
	bluffHeight    = 0.2  // the highest ground that it can eat into
	plainReach     = 2.5  // of the flood plain, from each bank
	tightestTurn   = 0.42 // radians to a width. No tighter bend eats faster, or it would grow into a point
)

// leastWidth is in cells of the grid. Narrower rivers wander as if they had this width, which bounds the work.
const leastWidth = 1.0 / 3

// A valley is the land along one course, in which its river may wander.
type valley struct {
	// axis is the smoothed course, with a station about each width. Its top is the height of the valley's floor.
	axis line
	// ground returns the height of the land at a place, or NaN where no river may stray.
	ground func(vector) float64
	// leastWidth is in metres.
	leastWidth float64
	seed       uint64
}

// A bead is a point of a wandering river.
type bead struct {
	at vector
	// place is the nearest on the valley's axis, in stations.
	place float64
}

// scale returns the width in metres by which the river wanders at a station.
func (v *valley) scale(s *station) float64 { return max(s.width, v.leastWidth) }

func (v *valley) beside(b *bead) *station { return &v.axis[int(b.place+0.5)] }

// openness returns 1 if a place is on the valley's floor beside a station, and falls to 0 up its sides.
func (v *valley) openness(s *station, at vector) float64 {
	rise := (v.ground(at) - s.top) / mul(bluffHeight, v.scale(s))
	if math.IsNaN(rise) {
		return 0
	}
	// Ground that falls away belongs to another valley.
	return ease(2 - mul(2, max(rise, mul(-2, rise))))
}

// measurePlain gives the axis a flood plain where the valley is gentle and has a floor.
func (v *valley) measurePlain() {
	const gentle, steep = 0.03, 0.09 // rise over run
	for k := range v.axis {
		s, heading := &v.axis[k], v.axis.heading(k)
		before, after := &v.axis[max(k-3, 0)], &v.axis[min(k+3, len(v.axis)-1)]
		slope := (before.top - after.top) / max(before.at.to(after.at).length(), v.leastWidth)
		across, aside := vector{-heading.Y, heading.X}, mul(2, v.scale(s))
		room := max(v.openness(s, s.at.moved(across, aside)), v.openness(s, s.at.moved(across, -aside)))
		s.plain = mul(plainReach*v.scale(s), room*ease((steep-slope)/(steep-gentle)))
		s.tilt = vector{}.moved(before.at.to(after.at).unit(), -min(slope, steep))
	}
	eased := slices.Clone(v.axis)
	eased.smooth(6)
	for k := range v.axis {
		v.axis[k].plain, v.axis[k].tilt = eased[k].plain, eased[k].tilt
	}
}

// freedom returns how readily the river moves at a station, from 0 in a gorge to 1 on a plain.
func (v *valley) freedom(s *station) float64 {
	return ease(s.plain/mul(0.6*plainReach, v.scale(s)) - 0.2)
}

// meander returns the river's line after so many steps, and the loops that were cut off from it.
func (v *valley) meander(ctx context.Context, steps int) (river line, loops []line) {
	river = make(line, 0, len(v.axis))
	for start := 0; start < len(v.axis); {
		end := start + 1
		for end < len(v.axis) && v.freedom(&v.axis[end]) > 0 {
			end++
		}
		const shortest = 8 // beads that can make a bend
		if end-start < shortest {
			river = append(river, v.axis[start:end]...)
			start = end
			continue
		}
		beads := make([]bead, end-start)
		for k := range beads {
			beads[k] = bead{v.axis[start+k].at, float64(start + k)}
		}
		for step := 0; step < steps && len(beads) >= shortest && ctx.Err() == nil; step++ {
			v.migrate(beads, step)
			if step%4 == 3 {
				beads = v.respaced(v.cutOff(beads, &loops))
			}
		}
		river = append(river, v.stations(beads)...)
		start = end
	}
	return river, loops
}

// migrate moves the beads sideways by one step. The ends stay.
func (v *valley) migrate(beads []bead, step int) {
	felt := 0.0
	in := beads[0].at.to(beads[1].at).unit()
	for k := 1; k < len(beads)-1; k++ {
		b := &beads[k]
		s, out := v.beside(b), b.at.to(beads[k+1].at).unit()
		// Banks are uneven, which starts the bends and keeps them unlike.
		luck := num.Hash(v.seed + uint64(b.place/4)<<8 + uint64(step/32))
		turn := in.cross(out)
		bend := min(max(turn, -tightestTurn), tightestTurn)
		felt = lerp(felt, bend+mul(0.16, float64(num.Fraction(luck))-0.5), 1/(1+memory))
		outward := vector{in.Y + out.Y, -in.X - out.X}
		in = out
		nearEnd := ease(float64(min(k, len(beads)-1-k)) / 5)
		pace := mul(migrationRate/2*v.scale(s), nearEnd*v.freedom(s))
		move := mul(pace, min(max(mul(2.5, felt)-turn, -0.5), 0.5))
		to := b.at.moved(outward, move)
		if offset := s.at.to(to); mul(offset.dot(outward), move) > 0 {
			strayed := offset.length() / mul(beltReach, v.scale(s))
			to = b.at.moved(outward, move*v.openness(s, to)*ease(mul(3, 1-strayed)))
		}
		b.at = to
	}
}

// cutOff takes out each loop whose neck has closed, and adds it to loops.
func (v *valley) cutOff(beads []bead, loops *[]line) []bead {
	const shortest, longest = 6, 120 // beads in a loop
	for k := 0; k < len(beads); k++ {
		scale := v.scale(v.beside(&beads[k]))
		for j := k + shortest; j < min(k+longest, len(beads)); j++ {
			gap := beads[k].at.to(beads[j].at).length() / scale
			if gap < neck {
				*loops = append(*loops, v.stations(beads[k:j+1]))
				beads = slices.Delete(beads, k+1, j)
				break
			}
			j += int(mul(gap-neck, 0.7)) // none of those can be near enough
		}
	}
	return beads
}

// respaced returns the beads a width apart, each with its place on the axis brought up to date.
func (v *valley) respaced(beads []bead) []bead {
	for k := 1; k < len(beads)-1; k++ {
		b := &beads[k]
		nearest := int(b.place + 0.5)
		s := &v.axis[nearest]
		// The axis is measured over a long base, as its own bends are tighter than the belt is wide.
		along := v.axis[max(nearest-4, 0)].at.to(v.axis[min(nearest+4, len(v.axis)-1)].at).unit()
		place := float64(nearest) + s.at.to(b.at).dot(along)/v.scale(s)
		b.place = min(max(lerp(b.place, place, 0.5), 0), float64(len(v.axis)-1))
	}
	return evenly(beads,
		func(b *bead) vector { return b.at },
		func(b *bead) float64 { return v.scale(v.beside(b)) },
		func(a, b *bead, t float64) bead { return bead{a.at.moved(a.at.to(b.at), t), lerp(a.place, b.place, t)} })
}

// stations gives each bead the cross-section of the valley beside it.
func (v *valley) stations(beads []bead) line {
	l := make(line, len(beads))
	for k, b := range beads {
		l[k] = v.axis.at(b.place)
		l[k].at = b.at
	}
	return l
}
