//! The C ABI's types and calls, in a form that is independent of any language.

use heck::ToSnakeCase;

/// The lines of a doc comment.
#[derive(Clone, Default)]
pub struct Doc(pub Vec<String>);

impl Doc {
    /// Its lines, with the code between each pair of backticks replaced by what `respell` returns.
    pub fn lines(&self, respell: impl Fn(&str) -> String) -> Vec<String> {
        let mut lines = Vec::new();
        for line in &self.0 {
            let mut text = String::new();
            for (index, part) in line.split('`').enumerate() {
                let is_code = index % 2 == 1;
                if is_code {
                    text += &respell(part);
                } else {
                    text += part;
                }
            }
            lines.push(text);
        }
        lines
    }
}

/// A number or a bool, with its name in each language.
#[derive(PartialEq)]
pub struct Scalar {
    pub rust: &'static str,
    pub bytes: usize,
    pub c: &'static str,
    pub csharp: &'static str,
    pub typescript: &'static str,
    pub typed_array: &'static str,
}

const fn scalar(
    rust: &'static str,
    bytes: usize,
    [c, csharp, typescript, typed_array]: [&'static str; 4],
) -> Scalar {
    Scalar {
        rust,
        bytes,
        c,
        csharp,
        typescript,
        typed_array,
    }
}

pub static SCALARS: [Scalar; 8] = [
    scalar("bool", 1, ["bool", "bool", "boolean", "Uint8Array"]),
    scalar("u8", 1, ["uint8_t", "byte", "number", "Uint8Array"]),
    scalar("i32", 4, ["int32_t", "int", "number", "Int32Array"]),
    scalar("u32", 4, ["uint32_t", "uint", "number", "Uint32Array"]),
    scalar("u64", 8, ["uint64_t", "ulong", "bigint", "BigUint64Array"]),
    scalar("Count", 8, ["uint64_t", "long", "number", "BigUint64Array"]),
    scalar("f32", 4, ["float", "float", "number", "Float32Array"]),
    scalar("f64", 8, ["double", "double", "number", "Float64Array"]),
];

#[derive(Clone, PartialEq)]
pub enum Type {
    Scalar(&'static Scalar),
    /// A handle or a tag: 64 bits.
    Id(String),
    Enum(String),
    Struct(String),
    Maybe(Box<Type>),
    List(Box<Type>),
    Text,
    /// A pointer to an object. It is `generic` where the source writes it with its `N`.
    Object {
        name: String,
        generic: bool,
    },
}

impl Type {
    pub fn is_scalar(&self, rust_name: &str) -> bool {
        matches!(self, Self::Scalar(scalar) if scalar.rust == rust_name)
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object { .. })
    }

    pub fn is_generic_object(&self) -> bool {
        matches!(self, Self::Object { generic: true, .. })
    }

    /// The type that every call returns through its last parameter.
    pub fn failure() -> Self {
        Self::Struct("Failure".into())
    }
}

/// A field of a struct.
pub struct Field {
    pub doc: Doc,
    pub name: String,
    pub ty: Type,
}

/// A variant of an enum.
pub struct Variant {
    pub doc: Doc,
    pub name: String,
}

pub enum ItemKind {
    Id,
    Enum(Vec<Variant>),
    Struct(Vec<Field>),
    Object { generic: bool },
}

/// A named type.
pub struct Item {
    pub doc: Doc,
    pub name: String,
    pub kind: ItemKind,
}

/// How an argument is passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    Value,
    Shared,
    Mutable,
    /// As a pointer and a count.
    Slice,
}

pub struct Parameter {
    pub name: String,
    pub ty: Type,
    pub passing: Passing,
    pub optional: bool,
}

pub struct Call {
    pub doc: Doc,
    /// The object that it is a function of.
    pub owner: Option<String>,
    pub name: String,
    /// Whether its first parameter is its owner.
    pub is_method: bool,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
}

impl Call {
    pub fn symbol(&self) -> String {
        symbol(self.owner.as_deref().unwrap_or_default(), &self.name)
    }

