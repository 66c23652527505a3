//! The parameters in a Python source, which other languages' headers borrow, and the other way round.

use itertools::Itertools;
use ruff_python_ast::{PySourceType, Stmt, StmtFunctionDef};

use super::outline;
use crate::base::value::{Form, Shape};
use crate::judge::language::Declaration;
use crate::judge::program::signature::Parameter;

pub fn of(source: &str) -> Vec<Declaration> {
    let Some(parsed) = outline::parse(source, PySourceType::Python) else { return Vec::new() };
    let mut all = Vec::new();
    for statement in &parsed.syntax().body {
        match statement {
            Stmt::FunctionDef(function) => all.push(declaration(function, None)),
            Stmt::ClassDef(class) => {
                let methods = class.body.iter().filter_map(Stmt::as_function_def_stmt);
                all.extend(methods.map(|method| declaration(method, Some(class.name.as_str()))));
            }
            _ => {}
        }
    }
    all
}

fn declaration(function: &StmtFunctionDef, class: Option<&str>) -> Declaration {
    let parameters = function.parameters.iter().skip(class.is_some().into());
    let parameters =
        parameters.map(|it| Parameter { name: it.name().to_string(), ..<_>::default() });
    let name = class.filter(|_| function.name.as_str() == "__init__").unwrap_or(&function.name);
    Declaration {
        name: name.to_owned(),
        class: class.map(str::to_owned),
        parameters: parameters.collect(),
        is_private: name.starts_with('_'),
        ..Declaration::default()
    }
}

fn unreserved(name: &str) -> String {
    format!("{name}{}", if ruff_python_stdlib::keyword::is_keyword(name) { "_" } else { "" })
}

pub fn stub(callee: &str, declared: &Declaration) -> String {
    let mut parameters = declared.parameters.iter().map(|it| unreserved(&it.name) + "=None");
    format!("def {callee}({}): pass\n", parameters.join(", "))
}

pub fn annotated(declared: &[Declaration], may_raise: bool) -> String {
    let public = declared.iter().filter(|it| !it.is_private).unique_by(|it| (&it.class, &it.name));
    let function = |it: &Declaration| {
        let parameter = |Parameter { name, shape }: &Parameter| match annotation(shape) {
            Some(kind) => format!("{}: {kind}", unreserved(name)),
            None => unreserved(name),
        };
        let own = it.class.iter().map(|_| "self".to_owned());
        let parameters = own.chain(it.parameters.iter().map(parameter)).join(", ");
        let is_constructor = it.class.as_ref() == Some(&it.name);
        let name = unreserved(if is_constructor { "__init__" } else { &it.name });
        let indent = if it.class.is_some() { "    " } else { "" };
        format!("{indent}def {name}({parameters}): {}\n", if may_raise { "raise" } else { "pass" })
    };
    let groups = public.sorted_by_key(|it| &it.class).chunk_by(|it| &it.class);
    let group = |(class, members): (&Option<String>, _)| {
        let head = class.as_ref().map(|name| format!("class {name}:\n"));
        head.into_iter().chain(Iterator::map(members, function)).collect::<String>()
    };
    groups.into_iter().map(group).collect()
}

fn annotation(shape: &Shape) -> Option<String> {
    let all = |shapes: &[Shape]| shapes.iter().map(annotation).collect::<Option<Vec<_>>>();
    Some(match shape.form() {
        Form::Bool => "bool".to_owned(),
        Form::Int => "int".to_owned(),
        Form::Float => "float".to_owned(),
        Form::Text if shape.letters == Some((1, 1)) => "Literal['a', 'b', 'B', ' ', '1']".into(),
        Form::Text => "str".to_owned(),
        Form::List(items) => format!("list[{}]", annotation(items)?),
        Form::Set(items) => format!("set[{}]", annotation(items)?),
        Form::Tuple(places) => format!("tuple[{}]", all(places)?.join(", ")),
        Form::Dict(keys, values) => format!("dict[{}, {}]", annotation(keys)?, annotation(values)?),
        Form::Unknown | Form::Mixed => return None,
    })
}
