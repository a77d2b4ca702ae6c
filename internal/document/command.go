package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"terrainview/internal/setting"
	"terrainview/terrain/step"
)

// Command returns the POSIX shell command that opens the same document, but for its comments and exports.
func (d Document) Command() string {
	d = d.withoutComments()
	d.Exports = nil
	t := d.shorthand()
	r := NewReader()
	if err := r.Flags(typedAgain(t)); err != nil || !r.Document().Equal(d) {
		t = d.topLevel()
		d.Land.AddLists(t)
	}

	words, flags := []string{"terrainview"}, Flags()
	for key, text := range t.Typed() {
		switch f, _ := flags.Lookup(key); {
		case f.Declaration == nil || f.Kind != setting.Bool:
			words = append(words, "--"+key, shellWord(text))
		case text == "true":
			words = append(words, "--"+key)
		default:
			words = append(words, "--"+key+"=false")
		}
	}
	return strings.Join(words, " ")
}

func (d Document) withoutComments() Document {
	d = d.Clone()
	d.Comments, d.Footer = nil, ""
	for i := range d.Land.Steps {
		d.Land.Steps[i].Comments = nil
	}
	for i := range d.Land.Masks {
		d.Land.Masks[i].Comments = nil
	}
	for i := range d.Land.Materials {
		d.Land.Materials[i].Comments = nil
	}
	return d
}

// shorthand returns the flags that give the document, if its steps are ones that shorthand can give.
func (d Document) shorthand() *setting.Table {
	t := d.topLevel()
	var layers []*setting.Table
	for _, s := range d.Land.Steps {
		if s.IsLayer() {
			layers = append(layers, s.Fields().Table(nil))
			continue
		}
		kind := s.Op.Kind().Name
		main, hasMain := setting.Of(s.Op).Lookup(kind)
		if _, given := t.Lookup(kind); !hasMain && !given && !s.Muted {
			t.Add(kind, true)
		}
		var always []string
		if neutralMain, _ := setting.Of(neutral(kind).Op).Lookup(kind); hasMain && !main.Equal(neutralMain) {
			always = []string{kind}
		}
		keys := Shorthands()[slices.Index(step.Names(), kind)].Fields.Keys()
		isShorthand := func(f setting.Field) bool { return slices.Contains(keys, f.Key) }
		t.Entries = append(t.Entries, setting.Of(s.Op).Filter(isShorthand).Table(nil, always...).Entries...)
	}
	if len(layers) > 0 {
		t.Add(LayerKey, layers)
	}
	return t
}

// typedAgain returns a table as a command line would give it back.
func typedAgain(t *setting.Table) *setting.Table {
	typed := new(setting.Table)
	for key, text := range t.Typed() {
		typed.Add(key, text)
	}
	return typed
}

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w.,/:=+-]+$`) })

func shellWord(text string) string {
	if plainWord().MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
