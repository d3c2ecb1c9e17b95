use super::*;

#[test]
fn each_role_has_its_line_and_no_phrase_has_two_roles() {
    let lines: Vec<_> = include_str!("words.txt").lines().collect();
    assert_eq!(lines.len(), Role::ALL.len());
    for (&role, line) in Role::ALL.iter().zip(lines) {
        assert_eq!(line.split(':').next(), Some(role.name()));
        let strays: Vec<_> = line.split([':', '|']).filter(|phrase| Role::of(phrase) != Some(role)).collect();
        assert!(strays.is_empty(), "{role:?}: {strays:?}");
    }
}

#[test]
fn a_name_means_its_role_however_it_is_spelt() {
    let names = ["Preis:", "datePublished", "product_name", "Author name", "image_url", "number of reviews", "品牌"];
    let roles = [Role::Price, Role::Date, Role::Title, Role::Author, Role::Image, Role::Reviews, Role::Brand];
    assert_eq!(names.map(Role::of), roles.map(Some));
    assert_eq!(["author url", "price per night", "wingspan", ""].map(Role::of), [None; 4]);
    assert_eq!(Role::ending("card__old-price"), Some(Role::OldPrice));
}

#[test]
fn a_label_fits_a_field_by_degrees() {
    let fit = |name, label| Wanted::new(name, None).likeness(label);
    assert_eq!(fit("unit_price", "Unit price:"), Some(Likeness::Same));
    assert_eq!(fit("cost", "Prix"), Some(Likeness::Synonym));
    assert_eq!(fit("wingspna", "Wingspan"), Some(Likeness::Synonym));
    assert_eq!(fit("weight", "Net weight"), Some(Likeness::Narrower));
    assert_eq!(fit("location", "Adresse"), Some(Likeness::Related));
}

#[test]
fn another_field_does_not_fit() {
    let pairs = [("price", "Old price"), ("shipping price", "Price"), ("title", "Seller name"), ("to", "From")];
    for (name, label) in pairs.into_iter().chain([("rating", "Ratings"), ("plan 1", "Plan 2")]) {
        assert_eq!(Wanted::new(name, None).likeness(label), None, "{name} is not {label}");
    }
    let described = Wanted::new("x", Some("the name of the harbour"));
    assert_eq!(["Harbour", "Name"].map(|label| described.likeness(label)), [Some(Likeness::Described(1)), None]);
}
