package panel

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/document"
	"terrainview/internal/export"
	"terrainview/internal/panel/widget"
	"terrainview/internal/setting"
)

// An exporter is the export dialog's choices, which last from one showing to the next.
type exporter struct {
	request   export.Request
	extension string
	// resolution takes the place of the document's.
	resolution struct {
		Samples *int `key:"resolution" label:"Resolution" range:"2..16385" slider:"9..8193,log" unit:"samples" help:"Samples along the longer side, for this export alone."`
	}
	// stem is the name last exported to, while the recipe's own was recipeStem.
	stem, recipeStem string
	// remembers says that the recipe is to remember the export.
	remembers bool
	// allowed holds the files outside a recipe's folder that the user has agreed to, while this window is open.
	allowed []string
}

func newExporter() exporter {
	e := exporter{request: setting.Defaults[export.Request](), extension: ".png", remembers: true}
	e.request.Print.Size = new(150.0) // fits nearly any printer's bed
	return e
}

var formatNames = map[string]string{
	".png": "PNG picture", ".r16": "16-bit raw", ".raw": "16-bit raw", ".r32": "Float raw", ".exr": "OpenEXR",
	".tif": "Float TIFF", ".tiff": "Float TIFF", ".asc": "ESRI grid",
	".csv": "Table", ".json": "JSON", ".svg": "Drawing",
	".glb": "glTF mesh, with colours", ".obj": "Wavefront mesh", ".stl": "Solid for 3D printing", ".toml": "Recipe",
	".txt": "Plain text", ".tmx": "Tiled map", ".tmj": "Tiled map as JSON",
}

func (p *Panel) showExport() {
	e := &p.exporter
	if e.recipeStem != p.stem() {
		e.stem, e.recipeStem = p.stem(), p.stem()
	}
	isOfFormat := func(name string) bool {
		return e.extension != "" && strings.EqualFold(filepath.Ext(name), e.extension)
	}
	b := p.browse(e.stem+e.extension, isOfFormat)
	// The dialog's resolution is for this export alone, or every later edit would be as slow.
	e.resolution.Samples = p.doc.Land.Clone().Resolution
	p.show("Export", 600, func() {
		request := p.drawExportOptions(b)
		picked := b.draw(0.2)
		request.Output, request.Inputs = b.path(), []string{p.session.Path()}
		job, err := export.Plan(e.document(p.doc), request)
		if info, statErr := os.Stat(b.path()); picked && statErr == nil && info.IsDir() && e.extension != "" {
			picked = b.chooseFile()
		}
		ready := err == nil && !p.form.Refused()
		imgui.BeginDisabledV(!ready)
		if (widget.Primary("Export") || picked) && ready {
			p.afterConfirming(job.Files(), func() {
				p.dialog, e.stem = nil, strings.TrimSuffix(filepath.Base(b.name), e.extension)
				done := e.toRemember(p.doc, request)
				p.session.Export(job, func(notes string) {
					if e.remembers && export.CanRemember(done) == nil {
						p.doc.Remember(done)
						e.allowed = append(e.allowed, job.Strays()...)
					}
					p.showNotes(request.Output, notes)
				})
			})
		}
		imgui.EndDisabled()
		p.cancelButton()
		imgui.SameLine()
		widget.Switch("remember", &e.remembers)
		imgui.SameLine()
		widget.Label(widget.Soft, "Remember for Export again")
		if err != nil && b.name != "" {
			widget.Text(widget.Amber, err.Error())
		}
		p.drawRemembered()
	}, nil)
}

// toRemember returns a request as the open document would remember it.
func (e *exporter) toRemember(open *document.Document, request export.Request) document.Export {
	remembered := document.Export{Output: request.Output, ExportSettings: setting.Clone(request.ExportSettings)}
	if side := e.document(open).Land.Side(); side != open.Land.Side() && open.Subject().UsesLand() {
		remembered.Resolution = &side
	}
	return remembered
}

// drawRemembered lists the document's exports.
func (p *Panel) drawRemembered() {
	for i, remembered := range p.doc.Exports {
		imgui.PushIDInt(int32(i))
		if widget.Button("Forget") {
			p.doc.Exports = slices.Delete(slices.Clone(p.doc.Exports), i, i+1)
		}
		imgui.PopID()
		imgui.SameLine()
		widget.Text(widget.Dim, remembered.Output)
	}
}

// exportAgain runs the exports that the document remembers, or with none, shows the dialog.
func (p *Panel) exportAgain() {
	if len(p.doc.Exports) == 0 {
		p.showExport()
		return
	}
	p.later(func() {
		jobs, err := export.PlanRemembered(*p.doc, p.session.Path())
		if p.session.Fail(err) {
			return
		}
		allowed := slices.Clone(p.exporter.allowed)
		if path := p.session.Path(); path != "" {
			allowed = append(allowed, document.Folder(path))
		}
		var strays []string
		for _, job := range jobs {
			strays = append(strays, job.Strays(allowed...)...)
		}
		p.afterAllowing(strays, func() { p.session.ExportAll(jobs, func(string) {}) })
	})
}

