//! Reads any bytes as edits to a MessagePack document, so that nearly every input gets past the
//! decoder.

use std::collections::BTreeMap;

use rmpv::Value;

/// The number of input bytes that make one edit.
pub const EDIT_SIZE: usize = 6;
const MAX_EDITS: usize = 8;
/// A choice from here up, which is one in eight, copies a value of any type from a sibling.
const FIRST_COPYING_CHOICE: usize = 224;

const INTEGERS: [i128; 13] = [
    0,
    1,
    2,
    3,
    7,
    255,
    1000,
    -1,
    i32::MAX as i128,
    u32::MAX as i128,
    i64::MAX as i128,
    i64::MIN as i128,
    u64::MAX as i128,
];
const FLOATS: [f64; 14] = [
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

/// The index of each child on the way from the root to a value.
type Path = Vec<usize>;

/// One edit. Each index is taken modulo the number of things that it chooses from.
struct Edit {
    field: usize,
    instance: usize,
    /// Chooses what is done to the value.
    choice: usize,
    /// Another instance of the same field, whose value may be copied.
    sibling: usize,
}

impl Edit {
    fn decode(bytes: [u8; EDIT_SIZE]) -> Self {
        Self {
            field: u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            instance: u16::from_le_bytes([bytes[2], bytes[3]]).into(),
            choice: bytes[4].into(),
            sibling: bytes[5].into(),
        }
    }
}

pub struct Document {
    root: Value,
    /// For each field, the paths to its instances. An edit picks a field first, so rare fields are
    /// edited as often as common ones.
    fields: Vec<Vec<Path>>,
}

impl Document {
    /// Only the fields whose dotted names pass `is_editable` will be edited.
    pub fn new(root: Value, is_editable: impl Fn(&str) -> bool) -> Self {
        let mut fields = BTreeMap::new();
        collect_fields(&root, String::new(), &mut Path::new(), &mut fields);
        fields.retain(|name, _| is_editable(name));
        Self {
            root,
            fields: fields.into_values().collect(),
        }
    }

    /// A copy of the document, with the edits that `bytes` encode.
    pub fn edited(&self, bytes: &[u8]) -> Value {
        let mut root = self.root.clone();
        let (chunks, _) = bytes.as_chunks::<EDIT_SIZE>();
        for &chunk in chunks.iter().take(MAX_EDITS) {
            let edit = Edit::decode(chunk);
            let paths = &self.fields[edit.field % self.fields.len()];
            // An earlier edit may have removed either value.
            let sibling = value_at(&mut root, &paths[edit.sibling % paths.len()]).cloned();
            if let Some(sibling) = sibling
                && let Some(value) = value_at(&mut root, &paths[edit.instance % paths.len()])
            {
                change(value, edit.choice, sibling);
            }
        }
        root
    }
}

/// Adds the paths of `value` and of everything in it to `fields`, under their dotted names. The
/// items of an array all have one name.
fn collect_fields(
    value: &Value,
    name: String,
    path: &mut Path,
    fields: &mut BTreeMap<String, Vec<Path>>,
) {
    let children: Vec<(&str, &Value)> = match value {
        Value::Array(items) => items.iter().map(|item| ("", item)).collect(),
        Value::Map(entries) => entries
            .iter()
            .map(|(key, value)| (key.as_str().unwrap_or(""), value))
            .collect(),
        _ => Vec::new(),
    };
    for (index, (key, child)) in children.into_iter().enumerate() {
        path.push(index);
        collect_fields(child, format!("{name}.{key}"), path, fields);
        path.pop();
    }
    fields.entry(name).or_default().push(path.clone());
}

fn value_at<'a>(root: &'a mut Value, path: &[usize]) -> Option<&'a mut Value> {
    let mut value = root;
    for &index in path {
        value = match value {
            Value::Array(items) => items.get_mut(index)?,
            Value::Map(entries) => &mut entries.get_mut(index)?.1,
            _ => return None,
        };
    }
    Some(value)
}

fn change(value: &mut Value, choice: usize, sibling: Value) {
    if choice >= FIRST_COPYING_CHOICE {
        *value = sibling;
        return;
    }
    let float = FLOATS[choice % FLOATS.len()];
    match value {
        Value::F32(number) => *number = float as f32,
        Value::F64(number) => *number = float,
        Value::Integer(_) => {
            let integer = INTEGERS[choice % INTEGERS.len()];
            *value = match i64::try_from(integer) {
                Ok(signed) => signed.into(),
                Err(_) => (integer as u64).into(),
            };
        }
        Value::Boolean(flag) => *flag = !*flag,
        Value::Array(items) => match choice % 3 {
            0 => items.extend(items.first().cloned()),
            1 => items.reverse(),
            _ => {
                items.pop();
            }
        },
        Value::Map(_) if choice.is_multiple_of(2) => *value = Value::Nil,
        _ => *value = sibling,
    }
}
