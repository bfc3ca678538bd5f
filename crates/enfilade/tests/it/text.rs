//! Names, handles and other small values as text: printed, in JSON and TOML, and in errors.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use enfilade::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Holder<T: Ord> {
    value: T,
    keyed: BTreeMap<T, u8>,
}

#[track_caller]
fn assert_spelled<T>(value: T, text: &str)
where
    T: Copy + Ord + Debug + Display + FromStr<Err: Debug> + Serialize + DeserializeOwned,
{
    assert_eq!(value.to_string(), text);
    assert_eq!(text.parse::<T>().unwrap(), value);

    let keyed = BTreeMap::from([(value, 1)]);
    let holder = Holder { value, keyed };
    let json = serde_json::to_value(&holder).unwrap();
    assert_eq!(
        json,
        serde_json::json!({ "value": text, "keyed": { text: 1 } })
    );
    assert_eq!(
        serde_json::from_str::<Holder<T>>(&json.to_string()).unwrap(),
        holder
    );
    let toml = toml::to_string(&holder).unwrap();
    assert_eq!(toml::from_str::<Holder<T>>(&toml).unwrap(), holder);
}

#[test]
fn tags_and_ids_are_their_names() {
    for name in ["red", "", "123", "弾 \"x\"\n", "#0123456789abcdef"] {
        assert_spelled(Tag::from(name), name);
        assert_spelled(ProjectileId::from(name), name);
        assert_spelled(WeaponId::from(name), name);
        assert_spelled(PatternId::from(name), name);
    }
    let debug = format!("{:?} {:?}", Tag::from("red"), WeaponId::from("rifle"));
    assert_eq!(debug, r#"Tag("red") WeaponId("rifle")"#);
}

#[test]
fn a_tag_with_no_known_name_is_its_bits() {
    let tag = Tag::from_bits(u64::MAX - 1).unwrap();
    assert_spelled(tag, "#hash:fffffffffffffffe");
    assert_spelled(WeaponId(tag), "#hash:fffffffffffffffe");
}

#[test]
fn handles_are_their_index_and_generation() {
    let bits = 2 << 32 | 7;
    assert_spelled(ProjectileHandle::from_bits(bits).unwrap(), "7v2");
    assert_spelled(WallHandle::from_bits(bits).unwrap(), "7v2");
    assert_spelled(ForceHandle::from_bits(bits).unwrap(), "7v2");
    assert_spelled(EmitterHandle::from_bits(bits).unwrap(), "7v2");
    assert_spelled(
        GunHandle::from_bits(u64::MAX).unwrap(),
        "4294967295v4294967295",
    );

    let body = BodyHandle::from_bits(bits).unwrap();
    assert_spelled(body, "7v2");
    assert_eq!(format!("{body:?}"), "BodyHandle(7v2)");
    let fields = r#"{ "index": 7, "generation": 2 }"#;
    assert_eq!(serde_json::from_str::<BodyHandle>(fields).unwrap(), body);

    for text in ["", "7", "7v0", "v2", "7v2v1", "-1v1", "4294967296v1"] {
        let error = text.parse::<BodyHandle>().unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("`handle` must look like \"7v2\", not \"{text}\"")
        );
        assert!(serde_json::from_value::<BodyHandle>(text.into()).is_err());
    }
}

#[test]
fn binary_formats_hold_numbers() {
    let values = (
        WeaponId(Tag::from_bits(5).unwrap()),
        BodyHandle::from_bits(2 << 32 | 7).unwrap(),
        Colour([1, 2, 3, 4]),
    );
    let bytes = postcard::to_stdvec(&values).unwrap();
    assert_eq!(bytes, [5, 7, 2, 1, 2, 3, 4]);
    assert_eq!(postcard::from_bytes(&bytes), Ok(values));

    let bytes = rmp_serde::to_vec_named(&values).unwrap();
    assert_eq!(
        bytes,
        b"\x93\x05\x82\xa5index\x07\xaageneration\x02\x94\x01\x02\x03\x04"
    );
    assert_eq!(rmp_serde::from_slice(&bytes).ok(), Some(values));
}

#[test]
fn colours_and_rotations_read_back_from_text() {
    for text in ["\"#ff8000\"", "\"#0a0b0c0d\""] {
        let colour: Colour = serde_json::from_str(text).unwrap();
        assert_eq!(serde_json::to_string(&colour).unwrap(), text);
    }

    fn check<const N: usize>(rotation: Rotation<N>) {
        let text = serde_json::to_string(&rotation).unwrap();
        assert!(rotation.angle_between(serde_json::from_str(&text).unwrap()) < 1e-4);
    }
    check(Rotation::degrees(-130.0));
    check(Rotation::yaw_pitch_roll(100.0, -20.0, 170.0));
}

#[test]
fn an_error_names_what_it_could_not_find() {
    let definitions = Definitions::default()
        .projectile("slug", ProjectileDef::default())
        .weapon(
            "rifle",
            WeaponDef {
                projectile: "slug".into(),
                speed: Some(9.0),
                cooldown: 0.1,
                ..WeaponDef::default()
            },
        );
    let mut world = World2::new(&Arsenal::new(definitions).unwrap(), Settings::default()).unwrap();
    let shot = Shot::new("slugg".into(), [0.0; 2], [1.0; 2]);
    let unnamed = WeaponId(Tag::from_bits(1).unwrap());
    let force = Force::Custom {
        name: "wind".into(),
        state: Vec::new(),
    };
    for (result, message) in [
        (
            world.add_gun(Gun::new("rifel".into())).map(drop),
            "there is no weapon `rifel`; did you mean `rifle`?",
        ),
        (
            world.add_gun(Gun::new(unnamed)).map(drop),
            "there is no weapon `#hash:0000000000000001`",
        ),
        (
            world.add_emitter(Emitter::new("spiral".into())).map(drop),
            "there is no pattern `spiral`",
        ),
        (
            world.launch_batch(&[shot]).map(drop),
            "`shots.0` names no projectile: `slugg`; did you mean `slug`?",
        ),
        (
            world.add_force(force).map(drop),
            "`custom.name` is `wind`, which has not been registered",
        ),
        (
            world.set_variable(None, "phase", 1.0),
            "`name` is `phase`, which is not among any pattern's `variables`",
        ),
    ] {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
}
