//! The interface, apart from any language.

use heck::ToSnakeCase;

/// The lines of a doc comment.
#[derive(Clone, Default)]
pub struct Doc(pub Vec<String>);

impl Doc {
    /// Its lines, with each `name()` or `name` in backticks as `spell` gives it.
    pub fn lines(&self, spell: impl Fn(&str) -> String) -> Vec<String> {
        let respell = |(index, part): (usize, &str)| {
            if index % 2 == 1 {
                spell(part)
            } else {
                part.to_owned()
            }
        };
        self.0
            .iter()
            .map(|line| line.split('`').enumerate().map(respell).collect())
            .collect()
    }
}

/// A number or a bool, as each language has it.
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
    /// A pointer to an object. It is `generic` where the source has it with its `N`.
    Object {
        name: String,
        generic: bool,
    },
}

impl Type {
    pub fn is(&self, scalar: &str) -> bool {
        matches!(self, Self::Scalar(own) if own.rust == scalar)
    }
}

/// A field of a struct.
pub struct Field {
    pub doc: Doc,
    pub name: String,
    pub ty: Type,
}

pub enum Kind {
    Id,
    Enum(Vec<(Doc, String)>),
    Struct(Vec<Field>),
    Object { generic: bool },
}

/// A named type.
pub struct Item {
    pub doc: Doc,
    pub name: String,
    pub kind: Kind,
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
    /// The object whose function it is.
    pub owner: Option<String>,
    pub name: String,
    /// Its first parameter is its owner.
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

    /// Its parameters, but for a method's owner.
    pub fn arguments(&self) -> &[Parameter] {
        &self.parameters[usize::from(self.is_method)..]
    }
}

pub fn symbol(owner: &str, name: &str) -> String {
    format!("enf_{owner}_{name}").to_snake_case()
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

    pub fn fields(&self, name: &str) -> &[Field] {
        if let Kind::Struct(fields) = &self.item(name).kind {
            fields
        } else {
            &[]
        }
    }

    pub fn calls_of<'a>(&'a self, owner: Option<&'a str>) -> impl Iterator<Item = &'a Call> {
        self.calls
            .iter()
            .filter(move |call| call.owner.as_deref() == owner)
    }

    /// Adds a type to a list, after the types that it holds.
    pub fn gather(&self, ty: &Type, types: &mut Vec<Type>) {
        match ty {
            Type::Struct(name) => self
                .fields(name)
                .iter()
                .for_each(|field| self.gather(&field.ty, types)),
            Type::Maybe(inner) | Type::List(inner) => self.gather(inner, types),
            _ => {}
        }
        if !types.contains(ty) {
            types.push(ty.clone());
        }
    }

    /// The types that callers write.
    pub fn inputs(&self) -> Vec<Type> {
        let mut types = Vec::new();
        self.calls
            .iter()
            .flat_map(|call| &call.parameters)
            .for_each(|it| self.gather(&it.ty, &mut types));
        types
    }

    /// The types that callers read.
    pub fn outputs(&self) -> Vec<Type> {
        let mut types = Vec::new();
        self.gather(&Type::Struct("Failure".into()), &mut types);
        self.calls
            .iter()
            .flat_map(|call| &call.result)
            .for_each(|ty| self.gather(ty, &mut types));
        types
    }

    /// A type's size and alignment in WebAssembly.
    pub fn layout(&self, ty: &Type) -> (usize, usize) {
        match ty {
            Type::Scalar(scalar) => (scalar.bytes, scalar.bytes),
            Type::Id(_) => (8, 8),
            Type::Enum(_) => (1, 1),
            Type::Text | Type::Object { .. } => (4, 4),
            Type::List(_) => (8, 4),
            Type::Maybe(inner) => {
                let (size, alignment) = self.layout(inner);
                (alignment + size, alignment)
            }
            Type::Struct(name) => {
                let ends = self
                    .offsets(name)
                    .map(|(offset, field)| (offset, self.layout(&field.ty)));
                let (end, alignment) = ends.fold((0, 1), |(_, most), (at, (size, own))| {
                    (at + size, own.max(most))
                });
                (end.next_multiple_of(alignment), alignment)
            }
        }
    }

    /// A struct's fields, with their offsets in WebAssembly.
    pub fn offsets(&self, name: &str) -> impl Iterator<Item = (usize, &Field)> {
        self.fields(name).iter().scan(0, |end: &mut usize, field| {
            let (size, alignment) = self.layout(&field.ty);
            *end = end.next_multiple_of(alignment) + size;
            Some((*end - size, field))
        })
    }
}

/// The texts, one after another.
pub fn each<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect()
}

/// The texts, with commas between.
pub fn commas(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().collect::<Vec<_>>().join(", ")
}

/// A `/** */` comment.
pub fn block_comment(indent: &str, lines: &[String]) -> String {
    match lines {
        [] => String::new(),
        [line] => format!("{indent}/** {line} */\n"),
        _ => format!(
            "{indent}/**\n{}{indent} */\n",
            each(lines, |line| format!("{indent} * {line}\n"))
        ),
    }
}
