use super::*;
use std::collections::BTreeSet;
use tempfile::TempPath;

/// Describes a schema, with one row for each column, key, index, view and trigger. Tables are
/// described by their properties, since `ALTER TABLE` leaves other SQL text than `CREATE TABLE`.
const DESCRIPTION: &str = r#"
    WITH t AS (SELECT * FROM pragma_table_list WHERE type = 'table' AND name GLOB '_*')
    SELECT json_array('column', t.name, t.wr, t.strict, c.cid, c.name, c.type, c."notnull", c.dflt_value, c.pk)
    FROM t, pragma_table_xinfo(t.name) c
    UNION ALL
    SELECT json_array('reference', t.name, k."from", k."table", k."to")
    FROM t, pragma_foreign_key_list(t.name) k
    UNION ALL
    SELECT json_array('index', t.name, i.name, i."unique", c.seqno, c.name)
    FROM t, pragma_index_list(t.name) i, pragma_index_info(i.name) c
    UNION ALL
    SELECT sql FROM sqlite_schema WHERE type <> 'table' AND sql IS NOT NULL
    UNION ALL
    SELECT json_array('header', application_id, user_version, page_size)
    FROM pragma_application_id, pragma_user_version, pragma_page_size"#;

fn describe(database: &Connection) -> BTreeSet<String> {
    let mut select = database.prepare(DESCRIPTION).unwrap();
    select.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// Opens a copy of the database that the release of this format wrote.
fn fixture(format: usize) -> (Connection, TempPath) {
    let copy = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let original = format!("{}/tests/fixtures/format-{format}.db", env!("CARGO_MANIFEST_DIR"));
    std::fs::copy(original, &copy).unwrap();
    (Connection::open(&copy).unwrap(), copy)
}

#[test]
fn a_migrated_database_has_the_schema_of_a_new_one() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut new = Connection::open(file.path()).unwrap();
    migrate(&mut new).unwrap();
    let new = describe(&new);
    assert!(new.iter().any(|line| line.contains(r#""_edit",0,0,14,"old_line_number""#)));
    // The current format is included, to catch a schema that changed without a new migration step.
    for format in 1..=FORMAT {
        let (mut old, _file) = fixture(format);
        migrate(&mut old).unwrap();
        let old = describe(&old);
        let differences = Vec::from_iter(old.symmetric_difference(&new));
        assert!(differences.is_empty(), "format {format}: {differences:#?}");
    }
}

#[test]
fn a_migration_that_fails_changes_nothing() {
    let (mut old, _file) = fixture(1);
    old.execute_batch("CREATE TABLE _traced (in_the_way)").unwrap();
    let before = describe(&old);
    assert!(migrate(&mut old).is_err());
    assert_eq!(describe(&old), before);
}

#[test]
fn the_tables_and_views_that_a_user_added_are_kept() {
    let (mut old, _file) = fixture(1);
    old.execute_batch(
        "CREATE TABLE notes AS SELECT 'bufefr' AS word;
         CREATE VIEW noted AS SELECT correction FROM notes JOIN dictionary ON word = misspelling;
         CREATE VIEW known AS SELECT location FROM sources",
    )
    .unwrap();
    migrate(&mut old).unwrap();
    let noted = "SELECT correction, EXISTS (SELECT 1 FROM known) FROM noted";
    assert_eq!(old.query_row(noted, [], |row| row.try_into()), Ok(("buffer".to_owned(), true)));
}
