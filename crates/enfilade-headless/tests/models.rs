//! glTF's ways of placing a mesh, each against where the specification puts its vertices.

use enfilade::{Loader, Mesh};
use serde_json::{Value, json};

/// One triangle, with corners at the origin, +x and +y.
struct Model {
    json: Value,
    bytes: Vec<u8>,
}

impl Model {
    fn new(nodes: Value) -> Self {
        let json = json!({
            "scenes": [{ "nodes": [0] }],
            "nodes": nodes,
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [],
            "bufferViews": [],
            "buffers": [{ "uri": "a.bin" }],
        });
        let bytes = Vec::new();
        let mut model = Self { json, bytes };
        model.floats(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        model
    }

    fn push(&mut self, table: &str, item: Value) -> usize {
        let table = self.json[table].as_array_mut().unwrap();
        table.push(item);
        table.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        self.bytes.extend(bytes);
        self.push("bufferViews", view)
    }

    fn float_view(&mut self, numbers: &[f32]) -> usize {
        let bytes: Vec<u8> = numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
        self.view(&bytes)
    }

    /// Adds an accessor.
    fn floats<const K: usize>(&mut self, elements: &[[f32; K]]) -> usize {
        let view = self.float_view(elements.as_flattened());
        let accessor =
            json!({ "bufferView": view, "componentType": 5126, "count": elements.len() });
        self.push("accessors", accessor)
    }

    /// The `sparse` of an accessor that replaces one element.
    fn sparse(&mut self, index: u8, value: [f32; 3]) -> Value {
        json!({
            "count": 1,
            "indices": { "bufferView": self.view(&[index]), "componentType": 5121 },
            "values": { "bufferView": self.float_view(&value) },
        })
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn load(&self) -> Result<Mesh<3>, String> {
        Loader::new()
            .with_file("a.gltf", self.json.to_string().into_bytes())
            .with_file("a.bin", self.bytes.clone())
            .mesh("a.gltf")
            .map_err(|error| error.to_string())
    }

    fn vertices(&self) -> Vec<[i32; 3]> {
        let whole = |number: f32| {
            assert!((number - number.round()).abs() < 1e-4, "{number}");
            number.round() as i32
        };
        let mesh = self.load().unwrap();
        mesh.vertices.iter().map(|it| it.0.map(whole)).collect()
    }

    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        let refusal = self.load().unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }

    /// Nothing panics or hangs, whichever one of its numbers is replaced.
    fn survives_any_number(mut self) {
        let mut pointers = vec![String::new()];
        while let Some(pointer) = pointers.pop() {
            let original = self.json.pointer(&pointer).unwrap().clone();
            let inside = |part: String| format!("{pointer}/{part}");
            match &original {
                Value::Object(keys) => pointers.extend(keys.keys().cloned().map(inside)),
                Value::Array(items) => {
                    pointers.extend((0..items.len()).map(|it| inside(it.to_string())))
                }
                _ => {
                    for number in [0, 1, 2, 3, 61, 5121, u64::MAX] {
                        *self.json.pointer_mut(&pointer).unwrap() = number.into();
                        self.load().ok();
                    }
                    *self.json.pointer_mut(&pointer).unwrap() = original.clone();
                }
            }
        }
    }
}

#[test]
fn each_instance_is_placed_within_its_node() {
    let half = 0.5f32.sqrt();
    let mut model =
        Model::new(json!([{ "mesh": 0, "translation": [0, 0, 5], "scale": [2, 2, 2] }]));
    let attributes = json!({
        "TRANSLATION": model.floats(&[[10.0, 0.0, 0.0], [20.0, 0.0, 0.0]]),
        "ROTATION": model.floats(&[[0.0, 0.0, half, half], [0.0, 0.0, 0.0, 1.0]]),
        "SCALE": model.floats(&[[3.0, 1.0, 1.0], [-1.0, 1.0, 1.0]]),
    });
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    model.json["nodes"][0]["extensions"] = instancing;
    model.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);