    pub fn is_constructor(&self) -> bool {
        self.name == "new"
    }

    /// Its parameters, without a method's owner.
    pub fn arguments(&self) -> &[Parameter] {
        &self.parameters[usize::from(self.is_method)..]
    }
}

/// The name that a function is exported under.
pub fn symbol(owner: &str, name: &str) -> String {
    format!("enf_{owner}_{name}").to_snake_case()
}

/// A type's size and alignment in WebAssembly, in bytes.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: usize,
    pub align: usize,
}

pub struct Api {
    pub items: Vec<Item>,
    pub calls: Vec<Call>,
}

impl Api {
    pub fn item(&self, name: &str) -> &Item {
        self.items
            .iter()
            .find(|item| item.name == name)
            .expect("types are only made from items' names")
    }

    pub fn objects(&self) -> impl Iterator<Item = &Item> {
        self.items
            .iter()
            .filter(|item| matches!(item.kind, ItemKind::Object { .. }))
    }

    /// A struct's fields. Any other item has none.
    pub fn fields(&self, name: &str) -> &[Field] {
        match &self.item(name).kind {
            ItemKind::Struct(fields) => fields,
            _ => &[],
        }
    }

    pub fn calls_of<'a>(&'a self, owner: Option<&'a str>) -> impl Iterator<Item = &'a Call> {
        self.calls
            .iter()
            .filter(move |call| call.owner.as_deref() == owner)
    }

    /// Adds a type to a list, after the types that it contains, unless it is there already.
    pub fn collect_types(&self, ty: &Type, types: &mut Vec<Type>) {
        match ty {
            Type::Struct(name) => {
                for field in self.fields(name) {
                    self.collect_types(&field.ty, types);
                }
            }
            Type::Maybe(inner) | Type::List(inner) => self.collect_types(inner, types),
            _ => {}
        }
        if !types.contains(ty) {
            types.push(ty.clone());
        }
    }

    /// The types that callers write.
    pub fn inputs(&self) -> Vec<Type> {
        let mut types = Vec::new();
        for parameter in self.calls.iter().flat_map(|call| &call.parameters) {
            self.collect_types(&parameter.ty, &mut types);
        }
        types
    }

    /// The types that callers read.
    pub fn outputs(&self) -> Vec<Type> {
        let mut types = Vec::new();
        self.collect_types(&Type::failure(), &mut types);
        for result in self.calls.iter().flat_map(|call| &call.result) {
            self.collect_types(result, &mut types);
        }
        types
    }

    pub fn layout(&self, ty: &Type) -> Layout {
        const POINTER_BYTES: usize = 4;
        let word = |size| Layout { size, align: size };
        match ty {
            Type::Scalar(scalar) => word(scalar.bytes),
            Type::Id(_) => word(8),
            Type::Enum(_) => word(1),
            Type::Text | Type::Object { .. } => word(POINTER_BYTES),
            Type::List(_) => Layout {
                size: 2 * POINTER_BYTES,
                align: POINTER_BYTES,
            },
            Type::Maybe(inner) => {
                // The flag is padded to the value's alignment.
                let Layout { size, align } = self.layout(inner);
                Layout {
                    size: align + size,
                    align,
                }
            }
            Type::Struct(name) => {
                let mut end = 0;
                let mut align = 1;
                for (offset, field) in self.offsets(name) {
                    let layout = self.layout(&field.ty);
                    end = offset + layout.size;
                    align = align.max(layout.align);
                }
                Layout {
                    size: end.next_multiple_of(align),
                    align,
                }
            }
        }
    }

    /// A struct's fields, each after its offset in WebAssembly.
    pub fn offsets(&self, name: &str) -> Vec<(usize, &Field)> {
        let mut offsets = Vec::new();
        let mut end: usize = 0;
        for field in self.fields(name) {
            let layout = self.layout(&field.ty);
            let offset = end.next_multiple_of(layout.align);
            offsets.push((offset, field));
            end = offset + layout.size;
        }
        offsets
    }
}
