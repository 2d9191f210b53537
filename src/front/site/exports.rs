//! How JavaScript calls the engine: it asks for room, writes JSON there, calls, and reads JSON back.

// Only giving a function a fixed name is unsafe here. No pointer is read.
#![allow(unsafe_code)]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static SITE: RefCell<Option<super::Site>> = RefCell::default();
}

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Milliseconds since 1970.
    pub(super) safe fn now() -> f64;
}

/// Makes the buffer so long, keeping what it has, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn paiju_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the call in the buffer with its outcome, and gives the length of that.
#[unsafe(no_mangle)]
extern "C" fn paiju_call() -> usize {
    let outcome = SITE.with_borrow_mut(|site| super::call(site, &BUFFER.take())).to_string();
    let length = outcome.len();
    BUFFER.set(outcome.into_bytes());
    length
}
