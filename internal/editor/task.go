package editor

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"terrainview/internal/export"
	"terrainview/internal/picture"
	"terrainview/terrain/world"
)

// A Task is slow work that can be watched and cancelled.
type Task struct {
	Title  string
	Cancel context.CancelFunc
	// Writes says that it makes files, which closing the window would lose.
	Writes bool

	mutex  sync.Mutex
	status Status
}

// Status returns how far the task has got.
func (t *Task) Status() Status {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.status
}

// advance sets the status, and reports whether that would show.
func (t *Task) advance(status Status) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	shows := status.differsVisibly(t.status)
	if shows {
		t.status = status
	}
	return shows
}

// start runs work in the background, and then has Sync call done, unless it was cancelled.
func (s *Session) start(task *Task, work func(context.Context, world.Progress) error, done func(error)) {
	if s.Task != nil {
		s.Fail(fmt.Errorf("wait for this to end first: %s", s.Task.Title))
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	task.Cancel = cancel
	s.Task = task
	s.background.Go(func() {
		defer cancel()
		err := work(ctx, func(name string, done float64) {
			if task.advance(Status{Doing: name, Done: done}) {
				s.wake()
			}
		})
		s.post(func() {
			s.Task = nil
			if errors.Is(err, context.Canceled) {
				s.Tell("Cancelled. Nothing was changed.")
			} else {
				done(err)
			}
		})
	})
}

// Run does slow work in the background, and then has Sync call done if it worked.
func (s *Session) Run(title string, work func(context.Context) error, done func()) {
	silent := func(ctx context.Context, _ world.Progress) error { return work(ctx) }
	s.start(&Task{Title: title}, silent, func(err error) {
		if !s.Fail(err) {
			done()
		}
	})
}

// Export runs a job, and hands done its notes if it works.
func (s *Session) Export(job *export.Job, done func(notes string)) {
	s.ExportAll([]*export.Job{job}, done)
}

// ExportAll runs jobs in turn, and hands done their notes if all work.
func (s *Session) ExportAll(jobs []*export.Job, done func(notes string)) {
	files := jobs[0].Files()
	what := files[0]
	if len(jobs) > 1 {
		what = fmt.Sprintf("%s and %d more", jobs[0].Output(), len(jobs)-1)
	} else if len(files) > 2 {
		what = fmt.Sprintf("%d files in %s", len(files), filepath.Dir(what))
	}
	var notes strings.Builder
	work := func(ctx context.Context, progress world.Progress) error {
		for i, job := range jobs {
			own, err := job.Run(ctx, func(doing string, share float64) {
				progress(doing, (float64(i)+share)/float64(len(jobs)))
			})
			if i > 0 && errors.Is(err, context.Canceled) {
				return fmt.Errorf("cancelled after %d of the %d exports", i, len(jobs))
			}
			if err != nil {
				return err
			}
			notes.WriteString(own)
		}
		return nil
	}
	s.start(&Task{Title: "Exporting " + what, Writes: true}, work, func(err error) {
		if !s.Fail(err) {
			s.Tell("Exported %s", what)
			done(notes.String())
		}
	})
}

// SavePicture writes a screenshot to a new file in dir.
func (s *Session) SavePicture(screenshot image.Image, dir string) {
	name := strings.Replace(time.Now().Format("terrainview-2006-01-02-150405.000"), ".", "-", 1)
	path := filepath.Join(dir, name+".png")
	s.background.Go(func() {
		err := export.WriteFile(path, func(w io.Writer) error { return picture.WritePNG(w, screenshot) })
		s.post(func() {
			if !s.Fail(err) {
				s.Tell("Saved %s", path)
			}
		})
	})
}
