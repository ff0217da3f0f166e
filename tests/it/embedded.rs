//! The data that the binary carries.

#[test]
fn all_embedded_data_stays_under_five_megabytes() {
    let files = ["words", "corpus"].into_iter().flat_map(|folder| {
        std::fs::read_dir(format!("{}/data/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    });
    let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!((1_000_000..5_000_000).contains(&bytes), "{bytes}");
}
