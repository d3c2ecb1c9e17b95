//! Where each client keeps its servers for the whole user, and in what form.

use std::path::{Path, PathBuf};

use directories::BaseDirs;

use super::entry::Entry;
use super::{json, toml};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Client {
    ClaudeCode,
    ClaudeDesktop,
    Cursor,
    #[value(aliases = ["vs-code", "code"])]
    Vscode,
    Windsurf,
    Codex,
    #[value(alias = "gemini-cli")]
    Gemini,
}

impl Client {
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::ClaudeDesktop => "Claude Desktop",
            Self::Cursor => "Cursor",
            Self::Vscode => "VS Code",
            Self::Windsurf => "Windsurf",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
        }
    }

    pub fn config_path(self) -> Option<PathBuf> {
        let folders = BaseDirs::new()?;
        let (home, settings) = (folders.home_dir(), folders.config_dir());
        Some(match self {
            Self::ClaudeCode => moved_by("CLAUDE_CONFIG_DIR").unwrap_or(home.into()).join(".claude.json"),
            Self::ClaudeDesktop => {
                let folder = packaged_claude_desktop(folders.data_local_dir()).unwrap_or(settings.join("Claude"));
                folder.join("claude_desktop_config.json")
            }
            Self::Cursor => home.join(".cursor/mcp.json"),
            Self::Vscode => settings.join("Code/User/mcp.json"),
            Self::Windsurf => home.join(".codeium/windsurf/mcp_config.json"),
            Self::Codex => moved_by("CODEX_HOME").unwrap_or(home.join(".codex")).join("config.toml"),
            Self::Gemini => moved_by("GEMINI_CLI_HOME").unwrap_or(home.into()).join(".gemini/settings.json"),
        })
    }

    pub fn skills_folder(self) -> Option<PathBuf> {
        let home = BaseDirs::new()?.home_dir().to_owned();
        let own = match self {
            Self::ClaudeCode => moved_by("CLAUDE_CONFIG_DIR").unwrap_or(home.join(".claude")),
            Self::ClaudeDesktop => return None,
            Self::Vscode => home.join(".copilot"),
            Self::Cursor | Self::Windsurf | Self::Codex | Self::Gemini => self.config_path()?.parent()?.to_owned(),
        };
        Some(own.join("skills"))
    }

    /// The config `text` with `entry` in it, or why that cannot be done.
    pub fn add(self, entry: &Entry, text: &str) -> Result<String, String> {
        match self {
            Self::Codex => toml::add(entry, text),
            Self::Vscode => json::add(entry, text, "servers", Some("stdio")),
            Self::ClaudeCode | Self::Cursor => json::add(entry, text, "mcpServers", Some("stdio")),
            Self::ClaudeDesktop | Self::Windsurf | Self::Gemini => json::add(entry, text, "mcpServers", None),
        }
    }
}

fn moved_by(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// On Windows the app is an MSIX package, which reads its own copy of `%APPDATA%`.
fn packaged_claude_desktop(local_data: &Path) -> Option<PathBuf> {
    let packages = crate::default_home::claude_packages(local_data);
    packages.map(|package| package.join("LocalCache/Roaming/Claude")).find(|folder| folder.is_dir())
}

#[test]
fn a_packaged_claude_desktop_is_found() {
    let local = tempfile::tempdir().unwrap();
    assert_eq!(packaged_claude_desktop(local.path()), None);
    let folder = local.path().join("Packages/Claude_abc123/LocalCache/Roaming/Claude");
    std::fs::create_dir_all(&folder).unwrap();
    assert_eq!(packaged_claude_desktop(local.path()), Some(folder));
}
