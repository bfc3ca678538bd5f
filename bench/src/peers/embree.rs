//! Intel's Embree 4, through the few calls of its C API that a ray cast needs.
#![allow(unsafe_code, reason = "calls a C library")]

use std::ffi::{c_char, c_void};
use std::ptr::null_mut;

use enfilade::Mesh;
use parry3d::math::Vec3;

use super::solid::Level;

type Object = *mut c_void;

const TRIANGLES: u32 = 0;
const INDEX_BUFFER: u32 = 0;
const VERTEX_BUFFER: u32 = 1;
const UINT3: u32 = 0x5003;
const FLOAT3: u32 = 0x9003;
const HIGH_QUALITY: u32 = 2;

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
    place: [f32; 2],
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

/// The scene, and the device that must outlive it.
pub struct Embree(Object, Object);

impl Level for Embree {
    fn new(mesh: &Mesh<3>) -> Self {
        // SAFETY: each buffer is made with room for exactly the items of twelve bytes that are copied into it.
        unsafe {
            let device = rtcNewDevice(c"threads=1".as_ptr());
            assert!(!device.is_null(), "Embree did not start");
            let (scene, geometry) = (rtcNewScene(device), rtcNewGeometry(device, TRIANGLES));
            let vertices = rtcSetNewGeometryBuffer(
                geometry,
                VERTEX_BUFFER,
                0,
                FLOAT3,
                12,
                mesh.vertices.len(),
            );
            mesh.vertices
                .as_ptr()
                .copy_to(vertices.cast(), mesh.vertices.len());
            let triangles =
                rtcSetNewGeometryBuffer(geometry, INDEX_BUFFER, 0, UINT3, 12, mesh.triangles.len());
            mesh.triangles
                .as_ptr()
                .copy_to(triangles.cast(), mesh.triangles.len());
            rtcCommitGeometry(geometry);
            rtcAttachGeometry(scene, geometry);
            rtcReleaseGeometry(geometry);
            rtcSetSceneBuildQuality(scene, HIGH_QUALITY);
            rtcCommitScene(scene);
            Self(scene, device)
        }
    }

    #[inline]
    fn cast(&self, from: Vec3, step: Vec3) -> Option<(f32, Vec3)> {
        let mut ray = RayHit {
            origin: from.into(),
            direction: step.into(),
            far: 1.0,
            mask: u32::MAX,
            geometry: u32::MAX,
            ..RayHit::default()
        };
        // SAFETY: the scene is committed, and `ray` is aligned and at least as large as an `RTCRayHit`.
        unsafe { rtcIntersect1(self.0, &mut ray, null_mut()) };
        (ray.geometry != u32::MAX).then(|| (ray.far, ray.normal.into()))
    }
}

impl Drop for Embree {
    fn drop(&mut self) {
        // SAFETY: nothing else holds either.
        unsafe {
            rtcReleaseScene(self.0);
            rtcReleaseDevice(self.1);
        }
    }
}
