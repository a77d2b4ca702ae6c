package godot

import (
	"fmt"
	"io"
	"strings"
)

// A scene is the text of a .tscn file in the making. It names other files
// by relative paths, so that they can be copied to any folder of any project.
type scene struct {
	files, resources, nodes strings.Builder
	ids                     int
}

// file returns the value that stands for a file beside the scene.
func (s *scene) file(class, name string) string {
	s.ids++
	fmt.Fprintf(&s.files, "[ext_resource type=%s path=%s id=\"%d\"]\n", quote(class), quote(name), s.ids)
	return fmt.Sprintf(`ExtResource("%d")`, s.ids)
}

// resource adds one with some properties, each as "name = value", and returns the value that stands for it.
func (s *scene) resource(class string, properties ...string) string {
	s.ids++
	section(&s.resources, fmt.Sprintf(`sub_resource type=%s id="%d"`, quote(class), s.ids), properties)
	return fmt.Sprintf(`SubResource("%d")`, s.ids)
}

// root adds the first node.
func (s *scene) root(name, class string, properties ...string) {
	section(&s.nodes, fmt.Sprintf("node name=%s type=%s", quote(name), quote(class)), properties)
}

// node adds one under the path parent, which is "." for the root.
func (s *scene) node(parent, name, class string, properties ...string) {
	s.member("", parent, name, class, properties...)
}

// member adds a node that is in a group, unless that is empty.
func (s *scene) member(group, parent, name, class string, properties ...string) {
	heading := fmt.Sprintf("node name=%s type=%s parent=%s", quote(name), quote(class), quote(parent))
	if group != "" {
		heading += " groups=[" + quote(group) + "]"
	}
	section(&s.nodes, heading, properties)
}

// instance adds a copy of the scene in a file.
func (s *scene) instance(parent, name, file string) {
	packed := s.file("PackedScene", file)
	section(&s.nodes, fmt.Sprintf("node name=%s parent=%s instance=%s", quote(name), quote(parent), packed), nil)
}

func (s *scene) write(to io.Writer) error {
	_, err := fmt.Fprintf(to, "[gd_scene format=3]\n\n%s%s%s", &s.files, &s.resources, &s.nodes)
	return err
}

func section(text *strings.Builder, heading string, properties []string) {
	fmt.Fprintf(text, "\n[%s]\n", heading)
	for _, property := range properties {
		fmt.Fprintln(text, property)
	}
}

// at returns the property that puts a node at a point.
func at(p [3]float32) string { return fmt.Sprintf("position = Vector3(%g, %g, %g)", p[0], p[1], p[2]) }

// validText replaces what Godot's strings cannot hold.
func validText(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\ufffd"), "\x00", "\ufffd")
}

// quote returns any text as a string on one line of a scene or of project.godot.
func quote(s string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(validText(s)) {
		switch {
		case c == '"' || c == '\\':
			quoted = append(quoted, '\\', c)
		case c < ' ':
			quoted = fmt.Appendf(quoted, `\u%04x`, c)
		default:
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}
