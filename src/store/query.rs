//! Runs SQL whose columns are not known in advance, from a user or from `queries/`.

use super::{Question, Store, functions};
use anyhow::{Result, anyhow, ensure};
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::types::ValueRef;
use rusqlite::{Error, ErrorCode};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The rows of a result, fetched as they are asked for. A cell is null, a number or a string.
pub type Rows<'a> = dyn Iterator<Item = Result<Vec<Value>>> + 'a;

const READ_ONLY: &str = "`sql` only reads, and this statement could write";

/// Pragmas that only read, whatever their argument.
const INSPECTIONS: &[&str] = &[
    "compile_options",
    "database_list",
    "foreign_key_list",
    "function_list",
    "index_info",
    "index_list",
    "index_xinfo",
    "integrity_check",
    "quick_check",
    "table_info",
    "table_list",
    "table_xinfo",
];

/// Pragmas that only read if they have no argument.
const SETTINGS: &[&str] =
    &["application_id", "encoding", "journal_mode", "page_count", "page_size", "user_version"];

impl Store {
    /// Runs one statement of a user's, and hands `read` its column names and rows.
    ///
    /// Opening the file read-only is not enough: ATTACH and VACUUM INTO write other files.
    pub fn run_read_only(
        mut self,
        sql: &str,
        read: impl FnOnce(&[String], &mut Rows) -> Result<()>,
    ) -> Result<()> {
        functions::add_to(&self.connection)?;
        self.connection.authorizer(Some(allow_reading))?;
        self.stream(sql, read)
    }

    /// Runs the query of this name from `queries/`, and makes a `T` of each row by column name.
    pub fn answer<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>> {
        self.records(Question::named(name)?.sql)
    }

    /// Runs `read` so that all its queries see one state of the database, even during an ingest.
    pub fn snapshot<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let outside = self.connection.is_autocommit();
        let _transaction = outside.then(|| self.connection.unchecked_transaction()).transpose()?;
        read().map_err(|error| match error.is::<rusqlite::Error>() {
            true => error.context(format!("cannot read the database {}", self.path.display())),
            false => error,
        })
    }

    pub(super) fn records<T: DeserializeOwned>(&self, sql: &str) -> Result<Vec<T>> {
        self.stream(sql, |columns, rows| {
            rows.map(|row| Ok(serde_json::from_value(columns.iter().zip(row?).collect())?))
                .collect()
        })
    }

    fn stream<T>(
        &self,
        sql: &str,
        read: impl FnOnce(&[String], &mut Rows) -> Result<T>,
    ) -> Result<T> {
        let mut statement = self.connection.prepare(sql).map_err(|e| self.explain(e, sql))?;
        let columns: Vec<String> = statement.column_names().map(str::to_owned).collect();
        ensure!(!columns.is_empty(), READ_ONLY);
        ensure!(
            statement.parameter_count() == 0,
            "the query has a parameter; write its value in the query instead"
        );
        let rows = statement.query_map([], |row| {
            (0..columns.len()).map(|at| row.get_ref(at).map(cell)).collect()
        })?;
        read(&columns, &mut rows.map(|row| row.map_err(|error| self.explain(error, sql))))
    }

    /// Turns SQLite's error into a message that lists the names which the user may have meant.
    fn explain(&self, error: Error, sql: &str) -> anyhow::Error {
        if error.sqlite_error_code() == Some(ErrorCode::AuthorizationForStatementDenied) {
            return anyhow!(READ_ONLY);
        }
        let message = match error {
            Error::Empty => return anyhow!("the query is empty"),
            Error::MultipleStatement => return anyhow!("give one statement at a time"),
            Error::SqlInputError { msg, .. } | Error::SqliteFailure(_, Some(msg)) => msg,
            other => return other.into(),
        };
        let views = self.views().unwrap_or_default();
        let mut lines = vec![message.clone()];
        if message.starts_with("no such table") {
            let names: Vec<&str> = views.iter().map(|(name, _)| name.as_str()).collect();
            lines.push(format!("The views are {}.", names.join(", ")));
        } else if message.starts_with("no such column") {
            let words = || sql.split(|c: char| !c.is_alphanumeric() && c != '_');
            let used =
                views.iter().filter(|(name, _)| words().any(|w| w.eq_ignore_ascii_case(name)));
            lines.extend(used.map(|(name, columns)| format!("`{name}` has {columns}.")));
        } else if message.ends_with("because it is a view") {
            return anyhow!(READ_ONLY);
        } else if let Ok(question) = Question::named(sql.trim()) {
            lines.push(format!("To run a query of the library, say --name {}.", question.name));
        }
        anyhow!(lines.join("\n"))
    }

    /// Each view, with the list of its columns.
    fn views(&self) -> rusqlite::Result<Vec<(String, String)>> {
        let list = "SELECT v.name, (SELECT group_concat(name, ', ') FROM pragma_table_info(v.name))
                    FROM sqlite_schema v WHERE type = 'view' ORDER BY 1";
        self.connection.prepare(list)?.query_map([], |row| row.try_into())?.collect()
    }
}

fn allow_reading(request: AuthContext) -> Authorization {
    let reads = match request.action {
        AuthAction::Select
        | AuthAction::Read { .. }
        | AuthAction::Function { .. }
        | AuthAction::Recursive => true,
        AuthAction::Pragma { pragma_name, pragma_value } => {
            let name = pragma_name.to_ascii_lowercase();
            INSPECTIONS.contains(&&*name) || (pragma_value.is_none() && SETTINGS.contains(&&*name))
        }
        _ => false,
    };
    if reads { Authorization::Allow } else { Authorization::Deny }
}

fn cell(value: ValueRef) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) if number.is_finite() => number.into(),
        ValueRef::Real(infinite) => infinite.to_string().into(),
        ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
        ValueRef::Blob(bytes) => data_encoding::HEXLOWER.encode(bytes).into(),
    }
}
