//! A table that is only text, as CSV or Markdown, with a column of passwords.

use std::ops::Range;

use super::looks::is_placeholder;
use super::names::{Secrecy, secrecy};
use super::{Spans, run_end, run_start};

const LONGEST_HEADER: usize = 400;

/// Masks the cells below the word at `at`, if that is a heading. Gives where the table ends.
pub fn below(text: &[u8], at: usize, spans: &mut Spans) -> Option<usize> {
    let start = run_start(text, at, LONGEST_HEADER, |byte| byte != b'\n');
    let mut end = run_end(&text[..text.len().min(at + LONGEST_HEADER)], at, |byte| byte != b'\n');
    let header = &text[start..end];
    let delimiter = *b"|\t;,".iter().find(|delimiter| header.contains(delimiter))?;
    let headings = cells(text, start..end, delimiter);
    let column = headings.iter().position(|cell| cell.contains(&at))?;
    // Prose and code have commas too, but also longer parts, and other signs.
    let is_heading = |cell: &Range<usize>| {
        let name = &text[cell.clone()];
        name.split(|&byte| byte == b' ').count() <= 3 && !name.iter().any(|byte| b":=({.?!".contains(byte))
    };
    let name = String::from_utf8_lossy(&text[headings[column].clone()]);
    if secrecy(&name) != Secrecy::Password || !headings.iter().all(is_heading) {
        return None;
    }
    while text.get(end) == Some(&b'\n') {
        let line = end + 1..run_end(text, end + 1, |byte| byte != b'\n');
        let row = cells(text, line.clone(), delimiter);
        if row.len() != headings.len() {
            break;
        }
        let value = &text[row[column].clone()];
        let is_rule = value.iter().all(|byte| b"-:".contains(byte));
        spans.extend((!is_rule && !is_placeholder(value)).then(|| row[column].clone()));
        end = line.end;
    }
    Some(end)
}

/// Without the spaces and quotes around each.
fn cells(text: &[u8], line: Range<usize>, delimiter: u8) -> Vec<Range<usize>> {
    let is_padding = |byte: u8| b" \r\"`".contains(&byte);
    let mut is_quoted = false;
    let parts = text[line.clone()].split(|&byte| {
        is_quoted ^= byte == b'"';
        byte == delimiter && !is_quoted
    });
    let trimmed = |next: &mut usize, part: &[u8]| {
        let (start, end) = (*next, *next + part.len());
        *next = end + 1;
        let start = run_end(&text[..end], start, is_padding);
        Some(start..run_start(text, end, end - start, is_padding))
    };
    parts.scan(line.start, trimmed).collect()
}
