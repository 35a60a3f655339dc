//! Turns this module's SVG into PNG, in two steps whose memory is known beforehand.

use resvg::{tiny_skia, usvg};

const LARGEST_SCALE: f32 = 2.0;
const LONGEST_SIDE: f32 = 4096.0;
/// What a tag takes once it is parsed, and what a text's outlines add. Both are measured, roughly.
const BYTES_A_TAG: usize = 700;
const BYTES_A_TEXT: usize = 4000;
/// Four channels, and the encoder's copy of them.
const BYTES_A_PIXEL: usize = 8;

/// A parsed picture, to be drawn at twice its size or as large as 4096 pixels allow.
pub struct Raster {
    tree: usvg::Tree,
    scale: f32,
    size: tiny_skia::IntSize,
}

impl Raster {
    /// Roughly the memory that [`Self::parse`] fills.
    pub fn bytes_to_parse(svg: &str) -> usize {
        svg.matches('<').count() * BYTES_A_TAG + svg.matches("<text").count() * BYTES_A_TEXT
    }

    /// Lays out the picture, with a built-in font.
    pub fn parse(svg: &str) -> Option<Self> {
        let outlined = super::lettering::outlined(svg)?;
        let tree = usvg::Tree::from_str(&outlined, &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;
        let scale = (LONGEST_SIDE / tree.size().width().max(tree.size().height())).min(LARGEST_SCALE);
        let size = tree.size().to_int_size().scale_by(scale)?;
        Some(Self { tree, scale, size })
    }

    /// The memory that [`Self::png`] adds.
    pub fn bytes_to_draw(&self) -> usize {
        self.size.width() as usize * self.size.height() as usize * BYTES_A_PIXEL
    }

    /// The contents of the file.
    pub fn png(&self) -> Option<Vec<u8>> {
        let mut pixels = tiny_skia::Pixmap::new(self.size.width(), self.size.height())?;
        resvg::render(&self.tree, tiny_skia::Transform::from_scale(self.scale, self.scale), &mut pixels.as_mut());
        pixels.encode_png().ok()
    }
}
