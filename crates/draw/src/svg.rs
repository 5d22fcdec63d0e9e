use std::fmt::{self, Write};

use askama::filters::{Escaper, Html};

use crate::scene::{Paint, Rgb, Scene, Shape, printable};

pub(crate) const FONTS: &str = "'DejaVu Sans', Verdana, sans-serif";

/// A whole picture, which also works inside a page.
pub(crate) fn document(scene: &Scene, title: &str) -> String {
    let Scene { width, height, .. } = scene;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"{FONTS}\"><title>{}</title><rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>",
        Escaped(title),
        elements(scene)
    )
}

pub(crate) fn elements(scene: &Scene) -> String {
    let mut text = String::new();
    scene.shapes.iter().try_for_each(|shape| element(&mut text, shape)).expect("writing to a string cannot fail");
    text
}

fn element(out: &mut String, shape: &Shape) -> fmt::Result {
    let round = |number: f32| (number * 100.0).round() / 100.0;
    let paint = |paint: Paint| match paint {
        Paint::Fill(colour) => format!("fill=\"{}\"", hex(colour)),
        Paint::Stroke(colour, width) => {
            format!("fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"", hex(colour), round(width))
        }
    };
    match shape {
        &Shape::Rect(numbers, with) => {
            let [x, y, width, height] = numbers.map(round);
            writeln!(out, "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {}/>", paint(with))
        }
        &Shape::Circle(numbers, with) => {
            let [x, y, radius] = numbers.map(round);
            writeln!(out, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {}/>", paint(with))
        }
        &Shape::Line(numbers, colour, width) => {
            let [x1, y1, x2, y2] = numbers.map(round);
            writeln!(out, "<path d=\"M{x1} {y1}L{x2} {y2}\" {}/>", paint(Paint::Stroke(colour, width)))
        }
        Shape::Text(text) => {
            let [x, y, size] = [text.x, text.baseline, text.size].map(round);
            let anchor = if text.is_centred { " text-anchor=\"middle\"" } else { "" };
            let fill = paint(Paint::Fill(text.colour));
            writeln!(
                out,
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{anchor} {fill}>{}</text>",
                Escaped(&text.content)
            )
        }
    }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Html.write_escaped_str(f, &printable(self.0).collect::<String>())
    }
}
