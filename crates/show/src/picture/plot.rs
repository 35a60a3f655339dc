//! Answers against the size of the board, on a logarithmic scale.

use super::{document, text};

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 460.0;
const LEFT: f64 = 70.0;
const RIGHT: f64 = WIDTH - 30.0;
const TOP: f64 = 56.0;
/// Zero has no logarithm, so it gets a line of its own under the scale.
const ZERO: f64 = HEIGHT - 56.0;
const BOTTOM: f64 = ZERO - 28.0;

/// The logarithm of a decimal number of any length.
fn log10(digits: &str) -> Option<f64> {
    let head = digits.get(..digits.len().min(15))?;
    head.parse::<f64>().ok().filter(|&head| head > 0.0).map(|value| value.log10() + (digits.len() - head.len()) as f64)
}

/// Each point is a size and a decimal answer.
pub fn plot(title: &str, points: &[(u32, String)]) -> String {
    let first = points.first().map_or(0, |point| point.0);
    let last = points.last().map_or(0, |point| point.0);
    let decades = points.iter().filter_map(|point| log10(&point.1)).fold(1.0, f64::max).ceil() as usize;
    let x = |n: u32| LEFT + (RIGHT - LEFT) * (f64::from(n - first) + 0.5) / f64::from(last - first + 1);
    let y = |log: f64| BOTTOM - (BOTTOM - TOP) * log / decades as f64;
    let rule = |y: f64, label: &str| {
        format!(
            "<path d=\"M{LEFT} {y:.1}H{RIGHT}\" stroke=\"#ddd5c4\"/>{}",
            text(LEFT - 8.0, y + 4.0, 13.0, "text-anchor=\"end\"", label)
        )
    };
    let power = |decade: usize| match decade {
        0..=3 => 10u32.pow(decade as u32).to_string(),
        _ => "10"
            .chars()
            .chain(decade.to_string().bytes().filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'))))
            .collect(),
    };

    let mut body = text(WIDTH / 2.0, 28.0, (1.7 * WIDTH / title.chars().count() as f64).min(16.0), "", title)
        + &rule(ZERO, "0")
        + &text(WIDTH / 2.0, HEIGHT - 10.0, 14.0, "", "n");
    body.extend((0..=decades).step_by(decades.div_ceil(10)).map(|decade| rule(y(decade as f64), &power(decade))));
    body.extend(
        points
            .iter()
            .step_by(points.len().div_ceil(20).max(1))
            .map(|point| text(x(point.0), ZERO + 24.0, 13.0, "", &point.0.to_string())),
    );
    let placed: Vec<(f64, Option<f64>)> = points.iter().map(|(n, answer)| (x(*n), log10(answer).map(y))).collect();
    let segments = placed
        .windows(2)
        .filter_map(|pair| Some(format!("M{:.1} {:.1}L{:.1} {:.1}", pair[0].0, pair[0].1?, pair[1].0, pair[1].1?)));
    body += &format!("<path d=\"{}\" stroke=\"#1d4f91\" stroke-width=\"2\"/>", segments.collect::<String>());
    for (&(x, y), _) in placed.iter().zip(points).filter(|(_, point)| point.1.starts_with(|c: char| c.is_ascii_digit()))
    {
        let fill = if y.is_some() { "#1d4f91" } else { "#fffdf8" };
        body += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{:.1}\" r=\"4\" fill=\"{fill}\" stroke=\"#1d4f91\" stroke-width=\"2\"/>",
            y.unwrap_or(ZERO)
        );
    }
    document(WIDTH, HEIGHT, title, &body)
}
