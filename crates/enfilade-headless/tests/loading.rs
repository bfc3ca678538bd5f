//! The loader as the command has it: previews, glTF, mods, and the limits on files.

#[allow(dead_code, reason = "it uses a part")]
mod common;

use std::path::Path;

use common::{enfilade, printed, project};
use enfilade::{AnyScene, EventKind, Loader, Scene, Tag, Vector, limits};
use serde_json::{Value, json};
use tempfile::TempDir;

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn flat(scene: Result<AnyScene, enfilade::Error>) -> Scene<2> {
    let AnyScene::D2(scene) = scene.unwrap() else {
        panic!("it is 3D")
    };
    scene
}

fn hits_on_the_player(scene: &Scene<2>) -> usize {
    let mut world = scene.world().unwrap();
    world.advance(10.0).unwrap();
    world
        .events()
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Hit { .. }))
        .count()
}

#[test]
fn bare_bulletml_is_staged_the_way_that_it_faces() {
    for (kind, size) in [("vertical", [300.0, 400.0]), ("horizontal", [400.0, 300.0])] {
        let toward_player = if kind == "vertical" { 180 } else { 0 };
        let xml = format!(
            "<bulletml type='{kind}'><action label='top'><fire><bullet/></fire>
             <fire><direction type='absolute'>{toward_player}</direction><bullet/></fire></action></bulletml>"
        );
        let folder = folder(&[("弾幕.XML", xml.as_bytes())]);
        let scene = flat(Loader::new().preview(folder.path().join("弾幕.XML")));
        let field = scene.settings.field.unwrap();
        assert_eq!(
            (field.max - field.min, hits_on_the_player(&scene)),
            (Vector(size), 2),
            "{kind}"
        );
        assert_eq!(scene.files(), [folder.path().join("弾幕.XML")]);
    }
}

#[test]
fn a_file_of_patterns_plays_the_first_that_nothing_uses() {
    let patterns = "projectile.dot = {}
        weapon.gun = { pattern = 'volley', cooldown = 1 }
        pattern.volley.steps = [{ fire = 'dot', speed = 99 }]
        pattern.part.steps = [{ fire = 'dot', aim = true, speed = 99 }]
        pattern.whole.steps = [{ repeat = 3, steps = [{ call = 'part' }] }]
        pattern.another.steps = []";
    let placed = format!("shot = [{{ projectile = 'dot' }}]\n{patterns}");
    let folder = folder(&[
        ("p.toml", patterns.as_bytes()),
        ("placed.toml", placed.as_bytes()),
    ]);
    let path = folder.path().join("p.toml");
    assert_eq!(hits_on_the_player(&flat(Loader::new().preview(&path))), 3);
    assert_eq!(
        hits_on_the_player(&flat(Loader::new().pattern("volley").preview(&path))),
        1
    );
    assert!(
        Loader::new()
            .pattern("hole")
            .preview(&path)
            .unwrap_err()
            .to_string()
            .contains("`whole`?")
    );
    assert_eq!(
        flat(Loader::new().preview(folder.path().join("placed.toml")))
            .emitters()
            .count(),
        0
    );
    assert_eq!(flat(Loader::new().any_scene(&path)).emitters().count(), 0);
}

#[test]
fn a_load_that_fails_still_lists_its_files() {
    let folder = folder(&[
        ("a.toml", b"include = ['b.toml', 'gone.toml']"),
        ("b.toml", b"[broken"),
    ]);
    let mut loader = Loader::new();
    assert!(loader.preview(folder.path().join("a.toml")).is_err());
    assert_eq!(
        loader.files(),
        ["a.toml", "b.toml", "gone.toml"].map(|name| folder.path().join(name))
    );
}

#[test]
fn tracing_changes_nothing_and_leads_to_the_line_that_fires() {
    for (name, file, text) in [
        ("peacock", "peacock.xml", "<fire>"),
        ("spiral", "spiral.toml", "{ fire = "),
    ] {
        let scene = Scene::<2>::load(project(&format!("scenes/patterns/{name}.toml"))).unwrap();
        let (mut plain, mut traced, mut origins) =
            (scene.world().unwrap(), scene.world().unwrap(), Vec::new());
        for _ in 0..130 {
            plain.step();
            traced.step_traced(&mut origins);
        }
        assert_eq!(plain.checksum(), traced.checksum());
        assert!(traced.projectile_count() > 100);
        for projectile in traced.projectiles() {
            let origin = origins
                .iter()
                .find(|origin| origin.key == projectile.identity.key)
                .unwrap();
            let location = scene.locate(&origin.path).unwrap();
            assert!(
                location.file.ends_with(file) && location.text.starts_with(text),
                "{location:?}"
            );
            assert_eq!(
                origin.parent.is_some(),
                location.text.contains("fading"),
                "{location:?}"
            );
        }
    }
}

