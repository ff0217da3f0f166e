//! Downloads: pipermail archives and git remotes.
