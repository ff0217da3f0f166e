//! The functions that `typomine sql` adds to SQLite's own. No view or query of the library uses
//! them, so those run in any SQLite.

use regex::Regex;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Result};
use std::borrow::Cow;

pub fn add_to(connection: &Connection) -> Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    // As in SQLite's optional functions of these names, what has no result is null. So is a NaN.
    connection.create_scalar_function("ln", 1, flags, |call| {
        Ok(number(call, 0).filter(|x| *x > 0.0).map(f64::ln))
    })?;
    connection
        .create_scalar_function("sqrt", 1, flags, |call| Ok(number(call, 0).map(f64::sqrt)))?;
    connection.create_scalar_function("pow", 2, flags, |call| {
        Ok(number(call, 0).zip(number(call, 1)).map(|(base, power)| base.powf(power)))
    })?;
    connection.create_scalar_function("regexp", 2, flags, regexp)
}

/// `text REGEXP pattern` calls this with the pattern first.
fn regexp(call: &mut Context<'_>) -> Result<Option<bool>> {
    let Some(pattern) = text(call, 0) else { return Ok(None) };
    let compiled = call.get_or_create_aux(0, |_| Regex::new(&pattern))?;
    Ok(text(call, 1).map(|text| compiled.is_match(&text)))
}

fn number(call: &Context<'_>, argument: usize) -> Option<f64> {
    match call.get_raw(argument) {
        ValueRef::Integer(number) => Some(number as f64),
        ValueRef::Real(number) => Some(number),
        _ => text(call, argument)?.trim().parse().ok(),
    }
}

fn text<'a>(call: &'a Context<'_>, argument: usize) -> Option<Cow<'a, str>> {
    match call.get_raw(argument) {
        ValueRef::Null => None,
        ValueRef::Integer(number) => Some(number.to_string().into()),
        ValueRef::Real(number) => Some(format!("{number:?}").into()),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => Some(String::from_utf8_lossy(bytes)),
    }
}
