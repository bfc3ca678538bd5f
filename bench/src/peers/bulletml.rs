//! libBulletML, through `bulletml.cpp`.
#![allow(
    unsafe_code,
    reason = "calls a C++ library; the one pointer is only ever that of `field_new`"
)]

use std::ffi::{CString, c_char, c_void};

unsafe extern "C" {
    fn field_new(path: *const c_char, random: f64) -> *mut c_void;
    fn field_step(field: *mut c_void);
    fn field_last_position(field: *mut c_void, position: &mut [f32; 2]);
    fn field_free(field: *mut c_void);
}

pub struct Reference(*mut c_void);

impl Reference {
    /// Each `$rand` gives `random`.
    pub fn new(xml: &str, random: f64) -> Self {
        let path = std::env::temp_dir().join(format!("enfilade-bench-{}.xml", std::process::id()));
        std::fs::write(&path, xml).expect("a temporary file");
        let name = CString::new(path.as_os_str().as_encoded_bytes()).expect("a path");
        let field = unsafe { field_new(name.as_ptr(), random) };
        std::fs::remove_file(path).expect("the temporary file");
        Self(field)
    }

    pub fn step(&mut self) {
        unsafe { field_step(self.0) }
    }

    pub fn last_position(&self) -> [f32; 2] {
        let mut position = [0.0; 2];
        unsafe { field_last_position(self.0, &mut position) };
        position
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        unsafe { field_free(self.0) }
    }
}
