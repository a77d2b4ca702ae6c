package document

import (
	"os"
	"path/filepath"
)

// Target returns where the file at path really lies, or will, once symbolic links are followed.
func Target(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	// Unlike Dir, Split leaves ".." alone, which after a symbolic link is not the folder before.
	dir, name := filepath.Split(path)
	return filepath.Join(linkFree(dir+"."), name)
}

// Real is [Target], from the root. Only the folders that exist can be links, so any number may be missing.
func Real(path string) string {
	path, _ = absolute(path) // with no working folder, no file can be written there either
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	dir := filepath.Dir(path)
	if dir == path {
		return path
	}
	return filepath.Join(Real(dir), filepath.Base(path))
}

// Folder returns the folder of the recipe at path, from which the names of files in it start.
func Folder(path string) string { return filepath.Dir(Target(path)) }

// absolute returns path from the root. Unlike filepath.Abs, it is right where
// the current folder was reached by a symbolic link, or ".." follows one.
func absolute(path string) (string, error) {
	if !filepath.IsAbs(path) {
		current, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = current + string(filepath.Separator) + path
	}
	dir, name := filepath.Split(path)
	if SameFile(dir, filepath.Clean(dir)) {
		return filepath.Clean(path), nil
	}
	return filepath.Join(linkFree(dir), name), nil
}

// SameFile reports whether two paths lead to one file that exists.
func SameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second) // false if either is missing
}

// relative returns path as a recipe in the folder dir names it. With no dir, it is from the root.
func relative(path, dir string) (string, error) {
	path, err := absolute(path)
	if err != nil || dir == "" {
		return path, err
	}
	dir, err = absolute(dir)
	if err != nil {
		return "", err
	}
	dir = linkFree(dir)
	// The shorter way wins: through a link that lies beside the recipe, or else straight to the file.
	best := path
	for _, target := range []string{path, filepath.Join(linkFree(filepath.Dir(path)), filepath.Base(path))} {
		// Between Windows drives there is no relative path, and the absolute one stays.
		if way, err := filepath.Rel(dir, target); err == nil && (best == path || len(way) < len(best)) {
			best = filepath.ToSlash(way)
		}
	}
	return best, nil
}

// linkFree follows the symbolic links in a path, if it exists.
func linkFree(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
