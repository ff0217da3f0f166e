//! `typomine sql` runs read-only queries.

use super::{Session, input, output};
use crate::pipeline::sql;
use crate::report::Layout;
use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

/// Run a read-only SQL query, or one from the built-in library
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
    #[arg(long, value_name = "FILE")]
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
    #[arg(short, long, value_enum, default_value = "table")]
    format: Layout,
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(sql::library_names())
}

impl Sql {
    pub fn run(self, session: &Session) -> Result<()> {
        if let Some(name) = &self.show {
            return output::print(|out| Ok(out.write_all(sql::library_query(name)?.as_bytes())?));
        }
        if self.list {
            return output::print(|out| sql::list_library(self.format, out));
        }
        let statement = self.statement()?;
        let database = session.read()?;
        output::print(|out| sql::run(database, &statement, self.format, out))
    }

    fn statement(&self) -> Result<String> {
        match (&self.name, self.query.as_deref(), &self.file) {
            (Some(name), ..) => Ok(sql::library_query(name)?.to_owned()),
            (_, Some(query), _) if query != "-" => Ok(query.to_owned()),
            (_, None, None) if io::stdin().is_terminal() => {
                let advice = "give a query, or see the library with `typomine sql --list`\n";
                Err(clap::Error::raw(ErrorKind::MissingRequiredArgument, advice).into())
            }
            (.., file) => input::read_text(file.as_deref().unwrap_or(Path::new("-"))),
        }
    }
}
