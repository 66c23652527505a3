//! A student's copy of an exercise in functions, for one of the languages that it takes.

use std::path::Path;

use super::secrets::{Files, with_key};
use crate::base::value::Value;
use crate::base::words::{Words, say};
use crate::base::{Error, Result, spelling};
use crate::judge::Plan;
use crate::judge::program::signature::Signature;
use crate::spec::SPEC;

/// Gives `files` a starter and a task in the language of `extension`, which is by default that of
/// the spec's `file`. Returns the name of the file that students write.
pub fn translate(plan: &Plan, files: &mut Files, extension: Option<&str>) -> Result<String> {
    let (exercise, words) = (&plan.context.exercise, &plan.context.words);
    let (taken, own) = (exercise.extensions(), exercise.file());
    let extension = extension.map_or(&*taken[0], |it| it.trim_start_matches('.'));
    if !taken.iter().any(|it| it == extension) {
        let error = Error::new(format!("this exercise takes no .{extension} files"));
        let help = format!("choose from {}, or add it to `also_takes`", taken.join(", "));
        return Err(exercise.blame("file", error.help(help)));
    }
    let is_usual = extension == taken[0];
    let file = match is_usual {
        true => own.to_owned(),
        false => Path::new(own).with_extension(extension).display().to_string(),
    };
    let typed = plan.context.languages.of(extension).zip(plan.signatures());
    let written = exercise.folder.text(&format!("starter.{extension}")).ok();
    let loses_starter = written.is_none() && exercise.starter().is_some();
    let drafted = || typed.and_then(|(language, all)| language.write_starter(&file, all));
    if !is_usual || exercise.starter().is_none() {
        files.remove(&exercise.starting_file());
        files.insert(file.clone(), written.or_else(drafted).unwrap_or_default().into());
    }
    if is_usual {
        return Ok(file);
    }
    for (name, bytes) in files.iter_mut() {
        if name == SPEC {
            *bytes = with_key(bytes, "file", file.as_str())?;
        } else if name.to_lowercase().starts_with("task.") {
            let mut text = String::from_utf8_lossy(bytes).replace(own, &file);
            if let Some((language, signatures)) = typed {
                let specs = plan.context.languages.of_specs;
                for value in [Value::None, Value::Bool(true), Value::Bool(false)] {
                    let (old, new) = (specs.write_value(&value), language.write_value(&value));
                    text = text.replace(&format!("`{old}`"), &format!("`{new}`"));
                }
                let forms = signatures.0.iter().flat_map(Signature::forms);
                let headers = Vec::from_iter(forms.filter_map(|it| language.write_header(&it)));
                for Signature { name, .. } in &signatures.0 {
                    let own =
                        spelling::all(name).into_iter().find(|it| headers.concat().contains(it));
                    let own = own.as_deref().unwrap_or(name);
                    text = text.replace(&format!("`{name}"), &format!("`{own}"));
                }
                let (language, headers) = (language.name(), headers.join("\n"));
                // A task in another language than the feedback gets its addition in that one.
                let code = name.split('.').nth(1).filter(|code| *code != words.language());
                let other = code.and_then(|code| Words::new(code, &[]).ok());
                let words = other.as_ref().unwrap_or(words);
                text += &say!(words, "handout.in-language", language, extension, headers);
                text.extend(loses_starter.then(|| say!(words, "handout.bare-starter", language)));
            }
            *bytes = text.into();
        }
    }
    Ok(file)
}
