//! Intel's Embree 4, through the few calls of its C API that a ray cast needs.
#![allow(unsafe_code, reason = "calls a C library")]

use std::ffi::{c_char, c_void};
use std::ptr::null_mut;

use enfilade::Mesh;
use parry3d::math::Vec3;

use super::rays_3d::{Level, LevelHit};

type Object = *mut c_void;

const TRIANGLES: u32 = 0;
const INDEX_BUFFER: u32 = 0;
const VERTEX_BUFFER: u32 = 1;
const UINT3: u32 = 0x5003;
const FLOAT3: u32 = 0x9003;
const HIGH_QUALITY: u32 = 2;
const NO_GEOMETRY: u32 = u32::MAX;
/// The bytes of a vertex, and of a triangle.
const STRIDE: usize = 12;

/// Embree's `RTCRayHit`.
#[repr(C, align(16))]
#[derive(Default)]
struct RayHit {
    origin: [f32; 3],
    near: f32,
    direction: [f32; 3],
    time: f32,
    far: f32,
    mask: u32,
    id_and_flags: [u32; 2],
    normal: [f32; 3],
    barycentric: [f32; 2],
    primitive: u32,
    geometry: u32,
    instances: [u32; 9],
}

#[link(name = "embree4")]
unsafe extern "C" {
    fn rtcNewDevice(config: *const c_char) -> Object;
    fn rtcReleaseDevice(device: Object);
    fn rtcNewScene(device: Object) -> Object;
    fn rtcReleaseScene(scene: Object);
    fn rtcSetSceneBuildQuality(scene: Object, quality: u32);
    fn rtcCommitScene(scene: Object);
    fn rtcNewGeometry(device: Object, kind: u32) -> Object;
    fn rtcReleaseGeometry(geometry: Object);
    fn rtcSetNewGeometryBuffer(
        geometry: Object,
        kind: u32,
        slot: u32,
        format: u32,
        stride: usize,
        count: usize,
    ) -> Object;
    fn rtcCommitGeometry(geometry: Object);
    fn rtcAttachGeometry(scene: Object, geometry: Object) -> u32;
    fn rtcIntersect1(scene: Object, ray: *mut RayHit, arguments: Object);
}

pub struct Embree {
    scene: Object,
    /// It must outlive the scene.
    device: Object,
}

impl Level for Embree {
    fn new(mesh: &Mesh<3>) -> Self {
        let Mesh {
            vertices,
            triangles,
            ..
        } = mesh;
        // SAFETY: each buffer is made with room for exactly the items that are copied into it, and
        // each item has `STRIDE` bytes.
        unsafe {
            let device = rtcNewDevice(c"threads=1".as_ptr());
            assert!(!device.is_null(), "Embree did not start");
            let scene = rtcNewScene(device);
            let geometry = rtcNewGeometry(device, TRIANGLES);
            let new_buffer = |kind: u32, format: u32, count: usize| {
                rtcSetNewGeometryBuffer(geometry, kind, 0, format, STRIDE, count)
            };
            let buffer = new_buffer(VERTEX_BUFFER, FLOAT3, vertices.len());
            vertices.as_ptr().copy_to(buffer.cast(), vertices.len());
            let buffer = new_buffer(INDEX_BUFFER, UINT3, triangles.len());
            triangles.as_ptr().copy_to(buffer.cast(), triangles.len());
            rtcCommitGeometry(geometry);
            rtcAttachGeometry(scene, geometry);
            rtcReleaseGeometry(geometry);
            rtcSetSceneBuildQuality(scene, HIGH_QUALITY);
            rtcCommitScene(scene);
            Self { scene, device }
        }
    }

    #[inline]
    fn cast(&self, from: Vec3, step: Vec3) -> Option<LevelHit> {
        let mut ray = RayHit {
            origin: from.into(),
            direction: step.into(),
            far: 1.0,
            mask: u32::MAX,
            geometry: NO_GEOMETRY,
            ..RayHit::default()
        };
        // SAFETY: the scene is committed, and `ray` is aligned and at least as large as an
        // `RTCRayHit`.
        unsafe { rtcIntersect1(self.scene, &mut ray, null_mut()) };
        (ray.geometry != NO_GEOMETRY).then(|| LevelHit {
            fraction: ray.far,
            normal: ray.normal.into(),
        })
    }
}

impl Drop for Embree {
    fn drop(&mut self) {
        // SAFETY: nothing else holds either.
        unsafe {
            rtcReleaseScene(self.scene);
            rtcReleaseDevice(self.device);
        }
    }
}
