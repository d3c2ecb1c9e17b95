//! Which folders are the client's project. Each of the main clients tells in another way.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rmcp::model::{CallToolRequestParams, InputRequest, InputRequiredResult};
use rmcp::service::RequestContext;
use rmcp::{Peer, RoleServer};
use serde_json::Value;

/// To a server that declares this capability, Codex sends its working folder with each call.
pub const CODEX_STATE: &str = "codex/sandbox-state-meta";
const ROOTS_LIMIT: Duration = Duration::from_secs(2);
const ROOTS_INPUT: &str = "roots";
/// On Windows, desktop clients start servers in these.
const SYSTEM_FOLDERS: [&str; 4] = ["SystemRoot", "ProgramFiles", "LOCALAPPDATA", "APPDATA"];

/// What one call knows of the workspace.
#[derive(Clone)]
pub struct Workspace {
    named: Vec<PathBuf>,
    roots: Roots,
}

#[derive(Clone)]
enum Roots {
    /// The client has none, or they came with the call.
    Settled,
    ByRequest(Peer<RoleServer>),
    /// From revision 2026-07-28 a server sends no requests: its reply asks for the call again, with the roots.
    ByRetry,
}

impl Workspace {
    pub fn of(call: &CallToolRequestParams, request: &RequestContext<RoleServer>) -> Self {
        let answered = call.input_responses.as_ref().and_then(|answers| answers.get(ROOTS_INPUT)?["roots"].as_array());
        let codex = request.meta.get(CODEX_STATE).map(|state| &state["sandboxCwd"]);
        let uris = answered.into_iter().flatten().map(|root| &root["uri"]).chain(codex);
        let mut named: Vec<_> = uris.filter_map(Value::as_str).filter_map(folder).collect();
        named.extend(std::env::var("CLAUDE_PROJECT_DIR").ok().as_deref().and_then(folder));

        let has_roots = request.client_capabilities().is_some_and(|client| client.roots.is_some());
        let roots = if !has_roots || call.input_responses.is_some() || call.request_state.is_some() {
            Roots::Settled
        } else if request.protocol_version().is_none_or(|version| version.has_initialize()) {
            Roots::ByRequest(request.peer.clone())
        } else {
            Roots::ByRetry
        };
        Self { named, roots }
    }

    /// The reply that asks for the roots, if the call names a file that only they could allow.
    pub fn question(&self, call: &CallToolRequestParams, output: &Path) -> Option<InputRequiredResult> {
        let arguments = call.arguments.as_ref().filter(|_| matches!(self.roots, Roots::ByRetry))?;
        let path = Path::new(["out", "path"].iter().find_map(|name| arguments.get(*name)?.as_str())?);
        let is_known = path.starts_with(output) || self.named.iter().any(|folder| path.starts_with(folder));
        ((path.is_absolute() || path.starts_with("~")) && !is_known).then(|| {
            let questions = [(ROOTS_INPUT.into(), InputRequest::ListRoots(Default::default()))];
            InputRequiredResult::new(Some(questions.into()), Some(ROOTS_INPUT.into()))
        })
    }

    /// The folders that the client names or, if it names none, the one in which it started the server.
    pub async fn folders(mut self) -> Vec<PathBuf> {
        if let Roots::ByRequest(peer) = &self.roots {
            self.named.extend(request_roots(peer).await);
        }
        if self.named.is_empty() {
            let mut system = SYSTEM_FOLDERS.iter().filter_map(std::env::var_os).filter_map(real);
            let started_in = real(".").filter(|own| !system.any(|folder| own.starts_with(folder)));
            self.named.extend(started_in);
        }
        let home = std::env::home_dir();
        self.named.retain(|folder| is_project(folder, home.as_deref()));
        self.named
    }
}

#[expect(deprecated, reason = "clients of the `initialize` revisions have no other way to name their workspace")]
async fn request_roots(peer: &Peer<RoleServer>) -> Vec<PathBuf> {
    match tokio::time::timeout(ROOTS_LIMIT, peer.list_roots()).await {
        Ok(Ok(listed)) => return listed.roots.iter().filter_map(|root| folder(&root.uri)).collect(),
        Ok(Err(error)) => tracing::warn!("the client did not give its roots: {error}"),
        Err(_) => tracing::warn!("the client did not give its roots in time"),
    }
    Vec::new()
}

/// A `file:` URL, or a bare path as Cursor sends.
fn folder(uri: &str) -> Option<PathBuf> {
    // A Windows path also parses as a URL, with its drive as the scheme.
    if Path::new(uri).is_absolute() { Some(uri.into()) } else { url::Url::parse(uri).ok()?.to_file_path().ok() }
}

/// A client with no project open names the home folder or the top of the disk.
fn is_project(folder: &Path, home: Option<&Path>) -> bool {
    real(folder).is_some_and(|folder| {
        folder.parent().is_some() && !home.and_then(real).is_some_and(|home| home.starts_with(&folder))
    })
}

fn real(path: impl AsRef<Path>) -> Option<PathBuf> {
    dunce::canonicalize(path).ok()
}

#[test]
fn neither_the_home_folder_nor_any_above_it_is_a_project() {
    let top = tempfile::tempdir().unwrap();
    let (home, project) = (top.path().join("home"), top.path().join("home/my project"));
    std::fs::create_dir_all(&project).unwrap();
    assert!(is_project(&project, Some(&home)));
    for folder in [&home, &project.join(".."), top.path(), Path::new("/")] {
        assert!(!is_project(folder, Some(&home)), "{folder:?}");
    }
    assert!(!is_project(Path::new("/"), None));

    let url = url::Url::from_file_path(&project).unwrap();
    assert_eq!([url.as_str(), project.to_str().unwrap()].map(folder), [Some(project.clone()), Some(project)]);
    assert_eq!(["", "project", "https://a.example/b"].map(folder), [None, None, None]);
}
