//! The functions that `typomine sql` adds to SQLite's own. No view and no file of `queries/` uses
//! them, so that those run in any SQLite.

use regex::Regex;
use rusqlite::functions::{Aggregate, Context, FunctionFlags};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Error, Result};
use std::borrow::Cow;

pub fn add_to(connection: &Connection) -> Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    // Where there is no result, as for `ln(0)`, these give null, like SQLite's optional functions.
    connection.create_scalar_function("ln", 1, flags, |call| {
        Ok(number(call, 0).filter(|x| *x > 0.0).map(f64::ln))
    })?;
    connection
        .create_scalar_function("sqrt", 1, flags, |call| Ok(number(call, 0).map(f64::sqrt)))?;
    connection.create_scalar_function("pow", 2, flags, |call| {
        Ok(number(call, 0).zip(number(call, 1)).map(|(base, power)| base.powf(power)))
    })?;
    connection.create_aggregate_function("median", 1, flags, Percentile)?;
    connection.create_aggregate_function("percentile", 2, flags, Percentile)?;
    connection.create_scalar_function("regexp", 2, flags, regexp)
}

/// Computes `percentile(x, p)` and `median(x)` as SQLite's optional functions of these names do.
/// Nulls are passed over, and a result between two values is interpolated.
struct Percentile;

#[derive(Default)]
struct Sample {
    values: Vec<f64>,
    percent: Option<f64>,
}

impl Aggregate<Sample, Option<f64>> for Percentile {
    fn init(&self, _: &mut Context<'_>) -> Result<Sample> {
        Ok(Sample::default())
    }

    fn step(&self, call: &mut Context<'_>, sample: &mut Sample) -> Result<()> {
        let refuse = |message: &str| Error::UserFunctionError(message.into());
        let percent = if call.len() == 1 { Some(50.0) } else { number(call, 1) };
        let percent = percent
            .filter(|percent| (0.0..=100.0).contains(percent))
            .ok_or_else(|| refuse("the second argument of percentile must be from 0 to 100"))?;
        if *sample.percent.get_or_insert(percent) != percent {
            return Err(refuse("the second argument of percentile must be the same in every row"));
        }
        if call.get_raw(0) != ValueRef::Null {
            let value = number(call, 0).filter(|value| value.is_finite());
            sample
                .values
                .push(value.ok_or_else(|| refuse("median and percentile take only numbers"))?);
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context<'_>, sample: Option<Sample>) -> Result<Option<f64>> {
        let Some(Sample { mut values, percent: Some(percent) }) = sample else { return Ok(None) };
        values.sort_unstable_by(f64::total_cmp);
        let Some(last) = values.len().checked_sub(1) else { return Ok(None) };
        let rank = percent * last as f64 / 100.0;
        let below = values[rank as usize];
        let above = values[last.min(rank as usize + 1)];
        Ok(Some(below + (above - below) * rank.fract()))
    }
}

/// Implements `text REGEXP pattern`. SQLite passes the pattern as the first argument.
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
