// Package setting reads settings that are declared once, as struct tags. A
// setting's flag, recipe key, slider, tooltip, validation and reference entry
// all come from its declaration:
//
//	Scale float64 `key:"scale" default:"8" range:"0.01..1e6" slider:"1..200,log" unit:"tiles" help:"…"`
//
// The tags are:
//
//	key       the flag and the recipe key
//	default   the default, as it would be typed; the zero value if left out
//	format1   the value that keeps the land of a format 1 recipe, if the default would change it
//	range     the numbers allowed, ends included; for a list, its length
//	count     how many Points or Numbers there may be
//	slider    the useful part of the range, and ",log" for a logarithmic slider
//	allowed   the range in words, where the numbers alone would mislead
//	unit, label, help
//	group     the heading that it stands under
//	advanced  "true" to fold it away
//	when      "key=a|b" or "key": it matters only while that setting is a or b, or is not zero
//	unset     the word for a pointer that is nil; "auto" if left out
//	refers    "file", "mask" or "raster": what the text is the name of
//	local     "true" if the key means something only inside its own table
//	prefix    on a nested struct, text put before each of its keys
//	omit      on a nested struct, a key of its own that is left out
//
// A nested struct without a key is flattened, and hands down its group,
// advanced, local and when. A malformed declaration is a bug, and panics.
//
// Points, Numbers and texts are replaced and never changed, so copies share them.
// So is a list of pointers, with its items, which suits one that is very long.
package setting

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Kind is a family of Go types that are typed and edited alike.
type Kind uint8

// The kinds of setting.
const (
	Bool    Kind = iota
	Int          // int or int64, or a pointer to one
	Float        // float64, or a pointer to one
	Choice       // an integer with a method Choices() []string
	Pair         // [2]float64, typed as X,Y
	Size         // [2]int, typed as N or WxH
	Text         // a string, or a type with MarshalText and UnmarshalText
	Lines        // []string, typed with a new line between each two
	Numbers      // []float64, typed as A,B,C
	Points       // [][2]float64, typed as X,Z X,Z
	List         // a slice of structs of settings, or of pointers to them
)

// A Referent is what a setting's text is the name of.
type Referent string

// The referents.
const (
	File   Referent = "file"
	Mask   Referent = "mask"
	Raster Referent = "raster"
)

// An Interval is a range of numbers with its ends.
type Interval struct{ Min, Max float64 }

// Bounded reports whether the interval has finite ends.
func (i Interval) Bounded() bool { return !math.IsInf(i.Max, 0) }

// Contains reports whether x is finite and in the interval.
func (i Interval) Contains(x float64) bool { return x >= i.Min && x <= i.Max && !math.IsInf(x, 0) }

// A Declaration is what a setting's tags say.
type Declaration struct {
	Key, Label, Unit, Help, Group string
	Kind                          Kind
	Range, Slider, Count          Interval
	Logarithmic                   bool
	Advanced                      bool
	Local                         bool
	// Shared says that a List is one of pointers, which copies share. It may be too long to show item by item.
	Shared bool
	Refers Referent
	// Unset is the word for no value, such as "auto", or empty if there must be a value.
	Unset   string
	Choices []string
	// Format1 is the value that recipes of that format stand for, as it would be typed, or empty for the default.
	Format1 string

	// initial is the default.
	initial     reflect.Value
	allowedText string
	conditions  []condition
	index       []int
}

// A condition holds while the setting key has one of values, or with none given, is not zero.
type condition struct {
	key    string
	values []string
}

type chooser interface{ Choices() []string }

var declarationsByType sync.Map

func declarations(t reflect.Type) []*Declaration {
	if cached, ok := declarationsByType.Load(t); ok {
		return cached.([]*Declaration)
	}
	found := declare(t, Declaration{})
	seen := map[string]bool{}
	for _, d := range found {
		if seen[d.Key] {
			panic(fmt.Sprintf("setting: %v declares %q twice", t, d.Key))
		}
		seen[d.Key] = true
	}
	declarationsByType.Store(t, found)
	return found
}

// declare reads the fields of t. The parent's Key is the prefix of theirs.
func declare(t reflect.Type, parent Declaration) (found []*Declaration) {
	for field := range t.Fields() {
		tag := field.Tag
		d := Declaration{
			Key:        parent.Key + tag.Get("prefix") + tag.Get("key"),
			Group:      cmp.Or(tag.Get("group"), parent.Group),
			Advanced:   parent.Advanced || tag.Get("advanced") == "true",
			Local:      parent.Local || tag.Get("local") == "true",
			conditions: slices.Clone(parent.conditions),
			index:      slices.Concat(parent.index, field.Index),
		}
		if when := tag.Get("when"); when != "" {
			key, values, _ := strings.Cut(when, "=")
			isBar := func(r rune) bool { return r == '|' }
			d.conditions = append(d.conditions, condition{parent.Key + key, strings.FieldsFunc(values, isBar)})
		}
		switch {
		case tag.Get("key") != "":
			d.describe(field)
			found = append(found, &d)
		case field.IsExported() && field.Type.Kind() == reflect.Struct:
			omitted := func(inner *Declaration) bool { return inner.Key == d.Key+tag.Get("omit") }
			found = append(found, slices.DeleteFunc(declare(field.Type, d), omitted)...)
		}
	}
	return found
}

