//! The desk's exports of `judge.wasm`. web/src/worker/judge.ts is the other side.

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::cell::Cell;
use super::clerk::Clerk;
use crate::base::Result;
use crate::browser::wasm::{INBOX, Worker};
use crate::browser::{Host, Told};

thread_local! {
    static CLERK: RefCell<Clerk> = RefCell::default();
    static CELL: RefCell<Cell> = RefCell::new(Cell::new(Box::new(Worker)));
    static OUTBOX: RefCell<Vec<u8>> = RefCell::default();
}

/// The inbox holds `size` bytes of a question, and then the files that it names.
fn answer<Q: DeserializeOwned>(size: usize, answer: impl FnOnce(Q, &[u8]) -> Result<Value>) {
    let inbox = INBOX.take();
    let (question, files) = inbox.split_at(size.min(inbox.len()));
    Worker.tell(&Told::in_answer(question, |question| answer(question, files)));
}

#[unsafe(no_mangle)]
extern "C" fn ask_clerk(size: usize) {
    answer(size, |question, files| {
        let (answer, bytes) = CLERK.with_borrow_mut(|clerk| clerk.take(question, files))?;
        OUTBOX.set(bytes);
        Ok(answer)
    });
}

#[unsafe(no_mangle)]
extern "C" fn ask_cell(size: usize) {
    answer(size, |question, _| CELL.with_borrow_mut(|cell| cell.answer(question)));
}

/// Where the files stand that the clerk's last answer names.
#[unsafe(no_mangle)]
extern "C" fn outbox() -> *const u8 {
    OUTBOX.with_borrow(|bytes| bytes.as_ptr())
}
