//! Reads BulletML from XML.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::Encoding;
use roxmltree::{Document, Node, ParsingOptions, TextPos};

use super::diagnostics::{FileId, SourceSpan, whole_file_error};
use super::document::BulletMlFile;
use super::files::Budget;
use super::sources::Sources;
use crate::defs::pattern::Element;
use crate::error::{did_you_mean, nearest};
use crate::{BulletMl, Error, limits};

const ATTRIBUTES: [&str; 2] = ["label", "type"];
/// The values of `type` that change what a direction, a speed or a document means.
const TYPES: [&str; 5] = ["aim", "absolute", "relative", "sequence", "horizontal"];
/// Windows' names for its East Asian code pages, which the Encoding Standard lacks.
const CODE_PAGES: [(&str, &str); 4] = [
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
    ("cp950", "big5"),
];

impl BulletMl {
    /// Reads a BulletML document from XML, in the encoding that the XML declares. Errors show
    /// `name` as the name of the file.
    ///
    /// ```
    /// use enfilade::{Arsenal, BulletMl, Definitions, PatternDef, ProjectileDef};
    ///
    /// let xml = b"<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>";
    /// let pattern = PatternDef {
    ///     projectile: Some("orb".into()),
    ///     bulletml: Some(BulletMl::parse("single.xml", xml)?),
    ///     ..PatternDef::default()
    /// };
    /// let definitions = Definitions::default().projectile("orb", ProjectileDef::default());
    /// let arsenal = Arsenal::new(definitions.pattern("single", pattern))?;
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`] if the bytes are not well-formed XML in their encoding, are not valid
    /// BulletML, or pass one of the [`limits`]. The error gives the line of each fault.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let path = Path::new(name);
        let whole_file = |message| whole_file_error(path, message);
        let mut sources = Sources::default();
        let spent = sources.files.spend(path, Budget::Text, bytes.len());
        spent.map_err(whole_file)?;
        match parse(&mut sources, path, bytes).map_err(whole_file)? {
            Some(file) => Ok(file.document),
            None => Err(sources.error()),
        }
    }
}

/// A [`ReadBulletMl`](super::document::ReadBulletMl).
pub(super) fn read_file(
    sources: &mut Sources,
    path: &Path,
) -> Result<Option<BulletMlFile>, String> {
    let bytes = sources.files.read(path, Budget::Text)?;
    parse(sources, path, &bytes)
}

fn parse(sources: &mut Sources, path: &Path, bytes: &[u8]) -> Result<Option<BulletMlFile>, String> {
    let text = decode(path, bytes)?;
    let id = sources.map.add(path, &text);
    let file = match parse_elements(id, sources.map.text(id)) {
        Ok(file) => file,
        Err(XmlError { offset, message }) => {
            sources.fault(SourceSpan::new(id, offset..offset + 1), message);
            return Ok(None);
        }
    };
    // It is compiled here only to find its faults, so the name and the projectile do not matter.
    let (_, mut faults) = file.document.compile("", 0, &mut sources.operations);
    if faults.is_empty() {
        faults.extend(lack_of_top(&file.document.0));
    }
    if faults.is_empty() {
        return Ok(Some(file));
    }
    for (element, message) in faults {
        sources.fault(file.spans[element], message);
    }
    Ok(None)
}

/// The fault of a document that would do nothing. It is no fault of compiling, as a saved game may
/// hold such a document.
fn lack_of_top(elements: &[Element]) -> Option<(usize, String)> {
    if elements.iter().any(Element::is_top) {
        return None;
    }
    let problem =
        "<bulletml> has nothing to run: it needs an <action> whose label starts with `top`";
    Some((0, problem.to_owned()))
}

fn decode<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>, String> {
    let path = path.display();
    let label = declared_encoding(bytes).unwrap_or(b"UTF-8");
    let is_declared = |(page, _): &&(&str, &str)| label.eq_ignore_ascii_case(page.as_bytes());
    let label = CODE_PAGES
        .iter()
        .find(is_declared)
        .map_or(label, |(_, name)| name.as_bytes());
    let Some(declared) = Encoding::for_label(label) else {
        let label = label.escape_ascii();
        return Err(format!("{path} declares an unknown encoding `{label}`"));
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    let (text, encoding, is_malformed) = declared.output_encoding().decode(bytes);
    if is_malformed {
        return Err(format!(
            "{path} is not valid {}; declare the encoding that it is saved in",
            encoding.name()
        ));
    }
    Ok(text)
}

/// The value of `encoding` in an `<?xml ... ?>` declaration.
fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    const KEY: &[u8] = b"encoding";
    let rest = bytes.strip_prefix(b"<?xml")?;
    let declaration = rest.split(|&byte| byte == b'>').next()?;
    let mut parts = declaration.split(|byte| b"\"'".contains(byte));
    parts.find(|part| part.windows(KEY.len()).any(|word| word == KEY))?;
    parts.next()
}

/// A fault that stops the XML from being read.
struct XmlError {
    /// In bytes from the start of the text.
    offset: usize,
    message: String,
}

impl XmlError {
    fn new(offset: usize, message: String) -> Self {
        Self { offset, message }
    }
}

fn parse_elements(file: FileId, text: &str) -> Result<BulletMlFile, XmlError> {
    check_parse_cost(text)?;
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: limits::XML_NODES,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options);
    let document = document.map_err(|error| explain(&error, text))?;
    let nodes = || document.descendants().filter(Node::is_element);

    // This comes first, as counting descendants takes time in proportion to the depth.
    let is_too_deep = |node: &Node<'_, '_>| node.ancestors().nth(limits::DEPTH + 1).is_some();
    if let Some(node) = nodes().find(is_too_deep) {
        let message = format!("elements are nested past the limit of {}", limits::DEPTH);
        return Err(XmlError::new(node.range().start, message));
    }
    nodes().try_for_each(check_attributes)?;
    let elements: Vec<Element> = nodes().map(element_of).collect();
    let spans = nodes().map(|node| SourceSpan::new(file, node.range()));
    Ok(BulletMlFile {
        document: BulletMl(elements.into()),
        spans: spans.collect(),
    })
}

/// Refuses an attribute that was meant as one of BulletML's. Others are left to the tools that
/// wrote them.
fn check_attributes(node: Node<'_, '_>) -> Result<(), XmlError> {
    for attribute in node.attributes() {
        let name = attribute.name();
        if ATTRIBUTES.contains(&name) || attribute.namespace().is_some() {
            continue;
        }
        let holds_a_type = TYPES.contains(&attribute.value());
        let meant = nearest(name, ATTRIBUTES).or(holds_a_type.then_some("type"));
        if meant.is_some() {
            let element = node.tag_name().name();
            let hint = did_you_mean(meant);
            let message = format!("<{element}> has an unknown attribute `{name}`{hint}");
            return Err(XmlError::new(attribute.range().start, message));
        }
    }
    Ok(())
}

fn element_of(node: Node<'_, '_>) -> Element {
    let text_nodes = node.children().filter(Node::is_text);
    let text: String = text_nodes.filter_map(|child| child.text()).collect();
    // The first of a node's descendants is the node itself.
    let descendants = node.descendants().skip(1).filter(Node::is_element);
    Element {
        name: node.tag_name().name().to_owned(),
        label: node.attribute("label").map(str::to_owned),
        kind: node.attribute("type").map(str::to_owned),
        text: text.trim().to_owned(),
        descendants: descendants.count() as u32,
    }
}

fn explain(error: &roxmltree::Error, text: &str) -> XmlError {
    if *error == roxmltree::Error::NodesLimitReached {
        let limit = limits::XML_NODES;
        let message = format!("XML is limited to {limit} elements, comments and runs of text");
        return XmlError::new(0, message);
    }
    let message = format!("this is not well-formed XML: {error}");
    XmlError::new(byte_offset(text, error.pos()), message)
}

fn byte_offset(text: &str, position: TextPos) -> usize {
    let lines_before = text.split_inclusive('\n').take(position.row as usize - 1);
    let line_start: usize = lines_before.map(str::len).sum();
    let chars_before = text[line_start..].chars().take(position.col as usize - 1);
    line_start + chars_before.map(char::len_utf8).sum::<usize>()
}

/// Refuses text that would take the parser too long.
///
/// The parser expands entities to any size, and its time grows as the square of the number of
/// attributes and of namespaces. This searches all the text, comments included, so that nothing can
/// hide them.
fn check_parse_cost(text: &str) -> Result<(), XmlError> {
    const LIMIT: usize = limits::XML_ATTRIBUTES;
    if let Some(offset) = text.find("<!ENTITY") {
        let message = "BulletML cannot declare entities".to_owned();
        return Err(XmlError::new(offset, message));
    }
    if let Some((offset, _)) = text.match_indices("xmlns:").nth(LIMIT) {
        let message = format!("XML is limited to {LIMIT} declarations of namespace prefixes");
        return Err(XmlError::new(offset, message));
    }
    // No tag holds a `<`, even in quotes, so each of these pieces holds at most one tag.
    let mut offset = 0;
    for tag in text.split_inclusive('<') {
        let is_quoted = |value: &&str| value.trim_start().starts_with(['"', '\'']);
        if tag.split('=').filter(is_quoted).count() > LIMIT {
            let message = format!("an element is limited to {LIMIT} attributes");
            return Err(XmlError::new(offset, message));
        }
        offset += tag.len();
    }
    Ok(())
}
