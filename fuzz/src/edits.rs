//! Reads any bytes as edits to a MessagePack document, so that nearly every input gets past the decoder.

use std::collections::BTreeMap;

use rmpv::Value;

/// The bytes of one edit: which field, which of its instances, and what to do to it.
pub const EDIT: usize = 6;

const WHOLE: [i64; 12] = [
    0,
    1,
    2,
    3,
    7,
    255,
    1000,
    -1,
    (1 << 31) - 1,
    (1 << 32) - 1,
    i64::MAX,
    i64::MIN,
];
const REAL: [f64; 14] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    1e-30,
    1e-4,
    1e6,
    1e9,
    -1e9,
    1e30,
    -3e38,
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
];

pub struct Document {
    root: Value,
    /// For each field, the ways to its instances. Rare fields are then edited as often as common ones.
    fields: Vec<Vec<Vec<usize>>>,
}

fn find<'a>(root: &'a mut Value, way: &[usize]) -> Option<&'a mut Value> {
    way.iter().try_fold(root, |value, &index| match value {
        Value::Array(items) => items.get_mut(index),
        Value::Map(entries) => entries.get_mut(index).map(|(_, value)| value),
        _ => None,
    })
}

fn index(
    value: &Value,
    field: String,
    way: &mut Vec<usize>,
    fields: &mut BTreeMap<String, Vec<Vec<usize>>>,
) {
    let children: Vec<(&str, &Value)> = match value {
        Value::Array(items) => items.iter().map(|item| ("", item)).collect(),
        Value::Map(entries) => entries
            .iter()
            .map(|(key, value)| (key.as_str().unwrap_or(""), value))
            .collect(),
        _ => Vec::new(),
    };
    for (place, (name, value)) in children.into_iter().enumerate() {
        way.push(place);
        index(value, format!("{field}.{name}"), way, fields);
        way.pop();
    }
    fields.entry(field).or_default().push(way.clone());
}

impl Document {
    /// Only the fields whose paths are `wanted` will be edited.
    pub fn new(root: Value, wanted: impl Fn(&str) -> bool) -> Self {
        let mut fields = BTreeMap::new();
        index(&root, String::new(), &mut Vec::new(), &mut fields);
        Self {
            root,
            fields: fields
                .into_iter()
                .filter(|(path, _)| wanted(path))
                .map(|(_, ways)| ways)
                .collect(),
        }
    }

    pub fn edited(&self, bytes: &[u8]) -> Value {
        let mut root = self.root.clone();
        for &[a, b, c, d, choice, other] in bytes.as_chunks::<EDIT>().0.iter().take(8) {
            let ways = &self.fields[usize::from(u16::from_le_bytes([a, b])) % self.fields.len()];
            let way = |number: usize| &ways[number % ways.len()];
            let sibling = find(&mut root, way(other.into())).cloned();
            let target = find(&mut root, way(u16::from_le_bytes([c, d]).into()));
            if let Some((value, sibling)) = target.zip(sibling) {
                edit(value, choice.into(), sibling);
            }
        }
        root
    }
}

/// `sibling` is what another instance of the same field holds.
fn edit(value: &mut Value, choice: usize, sibling: Value) {
    let (real, whole) = (REAL[choice % REAL.len()], WHOLE[choice % WHOLE.len()]);
    match value {
        _ if choice >= 224 => *value = sibling,
        Value::F32(number) => *number = real as f32,
        Value::F64(number) => *number = real,
        Value::Integer(_) => *value = whole.into(),
        Value::Boolean(flag) => *flag = !*flag,
        Value::Array(items) if choice.is_multiple_of(3) => items.extend(items.first().cloned()),
        Value::Array(items) if choice % 3 == 1 => items.reverse(),
        Value::Array(items) => _ = items.pop(),
        Value::Map(_) if choice.is_multiple_of(2) => *value = Value::Nil,
        _ => *value = sibling,
    }
}
