//! Pictures as SVG, and as PNG by drawing that SVG.

mod board;
mod figures;
mod plot;

pub use board::{board, sheet};
pub use plot::plot;

/// Makes text safe inside an element or an attribute, of SVG or of HTML.
pub fn escape(text: &str) -> String {
    let escaped = |symbol: char| match symbol {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(symbol)),
        _ if symbol.is_control() && symbol != '\n' => String::new(),
        _ => symbol.to_string(),
    };
    text.chars().map(escaped).collect()
}

fn document(width: f64, height: f64, title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" role=\"img\" \
         font-family=\"'DejaVu Sans', Verdana, sans-serif\" text-anchor=\"middle\"><title>{}</title>\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fffdf8\"/>{body}</svg>\n",
        escape(title)
    )
}

fn text(x: f64, y: f64, size: f64, style: &str, text: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" {style}>{}</text>", escape(text))
}

/// Draws one of this module's pictures with a built-in font, at twice its size or as large as 4096 pixels allow.
#[cfg(feature = "png")]
pub fn png(svg: &str) -> Option<Vec<u8>> {
    use resvg::{tiny_skia, usvg};

    let font = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts
    });
    let resolvers = usvg::Resolvers { font: &font, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).ok()?;
    let scale = (4096.0 / tree.size().width().max(tree.size().height())).min(2.0);
    let size = tree.size().to_int_size().scale_by(scale)?;
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().ok()
}
