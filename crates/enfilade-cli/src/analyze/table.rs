//! Text in columns.

use std::io::{Result, Write};

pub fn row(first: &str, rest: impl Iterator<Item = String>) -> Vec<String> {
    std::iter::once(first.to_owned()).chain(rest).collect()
}

/// Each column is set to the right, under its heading in the first row.
pub fn print(out: &mut impl Write, indent: usize, rows: &[Vec<String>]) -> Result<()> {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    for row in rows {
        let cells: Vec<String> = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!("{cell:>0$}", width(column)))
            .collect();
        writeln!(out, "{:indent$}{}", "", cells.join("   ").trim_end())?;
    }
    Ok(())
}
