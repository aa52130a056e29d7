//! Draws a universe as a PNG of one generation, or as a GIF that loops over many.
//!
//! ```
//! use gliderun_formats::ReadOptions;
//! use gliderun_formats::picture::{PictureFormat, RenderOptions};
//!
//! let mut glider = ReadOptions::new().read("bo$2bo$3o!".as_bytes())?.into_universe();
//! let options = RenderOptions::new().with_generations(20).with_live_color("gold".parse()?);
//!
//! let mut gif = Vec::new();
//! options.write(&mut glider, &mut gif, PictureFormat::Gif, |_| true)?;
//! assert!(gif.starts_with(b"GIF89a"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advance;
mod animation;
mod checked_writer;
mod colors;
mod format;
mod framing;
mod lattice;
mod lzw;
mod options;
mod raster;
mod render;
mod scale;
mod still;

pub use colors::Color;
pub use format::PictureFormat;
pub use options::RenderOptions;
pub use render::Rendered;
pub use scale::Scale;
