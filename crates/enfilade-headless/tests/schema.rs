//! The schema, against the loader.

#[allow(dead_code, reason = "it uses a part")]
mod common;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use common::{enfilade, printed, project};
use enfilade::{AnyScene, Error};
use serde_json::{Map, Value, json};

fn schema() -> Value {
    serde_json::from_str(&printed(&enfilade(Path::new("."), "schema").success())).unwrap()
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| {
        if path.is_dir() {
            files(&path, extension)
        } else {
            vec![path]
        }
    });
    all.filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect()
}

/// Knows only the keywords that the schema uses, and fails the test on any other.
fn fits(root: &Value, schema: &Value, value: &Value) -> bool {
    let Some(keywords) = schema.as_object() else {
        return schema == true;
    };
    let (entries, items) = (|| value.as_object().into_iter().flatten(), value.as_array());
    keywords.iter().all(|(keyword, rule)| {
        let rules = || {
            rule.as_array()
                .map_or(std::slice::from_ref(rule), Vec::as_slice)
                .iter()
        };
        let is_of = |kind: &Value| match value {
            Value::Number(number) => {
                kind == "number" || kind == "integer" && number.as_f64().unwrap().fract() == 0.0
            }
            Value::String(_) => kind == "string",
            Value::Bool(_) => kind == "boolean",
            Value::Array(_) => kind == "array",
            _ => kind == "object",
        };
        match keyword.as_str() {
            "$schema" | "title" | "description" | "default" | "definitions" | "x-unit" => true,
            "$ref" => fits(
                root,
                root.pointer(&rule.as_str().unwrap()[1..]).unwrap(),
                value,
            ),
            "type" => rules().any(is_of),
            "const" | "enum" => rules().any(|option| option == value),
            "anyOf" => rules().any(|option| fits(root, option, value)),
            "oneOf" => rules().filter(|option| fits(root, option, value)).count() == 1,
            "required" => {
                !value.is_object() || rules().all(|key| value.get(key.as_str().unwrap()).is_some())
            }
            "properties" => entries()
                .all(|(key, inner)| rule.get(key).is_none_or(|rule| fits(root, rule, inner))),
            "additionalProperties" => entries().all(|(key, inner)| {
                schema["properties"].get(key).is_some() || fits(root, rule, inner)
            }),
            "items" => items
                .into_iter()
                .flatten()
                .all(|item| fits(root, rule, item)),
            "minItems" => items.is_none_or(|items| items.len() as u64 >= rule.as_u64().unwrap()),
            "maxItems" => items.is_none_or(|items| items.len() as u64 <= rule.as_u64().unwrap()),
            "minimum" => !value.is_number() || value.as_f64() >= rule.as_f64(),
            "maximum" => !value.is_number() || value.as_f64() <= rule.as_f64(),
            "pattern" => value
                .as_str()
                .is_none_or(|text| text.parse::<enfilade::Colour>().is_ok()),
            other => panic!("the schema has a new keyword, `{other}`"),
        }
    })
}

#[test]
fn it_takes_every_scene_and_refuses_mistakes() {
    let schema = schema();
    let takes = |text: &str| fits(&schema, &schema, &toml::from_str(text).unwrap());
    let scenes = [
        files(&project("scenes"), "toml"),
        files(&project("crates/enfilade-headless/tests/cases"), "toml"),
    ]
    .concat();
    assert!(scenes.len() > 70);
    for path in scenes.iter().filter(|path| AnyScene::load(path).is_ok()) {
        assert!(
            takes(&std::fs::read_to_string(path).unwrap()),
            "{}",
            path.display()
        );
    }
    assert!(takes(
        "projectile.a.splash = { radius = 1 }\nprojectile.b = { extends = 'a', splash = { damage = 2 } }"
    ));
    for mistake in [
        "projectile.a.lifetme = 1",
        "projectile.a.lifetime = 'long'",
        "projectile.a.pierce = 1.5",
        "projectile.a.shape = { circle = 1, box = [1, 1] }",
        "projectile.a.look.colour = 'red'",
        "pattern.a.steps = [{ repeat = 1, steps = [{ wiat = 1 }] }]",
        "gun = [{ name = 'unarmed' }]",
        "body = [{ position = [1] }]",
        "clock = [{ number = 16, scale = 1 }]",
    ] {
        assert!(
            !takes(mistake) && AnyScene::from_toml(mistake).is_err(),
            "{mistake}"
        );
    }
}

/// A table of the schema, and the way to it from the top: keys, and `[]` for a list.
struct Table<'a> {
    path: Vec<&'a str>,
    keys: &'a Map<String, Value>,
    /// It is one of an enum's choices, each of which has one key.
    is_choice: bool,
}

fn tables<'a>(schema: &'a Value, path: &[&'a str], is_choice: bool, found: &mut Vec<Table<'a>>) {
    let mut enter =
        |inner: &'a Value, step: &'a str| tables(inner, &[path, &[step]].concat(), false, found);
    schema
        .get("items")
        .into_iter()
        .for_each(|items| enter(items, "[]"));
    schema
        .get("additionalProperties")
        .into_iter()
        .for_each(|named| enter(named, "name"));
    schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .for_each(|(key, inner)| enter(inner, key));
    schema["oneOf"]
        .as_array()
        .into_iter()
        .flatten()
        .for_each(|option| tables(option, path, true, found));
    found.extend(schema["properties"].as_object().map(|keys| Table {
        path: path.to_vec(),
        keys,
        is_choice,
    }));
}

fn all_tables(schema: &Value) -> Vec<Table<'_>> {
    let mut found = Vec::new();
    tables(schema, &[], false, &mut found);
    assert!(found.len() > 70);
    found
}

