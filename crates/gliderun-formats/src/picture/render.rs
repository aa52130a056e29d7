//! Running a universe and drawing it on the way.

use super::animation::Animation;
use super::colors::Palette;
use super::frame::{Frame, union};
use super::options::LEAST_SCALE_FOR_GRID;
use super::{PictureFormat, RenderOptions, still};
use crate::error::{Error, ErrorKind, Result};
use crate::output_file::OutputFile;
use gliderun::{BigInt, Bounds, Universe};
use std::io::{self, BufWriter, Write};
use std::path::Path;

const MOST_FRAMES: u32 = 100_000;

type KeepGoing<'a> = &'a mut dyn FnMut(&BigInt) -> bool;

/// The report on a finished picture.
#[derive(Clone, Debug)]
pub struct Rendered {
    notes: Vec<String>,
}

impl Rendered {
    /// What a user should hear about, such as grid lines for which there was no room.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }
}

impl RenderOptions {
    /// Advances `universe` and streams its picture to `out`, which needs no buffer of its own.
    ///
    /// `keep_going` is asked often, with the generation reached. If it says stop, the result is
    /// `None` and the picture is incomplete. A GIF of the plane with no region goes through its
    /// generations twice, first on a copy to find the frame.
    ///
    /// # Errors
    ///
    /// An option is out of range, the picture is too large, the run fails, or `out` does. A size
    /// is refused as soon as it is known, and always before the first byte.
    pub fn write(
        &self,
        universe: &mut Universe,
        out: impl Write,
        format: PictureFormat,
        mut keep_going: impl FnMut(&BigInt) -> bool,
    ) -> Result<Option<Rendered>> {
        self.check()?;
        let palette = Palette::new(self.live_color, self.dead_color, self.grid_color)?;
        let mut out = Watched { out: BufWriter::with_capacity(1 << 15, out), failure: None };
        let drawn = match format {
            PictureFormat::Png => self.png(universe, &palette, &mut out, &mut keep_going),
            PictureFormat::Gif => self.gif(universe, &palette, &mut out, &mut keep_going),
        };
        out.failure.take().map_or_else(|| out.flush(), Err).map_err(Error::writing)?;
        Ok(drawn?.map(|frame| self.report(&frame, format)))
    }

    /// As [`write`](Self::write), to a file that is replaced only if the picture is finished.
    /// Without a `format` it takes the one that the extension names.
    pub fn save(
        &self,
        universe: &mut Universe,
        path: impl AsRef<Path>,
        format: Option<PictureFormat>,
        keep_going: impl FnMut(&BigInt) -> bool,
    ) -> Result<Option<Rendered>> {
        let path = path.as_ref();
        let format = format.or(PictureFormat::from_extension(path)).ok_or_else(|| {
            Error::new(ErrorKind::Options, "a picture's name must end in .png or .gif")
                .with_path(path)
        })?;
        let mut file = OutputFile::create(path)?;
        let rendered = self.write(universe, &mut file, format, keep_going).map_err(|error| {
            if error.kind() == ErrorKind::Io { error.with_path(path) } else { error }
        })?;
        rendered.map(|rendered| file.commit().map(|()| rendered)).transpose()
    }

    fn png(
        &self,
        universe: &mut Universe,
        palette: &Palette,
        out: &mut dyn Write,
        keep_going: KeepGoing,
    ) -> Result<Option<Frame>> {
        let fixed = Frame::fixed(universe, self, PictureFormat::Png)?;
        if !universe.advance_while(&self.generations, &mut *keep_going).map_err(Error::limit)? {
            return Ok(None);
        }
        let frame = match fixed {
            Some(frame) => frame,
            None => Frame::around(universe.bounds().as_ref(), self, PictureFormat::Png)?,
        };
        let is_wanted = || keep_going(universe.generation());
        Ok(still::write(universe, &frame, palette, out, is_wanted)?.then_some(frame))
    }

    fn gif(
        &self,
        universe: &mut Universe,
        palette: &Palette,
        out: &mut dyn Write,
        keep_going: KeepGoing,
    ) -> Result<Option<Frame>> {
        self.check_frame_count()?;
        let frame = match Frame::fixed(universe, self, PictureFormat::Gif)? {
            None => self.frame_around_run(universe, keep_going)?,
            fixed => fixed,
        };
        let Some(frame) = frame else { return Ok(None) };
        let mut animation = Animation::begin(&frame, palette, self.fps, out)?;
        if !self.visit_frames(universe, keep_going, |universe| animation.add(universe))? {
            return Ok(None);
        }
        animation.finish()?;
        Ok(Some(frame))
    }

    fn check_frame_count(&self) -> Result<()> {
        let divided_up = |by: &BigInt| (&self.generations + by - 1) / by;
        let frames = divided_up(&self.every) + 1;
        if frames <= MOST_FRAMES.into() {
            return Ok(());
        }
        Err(Error::limit(format_args!(
            "a gif may have {MOST_FRAMES} frames, not {frames}; one every {} generations would \
             make about 100",
            divided_up(&100.into())
        )))
    }

    fn frame_around_run(&self, start: &Universe, keep_going: KeepGoing) -> Result<Option<Frame>> {
        let mut covered: Option<Bounds> = None;
        let finished = self.visit_frames(&mut start.clone(), keep_going, |universe| {
            covered = covered.take().into_iter().chain(universe.bounds()).reduce(union);
            // The frame only grows, so the rest of the run could not save one that is too large.
            Frame::around(covered.as_ref(), self, PictureFormat::Gif).map(drop)
        })?;
        finished.then(|| Frame::around(covered.as_ref(), self, PictureFormat::Gif)).transpose()
    }

    /// Shows `visit` each generation that has a frame. Returns whether it saw them all.
    fn visit_frames(
        &self,
        universe: &mut Universe,
        keep_going: KeepGoing,
        mut visit: impl FnMut(&Universe) -> Result<()>,
    ) -> Result<bool> {
        let last = universe.generation() + &self.generations;
        while keep_going(universe.generation()) {
            visit(universe)?;
            let step = (&last - universe.generation()).min(self.every.clone());
            if step.is_zero() {
                return Ok(true);
            } else if !universe.advance_while(step, &mut *keep_going).map_err(Error::limit)? {
                break;
            }
        }
        Ok(false)
    }

    fn report(&self, frame: &Frame, format: PictureFormat) -> Rendered {
        let mut notes = Vec::new();
        if self.grid && !frame.grid {
            notes.push(format!(
                "no grid lines: they need a scale of at least {LEAST_SCALE_FOR_GRID}, and the \
                 picture fits at {}",
                frame.scale
            ));
        }
        if format == PictureFormat::Gif && self.generations.is_zero() {
            notes.push("the gif has one frame: give it a number of generations to run".to_owned());
        }
        Rendered { notes }
    }
}

/// Keeps a writer's first failure. The encoders do some of their writing as they are dropped,
/// where a failure would go unheard and leave a hole in the file.
struct Watched<W> {
    out: W,
    failure: Option<io::Error>,
}

impl<W> Watched<W> {
    fn keep(&mut self, error: io::Error) -> io::Error {
        let kind = error.kind();
        self.failure.get_or_insert(error);
        kind.into()
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes).map(|()| bytes.len()).map_err(|error| self.keep(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.keep(error))
    }
}