func (d *Declaration) describe(field reflect.StructField) {
	tag := field.Tag
	key := tag.Get("key")
	d.Label = cmp.Or(tag.Get("label"), strings.ToUpper(key[:1])+strings.ReplaceAll(key[1:], "-", " "))
	d.Unit = tag.Get("unit")
	d.Help = tag.Get("help")
	d.Refers = Referent(tag.Get("refers"))
	d.Format1 = tag.Get("format1")
	d.allowedText = tag.Get("allowed")
	d.Range = parseInterval(cmp.Or(tag.Get("range"), "-Inf..Inf"))
	d.Count = parseInterval(cmp.Or(tag.Get("count"), "0..Inf"))

	slider, logarithmic := strings.CutSuffix(tag.Get("slider"), "log")
	d.Logarithmic = logarithmic
	d.Slider = d.Range
	if slider != "" {
		d.Slider = parseInterval(strings.TrimSuffix(slider, ","))
	}

	t := field.Type
	if t.Kind() == reflect.Pointer {
		d.Unset = cmp.Or(tag.Get("unset"), "auto")
		t = t.Elem()
	}
	d.Kind = kindOf(t)
	d.Shared = d.Kind == List && t.Elem().Kind() == reflect.Pointer
	if d.Kind == Choice {
		d.Choices = reflect.Zero(t).Interface().(chooser).Choices()
	}

	d.initial = reflect.New(field.Type).Elem()
	if text := tag.Get("default"); text != "" {
		if err := (Field{Declaration: d, value: d.initial}).Set(text); err != nil {
			panic("setting: bad default: " + err.Error())
		}
	}
}

// Optional reports whether the setting may have no value.
func (d *Declaration) Optional() bool { return d.Unset != "" }

func kindOf(t reflect.Type) Kind {
	switch {
	case t.Implements(reflect.TypeFor[chooser]()):
		return Choice
	case t.Kind() == reflect.String, reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return Text
	case t.Kind() == reflect.Bool:
		return Bool
	case t.Kind() == reflect.Int, t.Kind() == reflect.Int64:
		return Int
	case t.Kind() == reflect.Float64:
		return Float
	case t.Kind() == reflect.Array && t.ConvertibleTo(reflect.TypeFor[[2]float64]()):
		return Pair
	case t.ConvertibleTo(reflect.TypeFor[[2]int]()):
		return Size
	case t.ConvertibleTo(reflect.TypeFor[[]string]()):
		return Lines
	case t.ConvertibleTo(reflect.TypeFor[[]float64]()):
		return Numbers
	case t.ConvertibleTo(reflect.TypeFor[[][2]float64]()):
		return Points
	case t.Kind() == reflect.Slice && (t.Elem().Kind() == reflect.Struct || t.Elem().Kind() == reflect.Pointer):
		return List
	}
	panic(fmt.Sprintf("setting: %v cannot be a setting", t))
}

func parseInterval(text string) Interval {
	low, high, _ := strings.Cut(text, "..")
	lowest, lowErr := strconv.ParseFloat(low, 64)
	highest, highErr := strconv.ParseFloat(high, 64)
	if lowErr != nil || highErr != nil {
		panic(fmt.Sprintf("setting: %q is not MIN..MAX", text))
	}
	return Interval{lowest, highest}
}

// Allowed says in words which values the setting takes, as in "a number from 0 to 1".
func (d *Declaration) Allowed() string {
	if d.allowedText != "" {
		return d.allowedText
	}
	var span string
	if d.Range.Bounded() {
		span = fmt.Sprintf(" from %s to %s %s", formatNumber(d.Range.Min), formatNumber(d.Range.Max), d.Unit)
		span = strings.TrimRight(span, " ×") // a bare factor needs no unit in a sentence
	} else if d.Kind == Int {
		span = fmt.Sprintf(" from %d to %d", int64(math.MinInt64), int64(math.MaxInt64))
	}
	if d.Optional() {
		span += ", or " + d.Unset
	}
	switch d.Kind {
	case Bool:
		return "true or false"
	case Int:
		return "a whole number" + span
	case Float:
		return "a number" + span
	case Choice:
		return "one of " + strings.Join(d.Choices, ", ") + span
	case Pair:
		return "two numbers with a comma between" + strings.Replace(span, " from", ", each from", 1)
	case Size:
		return "N or WxH, in whole numbers" + span
	case Numbers:
		return "one number or a list of them" + strings.Replace(span, " from", ", each from", 1)
	case Points:
		return fmt.Sprintf("up to %.0f points [x, z]%s", d.Count.Max, span)
	case List:
		return "a list" + strings.Replace(span, " from", " with a length from", 1)
	}
	return "text"
}

// formatNumber gives the shortest text that reads back as x, with no exponent for everyday sizes.
func formatNumber(x float64) string {
	if size := math.Abs(x); size >= 1e15 || size < 1e-6 {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
