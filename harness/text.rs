//! Shaping text for people: making it safe to print, shortening it, and suggesting a word.

/// Text from Salt or from a file must not be able to steer a terminal, reorder a line or break XML.
pub fn printable(text: &str) -> String {
    let steers = |c: char| match c {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => c.is_control(),
    };
    text.replace(steers, "\u{fffd}")
}

/// The last `count` lines, without the blank ones at the end.
pub fn last_lines(text: &str, count: usize) -> String {
    let mut lines: Vec<_> = text.trim_end().lines().rev().take(count).collect();
    lines.reverse();
    lines.join("\n")
}

/// Shortens text to about `limit` bytes by leaving out its middle.
pub fn abridge(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    let (head, tail) = (
        text.floor_char_boundary(limit / 2),
        text.ceil_char_boundary(text.len() - limit / 2),
    );
    format!(
        "{}\n[... {} bytes left out ...]\n{}",
        &text[..head],
        tail - head,
        &text[tail..]
    )
}

/// Puts `by` spaces before each line.
pub fn indent(text: &str, by: usize) -> String {
    let margin = " ".repeat(by);
    let mut indented = String::new();
    for line in text.lines() {
        indented.extend([&margin, line, "\n"]);
    }
    indented.pop();
    indented
}

/// The choice that `word` most resembles, if it is close enough to be a mistyping of that.
pub fn likely_meant<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let likeness = |choice: &str| strsim::jaro_winkler(&word.to_lowercase(), choice);
    let best = choices
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) > 0.8).then_some(best)
}

/// Ends a complaint about `wrong` with the likely intended word, or else with all the choices.
pub fn suggestion<'a>(wrong: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<_> = choices.into_iter().collect();
    match likely_meant(wrong, &choices) {
        Some(best) => format!("did you mean `{best}`?"),
        None if choices.is_empty() => "there is none to choose from".to_owned(),
        None if choices.len() <= 24 => format!("the choices are {}", choices.join(", ")),
        None => "nothing has a similar name".to_owned(),
    }
}
