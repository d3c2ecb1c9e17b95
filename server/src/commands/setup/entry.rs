use std::path::Path;

/// The server's name in a config, and the npm package's.
pub const NAME: &str = "listwright";

/// How a client starts the server.
pub struct Entry {
    pub command: String,
    launcher_args: Vec<String>,
    pub env: Vec<(String, String)>,
}

impl Entry {
    pub fn of_program(program: &Path, env: Vec<(String, String)>) -> Self {
        Self { command: program.to_string_lossy().into_owned(), launcher_args: Vec::new(), env }
    }

    /// With `--no-install`, npx runs only what the person has installed, never whatever a registry has by that name.
    pub fn through_npx(env: Vec<(String, String)>) -> Self {
        // On Windows npx is a batch file, which clients cannot start without a shell.
        let shell: &[&str] = if cfg!(windows) { &["cmd", "/c"] } else { &[] };
        let words = [shell, &["npx", "--no-install", NAME]].concat();
        Self { command: words[0].into(), launcher_args: words[1..].iter().map(|&word| word.into()).collect(), env }
    }

    /// Keeps the flags that an earlier entry gave the server: to lose a `--block` would open a site.
    pub fn args_after(&self, earlier_command: &str, earlier_args: &[String]) -> Result<Vec<String>, String> {
        let is_server = |word: &str| {
            let file = word.rsplit(['/', '\\']).next().unwrap_or(word);
            file.split(['@', '.']).next() == Some(NAME)
        };
        let launcher = earlier_args.iter().position(|word| is_server(word)).filter(|_| !is_server(earlier_command));
        let own = earlier_args[launcher.map_or(0, |at| at + 1)..].iter().skip_while(|word| !word.starts_with("--"));
        // A flag wins over its variable, so the new setting would do nothing.
        for (variable, _) in &self.env {
            let flag = format!("--{}", variable.trim_start_matches("LISTWRIGHT_").to_lowercase().replace('_', "-"));
            if own.clone().any(|word| word.split('=').next() == Some(&flag)) {
                return Err(format!("the args of {NAME} already have {flag}, which would override the new setting"));
            }
        }
        Ok(self.launcher_args.iter().chain(own).cloned().collect())
    }
}

#[test]
fn an_earlier_entrys_flags_are_kept_without_its_launcher() {
    let entry = Entry::of_program(Path::new("/new/listwright"), vec![("LISTWRIGHT_ALLOW".into(), "a.example".into())]);
    let words = |args: &str| args.split(' ').map(String::from).collect::<Vec<_>>();
    let after = |command, args| entry.args_after(command, &words(args)).unwrap();
    assert!(entry.args_after("listwright", &words("--allow=b.example")).unwrap_err().contains("--allow"));
    assert_eq!(after("node", "/old/launcher.js --log info"), ["--log", "info"]);
    assert_eq!(after("npx", "-y listwright@0.1.0 --block bank.example"), ["--block", "bank.example"]);
    assert_eq!(after("cmd", "/c npx --no-install listwright"), [""; 0]);
    assert_eq!(after(r"C:\old\listwright.exe", "--home /data/listwright"), ["--home", "/data/listwright"]);
}
