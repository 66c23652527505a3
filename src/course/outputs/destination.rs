//! Where the files of a run go.

use crate::base::Result;

pub trait Destination {
    fn put(&mut self, name: String, content: Result<Vec<u8>>);

    /// Calls `make`, unless the `count` files that it made from this `source` are still there.
    fn put_unless_made(
        &mut self,
        source: String,
        count: usize,
        make: &dyn Fn(&mut dyn Destination),
    );
}
