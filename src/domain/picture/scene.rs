//! Lines, curves, discs and text, written as SVG that needs no script, style sheet or font.

use html_escape::encode_text;

use super::geometry::{Bounds, Curve, Point, point, rounded};

pub const INK: &str = "#22252b";
pub const QUIET: &str = "#61656e";
pub const FAINT: &str = "#c9c3b6";
pub const PAPER: &str = "#ffffff";
pub const BLUE: &str = "#2b5fc0";
pub const RED: &str = "#bf3b28";
pub const GREEN: &str = "#1f7a4d";
pub const GOLD: &str = "#f6d27a";

const MARGIN: f64 = 10.0;

/// Pens of different colours differ in their dashes too, for print in black and white.
#[derive(Debug, Clone, Copy)]
pub struct Pen {
    pub colour: &'static str,
    pub width: f64,
    /// The lengths of a dash and of the gap after it.
    pub dashes: Option<[f64; 2]>,
}

impl Pen {
    pub const fn solid(colour: &'static str, width: f64) -> Self {
        Self {
            colour,
            width,
            dashes: None,
        }
    }

    pub const fn dashed(self, dash: f64, gap: f64) -> Self {
        Self {
            dashes: Some([dash, gap]),
            ..self
        }
    }

    fn attributes(self) -> String {
        let Self { colour, width, .. } = self;
        let dashes =
            (self.dashes).map(|[dash, gap]| format!(r#" stroke-dasharray="{dash} {gap}""#));
        let dashes = dashes.unwrap_or_default();
        format!(r#"stroke="{colour}" stroke-width="{width}"{dashes}"#)
    }
}

/// A picture, which is as large as what has been drawn on it.
pub struct Scene {
    title: String,
    shapes: Vec<String>,
    pub(super) bounds: Bounds,
}

/// At least the width of this text in a common sans-serif font.
pub fn text_width(text: &str, size: f64) -> f64 {
    0.64 * size * text.chars().count() as f64
}

impl Scene {
    pub(super) fn new(title: String) -> Self {
        Self {
            title,
            shapes: Vec::new(),
            bounds: Bounds::EMPTY,
        }
    }

    pub(super) fn line(&mut self, corners: &[Point], pen: Pen) {
        self.bounds.include(corners.iter().copied(), pen.width);
        self.path(&polyline(corners), "none", pen);
    }

    pub(super) fn polygon(&mut self, corners: &[Point], fill: &str, pen: Pen) {
        self.bounds.include(corners.iter().copied(), pen.width);
        self.path(&(polyline(corners) + "Z"), fill, pen);
    }

    pub(super) fn curve(&mut self, curve: &Curve, pen: Pen) {
        self.bounds.include(curve.corners(), pen.width);
        self.path(&curve.to_string(), "none", pen);
    }

    pub(super) fn arrow(&mut self, curve: &Curve) {
        let (pen, tip) = (Pen::solid(QUIET, 1.2), curve.at(1.0));
        let barb = |turn| tip.away(curve.bearing(0.98) + turn, -7.0);
        self.curve(curve, pen);
        self.polygon(&[tip, barb(0.4), barb(-0.4)], QUIET, pen);
    }

    fn path(&mut self, path: &str, fill: &str, pen: Pen) {
        let pen = pen.attributes();
        (self.shapes).push(format!(r#"<path d="{path}" fill="{fill}" {pen}/>"#));
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f64, fill: &str, pen: Pen) {
        self.bounds.include([centre], radius + pen.width);
        let ([x, y, radius], pen) = ([centre.x, centre.y, radius].map(rounded), pen.attributes());
        let circle = format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {pen}/>"#);
        self.shapes.push(circle);
    }

    /// A level bar with round ends.
    pub(super) fn bar(&mut self, centre: Point, [width, height]: [f64; 2], fill: &str, pen: Pen) {
        let corner = centre.moved(-width / 2.0, -height / 2.0);
        (self.bounds).include([corner, corner.moved(width, height)], pen.width);
        let [x, y, width, height, radius] =
            [corner.x, corner.y, width, height, height / 2.0].map(rounded);
        self.shapes.push(format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}" {}/>"#,
            pen.attributes()
        ));
    }

    pub(super) fn text(&mut self, centre: Point, text: &str, size: f64, colour: &str) {
        let half = text_width(text, size) / 2.0;
        let corners = [centre.moved(-half, -size), centre.moved(half, size)];
        self.bounds.include(corners, 0.0);
        // The baseline is worked out here, since many programs ignore `dominant-baseline`.
        let [x, y] = [centre.x, centre.y + 0.35 * size].map(rounded);
        self.shapes.push(format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{}</text>"#,
            encode_text(text)
        ));
    }

    /// Text that ends just before `end`.
    pub(super) fn text_before(&mut self, end: Point, text: &str, size: f64, colour: &str) {
        let centre = end.moved(-6.0 - text_width(text, size) / 2.0, 0.0);
        self.text(centre, text, size, colour);
    }

    pub fn svg(&self) -> String {
        let (drawn, mut frame) = (self.bounds, Bounds::EMPTY);
        let corners = [
            point(drawn.left, drawn.top),
            point(drawn.right, drawn.bottom),
        ];
        frame.include(corners, MARGIN);
        let [x, y, width, height] = frame.view_box();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" width="{width}" height="{height}" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{PAPER}"/>
{}
</svg>
"#,
            encode_text(&self.title),
            self.shapes.join("\n")
        )
    }
}

fn polyline(corners: &[Point]) -> String {
    let corners: Vec<_> = corners.iter().map(Point::to_string).collect();
    format!("M{}", corners.join("L"))
}
