//! The headers that a task asks for, and a starter that is made of them.

use itertools::Itertools;

use super::types::Type;
use crate::base::spelling::{camel_case, capitalised};
use crate::judge::program::signature::{Parameter, Role, Signature, Signatures};

const UNWRITTEN: &str = "throw new UnsupportedOperationException(\"not written yet\");";

pub fn header(signature: &Signature) -> String {
    let parameter = |it: &Parameter| format!("{} {}", Type::of(&it.shape), camel_case(&it.name));
    let parameters = signature.parameters.iter().map(parameter).join(", ");
    let name = camel_case(&signature.name);
    let is_void = signature.answer.is_nothing() || signature.answer == <_>::default();
    let answer = Type::of(&signature.answer);
    let result = if is_void { Type::named("void") } else { answer.clone() };
    match signature.role {
        Role::Function => format!("static {result} {name}({parameters})"),
        Role::Constructor => format!("{name}({parameters})"),
        Role::Method(_) => format!("{result} {name}({parameters})"),
        Role::Attribute(_) => format!("{answer} {name}"),
    }
}

pub fn starter(file: &str, signatures: &Signatures) -> String {
    let stem = file.split('.').next().unwrap_or_default();
    let main = capitalised(&camel_case(&stem.replace(|c: char| !c.is_alphanumeric(), "_")));
    let mut classes: Vec<(&str, Vec<String>)> = Vec::new();
    let mut all = Vec::from_iter(&signatures.0);
    all.sort_by_key(|signature| !matches!(signature.role, Role::Attribute(_)));
    for signature in all {
        let class = match &signature.role {
            Role::Function => &main,
            role => role.class().unwrap_or(&signature.name),
        };
        let members = signature.forms().map(|form| match form.role {
            Role::Attribute(_) => format!("    public {};\n", header(&form)),
            _ => format!("    public {} {{\n        {UNWRITTEN}\n    }}\n", header(&form)),
        });
        match classes.iter_mut().find(|(name, _)| *name == class) {
            Some((_, known)) => known.extend(members),
            None => classes.push((class, members.collect())),
        }
    }
    let class = |(name, members): &(&str, Vec<String>)| {
        let public = if *name == stem { "public " } else { "" };
        format!("{public}class {name} {{\n{}}}\n", members.join("\n"))
    };
    let body = classes.iter().map(class).join("\n");
    let numbers = if body.contains("BigInteger") { "import java.math.BigInteger;\n" } else { "" };
    format!("{numbers}import java.util.*;\n\n{body}")
}
