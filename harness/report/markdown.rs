//! Building blocks for Markdown, used by `summary.md` and by the report of a bisect.
//!
//! Both are pasted into issues and pull requests, and both quote Salt's output. These functions
//! make sure that quoted text is shown as it is, and cannot become a link, an image or HTML.

/// Escapes text for use within one line, such as a heading or a table's cell.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c == '\n' || c == '\r' {
            escaped.push(' ');
            continue;
        }
        if "\\*_[]<>|&`~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Makes a code block. Its fence is longer than any run of backticks in the text, so that the text
/// cannot end the block.
pub fn fenced(language: &str, text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// Makes a section that the reader can unfold. `summary` is HTML and is not escaped, so it must be
/// the harness's own words.
pub fn folded(summary: &str, markdown: &str) -> String {
    format!("<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>")
}

/// Makes a table whose first row is its heading. Every cell is escaped.
pub fn table(rows: &[Vec<String>]) -> String {
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let mut line = String::new();
        for cell in row {
            line += &format!("| {} ", escaped(cell));
        }
        lines.push(line + "|");
        if index == 0 {
            lines.push("| --- ".repeat(row.len()) + "|");
        }
    }
    lines.join("\n")
}
