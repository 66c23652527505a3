//! The web kit: Python, the judge and the page's script, as `web/build` has made them.

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::base::digest::Digest;
use crate::base::{Error, MIB, Result};
use crate::disk::{built_in, files};

/// `web/kit` as it was when this was compiled.
static EMBEDDED: Dir<'_> = include_dir!("$GRADER_EMBEDDED_KIT");

/// Names a folder to take the kit from, in place of the one that is built in.
const VARIABLE: &str = "GRADER_WEB_KIT";
/// Written last, with the version of the grader that the kit's judge is of.
const STAMP: &str = "version.txt";
const ADVICE: &str = "in the grader's source folder, run `web/build` and then `pip install .` (or \
    `cargo install --locked --path .`); the wheels of a release have the kit inside";

pub struct Kit {
    pub files: Vec<(String, Cow<'static, [u8]>)>,
    /// Its folder in a site, with the `/`. The name changes with the content, so caches are safe.
    pub folder: String,
}

impl Kit {
    pub fn find() -> Result<Self> {
        let mut files: Vec<(String, Cow<[u8]>)> = match std::env::var_os(VARIABLE) {
            Some(folder) if !folder.is_empty() => on_disk(Path::new(&folder))?,
            _ => built_in::within(&EMBEDDED).into_iter().map(|(n, b)| (n, b.into())).collect(),
        };
        files.sort();
        let Some((_, stamp)) = files.iter().find(|(name, _)| name == STAMP) else {
            let cause = "this grader has no web kit, which a site needs";
            return Err(Error::new(cause).help(ADVICE));
        };
        let (theirs, ours) = (String::from_utf8_lossy(stamp), env!("CARGO_PKG_VERSION"));
        if theirs.trim() != ours {
            let cause = format!("the web kit is of version {}, and this is {ours}", theirs.trim());
            return Err(Error::new(cause).help(ADVICE));
        }
        let digest = Digest::of(files.iter().map(|(_, bytes)| bytes));
        Ok(Self { files, folder: format!("kit-{digest}/") })
    }

    pub fn text(&self, name: &str) -> Result<String> {
        let file = self.files.iter().find(|(own, _)| own == name);
        let missing = || Error::new(format!("the web kit lacks {name}")).help(ADVICE);
        Ok(String::from_utf8_lossy(&file.ok_or_else(missing)?.1).into_owned())
    }
}

fn on_disk(folder: &Path) -> Result<Vec<(String, Cow<'static, [u8]>)>> {
    let paths = files::list(folder).map_err(|e| e.help(format!("mend or unset {VARIABLE}")))?;
    let named = paths.iter().filter_map(|path| Some((path.file_name()?.to_str()?, path)));
    let own = named.filter(|(name, path)| !name.starts_with('.') && path.is_file());
    own.map(|(name, path)| Ok((name.to_owned(), files::read(path, 256 * MIB)?.into()))).collect()
}
