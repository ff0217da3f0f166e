//! Finds the commits that a tree is compared with to tell its new lines.

use super::{Git, succeeded};
use anyhow::{Context, Result, bail, ensure};
use std::{env, fs};

impl Git {
    /// The id of the commit that a revision names, if it names one.
    pub(super) fn commit(&self, revision: &str) -> Result<Option<String>> {
        let name = format!("{revision}^{{commit}}");
        let output = self.command(&["rev-parse", "--verify", "--quiet", &name]).output();
        if revision.starts_with('-')
            || output.as_ref().is_ok_and(|git| git.status.code() == Some(1))
        {
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(&succeeded(output)?.stdout).trim().to_owned()))
    }

    /// The parents of the next commit: none before the first commit, and several in a merge.
    pub(super) fn parents(&self) -> Result<Vec<String>> {
        let mut parents = Vec::from_iter(self.commit("HEAD")?);
        let merging = fs::read_to_string(self.own_file("MERGE_HEAD")?).unwrap_or_default();
        // The `pre-merge-commit` hook runs before git writes `MERGE_HEAD`. It learns of the other
        // parents only from variables such as `GITHEAD_0a1b…`.
        let variables = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        let named = variables.filter_map(|name| name.strip_prefix("GITHEAD_").map(str::to_owned));
        for other in merging.lines().map(str::to_owned).chain(named) {
            parents.extend(self.commit(&other)?.filter(|other| !parents.contains(other)));
        }
        Ok(parents)
    }

    /// The merge bases of `revision` and the next commit. There is at least one.
    pub(super) fn merge_bases(&self, revision: &str) -> Result<Vec<String>> {
        ensure!(!revision.contains(".."), "{revision} is a range; --base takes one revision");
        let parents = self.parents()?;
        let commit = self.commit(revision).ok().flatten().with_context(|| {
            format!("cannot find the revision {revision}; {}", self.how_to_fetch(revision))
        })?;
        ensure!(!parents.is_empty(), "HEAD has no commit yet, so there is no merge base");
        let mut arguments = vec!["merge-base", "--all", &commit];
        arguments.extend(parents.iter().map(String::as_str));
        match self.lines(&arguments) {
            Ok(bases) => Ok(bases),
            Err(_) if self.is_shallow() => bail!(
                "this shallow clone lacks the merge base of HEAD and {revision}; \
                 fetch the history with `git fetch --unshallow`"
            ),
            Err(_) => bail!("HEAD and {revision} share no history, so there is no merge base"),
        }
    }

    fn how_to_fetch(&self, revision: &str) -> String {
        let fetch = if self.is_shallow() { "git fetch --unshallow" } else { "git fetch" };
        let name = revision.split(['~', '^']).next().unwrap_or(revision);
        let is_commit = name.len() >= 7 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let remotes = self.lines(&["remote"]).unwrap_or_default();
        let what = match name.split_once('/') {
            _ if name == "HEAD" => String::new(),
            _ if is_commit => format!(" origin {name}"),
            Some((remote, branch)) if remotes.iter().any(|known| known == remote) => {
                format!(" {remote} {branch}:refs/remotes/{name}")
            }
            _ => format!(" origin {name}:{name}"),
        };
        format!("if the name is right, fetch it with `{fetch}{what}`")
    }

    fn is_shallow(&self) -> bool {
        self.lines(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|said| said == ["true"])
    }
}
