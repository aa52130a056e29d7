//! `gliderun render`

use crate::exit::{Failure, Outcome, note};
use crate::input::InputArgs;
use crate::numbers;
use crate::output::check_picture_path;
use crate::paths::named_file;
use crate::progress::Progress;
use crate::resources::EngineArgs;
use crate::stop::{self, Stop};
use crate::target::TargetArgs;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gliderun::{BigInt, Bounds, Size};
use gliderun_formats::OutputFile;
use gliderun_formats::picture::{Color, PictureFormat, RenderOptions, Scale};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

const GENERATIONS_HELP: &str =
    "Advance N generations: a PNG shows where that ends, a GIF the way there";

#[derive(Args)]
#[command(mut_arg("generations", |arg| arg.default_value("0").help(GENERATIONS_HELP)))]
#[command(mut_arg("until", |arg| arg.help("Advance to generation G")))]
pub struct Render {
    /// The board's file [default: standard input]
    input: Option<PathBuf>,

    #[command(flatten)]
    target: TargetArgs,

    /// Stop after this long, such as 90s, 10m or 2h, with exit status 3
    #[arg(long, value_name = "T", value_parser = numbers::duration)]
    time_limit: Option<Duration>,

    /// The .png or .gif file to write [default: standard output, with --to]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// The picture's format [default: by its extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = PossibleValuesParser::new(["png", "gif"])
        .try_map(|name| name.parse::<PictureFormat>()))]
    to: Option<PictureFormat>,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    board: InputArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Picture")]
struct PictureArgs {
    /// Pixels to a cell, such as 8, or zoomed out 1/4 or 1/2^30 [default: fits --max-size]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    scale: Option<Scale>,

    /// Choose the largest scale, up to 16, that fits in so many pixels [default: 1024x1024]
    #[arg(long, value_name = "WxH", value_parser = numbers::size, conflicts_with = "scale")]
    max_size: Option<Size>,

    /// The cells to draw: left, top, width and height [default: the board, or all the pattern]
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    region: Option<Bounds>,

    /// The colour of live cells, such as gold or 1e90ff [default: white]
    #[arg(long, value_name = "COLOR", alias = "live-colour")]
    live_color: Option<Color>,

    /// The colour of dead cells [default: black]
    #[arg(long, value_name = "COLOR", alias = "dead-colour")]
    dead_color: Option<Color>,

    /// Draw lines between the cells
    #[arg(long)]
    grid: bool,

    /// Draw lines between the cells, in this colour
    #[arg(long, value_name = "COLOR", alias = "grid-colour")]
    grid_color: Option<Color>,

    /// Generations between the frames of a GIF [default: 1]
    #[arg(long, value_name = "K", value_parser = numbers::positive_count)]
    #[arg(allow_negative_numbers = true)]
    every: Option<BigInt>,

    /// A GIF's frames a second, at most 50 [default: 10]
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    fps: Option<f64>,
}

impl Render {
    pub fn execute(&self) -> Outcome {
        let deadline = stop::deadline(self.time_limit);
        let path = named_file(self.output.as_deref());
        let format = self.format(path)?;
        path.map(OutputFile::check).transpose()?;

        let mut universe = self.board.read(self.input.as_deref())?.into_universe();
        universe.set_engine(self.engine.engine)?;
        let start = universe.generation().clone();
        let target = self.target.generation(&start)?;
        let options = self.picture.options().with_generations(&target - &start);

        // A signal must not leave a temporary file behind. A stream has none, and may be stuck.
        let stop = match path {
            Some(_) => Stop::with_signals(deadline)?,
            None => Stop::without_signals(deadline),
        };
        let (mut progress, mut reached) = (Progress::new(&start, &target), start.clone());
        let mut stopped = Ok(());
        let keep_going = |generation: &BigInt| {
            if *generation < reached {
                progress = Progress::new(&start, &target);
            }
            reached.clone_from(generation);
            progress.show(generation);
            stopped = stop.check_at(generation, &target);
            stopped.is_ok()
        };
        let rendered = match path {
            Some(path) => options.save(&mut universe, path, Some(format), keep_going)?,
            None => options
                .write(&mut universe, io::stdout().lock(), format, keep_going)
                .map_err(Failure::of_writer)?,
        };
        progress.clear();
        rendered.iter().flat_map(|rendered| rendered.notes()).for_each(note);
        stopped
    }

    fn format(&self, path: Option<&Path>) -> Outcome<PictureFormat> {
        check_picture_path(path, self.input.as_deref())?;
        let advice = match self.to.or(path.and_then(PictureFormat::from_extension)) {
            None => "give -o FILE.png or -o FILE.gif, or choose a format with --to",
            Some(_) if path.is_none() && io::stdout().is_terminal() => {
                "a picture is binary: write it to a file with -o, or watch with `gliderun view`"
            }
            Some(PictureFormat::Png)
                if self.picture.every.is_some() || self.picture.fps.is_some() =>
            {
                "--every and --fps are for a gif: a png shows one generation"
            }
            Some(format) => return Ok(format),
        };
        Err(Failure::Usage(advice.to_owned()))
    }
}

impl PictureArgs {
    fn options(&self) -> RenderOptions {
        let mut options = RenderOptions::new().with_grid(self.grid);
        macro_rules! pass_on {
            ($($field:ident $method:ident),*) => {$(
                if let Some(value) = &self.$field {
                    options = options.$method(value.clone());
                }
            )*};
        }
        pass_on!(
            scale with_scale, max_size with_max_size, region with_region,
            live_color with_live_color, dead_color with_dead_color, grid_color with_grid_color,
            every with_every, fps with_fps
        );
        options
    }
}

fn region(text: &str) -> Result<Bounds, String> {
    let [x, y, width, height] = text.split(',').map(str::trim).collect::<Vec<_>>()[..] else {
        return Err("expected left, top, width and height, such as -20,-10,40,20".to_owned());
    };
    let coordinate = |text: &str| match text.strip_prefix('-') {
        Some(magnitude) => numbers::count(magnitude).map(|magnitude| -magnitude),
        None => numbers::count(text),
    };
    let side = |text: &str| numbers::positive_count(text).map_err(|why| format!("a side: {why}"));
    Ok(Bounds { x: coordinate(x)?, y: coordinate(y)?, width: side(width)?, height: side(height)? })
}