    let turned = [[20, 0, 5], [20, 6, 5], [18, 0, 5]];
    let mirrored = [[40, 0, 5], [38, 0, 5], [40, 2, 5]];
    assert_eq!(model.vertices(), [turned, mirrored].concat());
    assert_eq!(model.load().unwrap().triangles, [[0, 1, 2], [3, 5, 4]]);

    model.json["accessors"][1]["count"] = 1.into();
    model.assert_refused("`TRANSLATION` has 1 elements, and needs 2");
    model.json["accessors"][1]["count"] = 2.into();
    model.survives_any_number();
}

#[test]
fn a_sparse_accessor_replaces_elements_or_zeros() {
    let mut model = Model::new(json!([{ "mesh": 0 }]));
    model.json["accessors"][0]["sparse"] = model.sparse(3, [7.0, 8.0, 9.0]);
    model.assert_refused("accessor 0 replaces element 3, of 3");
    model.json["accessors"][0]["sparse"] = model.sparse(1, [7.0, 8.0, 9.0]);
    assert_eq!(model.vertices(), [[0, 0, 0], [7, 8, 9], [0, 1, 0]]);
    model.json["accessors"][0]["bufferView"] = Value::Null;
    assert_eq!(model.vertices(), [[0, 0, 0], [7, 8, 9], [0, 0, 0]]);
    model.survives_any_number();
}

#[test]
fn morph_targets_take_the_weights_of_the_node_or_else_the_mesh() {
    let mut model = Model::new(json!([{ "mesh": 0 }]));
    let sparse = model.sparse(2, [0.0, 0.0, 8.0]);
    let raised = json!({ "componentType": 5126, "count": 3, "sparse": sparse });
    let raised = model.push("accessors", raised);
    model.primitive()["targets"] = json!([{ "POSITION": raised }]);
    assert_eq!(model.vertices()[2], [0, 1, 0]);
    model.json["meshes"][0]["weights"] = json!([0.5]);
    assert_eq!(model.vertices()[2], [0, 1, 4]);
    model.json["nodes"][0]["weights"] = json!([0.25]);
    assert_eq!(model.vertices(), [[0, 0, 0], [1, 0, 0], [0, 1, 2]]);
    model.survives_any_number();
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut model = Model::new(json!([
        { "translation": [10, 0, 0], "children": [1, 2, 3] },
        { "mesh": 0, "skin": 0, "translation": [0, 0, 99] },
        { "name": "where it was bound" },
        { "name": "raised since", "translation": [0, 4, 0] },
    ]));
    let mut unbind = [0.0; 16];
    for (index, number) in [(0, 1.0), (5, 1.0), (10, 1.0), (12, -10.0), (15, 1.0)] {
        unbind[index] = number;
    }
    let matrices = model.floats(&[unbind; 2]);
    model.json["skins"] = json!([{ "joints": [2, 3], "inverseBindMatrices": matrices }]);
    let joints = model.floats(&[[0.0, 1.0, 0.0, 0.0]; 3]);
    let weights = [[1.0, 0.0], [0.5, 0.5], [0.0, 1.0]].map(|[a, b]| [a, b, 0.0, 0.0]);
    let weights = model.floats(&weights);
    model.primitive()["attributes"]["JOINTS_0"] = joints.into();
    model.primitive()["attributes"]["WEIGHTS_0"] = weights.into();
    assert_eq!(model.vertices(), [[0, 0, 0], [1, 2, 0], [0, 5, 0]]);
    model.survives_any_number();
}

#[test]
fn a_required_extension_is_refused_only_if_it_may_change_geometry() {
    let mut model = Model::new(json!([{ "mesh": 0 }]));
    for name in [
        "KHR_materials_unlit",
        "KHR_texture_basisu",
        "KHR_lights_punctual",
        "KHR_mesh_quantization",
    ] {
        model.json["extensionsRequired"] = json!([name]);
        assert_eq!(model.vertices().len(), 3, "{name}");
    }
    for name in [
        "KHR_draco_mesh_compression",
        "EXT_meshopt_compression",
        "ACME_subdivision",
    ] {
        model.json["extensionsRequired"] = json!([name]);
        model.assert_refused(&format!("it requires {name}, which is not supported"));
    }
}
