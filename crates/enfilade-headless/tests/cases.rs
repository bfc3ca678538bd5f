//! Runs every scene that states its own answer, at three tick rates.
//!
//! A scene's `#>` lines are a TOML table:
//! - `seconds`: how long to run
//! - `events`: every event of the kinds that it names, in order; only the fields given are compared
//! - `count`: how many events of a kind
//! - `projectiles`: the positions of all that are in flight at the end, in any order
//! - `health`: bodies' health at the end
//! - `refused`: words that the error must hold
//! - `within`: the tolerances for `time` (0.0002) and for any other `value` (0.002)

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    seconds: f64,
    #[serde(default)]
    events: Vec<BTreeMap<String, Value>>,
    #[serde(default)]
    count: BTreeMap<String, usize>,
    projectiles: Option<Vec<Value>>,
    #[serde(default)]
    health: BTreeMap<String, Value>,
    refused: Option<Vec<String>>,
    #[serde(default)]
    within: BTreeMap<String, f64>,
}

fn distance(got: &Value, want: &Value) -> f64 {
    match (got, want) {
        (Value::Number(a), Value::Number(b)) => (a.as_f64().unwrap() - b.as_f64().unwrap()).abs(),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => a
            .iter()
            .zip(b)
            .map(|(a, b)| distance(a, b))
            .fold(0.0, f64::hypot),
        _ if got == want => 0.0,
        _ => f64::INFINITY,
    }
}

fn compare(lines: &[Value], answer: &Answer) -> Result<(), String> {
    let expect = |field: &str, got: &Value, want: &Value| {
        let (key, default) = if field == "time" {
            ("time", 0.0002)
        } else {
            ("value", 0.002)
        };
        let is_close = distance(got, want) <= answer.within.get(key).copied().unwrap_or(default);
        if is_close {
            Ok(())
        } else {
            Err(format!("{field} is {got}, not {want}"))
        }
    };
    let of_kind = |kind: &Value| {
        lines
            .iter()
            .filter(|line| line["event"] == *kind)
            .collect::<Vec<_>>()
    };
    let counted = |kind: &Value, want: usize| match of_kind(kind).len() {
        got if got == want => Ok(()),
        got => Err(format!("{got} {kind} events, not {want}")),
    };
    let end = lines
        .last()
        .filter(|line| line["event"] == "end")
        .ok_or("the last line is not `end`")?;
    expect("time", &end["time"], &answer.seconds.into())?;
    if !lines.is_sorted_by(|a, b| a["time"].as_f64() <= b["time"].as_f64()) {
        return Err("events are out of order".into());
    }
    for kind in answer.events.iter().map(|event| &event["event"]) {
        let wanted: Vec<_> = answer
            .events
            .iter()
            .filter(|event| event["event"] == *kind)
            .collect();
        counted(kind, wanted.len())?;
        for (got, want) in of_kind(kind).into_iter().zip(wanted) {
            want.iter()
                .try_for_each(|(field, value)| expect(field, &got[field], value))
                .map_err(|fault| format!("{fault} in {got}"))?;
        }
    }
    answer
        .count
        .iter()
        .try_for_each(|(kind, &count)| counted(&kind.as_str().into(), count))?;
    if let Some(wanted) = &answer.projectiles {
        let mut left: Vec<_> = end["projectiles"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["position"])
            .collect();
        expect(
            "the number in flight",
            &left.len().into(),
            &wanted.len().into(),
        )?;
        for want in wanted {
            left.sort_by(|a, b| distance(b, want).total_cmp(&distance(a, want)));
            expect("the nearest projectile", left.pop().unwrap(), want)?;
        }
    }
    answer.health.iter().try_for_each(|(name, want)| {
        let body = end["bodies"]
            .as_array()
            .unwrap()
            .iter()
            .find(|body| body["name"] == **name)
            .ok_or("no such body")?;
        expect(name, &body["health"], want)
    })
}

fn check(scene: &Path, answer: &Answer, tick_rate: u32) -> Result<(), String> {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("enfilade");
    command.arg("run").arg(scene).args([
        "--json",
        &format!("--seconds={}", answer.seconds),
        &format!("--tick-rate={tick_rate}"),
    ]);
    let run = command.output().unwrap();
    let errors = String::from_utf8_lossy(&run.stderr);
    match &answer.refused {
        Some(words)
            if run.status.code() == Some(1) && words.iter().all(|word| errors.contains(word)) =>
        {
            Ok(())
        }
        None if run.status.success() => {
            let lines: Result<Vec<Value>, _> = serde_json::Deserializer::from_slice(&run.stdout)
                .into_iter()
                .collect();
            compare(&lines.unwrap(), answer)
        }
        _ => Err(format!("{}: {errors}", run.status)),
    }
}

fn check_folder(folder: &str) {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let scenes: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!scenes.is_empty());
    let faults = scenes.iter().filter_map(|scene| {
        let text = std::fs::read_to_string(scene).unwrap();
        let lines: Vec<_> = text
            .lines()
            .filter_map(|line| line.strip_prefix("#>"))
            .collect();
        let answer: Answer = toml::from_str(&lines.join("\n"))
            .unwrap_or_else(|error| panic!("{}: {error}", scene.display()));
        let at_rate = |rate| {
            check(scene, &answer, rate)
                .err()
                .map(|fault| format!("{:?} at {rate} Hz: {fault}", scene.file_name().unwrap()))
        };
        [20, 60, 144].into_iter().find_map(at_rate)
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn flight() {
    check_folder("tests/cases/flight");
}

#[test]
fn guns() {
    check_folder("tests/cases/guns");
}

#[test]
fn contacts() {
    check_folder("tests/cases/contacts");
}

#[test]
fn aiming() {
    check_folder("tests/cases/aiming");
}

#[test]
fn weapons() {
    check_folder("../../scenes/weapons");
}

#[test]
fn impacts() {
    check_folder("../../scenes/impacts");
}
