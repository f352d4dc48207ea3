//! Cards, sets, combos, classes and boards.

use holdem_bots::{Board, Card, CardError, CardSet, Combo, HandClass};

#[test]
fn everything_survives_its_text_and_its_index() {
    for (index, card) in Card::ALL.into_iter().enumerate() {
        assert_eq!(card.to_string().parse(), Ok(card));
        assert_eq!(Card::new(card.rank(), card.suit()).index(), index);
    }
    for (index, combo) in Combo::all().enumerate() {
        assert_eq!(combo.to_string().parse(), Ok(combo));
        assert_eq!(combo.index(), index);
    }
    for class in HandClass::all() {
        assert_eq!(class.to_string().parse(), Ok(class));
    }
}

#[test]
fn the_classes_share_out_the_combos() {
    for class in HandClass::all() {
        assert_eq!(class.combos().count(), class.combo_count());
        assert!(class.combos().all(|combo| combo.class() == class));
    }
    assert_eq!(HandClass::all().map(HandClass::combo_count).sum::<usize>(), 1326);
    let grid = [0, 1, 13, 168].map(|index| HandClass::from_index(index).unwrap().to_string());
    assert_eq!(grid, ["AA", "AKs", "AKo", "22"]);
}

#[test]
fn cards_are_read_as_people_write_them() {
    let plain: Board = "AhTd2c".parse().unwrap();
    for text in ["ahtd2C", " Ah Td 2c\r\n", "Ah,10d, 2c", "A♥T♦2♣"] {
        assert_eq!(text.parse(), Ok(plain), "{text}");
    }
}

#[test]
fn bad_cards_are_named() {
    assert_eq!("AhKdAh".parse::<Board>().unwrap_err().to_string(), "Ah appears twice");
    assert_eq!("AhKx".parse::<Combo>(), Err(CardError::NotACard("Kx".into())));
    assert_eq!("AhK".parse::<CardSet>(), Err(CardError::NotACard("K".into())));
    assert_eq!("Ah".parse::<Combo>().unwrap_err().to_string(), "expected 2 hole cards, found 1");
    assert!(matches!("2c3c4c5c6c7c".parse::<Board>(), Err(CardError::Count { found: 6, .. })));
    assert!("AhKh".parse::<Card>().is_err() && "AAs".parse::<HandClass>().is_err());
}

#[test]
fn serde_uses_the_text() {
    let json = r#"["Ah","KdKc","T9s","2c7dJs","AsAh2c"]"#;
    let values: (Card, Combo, HandClass, Board, CardSet) = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&values).unwrap(), json);
}
