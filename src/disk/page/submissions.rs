//! Submissions among a page's files, handed to [`crate::class`] as files, folders and bytes.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::system;
use crate::base::Result;
use crate::class::intake::node::{FileData, Node, NodeKind, Stream};
use crate::class::intake::{Input, IntakeError, names};

pub fn inputs(paths: &[PathBuf]) -> Result<Vec<Input>> {
    let input = |path: &PathBuf| {
        Ok(Input { node: node(path)?, origin: path.display().to_string(), beside: Arc::new([]) })
    };
    paths.iter().map(input).collect()
}

fn node(path: &Path) -> Result<Node> {
    let name = names::decode(path.file_name().unwrap_or_default().as_encoded_bytes());
    if let Some(bytes) = system::get(path) {
        return Ok(Node { name, kind: NodeKind::File(Arc::new(Held(bytes))) });
    }
    let inside = system::list(path)?.into_iter();
    let inside = inside.filter(|path| !system::exists(&path.join("pyvenv.cfg")));
    let mut nodes = inside.map(|path| node(&path)).collect::<Result<Vec<_>>>()?;
    nodes.retain(|node| !names::is_clutter(&node.name));
    nodes.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(Node { name, kind: NodeKind::Folder(Arc::new(nodes)) })
}

#[derive(Debug)]
struct Held(Arc<[u8]>);

impl FileData for Held {
    fn read(&self, _: &str, limit: u64) -> Result<Option<Vec<u8>>, IntakeError> {
        Ok((self.0.len() as u64 <= limit).then(|| self.0.to_vec()))
    }

    fn stream(&self) -> Option<io::Result<Box<dyn Stream>>> {
        Some(Ok(Box::new(Cursor::new(self.0.clone()))))
    }
}