/// A unit square in the xy plane, and the order of its corners.
fn square() -> Vec<u8> {
    let corners = [0f32, 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.]
        .map(f32::to_le_bytes)
        .concat();
    [
        corners,
        [0u16, 1, 2, 0, 2, 3].map(u16::to_le_bytes).concat(),
    ]
    .concat()
}

/// The square twice: doubled in size, turned to face +x and moved to x = 10; and mirrored in x by a
/// matrix.
fn model(uri: Option<&str>) -> Value {
    let quarter = 0.5f64.sqrt();
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 2] }],
        "nodes": [
            { "translation": [10, 0, 0], "rotation": [0, quarter, 0, quarter], "children": [1] },
            { "mesh": 0, "scale": [2, 2, 2], "translation": [-1, -1, 0] },
            { "mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 7, 1] },
            { "mesh": 0, "name": "in no scene" },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 }] }],
        "materials": [{ "name": "brick" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 6, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteOffset": 0, "byteLength": 60 }],
        "buffers": [{ "byteLength": 60, "uri": uri }],
    })
}

/// With each number written as `3.0` is.
fn with_decimals(value: Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.into_iter().map(with_decimals).collect(),
        Value::Object(keys) => keys
            .into_iter()
            .map(|(key, value)| (key, with_decimals(value)))
            .collect(),
        other => other,
    }
}

fn glb(model: &Value) -> Vec<u8> {
    let mut text = model.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    [
        b"glTF",
        &word(2)[..],
        &word(text.len() + 88),
        &word(text.len()),
        b"JSON",
        &text,
        &word(60),
        b"BIN\0",
        &square(),
    ]
    .concat()
}

const WALLED: &str = "world.dimensions = 3\nprojectile.slug = {}
    shot = [{ projectile = 'slug', position = [0, 0.9, 0.2], velocity = [100, 0, 0] }]
    wall = [{ gltf = 'MODEL', position = [1, 0, 0] }]";

#[test]
fn walls_come_from_gltf_however_it_is_packed() {
    const SQUARE: &str =
        "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAACAPwAAgD8AAAAAAAAAAAAAgD8AAAAAAAABAAIAAAACAAMA";
    let folder = folder(&[
        (
            "art/apart.gltf",
            format!("\u{feff}{}", model(Some("a%20square.bin"))).as_bytes(),
        ),
        ("art/a square.bin", &square()),
        (
            "art/inline.gltf",
            model(Some(&format!(
                "data:application/octet-stream;base64,{SQUARE}"
            )))
            .to_string()
            .as_bytes(),
        ),
        ("art/packed.glb", &glb(&model(None))),
        ("art/decimal.glb", &glb(&with_decimals(model(None)))),
    ]);
    for name in [
        "art/apart.gltf",
        "art/inline.gltf",
        "art/packed.glb",
        "art/decimal.glb",
    ] {
        let mesh = Loader::new().mesh(folder.path().join(name)).unwrap();
        let corners: Vec<_> = mesh
            .vertices
            .iter()
            .map(|corner| corner.0.map(|it| it.round() as i32))
            .collect();
        let turned = [[10, -1, 1], [10, -1, -1], [10, 1, -1], [10, 1, 1]];
        assert_eq!(
            corners,
            [turned, [[0, 0, 7], [-1, 0, 7], [-1, 1, 7], [0, 1, 7]]].concat(),
            "{name}"
        );
        assert_eq!(mesh.triangles, [[0, 1, 2], [0, 2, 3], [4, 6, 5], [4, 7, 6]]);
        assert_eq!(mesh.surfaces, [Tag::new("brick"); 4]);

        std::fs::write(
            folder.path().join("scene.toml"),
            WALLED.replace("MODEL", name),
        )
        .unwrap();
        let events = printed(&enfilade(folder.path(), "run scene.toml --json").success());
        let hit: Value = serde_json::from_str(
            events
                .lines()
                .find(|line| line.contains("\"hit\""))
                .unwrap(),
        )
        .unwrap();
        assert!(
            (hit["time"].as_f64().unwrap() - 0.11).abs() < 1e-5 && hit["surface"] == "brick",
            "{hit}"
        );
    }
}

