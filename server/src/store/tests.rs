use super::testing::{batch, cells, store, stored};
use super::*;

#[test]
fn columns_are_joined_by_key_and_rows_ordered_by_slot() {
    let (_home, store) = store();
    let record = store.create(Record::default(), &()).unwrap();
    let record = store.append(&record, 5, batch(&["name", "note"], &[&["b", ""], &["b", ""]])).unwrap();
    let record = store.append(&record, 2, batch(&["Name", "name", "unused"], &[&["x [masked]", "a", ""]])).unwrap();

    let mut view = store.view(&record.id()).unwrap();
    view.count_distinct().unwrap();
    assert_eq!(cells(&view), [["a", "", "x [masked]", ""], ["b", "", "", ""], ["b", "", "", ""]]);
    let shown = view.record.columns.iter().filter(|column| column.shown());
    let shown: Vec<_> =
        shown.map(|column| (&*column.name, column.filled, column.distinct.unwrap(), column.masked)).collect();
    assert_eq!(shown, [("name", 3, 2, 0), ("note", 0, 0, 0), ("Name_2", 1, 1, 1)]);

    let record = store.replace(&record, batch(&["name"], &[&["c"]])).unwrap();
    assert_eq!((record.rows, record.columns[0].filled), (1, 1));
    assert_eq!(cells(&store.view(&record.id()).unwrap()), [["c", "", "", ""]]);
}

#[test]
fn a_silent_owner_is_interrupted_and_only_one_server_takes_over() {
    let (home, first) = store();
    let (second, third) = (Store::open(home.path()).unwrap(), Store::open(home.path()).unwrap());
    let owned = first.create(Record::default(), &()).unwrap();
    assert_eq!(second.record(&owned.id()).unwrap().state, State::Running);

    first.with(|connection| connection.execute("UPDATE results SET beat_at = beat_at - 60000", [])).unwrap();
    let seen = second.record(&owned.id()).unwrap();
    assert_eq!(seen.short.as_ref().unwrap().0, Why::Interrupted);

    let heir = second.take_over(&seen).unwrap().unwrap();
    assert!(third.take_over(&seen).unwrap().is_none());
    assert!(!first.beat(&owned).unwrap());
    assert!(first.append(&owned, 0, batch(&["a"], &[&["late"]])).is_err());
    assert!(cells(&third.view(&owned.id()).unwrap()).is_empty());

    assert!(second.beat(&heir).unwrap());
    third.ask_to_stop(&seen).unwrap();
    assert!(!second.beat(&heir).unwrap());
}

#[test]
fn servers_may_create_the_database_at_once() {
    let home = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| Store::open(home.path()).unwrap().create(Record::default(), &()).unwrap());
        }
    });
    assert_eq!(Store::open(home.path()).unwrap().ids().unwrap(), ["r4", "r3", "r2", "r1"]);
}

#[test]
fn a_full_disk_loses_no_stored_row() {
    let (_home, store) = store();
    let record = stored(&store, batch(&["a"], &[&["kept"]])).record;
    store.with(|connection| connection.pragma_update(None, "max_page_count", 1)).unwrap();
    let page = Batch { cursor: Some(2.into()), ..batch(&["a"], &[&["lost"], &[&"x".repeat(100_000)]]) };
    let fault = store.append(&record, 0, page).unwrap_err();
    assert!(fault.message.contains("disk space"), "{fault}");
    assert_eq!(cells(&store.view(&record.id()).unwrap()), [["kept"]]);
    assert_eq!(store.cursor::<u32>(&record).unwrap(), None);
}

#[test]
fn deleting_leaves_nothing() {
    let (_home, store) = store();
    let record = stored(&store, batch(&["a"], &[&["gone"]])).record;
    store.delete(&record).unwrap();
    assert_eq!(store.record(&record.id()).unwrap_err().code, Code::NoResult);
    let count =
        "SELECT (SELECT count(*) FROM rows) + (SELECT count(*) FROM addresses) + (SELECT count(*) FROM recipes)";
    assert_eq!(store.with(|connection| connection.query_row(count, [], |row| row.get::<_, i64>(0))).unwrap(), 0);
    assert_ne!(store.create(Record::default(), &()).unwrap().id(), record.id());
}

