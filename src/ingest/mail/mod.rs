//! Mail: archives, MIME, and the layouts of commit mail.
