//! Reads the numbers that a glTF accessor describes from its buffer.

use std::collections::BTreeMap;

use super::json::{self, Integer};
use crate::limits;

/// The type of each number in an accessor.
#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: usize) -> Option<Self> {
        match code {
            5120 => Some(Self::I8),
            5121 => Some(Self::U8),
            5122 => Some(Self::I16),
            5123 => Some(Self::U16),
            5125 => Some(Self::U32),
            5126 => Some(Self::F32),
            _ => None,
        }
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The value that stands for 1 in a normalised accessor.
    fn full_scale(self) -> f64 {
        match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 | Self::F32 => 1.0,
        }
    }

    /// Reads one number from the start of `bytes`.
    fn decode(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

/// Reads a file's accessors, within [`limits::MODEL_CORNERS`].
pub struct Reader<'a> {
    pub root: &'a json::Root,
    pub buffers: &'a [&'a [u8]],
    /// How much of the limit has been used.
    pub corners_spent: &'a mut usize,
}

impl<'a> Reader<'a> {
    /// An accessor's elements, which count toward the limit.
    pub fn read<const K: usize>(&mut self, index: Integer) -> Result<Elements<'a, K>, String> {
        let accessor = json::get("accessor", &self.root.accessors, index)?;
        self.spend(accessor.count.0)?;
        let elements = self.elements_of(accessor);
        elements.map_err(|problem| format!("accessor {} {problem}", index.0))
    }

    pub fn spend(&mut self, corners: usize) -> Result<(), String> {
        *self.corners_spent = self.corners_spent.saturating_add(corners);
        if *self.corners_spent > limits::MODEL_CORNERS {
            return Err(format!(
                "it passes the limit of {} vertices and triangle corners in a scene",
                limits::MODEL_CORNERS
            ));
        }
        Ok(())
    }

    fn elements_of<const K: usize>(
        &self,
        accessor: &json::Accessor,
    ) -> Result<Elements<'a, K>, String> {
        let layout = Layout {
            byte_offset: accessor.byte_offset.0,
            component_type: accessor.component_type.0,
            is_normalized: accessor.normalized,
            count: accessor.count.0,
        };
        let dense = accessor.buffer_view.map(|view| self.array(view, layout));
        let sparse = accessor.sparse.as_ref();
        let replacements = sparse.map(|sparse| self.replacements(sparse, layout));
        Ok(Elements {
            count: layout.count,
            dense: dense.transpose()?,
            replacements: replacements.transpose()?.unwrap_or_default(),
        })
    }

    /// `dense` is the layout of the accessor's own elements.
    fn replacements<const K: usize>(
        &self,
        sparse: &json::Sparse,
        dense: Layout,
    ) -> Result<BTreeMap<usize, [f64; K]>, String> {
        let count = sparse.count.0;
        if count > dense.count {
            return Err(format!("replaces {count} elements, of {}", dense.count));
        }
        let index_layout = Layout {
            byte_offset: sparse.indices.byte_offset.0,
            component_type: sparse.indices.component_type.0,
            is_normalized: false,
            count,
        };
        let value_layout = Layout {
            byte_offset: sparse.values.byte_offset.0,
            count,
            ..dense
        };
        let indices = self.array::<1>(sparse.indices.buffer_view, index_layout)?;
        let values = self.array::<K>(sparse.values.buffer_view, value_layout)?;

        let mut replacements = BTreeMap::new();
        for number in 0..count {
            let [index] = indices.get(number);
            if index as usize >= dense.count {
                return Err(format!("replaces element {index}, of {}", dense.count));
            }
            replacements.insert(index as usize, values.get(number));
        }
        Ok(replacements)
    }

    fn array<const K: usize>(&self, view: Integer, layout: Layout) -> Result<Array<'a, K>, String> {
        let missing = |problem: String| format!("cannot be read, as {problem}");
        let view = json::get("buffer view", &self.root.buffer_views, view).map_err(missing)?;
        let buffer = json::get("buffer", self.buffers, view.buffer).map_err(missing)?;
        let code = layout.component_type;
        let Some(component) = Component::from_code(code) else {
            return Err(format!("has the unknown component type {code}"));
        };

        let element_size = K * component.size();
        let stride = view.byte_stride.map_or(element_size, |stride| stride.0);
        let bytes = layout.bytes_in(view, buffer, stride, element_size);
        Ok(Array {
            bytes: bytes.ok_or("runs past the end of its buffer")?,
            stride,
            component,
            is_normalized: layout.is_normalized,
        })
    }
}

/// The elements of an accessor, of `K` numbers each.
pub struct Elements<'a, const K: usize> {
    count: usize,
    /// With none, every element is zero.
    dense: Option<Array<'a, K>>,
    /// The sparse elements, by index.
    replacements: BTreeMap<usize, [f64; K]>,
}

impl<const K: usize> Elements<'_, K> {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = [f64; K]> {
        (0..self.count).map(|index| match (self.replacements.get(&index), &self.dense) {
            (Some(&replacement), _) => replacement,
            (None, Some(dense)) => dense.get(index),
            (None, None) => [0.0; K],
        })
    }
}

/// Where elements lie in a buffer view, and how their numbers are written.
#[derive(Clone, Copy)]
struct Layout {
    byte_offset: usize,
    component_type: usize,
    is_normalized: bool,
    count: usize,
}

impl Layout {
    /// The bytes from the first element to the end of the last, if the buffer has them all.
    fn bytes_in<'a>(
        self,
        view: &json::BufferView,
        buffer: &'a [u8],
        stride: usize,
        element_size: usize,
    ) -> Option<&'a [u8]> {
        let from_view = buffer.get(view.byte_offset.0..)?;
        let from_first = from_view.get(self.byte_offset..view.byte_length.0)?;
        let last_start = self.count.saturating_sub(1).checked_mul(stride)?;
        from_first.get(..last_start.checked_add(element_size)?)
    }
}

/// Elements of `K` numbers each, which are all known to lie inside their buffer.
struct Array<'a, const K: usize> {
    /// Starts at the first element.
    bytes: &'a [u8],
    /// The bytes from the start of one element to the start of the next.
    stride: usize,
    component: Component,
    is_normalized: bool,
}

impl<const K: usize> Array<'_, K> {
    fn get(&self, index: usize) -> [f64; K] {
        let start = index * self.stride;
        std::array::from_fn(|axis| self.number_at(start + axis * self.component.size()))
    }

    fn number_at(&self, offset: usize) -> f64 {
        let number = self.component.decode(&self.bytes[offset..]);
        if self.is_normalized {
            (number / self.component.full_scale()).max(-1.0)
        } else {
            number
        }
    }
}
