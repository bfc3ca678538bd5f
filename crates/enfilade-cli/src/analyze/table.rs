//! Text in columns.

use std::io::{Result, Write};

pub fn row(first: &str, rest: impl Iterator<Item = String>) -> Vec<String> {
    std::iter::once(first.to_owned()).chain(rest).collect()
}

/// Prints rows of equal length, with each column aligned to the right.
pub fn print(out: &mut impl Write, indent: usize, rows: &[Vec<String>]) -> Result<()> {
    let column_width = |column: usize| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.max().unwrap_or(0)
    };
    for row in rows {
        let mut cells = Vec::new();
        for (column, cell) in row.iter().enumerate() {
            let width = column_width(column);
            cells.push(format!("{cell:>width$}"));
        }
        writeln!(out, "{:indent$}{}", "", cells.join("   ").trim_end())?;
    }
    Ok(())
}
