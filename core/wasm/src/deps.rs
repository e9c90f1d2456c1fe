//! What the host fetches for `dbt deps`.

use std::collections::BTreeMap;

use dabble_base::files::Files;
use dabble_engine::adapter::Access;
use dabble_engine::{deps, need};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::mirror::{Export, Import, exported, imported};
use crate::{Project, from_js, read_moment};

#[wasm_bindgen]
impl Project {
    /// For the next command only.
    pub fn supply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Supplies")] supplies: JsValue,
    ) -> Result<(), JsValue> {
        self.workspace.set_fetched(from_js(supplies)?);
        Ok(())
    }

    /// Where a package that the user brings goes, given its dbt_project.yml and its paths; or why it cannot be taken.
    #[wasm_bindgen(js_name = placePackage, unchecked_return_type = "Answer<Placement>")]
    pub fn place_package(
        &self,
        project_file: &str,
        paths: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let session = self.workspace.editor_session(read_moment(moment)?, Access::None);
        self.answer(&session.and_then(|session| deps::place(&session, project_file, &paths)))
    }

    /// The name of the project in the folder `root` of a zip; or why it is not the package that has this label.
    #[wasm_bindgen(js_name = identifyPackage, unchecked_return_type = "Answer<string>")]
    pub fn identify_package(
        &self,
        label: &str,
        project_file: &str,
        root: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let session = self.workspace.editor_session(read_moment(moment)?, Access::None);
        self.answer(&session.and_then(|session| deps::identify(&session, label, project_file, root)))
    }
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Need {
    /// An interpreter, for the selected models in these files.
    Python { paths: Vec<String> },
    /// Answers from GitHub, which are needed to install these packages.
    Packages { labels: Vec<String>, requests: Vec<GitHubRequest> },
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum GitHubAnswer {
    Found(String),
    /// An earlier answer, given because GitHub gave no new one.
    Stale(String),
    Absent,
    /// Why there is no answer, as a sentence.
    Failed(String),
}

exported! {
    struct GitHubRequest = need::GitHubRequest {
        /// The key under which its answer is stored.
        key: String,
        asks: GitHubQuestion,
        /// As `owner/name`.
        repository: String,
        revision: String,
        path: String,
        /// Whether the answer never changes, so that a cached answer can be used.
        lasting: bool,
    }

    enum GitHubQuestion = need::GitHubQuestion {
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

    /// Where a package's files go, and which of them.
    struct Placement = deps::Placement {
        folder: String,
        paths: Vec<String>,
        /// One more file to write there, with the package's label as its text.
        marker: String,
    }
}

imported! {
    /// What the host has fetched for the next command.
    struct Supplies = deps::FetchedData {
        answers: BTreeMap<String, GitHubAnswer>,
        /// The lock file that this command wrote when it first ran, which a replay follows.
        #[tsify(optional)]
        lock: Option<String>,
    }
}

impl Export for need::Need {
    type Mirror = Need;

    fn export(&self, files: &Files) -> Need {
        match self {
            Self::Python { paths } => Need::Python { paths: paths.clone() },
            Self::Packages { labels, requests } => {
                Need::Packages { labels: labels.clone(), requests: requests.export(files) }
            }
        }
    }
}

impl Import for deps::GitHubAnswer {
    type Mirror = GitHubAnswer;

    fn import(mirror: GitHubAnswer) -> Self {
        match mirror {
            GitHubAnswer::Found(text) => Self::Found(text),
            GitHubAnswer::Stale(text) => Self::Stale(text),
            GitHubAnswer::Absent => Self::Absent,
            GitHubAnswer::Failed(reason) => Self::Failed(reason),
        }
    }
}
