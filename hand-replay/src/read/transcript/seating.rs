//! From chairs and posts to a hand's setup.

use holdem_bots::{AnteRule, Bystander, Chips, HandRecord, HandSetup, Player, Post, PostKind};

use super::{Deed, Scale, Told, Transcript};
use crate::error::{HandError, excerpt};

/// Which chair each seat is, from the button's left.
pub(super) struct Seating(Vec<usize>);

impl Seating {
    pub(super) fn chairs(&self) -> &[usize] {
        &self.0
    }

    /// The seat of a player who did something, and so is dealt in.
    pub(super) fn seat_of(&self, chair: usize) -> usize {
        self.0.iter().position(|&seated| seated == chair).expect("whoever does anything is seated")
    }
}

/// The record with its players, forced bets and ante rule, and as yet no steps.
pub(super) fn seat(source: &Transcript<'_>, scale: Scale) -> Result<(HandRecord, Seating), HandError> {
    let chairs = &source.chairs;
    for (index, chair) in chairs.iter().enumerate() {
        if chairs[..index].iter().any(|other| other.number == chair.number || other.name == chair.name) {
            let cause = format!("seat {} or its player `{}` is listed twice", chair.number, excerpt(chair.name));
            return Err(HandError::syntax(source.line, cause));
        }
    }
    let is_in = |&index: &usize| {
        let chair = &chairs[index];
        !chair.may_be_out
            || chair.cards.is_some()
            || chair.cash_out.is_some()
            || source.told.iter().any(|(told, _)| matches!(*told, Told::By(by, _) if by == index))
    };
    let (mut order, out): (Vec<usize>, Vec<usize>) = (0..chairs.len()).partition(is_in);
    order.sort_by_key(|&index| (chairs[index].number <= source.button, chairs[index].number));
    let seating = Seating(order);

    let chips = |amount| scale.chips(amount, source.line);
    let player = |&index: &usize| Ok::<_, HandError>(Player::new(chairs[index].name, chips(chairs[index].stack)?));
    let players = seating.chairs().iter().map(player).collect::<Result<_, _>>()?;
    let mut setup = HandSetup::from_posts(players, posts(source, &seating, scale)?, chips(source.big_blind)?);
    setup.rules.cap = source.cap.map(chips).transpose()?;
    let small_blind = chips(source.small_blind)?;
    restore_short_posts(&mut setup, small_blind);

    let posted = setup.posts.iter().find(|post| post.kind == PostKind::SmallBlind).map_or(0, |post| post.amount);
    let mut hand = HandRecord::new(setup);
    hand.decimals = scale.0;
    hand.small_blind = Some(small_blind).filter(|&blind| blind != posted && blind > 0);
    hand.hero = source.hero.and_then(|hero| seating.chairs().iter().position(|&chair| chair == hero));
    hand.seat_numbers = seating.chairs().iter().map(|&index| chairs[index].number).collect();
    hand.bystanders =
        out.iter().map(|&index| &chairs[index]).map(|it| Bystander::new(it.name, it.number, it.stack)).collect();
    hand.reruns.clone_from(&source.reruns);
    Ok((hand, seating))
}

fn posts(source: &Transcript<'_>, seating: &Seating, scale: Scale) -> Result<Vec<Post>, HandError> {
    let mut posts: Vec<Post> = Vec::new();
    for &(told, line) in &source.told {
        let Told::By(chair, Deed::Post { kind, amount }) = told else { continue };
        let (seat, amount) = (seating.seat_of(chair), scale.chips(amount, line)?);
        match posts.iter_mut().find(|post| post.seat == seat && post.kind.is_live() && kind.is_live()) {
            // A blind who also owes a missed one, or who straddles, tops up the bet that they have made.
            Some(first) => {
                first.amount = first.amount.saturating_add(amount);
                if kind == PostKind::Straddle {
                    first.kind = kind;
                }
            }
            None if amount > 0 => posts.push(Post { seat, kind, amount }),
            None => {}
        }
    }
    Ok(posts)
}

/// Sites give what a short stack paid, and the table wants what was due, which is still the price to call.
fn restore_short_posts(setup: &mut HandSetup, small_blind: Chips) {
    let is_ante = |post: &&Post| post.kind == PostKind::Ante;
    let ante = setup.posts.iter().filter(is_ante).map(|post| post.amount).max().unwrap_or(0);
    let paid = setup.posts.clone();
    for post in &mut setup.posts {
        let own = paid.iter().filter(|other| other.seat == post.seat);
        let is_all_in =
            own.fold(0, |sum: Chips, other| sum.saturating_add(other.amount)) == setup.players[post.seat].stack;
        let due = match post.kind {
            PostKind::Ante => ante,
            PostKind::SmallBlind => small_blind,
            PostKind::BigBlind | PostKind::ExtraBlind => setup.min_bet,
            _ => 0,
        };
        if is_all_in {
            post.amount = post.amount.max(due);
        }
    }
    // An ante that one player pays for the table goes to the main pot.
    let antes = || setup.posts.iter().filter(is_ante);
    if antes().count() > 1 && antes().all(|post| post.amount == ante) {
        setup.rules.antes = AnteRule::LikeBets;
    }
}