#[test]
fn strips_and_fans_keep_their_winding() {
    for (mode, triangles) in [(5, [[0, 1, 2], [1, 3, 2]]), (6, [[1, 2, 0], [2, 3, 0]])] {
        let mut model = model(None);
        model["meshes"][0]["primitives"] =
            json!([{ "attributes": { "POSITION": 0 }, "mode": mode }]);
        let mesh = Loader::new()
            .with_file("a.glb", glb(&model))
            .mesh("a.glb")
            .unwrap();
        assert_eq!(
            (&mesh.triangles[..2], mesh.surfaces.len()),
            (&triangles[..], 0)
        );
    }
}

#[test]
fn a_bad_model_is_refused_with_its_cause() {
    let refusal = |bytes: Vec<u8>| {
        let mut loader = Loader::new()
            .with_file("MODEL", bytes)
            .with_file("scene.toml", WALLED.as_bytes());
        loader
            .preview("scene.toml")
            .err()
            .map(|error| error.to_string())
    };
    let with = |pointer: &str, value: Value| {
        let mut model = model(None);
        (model["extensionsRequired"], model["nodes"][1]["children"]) = (json!([]), json!([]));
        *model.pointer_mut(pointer).unwrap() = value;
        glb(&model)
    };
    for (pointer, value, cause) in [
        (
            "/nodes/1/children",
            json!([0]),
            "node 0 is in its scene twice, or inside itself",
        ),
        ("/nodes/1/mesh", json!(9), "it has no mesh 9"),
        ("/nodes/1/mesh", json!(0.5), "0.5 must be a whole number"),
        (
            "/materials",
            json!([{ "name": "b\u{e9}ton" }, { "name": "be\u{301}ton" }]),
            "composed in two ways",
        ),
        (
            "/nodes/0/translation/0",
            json!(1e300),
            "must be a finite number",
        ),
        ("/accessors/0/count", json!(3), "names vertex 3, of 3"),
        (
            "/accessors/0/count",
            json!(6),
            "accessor 0 runs past the end",
        ),
        (
            "/accessors/0/count",
            json!(u64::MAX),
            "the limit of 6291456 vertices and triangle corners",
        ),
        ("/scenes/0/nodes", json!([]), "it has no triangles"),
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "export it without",
        ),
    ] {
        let said = refusal(with(pointer, value)).unwrap();
        assert!(
            said.contains(cause) && said.contains("scene.toml:4:"),
            "{said}"
        );
    }

    // Nothing panics: with the file cut anywhere, or any one of its numbers replaced.
    let whole = glb(&model(None));
    assert!((0..whole.len()).all(|length| refusal(whole[..length].to_vec()).is_some()));
    let mut pointers = vec![String::new()];
    while let Some(pointer) = pointers.pop() {
        match model(None).pointer(&pointer).unwrap() {
            Value::Object(keys) => {
                pointers.extend(keys.keys().map(|key| format!("{pointer}/{key}")))
            }
            Value::Array(items) => {
                pointers.extend((0..items.len()).map(|index| format!("{pointer}/{index}")))
            }
            _ => [0, 1, 3, 61, 5121, u64::MAX]
                .into_iter()
                .for_each(|it| _ = refusal(with(&pointer, it.into()))),
        }
    }
}

