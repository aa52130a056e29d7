//! Reading, writing and drawing.

use std::io::Write;
use std::path::Path;

use gliderun::{BigInt, Bounds, Edge, Resources, Rule, Size, Universe};
use gliderun_formats::picture::{Color, PictureFormat, RenderOptions, Rendered, Scale};
use gliderun_formats::{Document, Error, ErrorKind, Format, OutputFile, ReadOptions, RuleSpec};

const GLIDER: &[u8] = b"bo$2bo$3o!";

#[test]
fn a_document_is_read_saved_and_opened() -> Result<(), Error> {
    let options = ReadOptions::new()
        .with_format(Format::Rle)
        .with_rule(Rule::LIFE)
        .with_rule("B36/S23".parse::<RuleSpec>()?)
        .with_edge(Some(Edge::Wrap))
        .with_size(Size::new(5, 5))
        .with_resources(Resources::default());
    let mut document: Document = options.read(GLIDER)?;
    document.universe_mut().advance(4).unwrap();
    document.add_comment("hello");
    assert_eq!((document.format(), document.default_format()), (Some(Format::Rle), Format::Rle));
    assert_eq!(document.notes().next(), None::<&str>);
    document.check_format(Format::Json)?;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.mc");
    document.save(&path, None::<Format>)?;
    let opened = ReadOptions::default().open(path)?;
    assert_eq!(opened.comments().collect::<Vec<&str>>(), ["hello"]);
    assert_eq!(opened.universe().rule().to_string(), "B36/S23");
    let (universe, mut text): (Universe, Vec<u8>) = (opened.into_universe(), Vec::new());
    Document::new(universe).write(&mut text, Format::Txt)?;
    assert_eq!(text, b"00000\n00000\n00010\n00001\n00111\n");
    Ok(())
}

#[test]
fn formats_keep_their_names() {
    use Format::{Apgcode, Cells, Csv, Json, Life105, Life106, Macrocell, Npy, Rle, Tsv, Txt};
    let formats = [Json, Csv, Tsv, Txt, Npy, Rle, Macrocell, Cells, Life106, Life105, Apgcode];
    let names = "json csv tsv txt npy rle mc cells life106 life105 apgcode".split(' ');
    let all: &'static [Format] = Format::ALL;
    for (index, (format, name)) in formats.into_iter().zip(names).enumerate() {
        assert_eq!((format.name(), name.parse().ok()), (name, Some(format)));
        assert_eq!((format.to_string(), format as usize), (name.into(), index));
        assert!(all.contains(&format));
    }
    assert_eq!(Format::from_extension("a.mc.gz"), Some(Macrocell));
    assert!(Csv.is_writable() && Rle.is_lossless() && !Csv.is_lossless());
}

#[test]
fn a_rule_may_name_its_grid() -> Result<(), Error> {
    let spec: RuleSpec = "b3s23:T30,20".parse()?;
    assert_eq!((spec.rule(), spec.has_grid()), (Rule::LIFE, true));
    assert_eq!((spec.size(), spec.edge()), (Some(Size::new(30, 20)), Some(Edge::Wrap)));
    assert_eq!(spec.to_string(), "B3/S23:T30,20");
    Ok(())
}

#[test]
fn an_error_says_where() {
    use ErrorKind::{Invalid, Io, Limit, Options, Unsupported};
    let error = ReadOptions::new().read(&b"0,1\n0,2\n"[..]).unwrap_err().with_path("a.csv");
    assert_eq!((error.kind(), error.path()), (Invalid, Some(Path::new("a.csv"))));
    assert_eq!((error.line(), error.column()), (Some(2_u64), Some(3_u64)));
    let error = ReadOptions::new().open("absent.rle").unwrap_err();
    assert_eq!(error.kind(), Io);
    assert_eq!(error.io_error().map(std::io::Error::kind), Some(std::io::ErrorKind::NotFound));
    assert_eq!([Io, Invalid, Unsupported, Limit, Options].map(|it| it as u8), [0, 1, 2, 3, 4]);
}

#[test]
fn an_output_file_appears_when_committed() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    OutputFile::check(&path)?;
    let mut file = OutputFile::create(&path)?;
    file.write_all(GLIDER).unwrap();
    assert!(!path.exists());
    file.commit()?;
    assert_eq!(std::fs::read(path).unwrap(), GLIDER);
    Ok(())
}

#[test]
fn a_universe_is_drawn() -> Result<(), Error> {
    const GOLD: Color = Color::rgb(255, 215, 0);
    let mut universe = ReadOptions::new().read(GLIDER)?.into_universe();
    let options = RenderOptions::new()
        .with_generations(4)
        .with_every(BigInt::from(2))
        .with_fps(5.0_f64)
        .with_region(Bounds { x: 0.into(), y: 0.into(), width: 5.into(), height: 6.into() })
        .with_max_size(Size::new(100, 100))
        .with_scale("4".parse::<Scale>()?)
        .with_live_color(GOLD)
        .with_dead_color("navy".parse()?)
        .with_grid(true)
        .with_grid_color("#333".parse()?);
    let mut gif = Vec::new();
    let rendered: Option<Rendered> =
        options.write(&mut universe, &mut gif, PictureFormat::Gif, |_: &BigInt| true)?;
    assert_eq!(rendered.unwrap().notes().next(), None::<&str>);
    assert_eq!((&gif[..10], universe.generation()), (&b"GIF89a\x15\0\x19\0"[..], &4.into()));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    options.save(&mut universe, &path, None::<PictureFormat>, |_: &BigInt| true)?;
    assert_eq!(PictureFormat::from_extension(&path), Some(PictureFormat::Png));
    assert!(std::fs::read(path).unwrap().starts_with(b"\x89PNG"));
    Ok(())
}
