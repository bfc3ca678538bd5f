//! BulletML's elements, and their compilation.
//!
//! Where libBulletML departs from the specification, this follows the library, as published
//! patterns were tuned against it.

mod commands;
mod grammar;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::program::{Op, Program};
use crate::limits;

/// A parsed BulletML document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BulletMl(
    /// In document order, so the root comes first.
    pub(crate) Arc<[Element]>,
);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Element {
    pub name: String,
    pub label: Option<String>,
    /// Its `type` attribute.
    pub kind: Option<String>,
    pub text: String,
    /// The number of elements that it holds, at any depth. They follow it.
    pub descendants: u32,
}

/// The index of an element, and what is wrong with it.
pub(crate) type ElementFault = (usize, String);

/// The highest `$n`.
const MAX_PARAMETERS: u32 = 99;

impl BulletMl {
    /// `kind` is the number of the projectile that it fires. `operations` counts toward
    /// [`limits::OPERATIONS`], which documents that are loaded together share. The program is only
    /// fit to run if there are no faults.
    pub(crate) fn compile(
        &self,
        name: &str,
        kind: u32,
        operations: &mut usize,
    ) -> (Program, Vec<ElementFault>) {
        let program = Program {
            is_bulletml: true,
            ..Program::new(name)
        };
        let mut compiler = Compiler {
            name,
            elements: &self.0,
            program,
            kind,
            labels: BTreeMap::new(),
            faults: Vec::new(),
            calls: Vec::new(),
            other_operations: *operations,
            procedure: 0,
            arities: vec![0; self.0.len()],
        };
        compiler.check_grammar();
        if compiler.faults.is_empty() {
            compiler.compile_document();
        }
        *operations = compiler.operations();
        (compiler.program, compiler.faults)
    }
}

/// Elements are known by their indices.
struct Compiler<'a> {
    name: &'a str,
    elements: &'a [Element],
    program: Program,
    kind: u32,
    /// The element with each name and label. The last of two wins.
    labels: BTreeMap<(&'a str, &'a str), usize>,
    faults: Vec<ElementFault>,
    calls: Vec<CallSite>,
    /// The operations of earlier documents, plus the bytes of this one's formulas.
    other_operations: usize,
    /// The element that is being compiled for others to call.
    procedure: usize,
    /// By element, the highest `$n` in it.
    arities: Vec<u32>,
}

/// A call whose entry is filled in once every procedure has an address.
struct CallSite {
    address: u32,
    callee: usize,
}

impl Element {
    /// Whether it is an action that runs as a thread from the start.
    pub fn is_top(&self) -> bool {
        let label = self.label.as_deref().unwrap_or_default();
        self.name == "action" && label.starts_with("top")
    }
}

impl<'a> Compiler<'a> {
    fn operations(&self) -> usize {
        self.other_operations + self.program.ops.len()
    }

    /// A small document can compile to a very large program, or have very many faults.
    fn must_stop(&self) -> bool {
        self.operations() > limits::OPERATIONS as usize || self.faults.len() >= limits::FAULTS
    }

    fn fault(&mut self, element: usize, problem: impl Display) {
        if self.faults.len() < limits::FAULTS {
            let name = &self.elements[element].name;
            self.faults.push((element, format!("<{name}> {problem}")));
        }
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = usize> + use<'a> {
        let elements = self.elements;
        // A stored document may claim any number of descendants.
        let after =
            move |index: usize| (index + 1).saturating_add(elements[index].descendants as usize);
        let end = after(parent).min(elements.len());
        let mut next = parent + 1;
        std::iter::from_fn(move || {
            if next >= end {
                return None;
            }
            let child = next;
            next = after(child);
            Some(child)
        })
    }

    fn children_named(
        &self,
        parent: usize,
        names: &'static [&'static str],
    ) -> impl Iterator<Item = usize> + use<'a> {
        let elements = self.elements;
        let has_name = move |&child: &usize| names.contains(&elements[child].name.as_str());
        self.children(parent).filter(has_name)
    }

    /// The first child with one of these names. It is a fault if there is none.
    fn required_child(&mut self, parent: usize, names: &'static [&'static str]) -> Option<usize> {
        let found = self.children_named(parent, names).next();
        if found.is_none() {
            self.fault(parent, format_args!("needs a <{}>", names[0]));
        }
        found
    }

    fn compile_document(&mut self) {
        let elements = 0..self.elements.len();
        let tops: Vec<usize> = elements
            .filter(|&index| self.elements[index].is_top())
            .collect();
        for &top in &tops {
            if self.must_stop() {
                break;
            }
            self.program.entries.push(self.program.here());
            self.program
                .add_resume_point(format!("bulletml.{top}.start"));
            self.call(top, &[]);
            self.program.add(Op::Return);
        }

        // Each child of the root is compiled, used or not, so that all are checked.
        let addresses = self.compile_procedures(self.children(0).chain(tops).collect());
        if self.must_stop() {
            let limit = limits::OPERATIONS;
            let problem =
                format!("passes the limit of {limit} operations for an arsenal's BulletML");
            self.fault(0, problem);
            return;
        }
        for call in &self.calls {
            if let Op::Call { entry, .. } = &mut self.program.ops[call.address as usize] {
                *entry = addresses[&call.callee];
            }
        }
    }

    /// Compiles each of `pending`, and each element that those call, once. Returns their addresses.
    fn compile_procedures(&mut self, mut pending: Vec<usize>) -> BTreeMap<usize, u32> {
        let mut addresses = BTreeMap::new();
        while let Some(element) = pending.pop() {
            if self.must_stop() {
                break;
            }
            if addresses.contains_key(&element) {
                continue;
            }
            addresses.insert(element, self.program.here());
            let earlier_calls = self.calls.len();
            self.procedure = element;
            self.command(element);
            self.program.add(Op::Return);
            pending.extend(self.calls[earlier_calls..].iter().map(|call| call.callee));
        }
        addresses
    }
}
