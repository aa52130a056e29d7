//! `--frames`: the boards on a run's way, as one array or as a file each.

use crate::exit::{Failure, Outcome, note};
use crate::output::{Destination, FormatArgs};
use crate::raw_output::{MAX_CELLS, RawOutput};
use crate::stop::Stop;
use gliderun::{BigInt, Bounds, Size, Universe};
use gliderun_formats::picture::PictureFormat;
use gliderun_formats::{Document, Format, OutputFile};
use std::path::{Path, PathBuf};

const PLACEHOLDER: &str = "{generation}";
const MAX_ARRAY_FRAMES: u64 = 1 << 32;
const MAX_FILES: u64 = 1 << 24;
/// The most cells that are copied out of a universe at once.
const PIECE_CELLS: u64 = 1 << 20;

/// The frames that are asked for: the first generation, one `every` so many, and the last.
#[derive(Clone, Copy)]
pub struct FrameSpec<'a> {
    pub path: &'a Path,
    pub every: &'a BigInt,
}

/// `name` with `generation` in its place.
pub fn numbered(name: &Path, generation: &BigInt) -> PathBuf {
    name.to_string_lossy().replace(PLACEHOLDER, &generation.to_string()).into()
}

impl FrameSpec<'_> {
    pub fn is_numbered(self) -> bool {
        self.path.to_str().is_some_and(|name| name.contains(PLACEHOLDER))
    }

    /// Finds out now whether one of the files can be written, in the format that its name gives.
    pub fn destination(self, path: &Path) -> Outcome<Destination<'_>> {
        let destination = FormatArgs::default().destination(Some(path), None)?;
        let is_stream = destination.path.is_none_or(OutputFile::is_stream);
        let cause = match (self.is_numbered(), destination.format, destination.picture) {
            (_, _, Some(PictureFormat::Gif)) => "`gliderun render` makes an animated gif",
            (true, None, None) => "--frames needs a name that ends in a format, such as .rle",
            (true, ..) | (false, Some(Format::Npy), _) => "",
            (false, None, None) if is_stream => "",
            _ => "--frames writes one .npy, or a file for each frame if the name has {generation}",
        };
        if !cause.is_empty() {
            return Err(Failure::Usage(cause.into()));
        }
        destination.check_terminal(Format::Npy).map(|()| destination)
    }

    /// The number of frames in a run of so many `generations`, if they are within the limits.
    pub fn check_size(self, generations: &BigInt, leading: &[u64], size: Size) -> Outcome<u64> {
        let frames = (generations + self.every - 1) / self.every + 1;
        let most = if self.is_numbered() { MAX_FILES } else { MAX_ARRAY_FRAMES };
        let advice = "take fewer with a larger --every";
        let frames = frames.to_u64().filter(|&frames| frames <= most).ok_or_else(|| {
            Failure::Error(format!("--frames writes at most {most} frames: {advice}"))
        })?;
        let sides = leading.iter().chain([&size.width, &size.height]);
        if sides.fold(frames, |cells, &side| cells.saturating_mul(side)) > MAX_CELLS {
            let cause =
                format!("{frames} frames of {size} are past the limit of 2^40 cells in all");
            return Err(Failure::Error(format!("{cause}: {advice}")));
        }
        Ok(frames)
    }

    /// Starts the one array, of the shape (`leading`, frames, height, width).
    pub fn start_array(
        self,
        generations: &BigInt,
        leading: &[u64],
        size: Size,
    ) -> Outcome<RawOutput> {
        let frames = self.check_size(generations, leading, size)?;
        let path = self.destination(self.path)?.path;
        RawOutput::start_array(path, &[leading, &[frames]].concat(), size)
    }
}

/// The frames of one board.
pub struct Frames<'a> {
    spec: FrameSpec<'a>,
    /// The generation of the next, unless the run ends before that.
    pub next: BigInt,
    /// `None` if each has its own file.
    array: Option<(RawOutput, Window)>,
}

/// The rectangle that an array's frames show.
struct Window {
    x: BigInt,
    y: BigInt,
    size: Size,
}

impl<'a> Frames<'a> {
    pub fn new(
        spec: FrameSpec<'a>,
        start: &Document,
        target: &BigInt,
        stop: &Stop,
    ) -> Outcome<Self> {
        let universe = start.universe();
        let (next, generations) = (universe.generation().clone(), target - universe.generation());
        spec.check_size(&generations, &[], Size::new(0, 0))?;
        spec.destination(&numbered(spec.path, &next))?.check(start)?;
        if spec.is_numbered() {
            return Ok(Self { spec, next, array: None });
        }
        let window = match universe.size() {
            Some(size) => Window { x: 0.into(), y: 0.into(), size },
            None => Window::around_run(spec, universe, target, stop)?,
        };
        let output = spec.start_array(&generations, &[], window.size)?;
        Ok(Self { spec, next, array: Some((output, window)) })
    }

    /// Writes the frame that is [`next`](Self::next), or the last.
    pub fn record(&mut self, document: &mut Document) -> Outcome {
        self.next += self.spec.every;
        match &mut self.array {
            Some((output, window)) => window.write(document.universe(), output),
            None => {
                let path = numbered(self.spec.path, document.universe().generation());
                self.spec.destination(&path)?.write(document)
            }
        }
    }

    pub fn finish(self) -> Outcome {
        self.array.map_or(Ok(()), |(output, _)| output.finish())
    }
}

impl Window {
    /// The smallest that holds every frame, which a copy is run ahead to find.
    fn around_run(
        spec: FrameSpec,
        start: &Universe,
        target: &BigInt,
        stop: &Stop,
    ) -> Outcome<Self> {
        let (generations, mut stopped, mut covered) = (target - start.generation(), Ok(()), None);
        let mut window = Window { x: 0.into(), y: 0.into(), size: Size::new(0, 0) };
        let keep_going = |generation: &BigInt| {
            stopped = stop.check_at(generation, target);
            stopped.is_ok()
        };
        let include = |frame: &Universe| {
            covered = covered.take().into_iter().chain(frame.bounds()).reduce(Bounds::union);
            if let Some(Bounds { x, y, width, height }) = covered.clone() {
                let [width, height] = [width, height].map(|it| it.to_u64().unwrap_or(u64::MAX));
                window = Window { x, y, size: Size::new(width, height) };
            }
            spec.check_size(&generations, &[], window.size).map(drop)
        };
        let all = start.generation().clone()..=target.clone();
        start.try_clone()?.frames(all, spec.every, keep_going, include)?;
        stopped?;
        let Window { x, y, size } = &window;
        note(format_args!("the frames show {size} cells from ({x}, {y})"));
        Ok(window)
    }

    fn write(&self, universe: &Universe, output: &mut RawOutput) -> Outcome {
        let (Size { width, height }, mut cells) = (self.size, Vec::new());
        let rows = (PIECE_CELLS / width.max(1)).max(1);
        for top in (0..height).step_by(rows as usize) {
            for left in (0..width).step_by(PIECE_CELLS as usize) {
                let piece = Size::new(PIECE_CELLS.min(width - left), rows.min(height - top));
                cells.resize((piece.width * piece.height) as usize, 0);
                universe.copy_states(&self.x + left, &self.y + top, piece, &mut cells)?;
                output.write(&cells)?;
            }
        }
        Ok(())
    }
}