#[test]
fn a_database_of_each_format_version_opens_with_its_rows_and_its_recipe() {
    for version in 1..=format::MIGRATIONS.len() {
        let home = tempfile::tempdir().unwrap();
        std::fs::copy(format!("src/store/samples/{version}.db"), home.path().join("results.db")).unwrap();
        let store = Store::open(home.path()).unwrap();
        let view = store.view("r1").unwrap();
        assert_eq!(cells(&view).iter().map(|row| &row[1]).collect::<Vec<_>>(), ["Mug", "Jug"]);
        assert_eq!((view.record.short.as_ref().unwrap().0, view.failures(0, 9).unwrap().len()), (Why::PagesFailed, 1));
        assert!(matches!(store.job(&view.record).unwrap(), crate::runs::Job::Harvest(_)));
        let resumed = store.take_over(&view.record).unwrap().unwrap();
        assert_eq!(store.append(&resumed, 2, batch(&["a"], &[&["b"]])).unwrap().failures, 0);
    }
}

#[test]
fn a_newer_database_is_refused_untouched() {
    let (home, store) = store();
    store.with(|connection| connection.pragma_update(None, "user_version", 99)).unwrap();
    assert_eq!(store.create(Record::default(), &()).unwrap_err().code, Code::VersionMismatch);
    let path = store.path.clone();
    drop(store);
    let before = std::fs::read(&path).unwrap();
    assert_eq!(Store::open(home.path()).err().unwrap().code, Code::VersionMismatch);
    assert_eq!(std::fs::read(&path).unwrap(), before);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_database() {
    use std::os::unix::fs::PermissionsExt;
    let (home, _store) = store();
    for file in std::fs::read_dir(home.path()).unwrap() {
        assert_eq!(file.unwrap().metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

/// A database of one result, whose rows are `row 0` to `row 299`.
fn saved_database() -> (tempfile::TempDir, Vec<u8>, Vec<Vec<String>>) {
    let (home, store) = store();
    let names: Vec<String> = (0..300).map(|number| format!("row {number} of a list that fills many pages")).collect();
    let rows: Vec<[&str; 1]> = names.iter().map(|name| [name.as_str()]).collect();
    let whole = cells(&stored(&store, batch(&["a"], &rows.iter().map(|row| &row[..]).collect::<Vec<_>>())));
    drop(store);
    let bytes = std::fs::read(home.path().join(FILE)).unwrap();
    (home, bytes, whole)
}

#[test]
fn a_torn_page_is_never_read_as_the_whole_result_and_the_intact_rows_are_saved() {
    let (_home, bytes, whole) = saved_database();
    let mut partly_saved = 0;
    for start in (4096..bytes.len()).step_by(2048) {
        let (home, mut torn) = (tempfile::tempdir().unwrap(), bytes.clone());
        torn[start..start + 2048].fill(0);
        std::fs::write(home.path().join(FILE), torn).unwrap();
        let Ok(view) = Store::open(home.path()).unwrap().view("r1") else { continue };
        let is_sound = view.verify().is_ok();
        assert!(is_sound || check(home.path()).unwrap().unwrap_err().message.contains("damaged, in r1"));

        let view = view.salvaged();
        let saved = cells(&view);
        assert_eq!(saved.len() as u64 + view.lost().unwrap_or(0), 300, "at {start}");
        let mut rest = whole.iter();
        assert!(saved.iter().all(|row| rest.any(|stored| stored == row)), "at {start}");
        partly_saved += usize::from((200..300).contains(&saved.len()));
    }
    assert!(partly_saved >= 8, "{partly_saved}");
}

#[test]
fn one_changed_byte_in_a_cell_is_noticed() {
    let (home, mut bytes, _) = saved_database();
    assert!(check(home.path()).unwrap().is_ok());
    let at = bytes.windows(8).position(|window| window == b"row 250 ").unwrap();
    bytes[at + 4] = b'7';
    std::fs::write(home.path().join(FILE), bytes).unwrap();
    let view = Store::open(home.path()).unwrap().view("r1").unwrap();
    assert!(view.verify().unwrap_err().message.contains("r1 is damaged"));
    assert_eq!(view.salvaged().lost(), Some(1));
}
