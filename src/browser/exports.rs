//! What the worker calls. The names start with `pz_`, so no other symbol can have them.

use std::cell::RefCell;

use super::workbench::Workbench;
use super::worker;
use crate::page;

thread_local! {
    static WORKBENCH: RefCell<Workbench> = RefCell::new(Workbench::new(Default::default()));
}

/// Room for the worker to write a request or a file into.
#[unsafe(no_mangle)]
extern "C" fn pz_reserve(length: usize) -> *mut u8 {
    worker::INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn pz_answer() {
    page::FETCH_ENGINE.get_or_init(|| worker::page_engine);
    WORKBENCH.with_borrow_mut(Workbench::serve);
}