// afterAllowing does something that writes files outside the recipe's folder, once the user agrees to those.
func (p *Panel) afterAllowing(files []string, do func()) {
	if len(files) == 0 {
		do()
		return
	}
	p.show("Write outside the recipe's folder?", 600, func() {
		widget.Text(widget.Soft, "The recipe's exports would write or replace these files:")
		list := func() { widget.Listing(strings.Join(files, "\n")) }
		widget.CardOf("files", widget.V(0, 0), widget.Pxs(12, 10), list)
		imgui.Dummy(widget.Pxs(0, 4))
		if widget.Primary("Write them") {
			p.dialog = nil
			p.exporter.allowed = append(p.exporter.allowed, files...)
			p.later(do)
		}
		p.cancelButton()
	}, nil)
}

// document returns the one to export.
func (e *exporter) document(open *document.Document) document.Document {
	doc := *open
	doc.Land.Resolution = e.resolution.Samples
	return doc
}

// drawExportOptions shows the options that apply, keeps the name's extension in step, and returns the request.
func (p *Panel) drawExportOptions(b *browser) export.Request {
	e := &p.exporter
	doc := e.document(p.doc)
	listed := e.extension
	if typed := strings.ToLower(filepath.Ext(b.name)); slices.Contains(e.request.Extensions(doc), typed) {
		e.extension = typed
	}
	named := e.extension
	e.request.Output = "out" + e.extension

	if e.request.Uses(doc, "for") {
		e.chooseEngine()
	}
	if e.request.Uses(doc, "map") {
		e.chooseMap(export.Maps(doc))
	}
	e.chooseFormat(e.request.Extensions(doc))
	if e.request.Uses(doc, "for") && doc.Subject().UsesLand() {
		p.drawResolution()
	}
	for _, field := range setting.Of(&e.request) {
		if field.Key != "for" && field.Key != "map" && !field.Advanced && e.request.Uses(doc, field.Key) {
			p.form.Field(field)
		}
	}
	if scene := p.shown.Scene; scene != nil && scene.World != nil && e.request.Uses(doc, "print-size") {
		widget.Caption("")
		widget.Text(widget.Dim, export.DescribePrint(e.request.Print, doc.Land, scene.World.Relief.Range))
	}

	if e.extension != named {
		b.name = strings.TrimSuffix(b.name, named) + e.extension
	}
	if e.extension != listed {
		b.list()
	}

	// Options that are hidden now are kept for later, but play no part.
	request := setting.Clone(e.request)
	for _, field := range setting.Of(&request) {
		if !e.request.Uses(doc, field.Key) {
			field.Reset()
		}
	}
	return request
}

func (p *Panel) drawResolution() {
	shown := p.exporter.resolution
	shown.Samples = p.resolved.Resolution
	form := &p.form
	origin, resolved := form.Origin, form.Resolved
	form.Origin, form.Resolved = nil, setting.Of(&shown)
	form.Field(setting.Of(&p.exporter.resolution)[0])
	form.Origin, form.Resolved = origin, resolved
}

func (e *exporter) chooseMap(names []string) {
	chosen := max(slices.Index(names, e.request.Map), 0)
	widget.Choose("map", widget.Caption("Map"), names, &chosen)
	e.request.Map = names[chosen]
}

func (e *exporter) chooseEngine() {
	names := []string{"One file"}
	for _, engine := range e.request.For.Choices()[1:] {
		names = append(names, "For "+sentence(engine))
	}
	chosen := int(e.request.For)
	widget.Tabs(names, &chosen)
	imgui.Dummy(widget.Pxs(0, 1))
	e.request.For = export.Engine(chosen)
}

// chooseFormat leaves no extension when there are none to choose from, as for an engine's folder.
func (e *exporter) chooseFormat(extensions []string) {
	if len(extensions) == 0 {
		e.extension = ""
		return
	}
	var names []string
	for _, extension := range extensions {
		names = append(names, cmp.Or(formatNames[extension], "File")+" ("+extension+")")
	}
	chosen := max(slices.Index(extensions, e.extension), 0)
	widget.Choose("format", widget.Caption("Format"), names, &chosen)
	e.extension = extensions[chosen]
}

func (p *Panel) showNotes(output, notes string) {
	if notes == "" {
		return
	}
	p.show("Exported", 700, func() {
		widget.Text(widget.Soft, output)
		widget.CardOf("notes", widget.V(0, 0), widget.Pxs(12, 10), func() { widget.Listing(notes) })
		imgui.Dummy(widget.Pxs(0, 4))
		if widget.Primary("Close") || entered() {
			p.dialog = nil
		}
		imgui.SameLine()
		if widget.Button("Copy") {
			imgui.SetClipboardText(notes)
		}
	}, nil)
}
