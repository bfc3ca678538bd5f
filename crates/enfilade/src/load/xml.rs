//! Reads BulletML from XML.

use std::path::Path;

use encoding_rs::Encoding;
use roxmltree::ParsingOptions;

use super::files::Budget;
use super::sources::{Place, Sources, whole_file_error};
use crate::pattern::{Element, Tagged};
use crate::{BulletMl, Error, limits};

impl BulletMl {
    /// Reads a document, in the encoding that it declares. `name` stands for it in errors.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let (mut sources, path) = (Sources::default(), Path::new(name));
        let read = sources
            .files
            .count(path, Budget::Text, bytes.len())
            .and_then(|()| sources.parse_bulletml(path, bytes));
        let document = read.map_err(|message| whole_file_error(path, message))?;
        sources.verdict().and(
            document
                .map(|(document, _)| document)
                .ok_or(Error::Load(Vec::new())),
        )
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    let declaration = bytes
        .strip_prefix(b"<?xml")?
        .split(|&byte| byte == b'>')
        .next()?;
    let mut parts = declaration.split(|byte| b"\"'".contains(byte));
    parts.find(|part| part.windows(8).any(|word| word == b"encoding"))?;
    parts.next()
}

impl Sources {
    /// Also gives each element's place. An error is a fault of the file as a whole. `None` means that faults have been
    /// noted in it.
    pub(super) fn parse_bulletml(
        &mut self,
        path: &Path,
        bytes: &[u8],
    ) -> Result<Option<(BulletMl, Vec<Place>)>, String> {
        let label = declared_encoding(bytes).unwrap_or(b"UTF-8");
        let unknown = || {
            format!(
                "{} declares an unknown encoding `{}`",
                path.display(),
                label.escape_ascii()
            )
        };
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        let (text, encoding, is_malformed) = Encoding::for_label(label)
            .ok_or_else(unknown)?
            .output_encoding()
            .decode(bytes);
        if is_malformed {
            return Err(format!(
                "{} is not valid {}; declare the encoding that it is saved in",
                path.display(),
                encoding.name()
            ));
        }
        let file = self.add(path, &text);
        let (elements, places) = match elements_of(self.text(file)) {
            Ok(read) => read,
            Err((start, message)) => {
                self.fault(Place::new(file, start..start + 1), message);
                return Ok(None);
            }
        };
        let places: Vec<Place> = places
            .into_iter()
            .map(|bytes| Place::new(file, bytes))
            .collect();
        let document = BulletMl(elements.into());
        let faults = document.compile("", 0, &mut self.operations).1;
        for (element, message) in &faults {
            self.fault(places[*element], message);
        }
        Ok(faults.is_empty().then_some((document, places)))
    }
}

/// The elements in document order, and where each is. An error has its byte offset.
fn elements_of(text: &str) -> Result<(Vec<Element>, Vec<std::ops::Range<usize>>), Tagged> {
    check_cost(text)?;
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: limits::XML_NODES,
        ..ParsingOptions::default()
    };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        if error == roxmltree::Error::NodesLimitReached {
            return (
                0,
                format!(
                    "XML is limited to {} elements, comments and runs of text",
                    limits::XML_NODES
                ),
            );
        }
        let line: usize = text
            .split_inclusive('\n')
            .take(error.pos().row as usize - 1)
            .map(str::len)
            .sum();
        let column: usize = text[line..]
            .chars()
            .take(error.pos().col as usize - 1)
            .map(char::len_utf8)
            .sum();
        (
            line + column,
            format!("this is not well-formed XML: {error}"),
        )
    })?;
    let elements = || document.descendants().filter(|node| node.is_element());
    if let Some(deep) =
        elements().find(|element| element.ancestors().nth(limits::DEPTH + 1).is_some())
    {
        return Err((
            deep.range().start,
            format!("elements are nested past the limit of {}", limits::DEPTH),
        ));
    }
    let read = |node: roxmltree::Node<'_, '_>| {
        let element = Element {
            name: node.tag_name().name().to_owned(),
            label: node.attribute("label").map(Into::into),
            kind: node.attribute("type").map(Into::into),
            text: node
                .children()
                .filter(|child| child.is_text())
                .filter_map(|child| child.text())
                .collect::<String>()
                .trim()
                .to_owned(),
            descendants: node
                .descendants()
                .filter(|descendant| descendant.is_element())
                .count() as u32
                - 1,
        };
        (element, node.range())
    };
    Ok(elements().map(read).unzip())
}

/// The parser expands entities without limit on their size, and its work grows as the square of attributes and of
/// namespaces. They are looked for everywhere, comments included, so that nothing can hide them.
fn check_cost(text: &str) -> Result<(), Tagged> {
    const MOST: usize = limits::XML_ATTRIBUTES;
    if let Some(start) = text.find("<!ENTITY") {
        return Err((start, "BulletML cannot declare entities".into()));
    } else if let Some((start, _)) = text.match_indices("xmlns:").nth(MOST) {
        return Err((
            start,
            format!("XML is limited to {MOST} declarations of namespace prefixes"),
        ));
    }
    let mut start = 0;
    // No tag holds a `<`, even in quotes.
    for tag in text.split_inclusive('<') {
        if tag
            .split('=')
            .filter(|value| value.trim_start().starts_with(['"', '\'']))
            .nth(MOST)
            .is_some()
        {
            return Err((start, format!("an element is limited to {MOST} attributes")));
        }
        start += tag.len();
    }
    Ok(())
}
