//! The copy of the grader that an autograder carries, which has to run on another's machine.

use std::path::Path;

use elf::endian::AnyEndian;
use elf::{ElfBytes, abi};

use crate::base::{Error, MIB, Result};
use crate::disk::files;

/// The C library of Ubuntu 22.04, Gradescope's default image, is 2.35.
const NEWEST_GLIBC: u32 = 35;

const ADVICE: &str = "give --binary a static build for x86_64-unknown-linux-musl";

/// The program at `path`, and why it might not run on Ubuntu 22.04 for x86-64.
pub fn read(path: &Path) -> Result<(Vec<u8>, Option<String>)> {
    let bytes = files::read(path, 512 * MIB)?;
    let Ok(program) = ElfBytes::<AnyEndian>::minimal_parse(&bytes) else {
        let error = Error::new("this is not a Linux program, which an autograder needs");
        return Err(error.in_file(path).help(ADVICE));
    };
    let doubt = doubt(program.ehdr.e_machine, newest_glibc(&program));
    Ok((bytes, doubt))
}

/// The highest minor version of glibc that any symbol of `program` requires.
fn newest_glibc(program: &ElfBytes<AnyEndian>) -> Option<u32> {
    let (versions, (symbols, _)) =
        (program.symbol_version_table().ok()??, program.dynamic_symbol_table().ok()??);
    let required = (0..symbols.len()).filter_map(|symbol| versions.get_requirement(symbol).ok()?);
    required
        .filter_map(|it| it.name.strip_prefix("GLIBC_2.")?.split('.').next()?.parse().ok())
        .max()
}

fn doubt(processor: u16, glibc: Option<u32>) -> Option<String> {
    if processor != abi::EM_X86_64 {
        return Some(format!("the packed grader is not built for x86-64; {ADVICE}"));
    }
    glibc.filter(|minor| *minor > NEWEST_GLIBC).map(|minor| {
        format!("the packed grader needs glibc 2.{minor}, which Ubuntu 22.04 lacks; choose a newer image, or {ADVICE}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_c_library_or_another_processor_is_noticed() {
        assert_eq!(doubt(abi::EM_X86_64, Some(35)), None);
        assert!(doubt(abi::EM_X86_64, Some(39)).unwrap().contains("glibc 2.39"));
        assert!(doubt(abi::EM_AARCH64, Some(17)).unwrap().contains("x86-64"));
        // Rust's standard library needs 2.17.
        if cfg!(all(target_os = "linux", target_env = "gnu")) {
            let own = std::fs::read("/proc/self/exe").unwrap();
            assert!(newest_glibc(&ElfBytes::minimal_parse(&own).unwrap()) >= Some(17));
        }
    }
}
