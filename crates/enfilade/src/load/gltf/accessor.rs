//! Reads the numbers that a glTF accessor describes from its buffer.

use super::json::{self, Integer};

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

/// The elements of an accessor, of `K` numbers each. All are known to lie inside the buffer.
pub struct Elements<'a, const K: usize> {
    /// Starts at the first element.
    bytes: &'a [u8],
    /// The bytes from the start of one element to the start of the next.
    stride: usize,
    count: usize,
    component: Component,
    is_normalized: bool,
}

impl<'a, const K: usize> Elements<'a, K> {
    pub fn new(root: &json::Root, buffers: &[&'a [u8]], index: Integer) -> Result<Self, String> {
        let accessor = json::get("accessor", &root.accessors, index)?;
        let Integer(index) = index;
        let (Some(view), None) = (accessor.buffer_view, accessor.sparse) else {
            return Err(format!("accessor {index} is sparse; export it without"));
        };
        let view = json::get("buffer view", &root.buffer_views, view)?;
        let Integer(code) = accessor.component_type;
        let Some(component) = Component::from_code(code) else {
            return Err(format!(
                "accessor {index} has the unknown component type {code}"
            ));
        };
        let buffer = json::get("buffer", buffers, view.buffer)?;

        let element_size = K * component.size();
        let stride = view.byte_stride.map_or(element_size, |stride| stride.0);
        let Some(bytes) = bytes_of(accessor, view, buffer, stride, element_size) else {
            return Err(format!("accessor {index} runs past the end of its buffer"));
        };
        Ok(Self {
            bytes,
            stride,
            count: accessor.count.0,
            component,
            is_normalized: accessor.normalized,
        })
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = [f64; K]> {
        (0..self.count).map(|element| {
            let start = element * self.stride;
            std::array::from_fn(|axis| self.number_at(start + axis * self.component.size()))
        })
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

/// The bytes from an accessor's first element to the end of its last, if the buffer has them all.
fn bytes_of<'a>(
    accessor: &json::Accessor,
    view: &json::BufferView,
    buffer: &'a [u8],
    stride: usize,
    element_size: usize,
) -> Option<&'a [u8]> {
    let from_view = buffer.get(view.byte_offset.0..)?;
    let from_accessor = from_view.get(accessor.byte_offset.0..view.byte_length.0)?;
    let last_start = accessor.count.0.saturating_sub(1).checked_mul(stride)?;
    from_accessor.get(..last_start.checked_add(element_size)?)
}
