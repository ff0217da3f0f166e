//! `typomine sql`: read-only queries.

use super::{Session, output};
use crate::report::Layout;
use crate::store::Question;
use crate::text::decode;
use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

/// Runs a read-only SQL query, or a question from the library
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("input").args(["query", "file", "name", "show", "list"]))]
#[command(after_help = "Examples:
  typomine sql --list
  typomine sql --name hardest-words
  typomine sql --format csv \"SELECT * FROM typos WHERE correction = 'receive'\"")]
pub struct Sql {
    /// One SQL statement [default: read from standard input]
    query: Option<String>,
    /// Read the statement from a file
    #[arg(short, long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Run a query of the library
    #[arg(short, long, value_parser = names(), hide_possible_values = true)]
    name: Option<String>,
    /// Print the SQL of a query of the library
    #[arg(long, value_name = "NAME", value_parser = names(), hide_possible_values = true)]
    show: Option<String>,
    /// List the queries of the library
    #[arg(short, long)]
    list: bool,
    /// How to write the result
    #[arg(long, value_enum, default_value = "table")]
    format: Layout,
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(Question::ALL.iter().map(|question| question.name))
}

impl Sql {
    pub fn run(self, session: &Session) -> Result<()> {
        if let Some(name) = &self.show {
            return output::print(|out| Ok(out.write_all(Question::named(name)?.sql.as_bytes())?));
        }
        if self.list {
            let columns = ["name", "question"].map(str::to_owned);
            let mut rows = Question::ALL.iter().map(|q| Ok(vec![q.name.into(), q.title().into()]));
            return output::print(|out| self.format.write(&columns, &mut rows, out));
        }
        let statement = self.statement()?;
        session.read()?.run_read_only(&statement, |columns, rows| {
            output::print(|out| self.format.write(columns, rows, out))
        })
    }

    fn statement(&self) -> Result<String> {
        let mut bytes = Vec::new();
        match (&self.name, self.query.as_deref(), &self.file) {
            (Some(name), ..) => return Ok(Question::named(name)?.sql.to_owned()),
            (_, Some(query), _) if query != "-" => return Ok(query.to_owned()),
            (.., Some(file)) if file != Path::new("-") => {
                bytes =
                    fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
            }
            (_, None, None) if io::stdin().is_terminal() => {
                let advice = "give a query, or see the library with `typomine sql --list`\n";
                return Err(clap::Error::raw(ErrorKind::MissingRequiredArgument, advice).into());
            }
            _ => {
                io::stdin().read_to_end(&mut bytes).context("cannot read standard input")?;
            }
        }
        // Windows editors and shells start a file with a byte-order mark, often of UTF-16.
        Ok(match encoding_rs::Encoding::for_bom(&bytes) {
            Some((encoding, _)) => encoding.decode(&bytes).0.into_owned(),
            None => decode(&bytes).into_owned(),
        })
    }
}
