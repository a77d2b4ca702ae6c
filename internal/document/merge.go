package document

import (
	"fmt"
	"maps"
	"slices"
	"unique"

	"terrainview/internal/setting"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// Merge returns ours with the changes that lead from base to theirs, and
// names each setting that both have changed in different ways. There ours wins.
func Merge(base, ours, theirs Document) (merged Document, conflicts []string) {
	var m merger
	merged = ours.Clone()
	theirs = theirs.Clone()
	m.fields("", merged.Fields(), base.Fields(), theirs.Fields())
	mergeComments(&merged.Comments, base.Comments, theirs.Comments)
	if theirs.Footer != base.Footer {
		merged.Footer = theirs.Footer
	}

	merged.Land.Steps = mergeList(&m, base.Land.Steps, merged.Land.Steps, theirs.Land.Steps, stepParts)
	merged.Land.Masks = mergeList(&m, base.Land.Masks, merged.Land.Masks, theirs.Land.Masks, maskParts)
	merged.Land.Materials = mergeList(&m,
		base.Land.Materials, merged.Land.Materials, theirs.Land.Materials, materialParts)
	merged.Exports = mergeList(&m, base.Exports, merged.Exports, theirs.Exports, exportParts)
	return merged, m.conflicts
}

type merger struct{ conflicts []string }

// fields changes ours. The keys of conflicts get a suffix.
func (m *merger) fields(suffix string, ours, base, theirs setting.Fields) {
	for i, f := range ours {
		switch {
		case theirs[i].Equal(base[i]) || theirs[i].Equal(f):
		case f.Equal(base[i]):
			f.Copy(theirs[i])
		default:
			m.conflicts = append(m.conflicts, f.Key+suffix)
		}
	}
}

// mergeComments takes theirs if they have changed, as the window never edits a comment.
func mergeComments(ours *setting.Comments, base, theirs setting.Comments) {
	if !maps.Equal(base, theirs) {
		*ours = theirs
	}
}

// parts are what merging needs of a step, a mask, a material or an export.
type parts struct {
	// kind tells which items can be versions of one another.
	kind, title string
	fields      setting.Fields
	comments    *setting.Comments
}

func stepParts(s *step.Step) parts {
	return parts{s.Op.Kind().Name, s.Title(), s.Fields(), &s.Comments}
}

func maskParts(m *step.Mask) parts {
	return parts{m.Name, "the mask " + m.Name, setting.Of(m), &m.Comments}
}

func materialParts(m *world.Material) parts {
	return parts{m.Name, "the material " + m.Name, setting.Of(m), &m.Comments}
}

func exportParts(e *Export) parts {
	return parts{Real(e.Output), "the export to " + e.Output, setting.Of(e), &e.Comments}
}

// A version is an item of one of the three lists.
type version[T any] struct {
	parts
	item *T
	// origin is the place in the base of the item that it came from, or -1 if it is new.
	origin int
	// content stands for all its settings, and values for each of them.
	content content
	values  []digest
}

// A digest stands for the values of some settings, and compares at once.
type digest = unique.Handle[string]

// Items that have the same content are equal.
type content struct {
	kind   string
	values digest
}

// versions pairs each item of a list with the one in base that is most like it.
func versions[T any](list []T, base []version[T], partsOf func(*T) parts) []version[T] {
	all := make([]version[T], len(list))
	for i := range list {
		all[i] = newVersion(&list[i], partsOf(&list[i]))
	}
	pairChanged(all, base, pairEqual(all, base))
	return all
}

func newVersion[T any](item *T, p parts) version[T] {
	v := version[T]{parts: p, item: item, origin: -1}
	var all []byte
	for i := range p.fields {
		start := len(all)
		all = p.fields[i : i+1].AppendDigest(all)
		v.values = append(v.values, unique.Make(string(all[start:])))
	}
	v.content = content{p.kind, unique.Make(string(all))}
	return v
}

// pairEqual gives their origins to the items that have not changed, and returns which of base those are.
func pairEqual[T any](list, base []version[T]) (taken []bool) {
	origins := map[content][]int{}
	for origin, old := range base {
		origins[old.content] = append(origins[old.content], origin)
	}
	taken = make([]bool, len(base))
	for i, v := range list {
		if free := origins[v.content]; len(free) > 0 {
			list[i].origin = free[0]
			taken[free[0]] = true
			origins[v.content] = free[1:]
		}
	}
	return taken
}

// pairChanged gives origins that are not taken to the items that have none, those with the fewest changes first.
func pairChanged[T any](list, base []version[T], taken []bool) {
	type pair struct{ item, origin int }
	byChanges := map[int][]pair{}
	for i, v := range list {
		if v.origin >= 0 {
			continue
		}
		for origin := range base {
			if !taken[origin] && base[origin].kind == v.kind {
				changes := countChanges(base[origin].values, v.values)
				byChanges[changes] = append(byChanges[changes], pair{i, origin})
			}
		}
	}
	for _, changes := range slices.Sorted(maps.Keys(byChanges)) {
		for _, p := range byChanges[changes] {
			if list[p.item].origin < 0 && !taken[p.origin] {
				list[p.item].origin = p.origin
				taken[p.origin] = true
			}
		}
	}
}

func countChanges(before, after []digest) (changes int) {
	for i, value := range before {
		if value != after[i] {
			changes++
		}
	}
	return changes
}

func find[T any](list []version[T], origin int) int {
	return slices.IndexFunc(list, func(v version[T]) bool { return v.origin == origin })
}

// isReordered reports whether the items from the base are in another order than there.
func isReordered[T any](list []version[T]) bool {
	kept := slices.DeleteFunc(slices.Clone(list), func(v version[T]) bool { return v.origin < 0 })
	return !slices.IsSortedFunc(kept, func(a, b version[T]) int { return a.origin - b.origin })
}

// mergeList merges the items that both sides have, keeps what either has added, and drops what either has removed.
func mergeList[T any](m *merger, baseItems, ourItems, theirItems []T, partsOf func(*T) parts) (merged []T) {
	base := versions(baseItems, nil, partsOf)
	ours, theirs := versions(ourItems, base, partsOf), versions(theirItems, base, partsOf)
	for origin, old := range base {
		i, j := find(ours, origin), find(theirs, origin)
		switch {
		case i >= 0 && j >= 0:
			m.fields(" of "+ours[i].title, ours[i].fields, old.fields, theirs[j].fields)
			mergeComments(ours[i].comments, *old.comments, *theirs[j].comments)
			theirs[j].item = ours[i].item
		case i >= 0 && !old.fields.Equal(ours[i].fields):
			m.conflicts = append(m.conflicts, fmt.Sprintf("%s, which it removed", ours[i].title))
			ours[i].origin = -1
		case i >= 0:
			ours = slices.Delete(ours, i, i+1)
		case j >= 0:
			if !old.fields.Equal(theirs[j].fields) {
				m.conflicts = append(m.conflicts, fmt.Sprintf("%s, which you removed", theirs[j].title))
			}
			theirs = slices.Delete(theirs, j, j+1)
		}
	}

	if isReordered(theirs) && !isReordered(ours) {
		ours, theirs = theirs, ours
	}
	for _, v := range insertNew(ours, theirs) {
		merged = append(merged, *v.item)
	}
	return merged
}

// insertNew adds to a list the other's new items that it lacks, each after the item that it follows there.
func insertNew[T any](list, other []version[T]) []version[T] {
	matched := map[*T]bool{}
	next := 0
	for _, v := range other {
		same := slices.IndexFunc(list, func(own version[T]) bool {
			addedByBoth := own.origin < 0 && v.origin < 0 && own.content == v.content
			return (own.item == v.item || addedByBoth) && !matched[own.item]
		})
		if same < 0 {
			list, same = slices.Insert(list, next, v), next
		}
		matched[list[same].item] = true
		next = same + 1
	}
	return list
}
