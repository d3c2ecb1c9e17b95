//! Rows on stdout while their run goes on. Pages can be stored in any order, so each round exports all the rows and
//! sends those that have not been sent.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};

use crate::failure::Failure;
use crate::session::Session;
use crate::table::{is_unsafe, printable};

/// A run that ends before the first round is sent whole and in order.
const SHORTEST_PAUSE: Duration = Duration::from_millis(700);
/// The pause after a round, as a multiple of the time that its export took.
const PAUSE_PER_WORK: u32 = 5;

pub struct Stream {
    path: PathBuf,
    /// `None` for JSON Lines.
    delimiter: Option<u8>,
    /// The header that was sent, and the columns that came too late for it.
    header: Option<Vec<String>>,
    late: HashSet<String>,
    /// How often each row was sent, by the hash of its filled cells.
    sent: HashMap<u64, u64>,
    hasher: RandomState,
    /// How many rows were sent that the latest export lacks.
    withdrawn: u64,
    pause: Duration,
    is_closed: bool,
}

impl Stream {
    /// `path` is the scratch file for the exports. `None` if its format cannot be sent in parts.
    pub fn through(path: &Path) -> Option<Self> {
        let delimiter = match path.extension()?.to_str()? {
            "csv" => Some(b','),
            "tsv" => Some(b'\t'),
            "jsonl" => None,
            _ => return None,
        };
        Some(Self {
            path: path.to_owned(),
            delimiter,
            header: None,
            late: HashSet::new(),
            sent: HashMap::new(),
            hasher: RandomState::new(),
            withdrawn: 0,
            pause: SHORTEST_PAUSE,
            is_closed: false,
        })
    }

    pub fn pause(&self) -> Duration {
        self.pause
    }

    pub fn has_begun(&self) -> bool {
        !self.sent.is_empty()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Sends what is new in a result that is still running.
    pub async fn advance(&mut self, session: &Session, result: &Value) -> Result<(), Failure> {
        if result["rows"].as_u64().unwrap_or(0) > self.sent.values().sum() {
            self.round(session, &result["resultId"]).await?;
        }
        Ok(())
    }

    /// Sends the rest, and gives the export's reply, with a `pipeNote` if what was sent is not the stored table.
    pub async fn finish(&mut self, session: &Session, id: &Value) -> Result<Option<Value>, Failure> {
        if self.is_closed {
            return Ok(None);
        }
        let mut exported = self.round(session, id).await?;
        let mut late: Vec<_> = self.late.iter().map(|name| printable(name)).collect();
        late.sort();
        let notes = [
            (!late.is_empty()).then(|| format!("It lacks columns that began after its header: {}.", late.join(", "))),
            (self.withdrawn > 0).then(|| format!("{} of its rows were later corrected or dropped.", self.withdrawn)),
        ];
        let note = notes.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let id = id.as_str().unwrap_or_default();
        exported["path"].take();
        exported["pipeNote"] =
            json!((!note.is_empty()).then(|| format!("{note} For the whole table: listwright results export {id}")));
        Ok((!self.is_closed).then_some(exported))
    }

    async fn round(&mut self, session: &Session, id: &Value) -> Result<Value, Failure> {
        let started = Instant::now();
        let path = self.path.to_string_lossy();
        let export = json!({ "action": "export", "resultId": id, "path": path, "overwrite": true, "bom": false });
        let exported = session.call("results", export).await?;
        let fresh = self.take_unsent().map_err(unsent)?;
        self.pause = SHORTEST_PAUSE.max(started.elapsed() * PAUSE_PER_WORK);
        self.is_closed = !send(session, &fresh[..]).await?;
        Ok(exported)
    }

    fn take_unsent(&mut self) -> io::Result<Vec<u8>> {
        let (mut earlier, mut fresh) = (self.sent.clone(), Vec::new());
        let mut is_new = |mut cells: Vec<(&str, &str)>| {
            cells.retain(|(_, cell)| !cell.is_empty());
            cells.sort_unstable();
            let hash = self.hasher.hash_one(cells);
            let is_new = earlier.get_mut(&hash).filter(|count| **count > 0).map(|count| *count -= 1).is_none();
            *self.sent.entry(hash).or_default() += u64::from(is_new);
            is_new
        };
        let file = io::BufReader::new(std::fs::File::open(&self.path)?);
        if let Some(delimiter) = self.delimiter {
            let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(file);
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(&mut fresh);
            let names: Vec<String> = reader.headers()?.iter().map(String::from).collect();
            if self.header.is_none() {
                writer.write_record(&names)?;
            }
            let header = self.header.get_or_insert_with(|| names.clone());
            self.late.extend(names.iter().filter(|name| !header.contains(name)).cloned());
            let places: Vec<_> = header.iter().map(|own| names.iter().position(|name| name == own)).collect();
            for record in reader.records() {
                let record = record?;
                if is_new(names.iter().map(String::as_str).zip(&record).collect()) {
                    writer.write_record(places.iter().map(|place| place.map_or("", |place| &record[place])))?;
                }
            }
            writer.flush()?;
        } else {
            for line in file.lines() {
                let line = line?;
                let row: serde_json::Map<String, Value> = serde_json::from_str(&line)?;
                if is_new(row.iter().map(|(name, cell)| (name.as_str(), cell.as_str().unwrap_or_default())).collect()) {
                    fresh.extend(line.bytes().chain([b'\n']));
                }
            }
        }
        self.withdrawn = earlier.values().sum();
        Ok(fresh)
    }
}

/// Copies to stdout, and says whether its reader is still there.
pub async fn send(session: &Session, mut bytes: impl AsyncRead + Unpin) -> Result<bool, Failure> {
    let copied = if io::stdout().is_terminal() {
        let mut text = String::new();
        bytes.read_to_string(&mut text).await.map_err(unsent)?;
        let is_command = |character| is_unsafe(character) && !matches!(character, '\n' | '\t');
        session.aside(|| io::Write::write_all(&mut io::stdout(), text.replace(is_command, "\u{fffd}").as_bytes()))
    } else {
        let mut stdout = tokio::io::stdout();
        match tokio::io::copy(&mut bytes, &mut stdout).await {
            Ok(_) => stdout.flush().await,
            Err(error) => Err(error),
        }
    };
    match copied {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        copied => copied.map(|()| true).map_err(unsent),
    }
}

pub fn unsent(error: io::Error) -> Failure {
    Failure::new("storage", format!("The rows could not be sent to stdout: {error}. Free some disk space, or use -o."))
}

#[test]
fn each_row_is_sent_once_and_what_the_stream_lacks_is_known() {
    let folder = tempfile::tempdir().unwrap();
    let mut stream = Stream::through(&folder.path().join("rows.csv")).unwrap();
    let mut round = |table: &str| {
        std::fs::write(&stream.path, table).unwrap();
        (String::from_utf8(stream.take_unsent().unwrap()).unwrap(), stream.late.len(), stream.withdrawn)
    };
    assert_eq!(round("a,b\n3,x\n3,x\n"), ("a,b\n3,x\n3,x\n".into(), 0, 0));
    assert_eq!(round("a,b\n1,\"y\nz\"\n3,x\n3,x\n3,x\n"), ("1,\"y\nz\"\n3,x\n".into(), 0, 0));
    assert_eq!(round("a,c,b\n3,,x\n3,,x\n3,,x\n4,new,w\n"), ("4,w\n".into(), 1, 1));
}
