//! Markdown in which text stays text.

pub fn escaped(text: &str) -> String {
    let escape = |c: char| {
        if "\\*_[]<>|&`~$".contains(c) {
            format!("\\{c}")
        } else {
            c.to_string()
        }
    };
    text.replace(['\n', '\r'], " ")
        .chars()
        .map(escape)
        .collect()
}

pub fn fenced(language: &str, text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// `summary` is HTML, so it must be the harness's own words.
pub fn folded(summary: &str, markdown: &str) -> String {
    format!("<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>")
}

/// The first row is the head. Cells are text.
pub fn table(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| {
        row.iter()
            .map(|cell| format!("| {} ", escaped(cell)))
            .collect::<String>()
            + "|"
    };
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    if let Some(head) = rows.first() {
        lines.insert(1, "| --- ".repeat(head.len()) + "|");
    }
    lines.join("\n")
}
