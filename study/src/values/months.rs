//! The names of the months in the major languages, with the forms that they take after a day.

const NAMES: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari styczeń stycznia leden ledna ocak ianuarie január tammikuuta январь января січня ιανουαρίου يناير जनवरी",
    "february februar février fevrier febrero febbraio fevereiro februari luty lutego únor února şubat februarie február helmikuuta февраль февраля лютого φεβρουαρίου فبراير फरवरी",
    "march märz mrz mars marzo março maart mrt maret marts marzec marca březen března mart martie március maaliskuuta март марта березня μαρτίου مارس मार्च",
    "april avril abril aprile kwiecień kwietnia duben dubna nisan aprilie április huhtikuuta апрель апреля квітня απριλίου أبريل अप्रैल",
    "may mai mayo maggio maio mei maj maja květen května mayıs május toukokuuta май мая травня μαΐου مايو मई",
    "june juni juin junio giugno junho czerwiec czerwca červen června haziran iunie június kesäkuuta июнь июня червня ιουνίου يونيو जून",
    "july juli juillet julio luglio julho lipiec lipca červenec července temmuz iulie július heinäkuuta июль июля липня ιουλίου يوليو जुलाई",
    "august août aout agosto augustus augusti agustus sierpień sierpnia srpen srpna ağustos augusztus elokuuta август августа серпня αυγούστου أغسطس अगस्त",
    "september septembre septiembre settembre setembro wrzesień września září eylül septembrie szeptember syyskuuta сентябрь сентября вересня σεπτεμβρίου سبتمبر सितंबर",
    "october oktober octobre octubre ottobre outubro październik października říjen října ekim octombrie október lokakuuta октябрь октября жовтня οκτωβρίου أكتوبر अक्टूबर",
    "november novembre noviembre novembro listopad listopada listopadu kasım noiembrie marraskuuta ноябрь ноября листопада νοεμβρίου نوفمبر नवंबर",
    "december dezember décembre decembre diciembre dicembre dezembro desember grudzień grudnia prosinec prosince aralık decembrie joulukuuta декабрь декабря грудня δεκεμβρίου ديسمبر दिसंबर",
];

/// The month, from 1, that a lower-case word names or abbreviates.
pub fn month(word: &str) -> Option<u32> {
    let months = |fits: &dyn Fn(&str) -> bool| -> Vec<u32> {
        (1..).zip(NAMES).filter(|(_, names)| names.split(' ').any(fits)).map(|(month, _)| month).collect()
    };
    if word == "mar" {
        return Some(3);
    }
    let is_short = (3..=5).contains(&word.chars().count());
    months(&|name| name == word).pop().or_else(|| match months(&|name| is_short && name.starts_with(word))[..] {
        [month] => Some(month),
        _ => None,
    })
}
