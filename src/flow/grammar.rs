//! The one grammar of answers: `VERB [things…] [-> seats…]`.

use super::{Flow, Offer, Question, Res};
use crate::defs::{
    Answer, CardId, Defs, Face, Id, KindId, Lang, Message, PASS, PICK, Picked, Place, Seat, Str, Suit, Value,
    core,
};
use crate::diag::ascii_twin;

/// The most meanings of one line that are tried.
const READINGS: usize = 200;

/// A line with full-width punctuation made plain, and with `->` as a word of its own.
pub(crate) fn normalize(text: &str) -> String {
    let plain: String = text.chars().map(|c| ascii_twin(c).unwrap_or(c)).collect();
    let spaced = plain
        .replace(',', " ")
        .replace("targets=", "->")
        .replace("target=", "->")
        .replace('→', "->")
        .replace("->", " -> ");
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A card as someone wrote it: `slash`, `slash@S7`, `杀`, `SQ` or `10`.
#[derive(Clone, Debug)]
pub(crate) struct CardSpec {
    /// With none, any kind will do.
    kinds: Vec<KindId>,
    /// The kinds that the word names as a group, which are tried if no card is the word itself.
    kin: Vec<KindId>,
    suit: Option<Suit>,
    rank: Option<u8>,
}

impl CardSpec {
    pub fn parse(defs: &Defs, word: &str) -> Option<Self> {
        let symbol = word.find(['♠', '♥', '♣', '♦']).filter(|&at| at > 0).map(|at| word.split_at(at));
        let (name, index) = word.split_once('@').or(symbol).unwrap_or((word, ""));
        if index.is_empty()
            && let Some((suit, rank @ Some(_))) = defs.ranks.index(name)
            && defs.kinds.get(name).is_none_or(|kind| kind.plain)
        {
            return defs.cards.iter().any(|face| Some(face.rank) == rank).then_some(Self {
                kinds: Vec::new(),
                kin: Vec::new(),
                suit,
                rank,
            });
        }
        let (suit, rank) = if index.is_empty() { (None, None) } else { defs.ranks.index(index)? };
        let named =
            defs.kinds.iter().filter(|(_, id, kind)| id.eq_ignore_ascii_case(name) || kind.name.is(name));
        let kinds: Vec<KindId> = named.map(|(kind, ..)| kind).collect();
        let group =
            kinds.first().map_or_else(|| name.to_lowercase(), |&kind| defs.kinds.name(kind).to_string());
        let kin = defs.groups.get(&group).cloned().unwrap_or_default();
        let kinds = if kinds.is_empty() { kin.clone() } else { kinds };
        (!kinds.is_empty()).then_some(Self { kinds, kin, suit, rank })
    }

    fn fits_among(&self, kinds: &[KindId], face: Face) -> bool {
        (kinds.is_empty() || kinds.contains(&face.kind))
            && self.suit.is_none_or(|suit| suit == face.suit)
            && self.rank.is_none_or(|rank| rank == face.rank)
    }

    pub fn fits(&self, face: Face) -> bool {
        self.fits_among(&self.kinds, face)
    }

    /// How many of the kind, the suit and the rank it gives.
    pub fn precision(&self) -> usize {
        [!self.kinds.is_empty(), self.suit.is_some(), self.rank.is_some()]
            .into_iter()
            .filter(|&given| given)
            .count()
    }
}

/// An answer in the making, in which each card may still be any of several.
struct Sketch {
    answer: Answer,
    cards: Vec<Vec<CardId>>,
    group: u8,
    spare_target: bool,
}

impl Flow {
    fn is_called(&self, id: &str, word: &str) -> bool {
        id.eq_ignore_ascii_case(word) || self.defs().name_of(id).is_some_and(|name| name.is(word))
    }

    /// The first legal meaning of a line, or why it has none.
    pub fn read_answer(&mut self, question: &Question, text: &str) -> Res<Result<Picked, Message>> {
        let readings = match self.readings(question, text)? {
            Ok(readings) => readings,
            Err(misread) => return Ok(Err(misread)),
        };
        let mut refusal = None;
        for answer in readings {
            match self.judge(question, &answer)? {
                Ok(picked) => return Ok(Ok(picked)),
                Err(reason) => refusal = refusal.or(Some(reason)),
            }
        }
        Ok(Err(refusal.unwrap_or_else(|| Message::new("card_not_there", []))))
    }

    /// Everything that a line could mean, legal or not, and whole or not.
    pub fn readings(&mut self, question: &Question, text: &str) -> Res<Result<Vec<Answer>, Message>> {
        let text = normalize(text);
        let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
        let Some((&verb, rest)) = words.split_first() else {
            return Ok(Err(Message::new("say_something", [])));
        };
        if self.is_called(PASS, verb) {
            return Ok(rest
                .first()
                .map_or_else(|| Ok(vec![Answer::new(PASS)]), |word| Err(self.stray(word))));
        }
        let mut offers: Vec<&Offer> =
            question.offers.iter().filter(|offer| self.is_called(&offer.form.verb, verb)).collect();
        let mut rest = rest;
        if offers.is_empty() {
            // The game's own verb may be left out, as long as something says what is meant.
            offers = question
                .offers
                .iter()
                .filter(|offer| offer.part.is_none() && !offer.form.wants_nothing())
                .collect();
            let fits = |offer: &&Offer| self.sketch(question, offer, &words[..1]).is_ok();
            let names_thing =
                CardSpec::parse(self.defs(), verb).is_some() && offers.iter().any(|offer| offer.most > 0);
            let skill = self
                .defs()
                .skills
                .iter()
                .find(|(_, id, skill)| id.eq_ignore_ascii_case(verb) || skill.name.is(verb));
            let offered =
                |offer: &&Offer| offer.form.options.iter().any(|option| self.is_called(option, verb));
            if names_thing
                || offers.iter().any(offered)
                || skill.is_none() && !self.is_verb(verb) && offers.iter().any(fits)
            {
                rest = &words;
            } else if let Some(typo) = words.iter().find(|word| !self.is_known(word)) {
                return Ok(Err(self.stray(typo)));
            } else {
                let verb = skill.map_or(verb.into(), |(_, id, _)| id.clone());
                return Ok(Err(self.why_not_offered(question, &verb)?));
            }
        }
        offers.sort_by_key(|offer| !offer.viable);
        let (mut readings, mut misread) = (Vec::new(), None);
        for offer in offers {
            match self.sketch(question, offer, rest) {
                Ok(mut sketch) => {
                    let start = readings.len();
                    self.expand(&mut sketch.answer, &sketch.cards, &mut readings, &mut (READINGS * 50));
                    let untargeted = readings[start..].iter().filter(|_| sketch.spare_target);
                    let untargeted: Vec<_> = untargeted
                        .map(|answer: &Answer| Answer { seats: Default::default(), ..answer.clone() })
                        .collect();
                    readings.extend(untargeted);
                    // Meanings that keep to the offer's own cards have the more telling refusals.
                    let fits = readings[start..]
                        .iter()
                        .all(|answer: &Answer| answer.cards.iter().all(|card| offer.open.contains(card)));
                    if fits && !readings[..start].is_empty() && self.judge(question, &readings[0])?.is_err() {
                        readings.rotate_left(start);
                    }
                }
                Err(problem) => misread = misread.or(Some(problem)),
            }
        }
        Ok(match misread {
            Some(misread) if readings.is_empty() => Err(self.first_typo(rest).unwrap_or(misread)),
            _ => Ok(readings),
        })
    }

    fn first_typo(&self, words: &[&str]) -> Option<Message> {
        let typo = words.iter().find(|word| !self.is_known(word))?;
        Some(self.stray(typo)).filter(|_| words.len() > 1)
    }

    /// A word of a line that means nothing anywhere in this game.
    pub fn typo_in(&self, line: &str) -> Option<String> {
        normalize(line).split(' ').find(|word| !self.is_known(word)).map(str::to_owned)
    }

    fn is_verb(&self, word: &str) -> bool {
        word == PICK || self.program.logic.words.contains(word) && self.defs().zones.find(word).is_none()
    }

    /// Whether a word means anything in this game.
    fn is_known(&self, word: &str) -> bool {
        let (defs, lower) = (self.defs(), word.to_lowercase());
        let seat = word.split_once(':').map_or(word, |(seat, _)| seat);
        ["->", "as", "当", PICK].contains(&lower.as_str())
            || word.trim_start_matches('#').parse::<i64>().is_ok()
            || Seat::parse(seat).is_some_and(|seat| seat.index() < self.table.seat_count)
            || CardSpec::parse(defs, seat).is_some()
            || defs.name_of(&lower).is_some()
            || defs.shapes.shapes.find(seat).is_some()
            || self.program.logic.words.contains(lower.as_str())
            || defs.texts.iter().any(|(_, _, text)| text.is(word))
            || defs.skills.iter().any(|(_, id, skill)| id == word || skill.name.is(word))
    }

    fn stray(&self, word: &str) -> Message {
        Message::new(if self.is_known(word) { "not_wanted" } else { "unknown_word" }, [word.into()])
    }

    /// Reads each word as the kind of thing that the offer wants next.
    fn sketch(&self, question: &Question, offer: &Offer, words: &[&str]) -> Result<Sketch, Message> {
        let mut sketch = Sketch {
            answer: Answer::new(&offer.form.verb),
            cards: Vec::new(),
            group: 0,
            spare_target: false,
        };
        let (mut words, mut targets) = (words.iter().copied(), false);
        while let Some(word) = words.next() {
            if word == "->" {
                targets = true;
            } else if targets {
                self.read_seats(question.seat, word, &mut sketch.answer)
                    .ok_or_else(|| Message::new("no_such_seat", [word.into()]))?;
            } else if word.eq_ignore_ascii_case("as") || word == "当" {
                let name = words.next().ok_or_else(|| self.stray(word))?;
                let kind = self
                    .defs()
                    .kinds
                    .iter()
                    .find(|(_, id, kind)| id.eq_ignore_ascii_case(name) || kind.name.is(name));
                let kind = kind.filter(|_| offer.combination().is_none()).map(|(_, id, _)| id.clone());
                sketch.answer.name = Some(
                    kind.or_else(|| self.is_known(name).then(|| name.into()))
                        .ok_or_else(|| self.stray(name))?,
                );
            } else {
                self.read_thing(question, offer, word, &mut sketch)?;
            }
        }
        // A target that the rules fix, and that the question names, may be written all the same.
        let fixed = |seat: &Seat| {
            question.prompt.args.iter().find(|arg| matches!(arg, Value::Seat(_))) == Some(&Value::Seat(*seat))
        };
        if !question.main
            && offer.wanted.is_some()
            && offer.tail().seats.is_none()
            && matches!(&sketch.answer.seats[..], [seat] if fixed(seat))
        {
            sketch.spare_target = true;
        }
        sketch.answer.number = sketch.answer.number.or(offer.tail().usual);
        Ok(sketch)
    }

    fn read_thing(
        &self,
        question: &Question,
        offer: &Offer,
        word: &str,
        sketch: &mut Sketch,
    ) -> Result<(), Message> {
        let (seat, tail, answer) = (question.seat, offer.tail(), &mut sketch.answer);
        let wants_card = sketch.cards.len() + answer.unseen.len() < offer.most;
        let mut places = offer.blind.iter().map(|&card| self.table.state(card).place);
        let in_zone = |place: &Place| self.is_called(self.defs().zones.name(place.zone), word);
        let mut cards = self.cards_called(seat, word, &offer.open);
        if let Some(group) = offer.groups().iter().position(|group| self.is_called(group, word)) {
            sketch.group = group as u8;
            return Ok(());
        } else if let Some(place) = places.find(in_zone) {
            answer.unseen.push(place);
            return Ok(());
        } else if !wants_card || cards.is_empty() {
            if let Some(option) = tail.options.iter().find(|option| self.is_called(option, word)) {
                answer.option = Some(option.clone());
                return Ok(());
            }
            if tail.number.is_some() && answer.number.is_none() && !wants_card {
                answer.number = Some(word.parse().map_err(|_| Message::new("not_a_number", [word.into()]))?);
                return Ok(());
            }
            let wants_seat = tail.seats.is_some() || tail.aim.is_some();
            if wants_seat
                && sketch.cards.len() >= offer.least
                && self.read_seats(seat, word, answer).is_some()
            {
                return Ok(());
            }
        }
        if cards.is_empty() {
            let own: Vec<CardId> = self
                .defs()
                .card_ids()
                .filter(|&card| self.table.state(card).place.seat == seat && self.table.knows(seat, card))
                .collect();
            cards = self.cards_called(seat, word, &own);
        }
        if cards.is_empty() {
            let is_card = offer.most + offer.least > 0
                && (CardSpec::parse(self.defs(), word).is_some() || word.starts_with('#'));
            return Err(match tail.options.as_slice() {
                _ if is_card => Message::new(
                    if offer.blind.is_empty() { "card_not_held" } else { "card_not_open" },
                    [word.into()],
                ),
                [] => self.stray(word),
                options => {
                    Message::new("choose_among", [options.iter().map(Into::into).collect::<Vec<_>>().into()])
                }
            });
        }
        sketch.cards.push(cards);
        answer.groups.extend(offer.groups().first().map(|_| sketch.group));
        Ok(())
    }

    /// The cards of a pool that a word may mean, the best first.
    fn cards_called(&self, seat: Seat, word: &str, pool: &[CardId]) -> Vec<CardId> {
        let (table, defs) = (&self.table, self.defs());
        let those = |fits: &dyn Fn(CardId) -> bool| {
            pool.iter().copied().filter(|&card| fits(card)).collect::<Vec<_>>()
        };
        if let Some(place) = word.strip_prefix('#').and_then(|place| place.parse::<usize>().ok()) {
            let hand = table.reader(Some(seat), Lang::En).in_order(Place { zone: core::HAND, seat });
            return those(&|card| hand.get(place.wrapping_sub(1)) == Some(&card));
        }
        let Some(spec) = CardSpec::parse(defs, word) else {
            return those(&|card| self.is_called(defs.zones.name(table.state(card).place.zone), word));
        };
        let tries: [&dyn Fn(CardId) -> bool; 3] =
            [&|card| spec.fits(table.face(card)), &|card| spec.fits(defs.cards[card.index()]), &|card| {
                spec.fits_among(&spec.kin, table.face(card))
            }];
        tries.into_iter().map(those).find(|cards| !cards.is_empty()).unwrap_or_default()
    }

    /// A seat is its letter, its number or its hero, and `b:2` names it twice.
    fn read_seats(&self, viewer: Seat, word: &str, answer: &mut Answer) -> Option<()> {
        let (word, times) = word
            .split_once(':')
            .map_or(Some((word, 1)), |(seat, times)| Some((seat, times.parse::<u8>().ok()?)))?;
        answer.seats.extend(std::iter::repeat_n(self.seat_called(Some(viewer), word)?, times.into()));
        Some(())
    }

    pub fn seat_called(&self, viewer: Option<Seat>, word: &str) -> Option<Seat> {
        let (reader, kinds) = (self.table.reader(viewer, Lang::En), &self.defs().kinds);
        let is_hero =
            |hero: Face| kinds.name(hero.kind).eq_ignore_ascii_case(word) || kinds[hero.kind].name.is(word);
        let named = Seat::parse(word).filter(|seat| seat.index() < self.table.seat_count);
        named.or_else(|| self.table.seats().find(|&seat| reader.hero(seat).is_some_and(is_hero)))
    }

    /// Adds each way of giving every word a card of its own.
    fn expand(
        &self,
        answer: &mut Answer,
        cards: &[Vec<CardId>],
        readings: &mut Vec<Answer>,
        budget: &mut usize,
    ) {
        let Some((first, rest)) = cards.split_first() else { return readings.push(answer.clone()) };
        let mut tried = Vec::new();
        for &card in first {
            if *budget > 0
                && readings.len() < READINGS
                && !answer.cards.contains(&card)
                && !tried.contains(&self.meaning(card))
            {
                *budget -= 1;
                tried.push(self.meaning(card));
                answer.cards.push(card);
                self.expand(answer, rest, readings, budget);
                answer.cards.pop();
            }
        }
    }

    /// An answer as one types it.
    pub fn write_answer(&self, answer: &Answer) -> String {
        let reader = self.table.reader(None, Lang::En);
        self.spell(answer, &[], &|id| id.to_owned(), &|face, _| reader.token(face), &|seat| seat.to_string())
    }

    /// Like [`Self::write_answer`], for a question whose cards may go in groups.
    pub fn write_picked(&self, question: &Question, picked: &Picked) -> String {
        let reader = self.table.reader(None, Lang::En);
        let groups = question.offers.get(picked.offer).map_or(&[][..], Offer::groups);
        self.spell(&picked.answer, groups, &|id| id.to_owned(), &|face, _| reader.token(face), &|seat| {
            seat.to_string()
        })
    }

    /// An answer in a reader's own words.
    pub fn describe_answer(&self, question: &Question, answer: &Answer, lang: Lang) -> String {
        let reader = self.table.reader(Some(question.seat), lang);
        let groups = question
            .offers
            .iter()
            .find(|offer| offer.form.verb == answer.verb)
            .map_or(&[][..], Offer::groups);
        let word = |id: &str| if id == "as" { lang.pick("as", "当").to_owned() } else { reader.name(id) };
        let comma = |face: Face, more| if more && !self.defs().kinds[face.kind].plain { "," } else { "" };
        self.spell(answer, groups, &word, &|face, more| reader.face(face) + comma(face, more), &|seat| {
            reader.seat(seat)
        })
    }

    fn spell(
        &self,
        answer: &Answer,
        groups: &[Str],
        word: &dyn Fn(&str) -> String,
        card: &dyn Fn(Face, bool) -> String,
        seat: &dyn Fn(Seat) -> String,
    ) -> String {
        let mut words = vec![word(&answer.verb)];
        for (index, &id) in answer.cards.iter().enumerate() {
            let group =
                answer.groups.get(index).filter(|&group| index == 0 || answer.groups[index - 1] != *group);
            words.extend(group.and_then(|&group| groups.get(group as usize)).map(|group| word(group)));
            words.push(card(self.table.face(id), index + 1 < answer.cards.len()));
        }
        words.extend(answer.unseen.iter().map(|place| word(self.defs().zones.name(place.zone))));
        words.extend(answer.name.iter().flat_map(|name| [word("as"), word(name)]));
        words.extend(answer.option.iter().map(|option| word(option)));
        words.extend(answer.number.map(|number| number.to_string()));
        words.extend(answer.seats.first().map(|_| "->".to_owned()));
        for run in answer.seats.chunk_by(|a, b| a == b) {
            words.push(if run.len() == 1 { seat(run[0]) } else { format!("{}:{}", seat(run[0]), run.len()) });
        }
        words.join(" ")
    }
}