#[test]
fn a_mod_reads_nothing_outside_its_folder() {
    let xml = b"<bulletml><action label='top'/></bulletml>";
    let files = [
        ("a.toml", &b""[..]),
        ("a.xml", xml),
        ("a.glb", &glb(&model(None))),
        ("a.bin", &square()),
    ];
    let root = folder(&files);
    let (outside, inside) = (root.path(), root.path().join("mod"));
    std::fs::create_dir_all(inside.join("sub")).unwrap();
    for (name, bytes) in files {
        std::fs::write(inside.join(name), bytes).unwrap();
        #[cfg(unix)]
        for (folder, link) in [(outside, "out-"), (&inside, "in-")] {
            std::os::unix::fs::symlink(folder.join(name), inside.join(format!("{link}{name}")))
                .unwrap();
        }
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(outside, inside.join("door")).unwrap();

    // Each names a file in one of the four ways that there are.
    let load = |loader: &mut Loader, start: &Path, prefix: &str| {
        let wall = |name: &str| format!("world.dimensions = 3\n[[wall]]\ngltf = '{name}'");
        std::fs::write(
            inside.join("apart.gltf"),
            model(Some(&format!("{prefix}a.bin"))).to_string(),
        )
        .unwrap();
        [
            format!("include = '{prefix}a.toml'"),
            format!("projectile.p = {{}}\npattern.p = {{ projectile = 'p', bulletml = '{prefix}a.xml' }}"),
            wall(&format!("{prefix}a.glb")),
            wall("apart.gltf"),
        ]
        .map(|text| {
            std::fs::write(inside.join("main.toml"), text).unwrap();
            loader.any_scene(start).map(drop).map_err(|error| error.to_string())
        })
    };
    let as_mod = |prefix: &str| {
        load(
            &mut Loader::for_mod(&inside),
            Path::new("main.toml"),
            prefix,
        )
    };
    let is_refused = |outcome: &Result<(), String>| {
        outcome
            .as_ref()
            .is_err_and(|it| it.contains("inside its own folder"))
    };
    let absolute = [outside, &inside].map(|folder| format!("{}/", folder.display()));
    let (mut good, mut bad) = (
        vec!["", "./", "sub/../"],
        vec![
            "../",
            "..\\",
            "sub/../../",
            "../mod/",
            &absolute[0],
            &absolute[1],
        ],
    );
    if cfg!(unix) {
        good.push("in-");
        bad.extend(["out-", "door/"]);
    }
    for prefix in good {
        assert_eq!(as_mod(prefix), [const { Ok(()) }; 4], "{prefix}");
    }
    for prefix in bad {
        assert_eq!(
            load(&mut Loader::new(), &inside.join("main.toml"), prefix),
            [const { Ok(()) }; 4],
            "{prefix}"
        );
        assert!(
            as_mod(prefix).iter().all(is_refused),
            "{prefix}: {:?}",
            as_mod(prefix)
        );
    }
    assert!(
        as_mod("../nowhere/").iter().all(is_refused),
        "it tells what is outside"
    );
    assert!(is_refused(&as_mod("%2e%2e%2f")[3]));
    assert!(Loader::for_mod(&inside).arsenal("../a.toml").is_err());
}

fn many(count: usize, line: &dyn Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn a_file_past_a_limit_is_refused_by_its_name() {
    let parameters = |count: usize| {
        format!(
            "[pattern.a.parameters]\n{}",
            many(count, &|it| format!("k{it} = 1\n"))
        )
    };
    let half = format!("#{}", "a".repeat(limits::FILE_BYTES as usize / 2));
    let folder = folder(&[
        ("half.toml", half.as_bytes()),
        ("loop.toml", b"include = 'scene.toml'"),
    ]);
    for index in 0..=limits::FILES {
        std::fs::write(folder.path().join(format!("{index}.toml")), "").unwrap();
    }
    for index in 0..limits::DEPTH {
        std::fs::write(
            folder.path().join(format!("d{index}.toml")),
            format!("include = 'd{}.toml'", index + 1),
        )
        .unwrap();
    }
    for (text, limit) in [
        (
            format!("include = 'half.toml'\n{half}"),
            "the limit of 16 MiB of TOML and XML in a scene",
        ),
        (
            format!("{}=1\n", "a.".repeat(60)).repeat(10_000),
            "limited to 4194304 marks of punctuation",
        ),
        (
            "include = 'loop.toml'".into(),
            "in a loop: scene.toml → loop.toml → scene.toml",
        ),
        (
            "include = 'd0.toml'".into(),
            "includes are nested past the limit of 64",
        ),
        ("include = '.'".into(), "it is not a plain file"),
        (
            format!(
                "include = [{}]",
                many(limits::FILES, &|it| format!("'{it}.toml',"))
            ),
            "limited to 1024 files",
        ),
        (
            format!("a = {}", "[".repeat(100_000)),
            "nested past the limit of 64",
        ),
        (
            format!(
                "pattern.p.steps = {}{}",
                "[{ steps = ".repeat(40),
                "[]}]".replace("}]", &"}]".repeat(40))
            ),
            "nested past the limit of 64",
        ),
        (
            format!("[projectile.{}]", "a".repeat(257)),
            "a name is limited to 256 bytes",
        ),
        (
            format!("pattern.a.parameters.{} = 1", "a".repeat(257)),
            "a name is limited to 256 bytes",
        ),
        (parameters(257), "limited to 256 parameters"),
        (
            format!(
                "{}[pattern.b]\nsteps = [{}]",
                parameters(256),
                "{ call = 'a' },".repeat(9000)
            ),
            "limit of 2097152 values",
        ),
        (
            format!(
                "[projectile]\na.look.sprite = '{}'\n{}",
                "a".repeat(1 << 22),
                many(40, &|it| format!("b{it}.extends = 'a'\n"))
            ),
            "limit of 2097152 values",
        ),
    ] {
        std::fs::write(folder.path().join("scene.toml"), text).unwrap();
        let said = printed(&enfilade(folder.path(), "check scene.toml").code(1));
        assert!(said.contains(limit), "{limit}: {said}");
    }
}

fn faults_of(loader: &mut Loader, name: &str) -> Vec<String> {
    let Err(enfilade::Error::Load(faults)) = loader.preview(name) else {
        panic!("{name} was not refused")
    };
    faults.into_iter().map(|fault| fault.message).collect()
}

fn faults_in(name: &str, text: impl AsRef<[u8]>) -> Vec<String> {
    faults_of(&mut Loader::new().with_file(name, text.as_ref()), name)
}

#[test]
fn xml_past_a_limit_is_refused_by_its_name() {
    const OPERATIONS: &str = "the limit of 2000000 operations";
    let document = |inside: String| format!("<bulletml>{inside}</bulletml>");
    let nested = |depth, inside: &str| {
        "<action label='top'>".repeat(depth) + inside + &"</action>".repeat(depth)
    };
    let calls = |count| {
        let callee = "<action label='a'><wait>$99</wait></action>".to_owned();
        document(callee + &nested(1, &"<actionRef label='a'/>".repeat(count)))
    };
    for (text, limit) in [
        (
            "<!DOCTYPE b SYSTEM '<!--' [<!ENTITY a 'aa'>]><bulletml>&a;</bulletml>".into(),
            "cannot declare entities",
        ),
        (
            document(nested(limits::DEPTH, "")),
            "nested past the limit of 64",
        ),
        (
            document("<a/>".repeat(limits::XML_NODES as usize)),
            "limited to 1048576 elements",
        ),
        (
            format!("<bulletml {}/>", many(65, &|it| format!("a{it} = '' "))),
            "limited to 64 attributes",
        ),
        (
            document(many(65, &|it| format!("<action xmlns:a{it}='a'/>"))),
            "limited to 64 declarations",
        ),
        (calls(21_000), OPERATIONS),
        (
            document(nested(
                60,
                &format!("<wait>1{}+1</wait>", " ".repeat(990)).repeat(40),
            )),
            OPERATIONS,
        ),
    ] {
        let said = faults_in("a.xml", text);
        assert!(
            said.len() == 1 && said[0].contains(limit),
            "{limit}: {said:?}"
        );
    }
    let fullest = format!(
        "<bulletml {}>{}</bulletml>",
        many(64, &|it| format!("xmlns:a{it}='a' ")),
        nested(63, "")
    );
    Loader::new()
        .with_file("a.xml", fullest.as_bytes())
        .preview("a.xml")
        .unwrap();

    let patterns = many(30, &|it| {
        format!("pattern.p{it} = {{ projectile = 'a', bulletml = 'a.xml' }}\n")
    });
    let loader = Loader::new().with_file("a.toml", (patterns + "[projectile.a]").as_bytes());
    assert!(
        faults_of(
            &mut loader.with_file("a.xml", calls(1000).as_bytes()),
            "a.toml"
        )[0]
        .contains(OPERATIONS)
    );
}

#[test]
fn of_very_many_faults_the_first_are_listed_with_their_nearest_names() {
    let known = many(3000, &|it| format!("projectile.bullet_{it} = {{}}\n"));
    let steps = many(5000, &|it| {
        format!("{{ fire = 'bulet_{}' }},", 2999 - it % 3000)
    });
    let said = faults_in("a.toml", format!("{known}pattern.p.steps = [{steps}]"));
    assert_eq!(said.len(), limits::FAULTS);
    assert_eq!(
        said[0],
        "`steps.0.fire` names no projectile: `bulet_2999`; did you mean `bullet_2999`?"
    );

    let labels = many(5000, &|it| {
        format!("<action label='act{it}'><actionRef label='at{it}'/></action>")
    });
    for (name, text) in [
        (
            "a.toml",
            many(5000, &|it| {
                format!("projectile.bullet_{it}.extends = 'bulet_{it}'\n")
            }),
        ),
        (
            "a.toml",
            format!("include = [{}]", "'gone.toml',".repeat(5000)),
        ),
        ("a.toml", format!("#{}", "\u{7f}".repeat(5000))),
        ("a.xml", format!("<bulletml>{labels}</bulletml>")),
    ] {
        assert_eq!(
            faults_in(name, &text).len(),
            limits::FAULTS,
            "{}",
            &text[..50]
        );
    }
    assert_eq!(
        faults_in("a.toml", format!("#{}", "\u{7f}".repeat(2 << 20))).len(),
        1
    );
    assert!(
        faults_in(
            "a.toml",
            format!("projectile.a.extends = '{}'", "a".repeat(100_000))
        )[0]
        .len()
            < 1010
    );
}

#[test]
fn what_is_hard_to_see_in_a_file_is_named() {
    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    for (bytes, cause) in [
        (
            &utf16("\u{feff}[projectile.a]")[..],
            "must be saved as UTF-8, but line 1 is in another encoding",
        ),
        (
            &utf16("[projectile.a]"),
            "must be saved as UTF-8, but it looks like UTF-16",
        ),
        (
            b"[projectile.a]\n\n# caf\xe9",
            "but line 3 is in another encoding",
        ),
        (
            "projectile.a.look.sprite = “orb”".as_bytes(),
            "`“` (U+201C) can stand only inside straight quotes",
        ),
        (
            "[projectile.弾]".as_bytes(),
            "`弾` (U+5F3E) can stand only inside straight quotes",
        ),
        (
            "world.seed =\u{a0}3".as_bytes(),
            "U+00A0 is not a plain space",
        ),
        (
            "[world]\n\u{3000}seed = 3".as_bytes(),
            "U+3000 is not a plain space",
        ),
        (
            br#"include = "guns\all.toml""#,
            "a backslash starts an escape",
        ),
        (
            br#"include = "guns\uzi.toml""#,
            "a backslash starts an escape",
        ),
        (
            br#"include = "guns\rifle.toml""#,
            "a backslash starts an escape",
        ),
        (
            "body = [{ team = 'h\u{e9}ros' }, { team = 'he\u{301}ros' }]".as_bytes(),
            "composed in two ways",
        ),
        (
            "projectile.'ガ' = {}\nshot = [{ projectile = 'カ\u{3099}' }]".as_bytes(),
            "composed in two ways",
        ),
    ] {
        let said = faults_in("a.toml", bytes);
        assert!(
            said.iter().any(|fault| fault.contains(cause)),
            "{cause}: {said:?}"
        );
    }
    for name in ["h\u{e9}ros", "he\u{301}ros"] {
        let scene = Scene::<2>::from_toml(&format!(
            "projectile.'{name}' = {{}}\nshot = [{{ projectile = '{name}' }}]"
        ));
        assert!(scene.unwrap().arsenal.projectile(name).is_ok());
    }
}

#[test]
fn sprites_are_read_once_by_either_slash_and_within_a_limit() {
    let png = tiny_skia::Pixmap::new(512, 512)
        .unwrap()
        .encode_png()
        .unwrap();
    let huge = [&png[..16], &[0, 0, 16, 0, 0, 0, 16, 1], &png[24..]].concat();
    let folder = folder(&[
        ("art/弾.png", &png),
        ("huge.png", &huge),
        ("folder.png/a", b""),
        ("text.png", b""),
    ]);
    let draw = |sprite: &str| {
        let scene = many(100, &|it| {
            format!("projectile.p{it}.look.sprite = '{sprite}'\n")
        });
        std::fs::write(folder.path().join("scene.toml"), scene).unwrap();
        enfilade(
            folder.path(),
            "run scene.toml --ticks 0 --size 16 --png out.png",
        )
    };
    draw("art\\弾.png").success();
    for (sprite, cause) in [
        ("huge.png", "limited to 16777216 pixels"),
        ("folder.png", "not a plain file"),
        ("text.png", "not a PNG"),
    ] {
        assert!(printed(&draw(sprite).code(1)).contains(cause), "{cause}");
    }
}
