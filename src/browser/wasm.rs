//! The imports and exports of `judge.wasm`. web/src/worker/judge.ts is the other side.

use std::cell::RefCell;

use super::lesson::Lesson;
use super::{Ending, Host, Told};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn process(order: *const u8, size: usize) -> u32;
    /// Readies a file for `copy`, and returns its size, or -1.
    fn open(path: *const u8, size: usize) -> isize;
    fn copy(target: *mut u8, size: usize);
    fn tell(json: *const u8, size: usize);
}

pub struct Worker;

impl Host for Worker {
    fn process(&mut self, order: &[u8]) -> Ending {
        // SAFETY: the page only reads these bytes, and only during the call.
        Ending::numbered(unsafe { process(order.as_ptr(), order.len()) })
    }

    fn read(&mut self, path: &str) -> Option<Vec<u8>> {
        // SAFETY: as in `process`.
        let size = unsafe { open(path.as_ptr(), path.len()) };
        let mut bytes = vec![0; usize::try_from(size).ok()?];
        // SAFETY: the page writes within these bytes, and only during the call.
        unsafe { copy(bytes.as_mut_ptr(), bytes.len()) };
        Some(bytes)
    }

    fn tell(&mut self, told: &Told) {
        let json = serde_json::to_vec(told).unwrap_or_default();
        // SAFETY: as in `process`.
        unsafe { tell(json.as_ptr(), json.len()) }
    }
}

thread_local! {
    pub static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static LESSON: RefCell<Lesson> = RefCell::new(Lesson::new(Box::new(Worker)));
}

/// Makes room for the page to write a question of `size` bytes.
#[unsafe(no_mangle)]
extern "C" fn inbox(size: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(size, 0);
        inbox.as_mut_ptr()
    })
}

/// Answers the question in the inbox, through `tell`.
#[unsafe(no_mangle)]
extern "C" fn ask() {
    LESSON.with_borrow_mut(|lesson| lesson.take(&INBOX.take()));
}
