//! From the bytes of a file to the text that the parser reads.
//!
//! Scenario files are pasted from bug reports and saved by all kinds of editor, so this accepts
//! UTF-8 and UTF-16, any line endings, and a Markdown fence around the whole.

use super::problem::{Position, Problem};

/// The most bytes that a caller should hand to [`decode`].
pub const MAX_FILE_SIZE: usize = 1 << 20;

/// The text of a file, with plain newlines and no byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes)?,
        _ => from_utf8(bytes)?,
    };
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    Ok(inside_fences(&text).unwrap_or(text))
}

fn from_utf16(bytes: &[u8], unit_of: fn([u8; 2]) -> u16) -> Result<String, Problem> {
    let (pairs, _odd_byte) = bytes.as_chunks();
    let units: Vec<_> = pairs.iter().copied().map(unit_of).collect();
    String::from_utf16(&units)
        .map_err(|_| Position::START.problem("this is broken UTF-16; save the file as UTF-8"))
}

fn from_utf8(bytes: &[u8]) -> Result<String, Problem> {
    String::from_utf8(bytes.to_vec()).map_err(|error| {
        let readable = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
        Position::end_of(&readable).problem("this is not UTF-8; save the file as UTF-8")
    })
}

/// The content of a Markdown code block, if the text is nothing but one. Blank lines take the
/// place of the opening fence, so that line numbers in messages are still those of the file.
fn inside_fences(text: &str) -> Option<String> {
    let (_language, rest) = text.trim().strip_prefix("```")?.split_once('\n')?;
    let (body, after_fence) = rest.rsplit_once("\n```")?;
    if !after_fence.chars().all(|c| c == '`') {
        return None;
    }
    let before_fence = &text[..text.len() - text.trim_start().len()];
    let lines_before_body = before_fence.matches('\n').count() + 1;
    Some(format!("{}{body}\n", "\n".repeat(lines_before_body)))
}
