//! A small project with planted typos, for `export --for` and `audit --for`.

use crate::support::Workspace;

/// Neither codespell nor typos lists these.
pub const PLANTED: [(&str, &str); 3] = [
    ("connectiion", "connection"),
    ("schedluer", "scheduler"),
    ("acknowledgemnet", "acknowledgement"),
];

/// codespell flags `ser`, `nd` and `lits`, which are meant, and `recieve`, which is not.
pub const CODE: &str = "\
// Writes each literal to the connection.
int write_all(struct serializer *ser, int *lits, int nd) {
    for (int i = 0; i < nd; i++)
        ser->put(ser, lits[i]);
    size_t pkthdr = offsetof(struct packet, body);
    return ser->flush(ser, lits, nd, pkthdr);
}
";

pub const GUIDE: &str = "\
# The scheduler

The scheduler opens a connection for each task, and waits for an acknowledgement of it.
When the connection is idle, the scheduler closes it and sends an acknowledgement to the owner.
If the connectiion is lost, the task is tried again.
Each task is owned by the schedluer until it ends.
The owner will recieve an acknowledgemnet of the result.
";

/// Writes the project into this folder of the workspace.
pub fn plant(work: &Workspace, folder: &str) {
    work.write(format!("{folder}/src/write.c"), CODE);
    work.write(format!("{folder}/docs/guide.md"), GUIDE);
}
