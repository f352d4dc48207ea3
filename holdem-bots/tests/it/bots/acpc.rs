//! The ACPC client, at a mock dealer that keeps the protocol's own books and shares no code with the table.

use holdem_bots::{AcpcClient, AcpcError, AcpcGame, Bot, BotConfig, Card, Hand, Rng, TableSize};

const STACK: u64 = 20_000;

struct Dealer {
    number: usize,
    cards: [Card; 52],
    spent: Vec<u64>,
    folded: Vec<bool>,
    waiting: Vec<bool>,
    betting: String,
    least_raise: u64,
    to_act: Option<usize>,
}

impl Dealer {
    fn deal(number: usize, seats: usize, rng: &mut Rng) -> Self {
        let (mut cards, mut spent) = (Card::ALL, vec![0; seats]);
        rng.shuffle(&mut cards);
        spent[..2].copy_from_slice(if seats == 2 { &[100, 50] } else { &[50, 100] });
        let (folded, waiting, to_act) = (vec![false; seats], vec![true; seats], Some(if seats == 2 { 1 } else { 2 }));
        Self { number, cards, spent, folded, waiting, betting: String::new(), least_raise: 100, to_act }
    }

    fn live(&self) -> Vec<usize> {
        (0..self.spent.len()).filter(|&seat| !self.folded[seat]).collect()
    }

    fn acting(&self) -> Vec<usize> {
        self.live().into_iter().filter(|&seat| self.spent[seat] < STACK).collect()
    }

    fn round(&self) -> usize {
        self.betting.matches('/').count()
    }

    fn state(&self, viewer: usize) -> String {
        let text = |cards: &[Card]| cards.iter().map(Card::to_string).collect::<String>();
        let is_seen =
            |seat: usize| seat == viewer || self.to_act.is_none() && self.live().len() > 1 && !self.folded[seat];
        let hole = |seat| if is_seen(seat) { text(&self.cards[5 + 2 * seat..][..2]) } else { String::new() };
        let holes = (0..self.spent.len()).map(hole).collect::<Vec<_>>().join("|");
        let cards = [holes, text(&self.cards[..3]), text(&self.cards[3..4]), text(&self.cards[4..5])];
        format!("MATCHSTATE:{viewer}:{}:{}:{}", self.number, self.betting, cards[..=self.round()].join("/"))
    }

    /// Panics on an action that the real dealer would call invalid.
    fn act(&mut self, seat: usize, action: &str) {
        let most = *self.spent.iter().max().unwrap();
        match action {
            "f" => self.folded[seat] = true,
            "c" => self.spent[seat] = most,
            raise => {
                let total: u64 = raise.strip_prefix('r').unwrap().parse().unwrap();
                let taken = self.betting.rsplit('/').next().unwrap().matches(char::is_alphabetic).count();
                assert!(self.acting().len() > 1 && taken + self.spent.len() <= 64, "{}", self.betting);
                assert!(total > most && ((most + self.least_raise).min(STACK)..=STACK).contains(&total));
                (self.spent[seat], self.least_raise) = (total, total - most);
                self.waiting.fill(true);
            }
        }
        assert!(action != "f" || self.spent[seat] < most, "a fold where a check is free");
        self.betting += action;
        self.waiting[seat] = false;
        let next = self.acting().into_iter().filter(|&it| self.waiting[it]).min_by_key(|&it| (it < seat, it));
        self.to_act = next.filter(|_| self.live().len() > 1);
        while self.to_act.is_none() && self.live().len() > 1 && self.round() < 3 {
            self.betting.push('/');
            self.waiting.fill(true);
            self.least_raise = 100;
            self.to_act = self.acting().first().copied().filter(|_| self.acting().len() > 1);
        }
    }

    fn net(&self, seat: usize) -> f64 {
        let value = |seat: usize| Hand::evaluate(&[&self.cards[..5], &self.cards[5 + 2 * seat..][..2]].concat());
        let best = self.live().into_iter().map(value).max();
        let winners: Vec<usize> = self.live().into_iter().filter(|&seat| Some(value(seat)) == best).collect();
        let share = if winners.contains(&seat) { 1.0 / winners.len() as f64 } else { 0.0 };
        share * self.spent.iter().sum::<u64>() as f64 - self.spent[seat] as f64
    }
}

/// Plays a match, and checks each client's turns, echoes and score.
fn play_match(bots: Vec<Bot>, hands: usize) -> Vec<AcpcClient> {
    let mut clients: Vec<_> = bots.into_iter().map(|bot| AcpcClient::new(bot, AcpcGame::default())).collect();
    let (seats, mut rng) = (clients.len(), Rng::new(1));
    for number in 0..hands {
        let mut dealer = Dealer::deal(number, seats, &mut rng);
        let seat_of = |place: usize| (place + seats - number % seats) % seats;
        let before: Vec<i64> = clients.iter().map(|client| client.score().net).collect();
        loop {
            let mut answer = None;
            for (place, client) in clients.iter_mut().enumerate() {
                let state = dealer.state(seat_of(place));
                let reply = client.respond(&state).unwrap();
                assert_eq!(reply.is_some(), dealer.to_act == Some(seat_of(place)), "{state}");
                answer = answer.or(reply.map(|it| it.line.strip_prefix(&format!("{state}:")).unwrap().to_owned()));
            }
            let Some((seat, action)) = dealer.to_act.zip(answer) else { break };
            dealer.act(seat, &action);
        }
        for (place, client) in clients.iter().enumerate() {
            assert!(((client.score().net - before[place]) as f64 - dealer.net(seat_of(place))).abs() < 1.0);
            assert_eq!(client.score().hands, number as u64 + 1);
        }
    }
    clients
}

