//! Replaces a picture's text with the outlines of its letters, for the rasteriser.
//!
//! The pictures hold only short lines of Latin and Cyrillic, which need no shaping. The rasteriser's own text layout
//! would add a sixth to the time that ferz takes to build.

use std::fmt::Write;

use resvg::usvg::roxmltree::{Document, Node};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The same picture with a path for each `<text>`, in a built-in font.
pub(super) fn outlined(svg: &str) -> Option<String> {
    let font = Face::parse(dejavu::sans::regular(), 0).ok()?;
    let document = Document::parse(svg).ok()?;
    let mut outlined = String::with_capacity(svg.len());
    let mut copied = 0;
    for text in document.descendants().filter(|node| node.has_tag_name("text")) {
        outlined += &svg[copied..text.range().start];
        outlined += "<path";
        // A path takes the colours, and ignores the attributes that only text has.
        for attribute in text.attributes() {
            outlined += " ";
            outlined += &svg[attribute.range()];
        }
        write!(outlined, " d=\"{}\"/>", outline(text, &font)?).ok()?;
        copied = text.range().end;
    }
    Some(outlined + &svg[copied..])
}

fn outline(text: Node, font: &Face) -> Option<String> {
    let number = |name: &str| text.attribute(name)?.parse::<f32>().ok();
    let scale = number("font-size")? / f32::from(font.units_per_em());
    let symbols = text.text().unwrap_or_default().chars();
    let glyphs: Vec<GlyphId> = symbols.map(|symbol| font.glyph_index(symbol).unwrap_or_default()).collect();
    let advance = |&glyph: &GlyphId| f32::from(font.glyph_hor_advance(glyph).unwrap_or(0)) * scale;
    let width: f32 = glyphs.iter().map(advance).sum();
    let left_of_anchor = match text.ancestors().find_map(|node| node.attribute("text-anchor")) {
        Some("middle") => width / 2.0,
        Some("end") => width,
        _ => 0.0,
    };

    let mut pen = Pen { path: String::new(), x: number("x")? - left_of_anchor, y: number("y")?, scale };
    for glyph in &glyphs {
        font.outline_glyph(*glyph, &mut pen);
        pen.x += advance(glyph);
    }
    Some(pen.path)
}

/// Writes a glyph as path data, with its origin at `x` and `y`.
struct Pen {
    path: String,
    x: f32,
    y: f32,
    scale: f32,
}

impl Pen {
    fn command(&mut self, letter: char, points: &[(f32, f32)]) {
        self.path.push(letter);
        for (x, y) in points {
            // A font's y runs upwards.
            _ = write!(self.path, "{:.2} {:.2} ", self.x + x * self.scale, self.y - y * self.scale);
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.command('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.command('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.command('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.command('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.command('Z', &[]);
    }
}
