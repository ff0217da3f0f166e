//! Charts how long typos lived and who fixed them, and says how many fixes each figure rests on.

use super::charts::{Bar, Bars};
use super::sums::Total;
use super::{BARS, Page, percent};
use crate::report::figures::{Age, Fixer, Lifespan};
use typomine_text::{counted, thousands};

pub struct Lifetimes {
    pub overall: Lifespan,
    pub ages: Vec<Age>,
    pub contexts: Vec<Lifespan>,
    pub projects: Vec<Lifespan>,
    pub fixers: Vec<Fixer>,
}

impl Lifetimes {
    /// Says how many of the fixes were traced, and how many were not.
    pub(super) fn coverage(&self) -> String {
        let Lifespan { fixes, traced_fixes, .. } = self.overall;
        let traced = format!(
            "Of {}, {} ({}) {} traced to the commit that wrote the word.",
            counted(fixes, "fix", "fixes"),
            thousands(traced_fixes),
            percent(traced_fixes, fixes),
            if traced_fixes == 1 { "was" } else { "were" }
        );
        match fixes - traced_fixes {
            0 => traced,
            rest => format!(
                "{traced} The other {} not: a fix can be traced only in a repository that was read \
                 with --origins, and whose history shows where the word came from.",
                counted(rest, "was", "were")
            ),
        }
    }

    pub(super) fn median(group: &Lifespan) -> String {
        group.median_days.map_or("not known".to_owned(), days)
    }

    pub(super) fn quartiles(group: &Lifespan) -> String {
        let [low, high] = [group.lower_quartile_days, group.upper_quartile_days];
        format!("quartiles {} and {}", thousands(low.unwrap_or(0)), days(high.unwrap_or(0)))
    }

    pub(super) fn age_chart(&self) -> Bars {
        let oldest = self.ages.iter().rposition(|age| age.typos > 0).unwrap_or(0);
        let ages = self.ages.iter().take(oldest + 1);
        let bars =
            ages.map(|age| Bar::count(&age.lifetime, &format!("{}%", age.percent), age.typos));
        Bars::new("Typos by age when fixed", "Typos", bars)
    }

    pub(super) fn context_chart(&self) -> Bars {
        median_chart("Lifetime by kind of text", &self.contexts, |name| {
            name.unwrap_or_default().to_owned()
        })
    }

    pub(super) fn project_chart(&self, page: &Page) -> Bars {
        median_chart("Lifetime by project", &self.projects, |name| page.project_name(name))
    }

    pub(super) fn fixer_chart(&self) -> Bars {
        let bars = self.fixers.iter().map(|row| {
            let note = format!("{}, median {}", typos(row.typos), days(row.median_days));
            Bar::new(&row.fixed_by, &note, row.percent, format!("{}%", row.percent))
        });
        Bars::new("Who fixed them", "Percent of typos", bars)
    }

    pub(super) fn self_fixed_chart(&self, page: &Page) -> Bars {
        let bars = self.projects.iter().take(BARS).filter_map(|row| {
            let name = &page.project_name(row.name.as_deref());
            let percent = row.self_fixed_percent?;
            Some(Bar::new(
                name,
                &format!("of {}", typos(row.typos)),
                percent,
                format!("{percent}%"),
            ))
        });
        Bars::new("Typos fixed by their own author", "Percent of typos", bars)
    }

    pub(super) fn context_note(&self) -> String {
        let typos = self.contexts.iter().map(|row| row.typos);
        self.total().explain(typos, "a typo in two kinds counts in both")
    }

    pub(super) fn fixer_note(&self) -> String {
        let typos = self.fixers.iter().map(|row| row.typos);
        self.total().explain(typos, "for the others, an author is not known")
    }

    pub(super) fn project_note(&self) -> String {
        let cause = format!("only the first {BARS} of {} projects are listed", self.projects.len());
        self.total().explain(self.projects.iter().take(BARS).map(|row| row.typos), &cause)
    }

    pub(super) fn self_fixed_note(&self) -> String {
        let listed = self.projects.iter().take(BARS).filter(|row| row.self_fixed_percent.is_some());
        let cause = "only the projects of the last chart whose authors are known are listed";
        self.total().explain(listed.map(|row| row.typos), cause)
    }

    fn total(&self) -> Total {
        Total::Typos(self.overall.typos)
    }
}

fn median_chart(
    title: &'static str,
    groups: &[Lifespan],
    label: impl Fn(Option<&str>) -> String,
) -> Bars {
    let bars = groups.iter().take(BARS).map(|row| {
        let share = percent(row.traced_fixes, row.fixes);
        let fixes = counted(row.fixes, "fix", "fixes");
        let note = match row.typos {
            0 => format!("{share} of {fixes} traced"),
            count => format!(
                "{}, {}; {share} of {fixes} traced",
                typos(count),
                Lifetimes::quartiles(row)
            ),
        };
        let median = row.median_days.unwrap_or(0) as f64;
        Bar::new(&label(row.name.as_deref()), &note, median, Lifetimes::median(row))
    });
    Bars::new(title, "Median days until the fix", bars)
}

fn typos(count: u64) -> String {
    counted(count, "typo", "typos")
}

fn days(count: u64) -> String {
    counted(count, "day", "days")
}