#[test]
fn no_action_is_invalid_at_any_size_of_table() {
    for seats in [2, 3, 6, 10] {
        let bot = |seat| Bot::shipped(["random", "cash_nl_g1", "always_call"][seat as usize % 3], seat).unwrap();
        play_match((0..seats).map(bot).collect(), 400);
    }
}

#[test]
fn a_raising_war_stops_where_the_dealer_has_no_room() {
    let mut config = BotConfig::shipped("always_raise").unwrap();
    config.set("raise_size", 0.0).unwrap();
    assert!(play_match(vec![Bot::new(&config, 1); 2], 1)[0].score().decisions > 64);
}

#[test]
fn opponents_keep_their_names_as_the_positions_rotate() {
    let bots = ["cash_nl_g48_live", "always_fold", "always_call"].map(|name| Bot::shipped(name, 1).unwrap());
    let clients = play_match(bots.to_vec(), 30);
    let count =
        |name| clients[0].bot().observer().profile(name, TableSize::Short).unwrap().count(holdem_bots::Stat::Vpip);
    assert!(count("left1").hits == 0 && count("left2").hits >= 20);
}

fn caller() -> AcpcClient {
    AcpcClient::new(Bot::shipped("always_call", 1).unwrap(), AcpcGame::default())
}

#[test]
fn a_session_greets_skips_comments_and_notices_a_cut() {
    let hand = "# hello\r\nMATCHSTATE:1:0::|AsKd\r\n;\r\nMATCHSTATE:1:0:c:|AsKd\r\nMATCHSTATE:1:0:cf:|AsKd\r\n";
    let mut sent = Vec::new();
    let score = caller().play(hand.as_bytes(), &mut sent, |_| {}).unwrap();
    assert_eq!(String::from_utf8(sent).unwrap(), "VERSION:2.0.0\r\nMATCHSTATE:1:0::|AsKd:c\r\n");
    assert_eq!((score.hands, score.net), (1, 100));
    for end in 0..hand.len() {
        let cut = caller().play(&hand.as_bytes()[..end], Vec::new(), |_| {});
        assert!(matches!(cut, Err(AcpcError::Closed | AcpcError::State { .. })), "{end}");
    }
}

#[test]
fn a_line_that_is_no_state_is_refused_with_its_cause() {
    for (line, cause) in [
        ("HTTP/1.1 400 Bad Request", "it is not `MATCHSTATE"),
        ("MATCHSTATE:2:0::AsKd|", "no such position"),
        ("MATCHSTATE:0:0::AsKd", "players"),
        ("MATCHSTATE:0:0:r:AsKd|", "as in no-limit"),
        ("MATCHSTATE:0:0:\u{e9}:AsKd|", "as in no-limit"),
        ("MATCHSTATE:0:0:r20001:AsKd|", "the dealer's?"),
        ("MATCHSTATE:0:0:ccc:AsKd|", "after the round's end"),
        ("MATCHSTATE:0:0:cc:AsKd|", "does not fit"),
        ("MATCHSTATE:0:0:cc/:AsKd|/As2c3d", "As"),
        ("MATCHSTATE:0:0:r20000c///:AsKd|/2c3d4h/9s/9d", "not shown"),
    ] {
        let error = caller().respond(line).unwrap_err().to_string();
        assert!(error.rsplit_once("`: ").unwrap().1.contains(cause), "{error}");
    }
}

#[test]
fn a_game_definition_is_read_or_refused_by_line() {
    let good =
        "GAMEDEF\r\nnolimit\r\nnumPlayers = 2\r\nstack = 400 400\r\nBLIND=2 1\r\nfirstPlayer = 2 1 1 1\r\nEND GAMEDEF";
    let game: AcpcGame = good.parse().unwrap();
    assert_eq!((game.stack(), game.stakes().small_blind, game.stakes().big_blind), (400, 1, 2));
    let mut client = AcpcClient::new(Bot::shipped("always_raise", 1).unwrap(), game);
    assert!(client.respond("MATCHSTATE:0:0:r6c/:AsKd|/2c3d4h").unwrap().unwrap().line.ends_with(":r18"));
    assert!(client.respond("MATCHSTATE:0:0::AsKd||").unwrap_err().to_string().ends_with("the game has 2"));
    for (from, to, cause) in [
        ("nolimit", "limit", "line 2: only no-limit"),
        ("400 400", "400 300", "line 4: `stack` must be 400 400"),
        ("400 400", "2 2", "blinds of 1 and 2 do not go with stacks of 2"),
        ("stack", "stacks", "line 4: unknown key `stacks`; the nearest is `stack`"),
        ("=2 1", "=1 2", "line 5: `blind`"),
        ("Players = 2", "Players = 99999999999", "line 3: `numPlayers`"),
        ("END", "numRanks = 3\nEND", "line 7: `numRanks` must be 13"),
    ] {
        let error = good.replace(from, to).parse::<AcpcGame>().unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
}
