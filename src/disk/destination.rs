//! Where the files of a run go: a folder on the machine, or a page's memory.

use std::collections::BTreeMap;

use crate::base::Result;

pub trait Destination {
    fn put(&mut self, name: String, content: Result<impl AsRef<[u8]>>);

    /// Calls `make`, unless the `count` files that it made from this `source` are all as they were.
    fn put_unless_made(&mut self, _source: String, _count: usize, make: impl FnOnce(&mut Self)) {
        make(self);
    }
}

impl Destination for BTreeMap<String, Result<Vec<u8>>> {
    fn put(&mut self, name: String, content: Result<impl AsRef<[u8]>>) {
        self.insert(name, content.map(|bytes| bytes.as_ref().to_owned()));
    }
}
