//! The questions in `queries/`, embedded in the binary.

/// One file of `queries/`.
#[derive(Clone, Copy)]
pub struct Question {
    pub name: &'static str,
    pub sql: &'static str,
}

macro_rules! library {
    ($($name:literal),* $(,)?) => {
        &[$(Question { name: $name, sql: include_str!(concat!("../../queries/", $name, ".sql")) }),*]
    };
}

impl Question {
    /// All the questions, in the order in which `sql --list` shows them.
    pub const ALL: &[Self] = library![
        "overview",
        "commonest",
        "hardest-words",
        "came-back",
        "by-year",
        "by-month",
        "by-project",
        "by-directory",
        "by-file-type",
        "by-context",
        "fixers",
        "lifetime",
        "lifetime-overall",
        "lifetime-by-context",
        "lifetime-by-project",
        "self-fixed",
        "written-by-year",
        "slips",
        "letters-confused",
        "slips-in-place",
        "classes",
        "real-words",
        "phrases",
        "ambiguous",
        "announced-or-silent",
        "proposals",
        "never-landed",
        "not-entries",
        "doubtful",
        "unreadable",
        "new-entries",
        "failing-sources",
        "quiet-sources",
    ];

    pub fn named(name: &str) -> anyhow::Result<Self> {
        let found = Self::ALL.iter().find(|question| question.name == name);
        found.copied().ok_or_else(|| anyhow::anyhow!("no query is named {name}"))
    }

    /// The question in words, which is the first line of its file.
    pub fn title(&self) -> &'static str {
        self.sql.lines().next().unwrap_or_default().trim_start_matches("-- ")
    }
}
