//! Times and sizes, in words.

/// Two or three significant digits.
pub fn roughly(value: f64) -> String {
    match value {
        ..9.95 => format!("{value:.1}"),
        ..1e6 => {
            let unit = 10f64.powf((value.log10().floor() - 2.0).max(0.0));
            format!("{:.0}", (value / unit).round() * unit)
        }
        ..1e280 => format!("{value:.1e}"),
        _ => "over 1e280".into(),
    }
}

fn in_largest_unit(value: f64, units: &[(f64, &str)]) -> String {
    let (size, name) = units.iter().rfind(|(size, _)| value >= 2.0 * size).unwrap_or(&units[0]);
    format!("{} {name}", roughly(value / size))
}

/// A time, from milliseconds to years.
pub fn seconds(seconds: f64) -> String {
    in_largest_unit(
        seconds,
        &[(1e-3, "ms"), (1.0, "s"), (60.0, "minutes"), (3600.0, "hours"), (86_400.0, "days"), (YEAR, "years")],
    )
}

/// An amount of memory.
pub fn bytes(bytes: f64) -> String {
    in_largest_unit(bytes, &[(1e3, "kB"), (1e6, "MB"), (1e9, "GB"), (1e12, "TB")])
}

/// In seconds.
pub const YEAR: f64 = 31_557_600.0;