/// What the loader says of a file that has only this table.
fn faults(path: &[&str], table: Value) -> Vec<String> {
    let top = path.iter().rfold(table, |inner, &step| {
        if step == "[]" {
            json!([inner])
        } else {
            json!({ step: inner })
        }
    });
    match AnyScene::from_toml(&toml::to_string(&top).unwrap()) {
        Err(Error::Load(faults)) => faults.into_iter().map(|fault| fault.message).collect(),
        _ => Vec::new(),
    }
}

/// Every word that could be a key: each field's name, and each word in quotes, in the source that
/// reads files.
fn words() -> BTreeSet<String> {
    let texts = files(&project("crates/enfilade/src"), "rs")
        .into_iter()
        .map(|path| std::fs::read_to_string(path).unwrap());
    let mut words = BTreeSet::new();
    for text in texts.filter(|text| text.contains("JsonSchema") || text.contains("Node")) {
        let fields = text
            .lines()
            .filter_map(|line| line.split_once(": ")?.0.rsplit(' ').next());
        let is_word = |word: &&str| {
            !word.is_empty()
                && word
                    .bytes()
                    .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
        };
        words.extend(
            fields
                .chain(text.split('"'))
                .filter(is_word)
                .map(str::to_owned),
        );
    }
    words
}

#[test]
fn it_has_just_the_keys_that_the_loader_takes() {
    let (schema, words) = (schema(), words());
    let tables = all_tables(&schema);
    for Table {
        path,
        keys,
        is_choice,
    } in &tables
    {
        if *is_choice {
            // The loader lists an enum's choices when it is given none of them.
            let said = faults(path, json!({ "?": 0 })).join("\n");
            let (_, listed) = said
                .split_once("must be one of ")
                .unwrap_or_else(|| panic!("{path:?}: {said}"));
            let listed: BTreeSet<_> = listed
                .split(", not")
                .next()
                .unwrap()
                .split(", ")
                .map(|it| it.trim_matches('`'))
                .collect();
            let choices = path.iter().fold(&schema, |inner, &step| match step {
                "[]" => &inner["items"],
                key => inner["properties"]
                    .get(key)
                    .unwrap_or(&inner["additionalProperties"]),
            });
            let name = |choice: &'_ Value| {
                choice
                    .get("const")
                    .unwrap_or(&choice["required"][0])
                    .as_str()
                    .unwrap()
                    .to_owned()
            };
            let choices: BTreeSet<_> = choices["oneOf"]
                .as_array()
                .unwrap()
                .iter()
                .map(name)
                .collect();
            assert!(
                listed.iter().eq(&choices),
                "{path:?}: {listed:?}, {choices:?}"
            );
            continue;
        }
        // It lists only so many faults at once, and a bad value can keep it from the other keys.
        let others: Vec<&String> = words
            .iter()
            .filter(|&word| !keys.contains_key(word))
            .collect();
        let own: Vec<&String> = keys.keys().collect();
        for words in others.chunks(50).chain(own.chunks(1)) {
            let said = faults(
                path,
                words.iter().map(|&word| (word.clone(), json!(0))).collect(),
            )
            .join("\n");
            for &word in words {
                assert_eq!(
                    !said.contains(&format!("unknown key `{word}`")),
                    keys.contains_key(word),
                    "{path:?}: {word}"
                );
            }
        }
    }
}

#[test]
fn each_key_has_its_meaning_its_unit_and_a_default_that_the_loader_takes() {
    let schema = schema();
    for Table { path, keys, .. } in all_tables(&schema) {
        for (key, property) in keys {
            assert!(
                property["description"]
                    .as_str()
                    .is_some_and(|text| !text.contains("](")),
                "{path:?}: {key}"
            );
            let numbers = [
                json!(1),
                json!([1, 1]),
                json!([[1, 1]]),
                json!([[1, 1, 1]]),
                json!({ "a": 1 }),
            ];
            let takes_numbers =
                key != "dimensions" && numbers.iter().any(|value| fits(&schema, property, value));
            assert_eq!(
                property.get("x-unit").is_some(),
                takes_numbers,
                "the unit of {path:?}: {key}"
            );
            if let Some(default) = property.get("default") {
                assert!(
                    fits(&schema, property, default),
                    "{path:?}: {key} = {default}"
                );
                let said = faults(&path, json!({ key: default }));
                assert!(
                    !said
                        .iter()
                        .any(|it| it.starts_with(&format!("`{key}` must"))),
                    "{path:?}: {said:?}"
                );
            }
        }
    }

    // Writing out every default changes nothing.
    let written = |table: &Value| -> Value {
        let keys = table["properties"].as_object().unwrap().iter();
        keys.filter_map(|(key, property)| Some((key.clone(), property.get("default")?.clone())))
            .collect()
    };
    let (top, projectile) = (
        &schema["properties"],
        &schema["properties"]["projectile"]["additionalProperties"],
    );
    let mut slug = written(projectile);
    for key in ["look", "effects", "bounce", "physical", "seek"] {
        slug[key] = written(&projectile["properties"][key]);
    }
    let full = json!({ "world": written(&top["world"]), "projectile": { "a": slug }, "body": [written(&top["body"]["items"])] });
    let checksum = |text: &str| {
        enfilade::Scene::<2>::from_toml(text)
            .unwrap()
            .world()
            .unwrap()
            .checksum()
    };
    let bare = "body = [{}]\nprojectile.a = { bounce = {}, physical = {}, seek = {} }";
    assert_eq!(checksum(&toml::to_string(&full).unwrap()), checksum(bare));
}
