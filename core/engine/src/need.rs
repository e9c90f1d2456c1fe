//! What core cannot fetch for itself. A command that needs something ends before it changes anything. The host then
//! fetches it, and runs the same command again.

#[derive(Clone, Debug)]
pub enum Need {
    /// An interpreter, for the selected models in these files.
    Python { paths: Vec<String> },
    /// Answers from GitHub, on the way to these packages.
    Packages { labels: Vec<String>, requests: Vec<GitHubRequest> },
}

#[derive(Clone, Debug)]
pub struct GitHubRequest {
    /// What its answer is filed under.
    pub key: String,
    pub asks: GitHubQuestion,
    /// As `owner/name`.
    pub repository: String,
    pub revision: String,
    pub path: String,
    /// The answer will not change, so one that was kept is as good as a new one.
    pub lasting: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum GitHubQuestion {
    /// The hash of the revision's commit.
    Commit,
    /// The names in a folder, one a line.
    Folder,
    /// Every file below a folder, one a line, as its size, a space and its path from there.
    Tree,
    /// A file's text.
    File,
    /// The versions of a hub package that came with Dabble, one a line. The host answers this itself.
    Bundled,
}
