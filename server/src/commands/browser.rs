//! `--check-browser` and `--install-browser`.

use std::path::Path;
use std::process::ExitCode;

use listwright_protocol::Fault;

use crate::browsers::companion::{self, unusable};
use crate::config::Config;
use crate::private_files::{self, cannot_write};

pub async fn check(config: &Config) -> ExitCode {
    match describe_usable(config).await {
        Ok(browser) => {
            println!("Ready: the companion is {browser}.");
            ExitCode::SUCCESS
        }
        Err(fault) => {
            println!("The companion is not usable. {fault}");
            ExitCode::FAILURE
        }
    }
}

/// The companion's path and version, once it has started, loaded the extension and connected.
pub async fn describe_usable(config: &Config) -> Result<String, Fault> {
    let executable = companion::executable(config)?;
    let described = describe_after_trial(config, &executable).await?;
    if !takes_the_dock(&executable) {
        return Ok(described);
    }
    Ok(format!(
        "{described}. While it runs, it takes that app's Dock clicks and links: `listwright --install-browser` avoids that"
    ))
}

/// macOS hands an app's Dock clicks and links to its running copy, even a headless one. Chrome for Testing is an app of
/// its own.
fn takes_the_dock(executable: &Path) -> bool {
    cfg!(target_os = "macos") && !executable.ends_with("Google Chrome for Testing")
}

async fn describe_after_trial(config: &Config, executable: &Path) -> Result<String, Fault> {
    let version = companion::trial(config, executable).await?;
    Ok(format!("{} ({version})", executable.display()))
}

pub async fn install(config: &Config, force: bool) -> Result<ExitCode, Fault> {
    let found = listwright_companion::find(&config.home, config.browser.as_deref()).map_err(unusable);
    if config.browser.is_none() && found.as_deref().is_ok_and(takes_the_dock) {
        eprintln!("Only your own browser was found, which as a companion would take your Dock clicks and links.");
    } else if !force {
        match async { describe_after_trial(config, &found?).await }.await {
            Ok(browser) => {
                println!("{browser} is usable, so nothing was downloaded. Add --force to download anyway.");
                return Ok(ExitCode::SUCCESS);
            }
            Err(_) => eprintln!("No usable browser was found."),
        }
    }
    // Returning drops the download, which a death by signal would leave on disk.
    let installed = tokio::select! {
        installed = download_and_try(config) => installed?,
        Ok(()) = tokio::signal::ctrl_c() => return Err(unusable("Interrupted. Nothing was installed.")),
    };
    println!("Ready: {installed} is installed and usable.");
    if config.browser.is_some() {
        println!("LISTWRIGHT_BROWSER names another browser. Unset it to use this one.");
    }
    Ok(ExitCode::SUCCESS)
}

/// A browser that does not work is not kept, since it would be chosen before one that does.
async fn download_and_try(config: &Config) -> Result<String, Fault> {
    private_files::create_folder(&config.home).map_err(|cause| cannot_write(&config.home, cause))?;
    let download =
        listwright_companion::download(&config.home, config.browser_mirror.as_deref()).await.map_err(unusable)?;
    eprintln!("Trying it.");
    let refused = |fault| unusable(format!("The downloaded browser is not usable, so nothing was installed. {fault}"));
    let version = companion::trial(config, &download.executable()).await.map_err(refused)?;
    Ok(format!("{} ({version})", download.install().map_err(unusable)?.display()))
}
