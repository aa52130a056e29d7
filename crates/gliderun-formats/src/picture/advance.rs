//! Advancing a universe to the generations that a picture shows.

use super::animation::Animation;
use super::colors::Palette;
use super::framing::{Framing, union};
use super::{PictureFormat, RenderOptions, still};
use crate::error::{Error, Result};
use gliderun::{BigInt, Bounds, Universe};
use std::io::Write;

const MAX_FRAMES: u32 = 100_000;

type KeepGoing<'a> = &'a mut dyn FnMut(&BigInt) -> bool;

impl RenderOptions {
    pub(super) fn png(
        &self,
        universe: &mut Universe,
        palette: &Palette,
        out: &mut dyn Write,
        keep_going: KeepGoing,
    ) -> Result<Option<Framing>> {
        let fixed = Framing::fixed(universe, self, PictureFormat::Png)?;
        if !universe.advance_while(&self.generations, &mut *keep_going)? {
            return Ok(None);
        }
        let framing = match fixed {
            Some(framing) => framing,
            None => Framing::around(universe.bounds(), universe, self, PictureFormat::Png)?,
        };
        let is_wanted = || keep_going(universe.generation());
        Ok(still::write(universe, &framing, palette, out, is_wanted)?.then_some(framing))
    }

    pub(super) fn gif(
        &self,
        universe: &mut Universe,
        palette: &Palette,
        out: &mut dyn Write,
        keep_going: KeepGoing,
    ) -> Result<Option<Framing>> {
        self.check_frame_count()?;
        let framing = match Framing::fixed(universe, self, PictureFormat::Gif)? {
            None => self.framing_of_run(universe, keep_going)?,
            fixed => fixed,
        };
        let Some(framing) = framing else { return Ok(None) };
        let mut animation = Animation::begin(&framing, palette, self.fps, out)?;
        if !self.visit_frames(universe, keep_going, |universe| animation.add(universe))? {
            return Ok(None);
        }
        animation.finish()?;
        Ok(Some(framing))
    }

    fn check_frame_count(&self) -> Result<()> {
        let divided_up = |by: &BigInt| (&self.generations + by - 1) / by;
        let frames = divided_up(&self.every) + 1;
        if frames <= MAX_FRAMES.into() {
            return Ok(());
        }
        Err(Error::limit(format_args!(
            "a gif may have {MAX_FRAMES} frames, not {frames}; one every {} generations would \
             make about 100",
            divided_up(&100.into())
        )))
    }

    fn framing_of_run(&self, start: &Universe, keep_going: KeepGoing) -> Result<Option<Framing>> {
        let mut covered: Option<Bounds> = None;
        let finished = self.visit_frames(&mut start.try_clone()?, keep_going, |universe| {
            covered = covered.take().into_iter().chain(universe.bounds()).reduce(union);
            // The framing only grows, so the rest of the run could not save one that is too large.
            Framing::around(covered.clone(), start, self, PictureFormat::Gif).map(drop)
        })?;
        finished.then(|| Framing::around(covered, start, self, PictureFormat::Gif)).transpose()
    }

    /// Shows `visit` each generation that has a frame. Returns whether it saw them all.
    fn visit_frames(
        &self,
        universe: &mut Universe,
        keep_going: KeepGoing,
        visit: impl FnMut(&Universe) -> Result<()>,
    ) -> Result<bool> {
        let generations = universe.generation().clone()..=universe.generation() + &self.generations;
        universe.frames(generations, &self.every, keep_going, visit)
    }
}
