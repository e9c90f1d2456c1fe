//! What core cannot get for itself. A command that has a need ends before it changes anything, and the host meets the
//! need and gives the same command again.

use serde::Serialize;
use tsify::Tsify;

use crate::deps::GitHubRequest;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Need {
    /// An interpreter, for the selected models in these files.
    Python { paths: Vec<String> },
    /// Answers from GitHub, on the way to these packages.
    Packages { labels: Vec<String>, requests: Vec<GitHubRequest> },
}
