//! What leaves the database: exported dictionaries, query results, statistics and the page.

pub mod export;
