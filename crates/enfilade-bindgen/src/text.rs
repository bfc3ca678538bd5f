//! Helpers for writing source code.

/// The text of each item, with nothing between.
pub fn concat<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect()
}

/// The texts, with commas between.
pub fn commas(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().collect::<Vec<_>>().join(", ")
}

/// Each line with a prefix and a line end.
pub fn prefixed(prefix: &str, lines: &[String]) -> String {
    concat(lines, |line| format!("{prefix}{line}\n"))
}

/// A `/** */` comment.
pub fn block_comment(indent: &str, lines: &[String]) -> String {
    match lines {
        [] => String::new(),
        [line] => format!("{indent}/** {line} */\n"),
        _ => {
            let body = prefixed(&format!("{indent} * "), lines);
            format!("{indent}/**\n{body}{indent} */\n")
        }
    }
}

/// Breaks text at spaces, into lines that fit in 100 columns as an indented comment.
pub fn wrap(text: &str) -> Vec<String> {
    const WIDTH: usize = 92;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= WIDTH => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
