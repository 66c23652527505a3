//! Tells one student's folder from a class folder.
//!
//! Names decide where they can. Otherwise the files of one student import each other, and the
//! files of a class do not.

use ruff_python_stdlib::sys::is_known_standard_library;

use super::candidate::Candidate;
use super::node::Node;
use super::{fit, names, source};
use crate::spec::Wanted;

/// No student has this many programs side by side, so a larger folder is not read.
const MOST_FOR_ONE: usize = 40;

/// The minor version.
const NEWEST_PYTHON: u8 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Class,
    Student,
    /// One student's, but other files in it look like answers of their own.
    StudentOrClass,
}

/// Whether a name could be a person's, rather than that of a project or a part of one.
pub fn is_personal(name: &str, wanted: &[Wanted]) -> bool {
    !names::is_part(name)
        && !names::is_start(name)
        && names::version(name).is_none()
        && !names::is_course_unit(name)
        && !fit::is_asked_for(name, wanted)
}

/// Whose work `nodes`, the contents of one folder, are.
pub fn of(nodes: &[Node], wanted: &[Wanted]) -> Layout {
    let nodes: Vec<&Node> = nodes.iter().filter(|node| node.is_work()).collect();
    // Classmates' folders are not named after the one program that each holds.
    let is_problem = |node: &&&Node| {
        let is_namesake =
            |child: &Node| names::module(&child.name) == node.name && child.is_source();
        node.children().is_ok_and(|children| children.iter().any(is_namesake))
    };
    let has_task_folder = nodes.iter().any(|n| n.is_folder() && fit::is_asked_for(&n.name, wanted));
    if has_task_folder && 2 * nodes.iter().filter(is_problem).count() > nodes.len() {
        return Layout::Student;
    } else if nodes.iter().filter(|node| node.is_source() || node.is_container()).count()
        > MOST_FOR_ONE
    {
        return Layout::Class;
    }
    let read =
        nodes.iter().filter(|node| node.is_source()).filter_map(|node| source::read(node).ok());
    let programs: Vec<Candidate> = read.map(|program| Candidate::new("", program)).collect();
    let imports = imports(&programs, &nodes);
    let is_imported = |name: &str| imports.iter().any(|(_, imported)| *imported == name);
    let stands_alone = |name: &str| is_personal(name, wanted) && !is_imported(name);
    let answers = programs.iter().filter(|p| wanted.iter().any(|wanted| p.answers(wanted)));
    let answers: Vec<&str> = answers.map(Candidate::name).collect();
    let alone: Vec<&&Node> = nodes.iter().filter(|node| stands_alone(&node.name)).collect();
    let folders = alone.iter().filter(|node| node.is_archive() || holds_code(node, 3)).count();

    let is_named = |name: &str| fit::is_asked_for(name, wanted);
    let is_main = |node: &&Node| match is_named(&node.name) || names::is_start(&node.name) {
        true => node.is_folder() || node.is_source(),
        false => node.is_folder() && node.name == "src",
    };
    if nodes.iter().any(is_main) {
        let others = answers.iter().filter(|name| stands_alone(name) && !is_draft(name, wanted));
        let copies = answers.iter().filter(|name| is_named(name)).count();
        return match others.count() + folders {
            0 if copies <= wanted.len() + 1 => Layout::Student,
            0 => Layout::StudentOrClass,
            1 if !programs.is_empty() => Layout::StudentOrClass,
            _ => Layout::Class,
        };
    }
    let is_class = if imports.is_empty() {
        let has_parts =
            nodes.iter().any(|node| node.is_source() && !is_personal(&node.name, wanted));
        let has_work = alone.iter().any(|node| node.is_container() || node.is_source());
        answers.len() + folders > 1 || alone.len() > 1 || has_work && !has_parts
    } else {
        // Files that import each other are one program. It takes a second one to make a class.
        let tops = answers.iter().filter(|name| stands_alone(name));
        let (linked, loose): (Vec<&&str>, Vec<&&str>) =
            tops.partition(|name| imports.iter().any(|(importer, _)| importer == *name));
        linked.len() > 1 || loose.len() + folders > 0
    };
    if is_class { Layout::Class } else { Layout::Student }
}

/// The names of each importing file and of the file or folder that it imports.
fn imports<'a>(programs: &'a [Candidate], nodes: &[&'a Node]) -> Vec<(&'a str, &'a str)> {
    let is_import = |(program, node): &(&Candidate, &&Node)| {
        let module = names::module(&node.name);
        module != names::module(program.name())
            // A student may be called like a module of the standard library.
            && !is_known_standard_library(NEWEST_PYTHON, module)
            && program.imports(&node.name)
    };
    let pairs = itertools::iproduct!(programs, nodes).filter(is_import);
    pairs.map(|(program, node)| (program.name(), node.name.as_str())).collect()
}

/// `tictactoe_old.py` or `attempt2.py` beside `tictactoe.py` is no classmate.
fn is_draft(name: &str, wanted: &[Wanted]) -> bool {
    let name = name.to_lowercase();
    let marks = ["attempt", "backup", "draft", "poging", "versi"];
    let stem = |wanted: &Wanted| names::split(&wanted.task.file.name).0.to_lowercase();
    marks.iter().any(|mark| name.contains(mark)) || wanted.iter().any(|w| name.contains(&stem(w)))
}

fn holds_code(node: &Node, depth: usize) -> bool {
    let holds = |child: &Node| match child.is_folder() {
        true => depth > 0 && holds_code(child, depth - 1),
        false => names::is_source(&child.name) || child.is_archive(),
    };
    node.children().is_ok_and(|children| children.iter().any(holds))
}
