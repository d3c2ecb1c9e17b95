use super::*;
use crate::runs::{Failure, Untried};

const LAST: Result<End, Doubt> = Ok(End::LastPage);

fn totals(totals: &[u64]) -> Witnesses {
    let total = totals[1..].iter().fold(Total::of(totals[0]), |total, &next| total.then(next));
    Witnesses { total: Some(total), ..Witnesses::default() }
}

fn cap(rows: Option<u64>) -> Witnesses {
    Witnesses { cap: Some(Cap { notice: "Only the first are shown.".into(), rows }), ..Witnesses::default() }
}

#[test]
fn each_kind_of_evidence_has_its_verdict() {
    use EndedBy::*;
    use Why::*;
    let none = Witnesses::default;
    let failed = || Doubt::Page(Failure::Unrecognised);
    let blocked = || Doubt::Control("\"›\"".into(), Untried::Blocked);
    #[rustfmt::skip]
    let table = [
        // end, doubts, witnesses, rows, repeats, verdict
        (LAST, vec![], none(), 30, 0, Ok(LastPage)),
        (Ok(End::NoMoreRows), vec![], none(), 30, 10, Ok(NoMoreRows)),
        (Ok(End::Bottom), vec![], none(), 30, 0, Ok(Bottom)),
        (Ok(End::OnlyPage), vec![], none(), 0, 0, Ok(OnlyPage)),
        (Ok(End::AllGiven), vec![], none(), 8, 0, Ok(AllGiven)),
        (Err(failed()), vec![], none(), 20, 0, Err(HttpError)),
        (Err(blocked()), vec![], none(), 20, 0, Err(PagesFailed)),
        (LAST, vec![Doubt::ScrollJumped], none(), 30, 0, Err(PagesFailed)),
        (Err(Doubt::PageLimit(2)), vec![Doubt::ScrollJumped], none(), 20, 0, Err(Limit)),
        // The right count answers doubts about the end, and no others.
        (LAST, vec![], totals(&[30, 30]), 30, 0, Ok(StatedTotal)),
        (Err(failed()), vec![], totals(&[30]), 30, 0, Ok(StatedTotal)),
        (Err(blocked()), vec![Doubt::GrowIsOff], totals(&[30]), 30, 0, Ok(StatedTotal)),
        (Err(failed()), vec![Doubt::UndrawnColumns], totals(&[30]), 30, 0, Err(PagesFailed)),
        (Err(failed()), vec![Doubt::Remembered(Doubt::Shifted.remembered())], totals(&[30]), 30, 0, Err(Changed)),
        (Err(failed()), vec![], totals(&[0]), 0, 0, Err(HttpError)),
        (Err(failed()), vec![], totals(&[29, 30]), 30, 0, Err(HttpError)),
        // Totals.
        (LAST, vec![], totals(&[31]), 30, 0, Err(ShortOfStated)),
        (LAST, vec![], totals(&[31]), 30, 1, Err(ShortOfStated)),
        (LAST, vec![], totals(&[28]), 30, 0, Ok(LastPage)),
        (LAST, vec![], totals(&[60, 70]), 60, 10, Ok(LastPage)),
        (LAST, vec![], totals(&[60, 70]), 60, 0, Ok(LastPage)),
        (LAST, vec![], totals(&[60, 70]), 63, 0, Err(Changed)),
        (LAST, vec![], totals(&[60, 70]), 50, 10, Err(ShortOfStated)),
        (LAST, vec![], totals(&[60, 57]), 60, 7, Ok(LastPage)),
        (LAST, vec![Doubt::Shifted], totals(&[60, 57]), 57, 0, Err(Changed)),
        // The weaker witnesses.
        (LAST, vec![], Witnesses { more_than: Some(30), ..none() }, 30, 0, Err(ShortOfStated)),
        (LAST, vec![], Witnesses { more_than: Some(30), ..none() }, 31, 0, Ok(LastPage)),
        (LAST, vec![], Witnesses { about: Some(48_000), ..none() }, 30, 0, Err(ShortOfStated)),
        (LAST, vec![], Witnesses { about: Some(100), ..none() }, 93, 0, Ok(LastPage)),
        (LAST, vec![], Witnesses { listed: Some(1200), ..none() }, 1196, 0, Err(ShortOfStated)),
        (LAST, vec![], Witnesses { listed: Some(1200), ..totals(&[40]) }, 40, 0, Ok(StatedTotal)),
        (LAST, vec![], Witnesses { has_more: true, ..none() }, 30, 0, Err(ShortOfStated)),
        (LAST, vec![], Witnesses { has_more: true, ..totals(&[29]) }, 30, 0, Err(ShortOfStated)),
        (LAST, vec![], Witnesses { pages_left: 2, ..none() }, 30, 0, Err(PagesFailed)),
        (LAST, vec![], cap(None), 30, 0, Err(ShortOfStated)),
        (LAST, vec![], cap(Some(1000)), 30, 0, Ok(LastPage)),
        (LAST, vec![], Witnesses { total: Some(Total::of(30)), ..cap(Some(30)) }, 30, 0, Err(ShortOfStated)),
    ];
    for (at, (end, doubts, witnesses, rows, repeats, wanted)) in table.into_iter().enumerate() {
        let outcome = decide(&Evidence { end, doubts, witnesses, rows, repeats, final_repeats: 0 }).outcome();
        assert_eq!(outcome.map_err(|(why, _)| why), wanted, "case {at}");
    }
}
