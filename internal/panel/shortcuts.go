package panel

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/keyboard"
	"terrainview/internal/panel/widget"
)

// shortcuts is what the keys carry from one frame to the next.
type shortcuts struct {
	// waiting is a command that waits for a text box to hand in its value, since the time asked.
	waiting func()
	asked   time.Time
}

// movesCamera reports whether a shortcut's key is taken by a camera that flies or walks.
func (p *Panel) movesCamera(key imgui.Key) bool {
	return p.doc.View.Pose.Rig.Travels() && p.tab != labTab && keyboard.Moves(key)
}

// keyName returns what to press for a command, or nothing if it has no key or the camera has that.
func (p *Panel) keyName(c command) string {
	if c.key == imgui.KeyNone || p.movesCamera(c.key) {
		return ""
	}
	return keyboard.ChordName(c.key)
}

// runShortcuts acts on keys that no control, dialog or camera has taken.
func (p *Panel) runShortcuts() {
	p.runWaiting()
	io := imgui.CurrentIO()
	modifiers := imgui.Key(io.KeyMods())
	if imgui.IsKeyPressedBool(imgui.KeyEscape) {
		p.showKeys = false
		imgui.InternalClosePopupsExceptModals()
	}
	typing := io.WantTextInput() && p.dialog == nil && p.session.Question == nil
	// An open menu or list has the plain keys, and lets through only those with Ctrl.
	listening := imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) && modifiers&imgui.ModCtrl == 0
	if io.WantCaptureKeyboard() && !typing || imgui.IsMouseDown(imgui.MouseButtonRight) || listening {
		return
	}
	for _, menu := range p.menus() {
		for _, c := range menu.commands {
			pressed := c.key != imgui.KeyNone && c.key&imgui.ModMask == modifiers &&
				imgui.IsKeyPressedBoolV(c.key&^imgui.ModMask, false)
			switch {
			case !pressed || p.movesCamera(c.key):
			case !typing:
				imgui.InternalClosePopupsExceptModals()
				c.do()
			case menu.name == fileMenu:
				widget.EndTyping()
				p.shortcuts.waiting = c.do
				p.shortcuts.asked = time.Now()
			}
		}
	}
}

// runWaiting runs the command that ended the typing in the last frame, unless the typed value was refused.
func (p *Panel) runWaiting() {
	do := p.shortcuts.waiting
	p.shortcuts.waiting = nil
	refused := p.session.Notice.IsError && !p.session.Notice.At.Before(p.shortcuts.asked)
	if do != nil && !refused {
		imgui.InternalClosePopupsExceptModals()
		do()
	}
}
