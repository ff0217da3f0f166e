//! Tests of how the text of a source is parsed. Nothing here opens a connection.

use proptest::prelude::*;

use super::*;

#[test]
fn remotes_are_told_from_paths() {
    for source in ["HTTPS://example.org", "git@example.org:a/b", "file:///a", "ext::x", "foo://"] {
        assert!(is_remote(source), "{source}");
    }
    for source in ["-", "mail.mbox", "a/b@c:d", r"C:\mail", "./http://a", "dev1@example.org"] {
        assert!(!is_remote(source), "{source}");
    }
}

#[test]
fn locations_hold_no_secrets() {
    for (source, expected) in [
        ("https://u:p@example.org/list/index.html#top", "https://example.org/list/"),
        ("https://token@example.org/a@b", "https://example.org/a@b"),
        ("https://example.org/p?id=1&private_token=x", "https://example.org/p?id=1"),
        ("https://example.org/p?%70assword=x;author=a", "https://example.org/p?author=a"),
        ("https://u:p/a#s@s@example.org/a?key=x", "https://example.org/a"),
        ("https://u:p@example.org:bad/a", "https://example.org"),
        ("ssh://u:p@example.org/a.git", "ssh://example.org/a.git"),
        ("u:p@example.org:a/b.git", "example.org:a/b.git"),
        ("helper::https://u:p@example.org/", "helper::https://example.org/"),
        ("/srv/my tools.git", "/srv/my tools.git"),
    ] {
        assert_eq!(location(source), expected);
        assert_eq!(location(expected).trim_end_matches('/'), expected.trim_end_matches('/'));
    }
}

#[test]
fn a_fingerprint_follows_the_hidden_fields_alone() {
    let of = |query: &str| fingerprint(&format!("https://example.org/list?{query}"));
    assert_eq!(of("id=1"), "");
    assert_eq!(of("key=a&token=b"), of("token=b;key=a#top"));
    assert_ne!(of("key=a"), of("key=b"));
}

#[test]
fn options_and_transport_helpers_are_refused() {
    for (source, cause) in [
        ("ext::true", "ext:: is not supported"),
        ("foo://example.org/a", "foo:// is not supported"),
        ("--option=a@example.org:b", "like an option"),
        ("ssh://-option/a", "like an option"),
        ("ssh://%2Doption@example.org/a", "like an option"),
        ("git@-option:a", "like an option"),
        ("git@example.org:-option", "like an option"),
        ("git://u:a%0Ab@example.org/a", "control characters"),
        ("https://", "not a valid URL"),
    ] {
        let error = Address::parse(source).err().expect(source).to_string();
        assert!(error.contains(cause), "{source}: {error}");
    }
}

#[test]
fn ssh_gets_the_user_and_messages_lose_it() {
    for source in ["dev1:s3cret@example.org:a", "ssh://dev1:s3cret@example.org/a"] {
        let Ok(Address::Git(remote)) = Address::parse(source) else { panic!("{source}") };
        assert_eq!(remote.argument, source.replace(":s3cret", ""));
        assert_eq!(remote.login.unwrap().hide("dev1@example.org: s3cret"), "example.org: ***");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn no_password_survives(scheme in "https?|ssh|foo", odd in "[a-z/?#@: é%]{0,6}", path in "[a-z/?#:é%]{0,9}") {
        let source = format!("{scheme}://dev1:s3cret{odd}@example.org/{path}");
        prop_assert!(!location(&source).contains("s3cret"));
        if let Err(error) = Address::parse(&source) {
            let message = format!("{error:#}");
            prop_assert!(!message.contains("s3cret"));
        }
    }
}
