//! What a site says, in languages that the study's word lists have and in some that they lack.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Language {
    English,
    German,
    Japanese,
    Swahili,
    Basque,
}

/// A `#` stands for a number.
pub struct Words {
    pub title: &'static str,
    pub menu: [&'static str; 5],
    pub headings: [&'static str; 3],
    pub previous: &'static str,
    pub next: &'static str,
    pub more: &'static str,
    pub total: &'static str,
    pub range: &'static str,
    pub cap: &'static str,
    pub error: &'static str,
    pub sign_in: &'static str,
}

impl Language {
    pub const ALL: [Self; 6] =
        [Self::English, Self::English, Self::German, Self::Japanese, Self::Swahili, Self::Basque];

    pub fn is_known(self) -> bool {
        !matches!(self, Self::Swahili | Self::Basque)
    }

    pub fn words(self) -> Words {
        match self {
            Self::English => Words {
                title: "Kitchenware",
                menu: ["Home", "Offers", "Help", "Contact", "Privacy"],
                headings: ["Name", "Town", "Price"],
                previous: "Previous",
                next: "Next",
                more: "Load more",
                total: "# results",
                range: "Showing #–# of #",
                cap: "Only the first # results can be shown. Narrow your search to see the rest.",
                error: "Error establishing a database connection",
                sign_in: "Sign in",
            },
            Self::German => Words {
                title: "Küchenbedarf",
                menu: ["Startseite", "Angebote", "Hilfe", "Kontakt", "Datenschutz"],
                headings: ["Name", "Ort", "Preis"],
                previous: "Zurück",
                next: "Weiter",
                more: "Mehr laden",
                total: "# Ergebnisse",
                range: "#–# von #",
                cap: "Es werden nur die ersten # Treffer angezeigt. Bitte grenzen Sie die Suche ein, um alle zu sehen.",
                error: "Die Datenbank antwortet nicht",
                sign_in: "Anmelden",
            },
            Self::Japanese => Words {
                title: "台所用品",
                menu: ["ホーム", "特売", "ヘルプ", "お問い合わせ", "利用規約"],
                headings: ["名前", "産地", "価格"],
                previous: "前へ",
                next: "次へ",
                more: "もっと見る",
                total: "全#件",
                range: "#～#件 / 全#件",
                cap: "最初の#件のみ表示しています。残りを見るには条件を絞り込んでください。",
                error: "データベースに接続できません",
                sign_in: "ログイン",
            },
            Self::Swahili => Words {
                title: "Vyombo vya jikoni",
                menu: ["Nyumbani", "Ofa", "Msaada", "Mawasiliano", "Faragha"],
                headings: ["Jina", "Mji", "Bei"],
                previous: "Iliyotangulia",
                next: "Inayofuata",
                more: "Onyesha zaidi",
                total: "Matokeo #",
                range: "#–# kati ya #",
                cap: "Matokeo # ya kwanza pekee yanaonyeshwa.",
                error: "Hifadhidata haipatikani kwa sasa",
                sign_in: "Ingia",
            },
            Self::Basque => Words {
                title: "Sukaldeko tresnak",
                menu: ["Hasiera", "Eskaintzak", "Laguntza", "Harremana", "Pribatutasuna"],
                headings: ["Izena", "Herria", "Prezioa"],
                previous: "Aurrekoa",
                next: "Hurrengoa",
                more: "Gehiago kargatu",
                total: "# emaitza",
                range: "#–# / #",
                cap: "Lehen # emaitzak bakarrik erakusten dira.",
                error: "Datu-baseak ez du erantzuten",
                sign_in: "Hasi saioa",
            },
        }
    }
}

pub fn fill(pattern: &str, numbers: &[usize]) -> String {
    numbers.iter().fold(pattern.to_owned(), |text, number| text.replacen('#', &number.to_string(), 1))
}
