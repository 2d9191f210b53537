//! Reading the one grammar of answers: `VERB [things…] [-> seats…]`.

use std::sync::Arc;

use crate::engine::{CardSpec, Flow, Offer, Question, Res};
use crate::model::defs::{
    Answer, CardId, Face, Form, Id, Lang, Message, PASS, PICK, Picked, Place, Seat, Str, Unseen, Value, core,
    limits,
};
use crate::model::diag::ascii_twin;

/// How many meanings of a line are tried at first. Nearly always, the first is the one.
const FIRST_INTERPRETATIONS: usize = 8;

/// The words of a line, with full-width punctuation made plain and `->` a word of its own. What is
/// in quotes stays as it is, with them.
fn words_of(text: &str) -> Vec<String> {
    let (mut words, mut rest) = (Vec::new(), text);
    loop {
        let opening = rest.char_indices().find(|&(_, c)| c == '"' || c == '“');
        let quoted = opening.and_then(|(at, mark)| Some((at, read_quoted(&rest[at..], mark)?)));
        let plain: String = rest[..quoted.as_ref().map_or(rest.len(), |(at, _)| *at)]
            .chars()
            .map(|c| ascii_twin(c).unwrap_or(c))
            .collect();
        let spaced = plain
            .replace(',', " ")
            .replace("targets=", "->")
            .replace("target=", "->")
            .replace('→', "->")
            .replace("->", " -> ");
        words.extend(spaced.split_whitespace().map(str::to_owned));
        let Some((at, (word, length))) = quoted else { return words };
        rest = &rest[at + length..];
        let way = if rest.starts_with('#') { rest.split_whitespace().next().unwrap_or_default() } else { "" };
        rest = &rest[way.len()..];
        words.push(format!("{}{way}", quote(&word)));
    }
}

/// What is inside the quotes that a text starts with, and how many bytes they take.
fn read_quoted(text: &str, mark: char) -> Option<(String, usize)> {
    if mark == '“' {
        let (inside, rest) = text[mark.len_utf8()..].split_once('”')?;
        return Some((inside.to_owned(), text.len() - rest.len()));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    Some((strings.next()?.ok()?, strings.byte_offset()))
}

fn quote(word: &str) -> String {
    serde_json::Value::from(word).to_string()
}

fn unquote(word: &str) -> Option<String> {
    serde_json::from_str(word.strip_prefix('"').map(|_| word)?).ok()
}

/// A line as it is read.
pub(crate) fn normalize(text: &str) -> String {
    words_of(text).join(" ")
}

/// Splits `knack#2` into the verb and which of its offers is meant.
pub(crate) fn split_way(word: &str) -> (&str, Option<u16>) {
    match word.rsplit_once('#').map(|(verb, way)| (verb, way.parse())) {
        Some((verb, Ok(way))) if !verb.is_empty() => (verb, Some(way)),
        _ => (word, None),
    }
}

/// Makes one word of any run that spells a verb, an option or a group with spaces or signs in it.
fn join_phrases(question: &Question, words: &mut Vec<String>) {
    let forms = question
        .offers
        .iter()
        .flat_map(|offer| [&offer.form.verb].into_iter().chain(&offer.tail().options).chain(offer.groups()));
    let mut phrases: Vec<(&Str, Vec<String>)> = forms
        .filter(|id| !id.chars().all(|c| c.is_alphanumeric() || c == '_'))
        .map(|id| (id, words_of(id)))
        .collect();
    phrases.retain(|(id, parts)| parts.iter().any(|part| part != "->") && parts[..] != [id.as_str()]);
    phrases.sort_by_key(|(_, parts)| std::cmp::Reverse(parts.len()));
    for (id, parts) in phrases {
        let spells =
            |run: &[String]| run.iter().zip(&parts).all(|(word, part)| word.eq_ignore_ascii_case(part));
        if let Some(at) = words.windows(parts.len()).position(spells) {
            words.splice(at..at + parts.len(), [quote(id)]);
        }
    }
}

/// A word for a card or a pile: `slash`, `b.slash`, `field`, `b.field#2` or `#2`.
struct Reference<'a> {
    owner: Option<Seat>,
    name: &'a str,
    /// A place in the pile, from 1.
    number: Option<usize>,
}

/// An answer in the making, in which each card may still be any of several.
struct Sketch {
    answer: Answer,
    cards: Vec<Vec<CardId>>,
    group: u8,
    /// It names the target that the rules fix, which it need not.
    spare_target: bool,
}

/// All that a line could mean, legal or not, and whole or not.
#[derive(Default)]
pub(crate) struct Interpretations {
    pub answers: Vec<Answer>,
    /// There were more than were asked for.
    cut_short: bool,
}

impl Flow {
    fn is_called(&self, id: &str, word: &str) -> bool {
        let name = self.defs().name_of(id);
        match unquote(word) {
            Some(exact) => exact == id || name.is_some_and(|name| name.is(&exact)),
            None => id.eq_ignore_ascii_case(word) || name.is_some_and(|name| name.is(word)),
        }
    }

    /// The one of some ids that a word is, or else the first that it is a name of.
    fn find_called(&self, ids: &[Str], word: &str) -> Option<usize> {
        let exact = unquote(word);
        let is_exact = |id: &Str| id == exact.as_deref().unwrap_or(word);
        ids.iter().position(is_exact).or_else(|| ids.iter().position(|id| self.is_called(id, word)))
    }

    /// The first legal meaning of a line, or why it has none.
    pub fn read_answer(&mut self, question: &Question, text: &str) -> Res<Result<Picked, Message>> {
        let mut most = FIRST_INTERPRETATIONS;
        loop {
            let interpretations = match self.interpretations(question, text, most)? {
                Ok(interpretations) => interpretations,
                Err(misread) => return Ok(Err(misread)),
            };
            // Meanings that keep to an offer's own cards have the more telling refusals.
            let mut best: Option<(bool, Message)> = None;
            let mut cut_short = interpretations.cut_short;
            for answer in interpretations.answers {
                if self.fuel.is_low() && best.is_some() {
                    cut_short = true;
                    break;
                }
                match self.validate(question, &answer)? {
                    Ok(picked) => return Ok(Ok(picked)),
                    Err(reason) => {
                        let fits = question
                            .offers_for(&answer)
                            .any(|(_, offer)| answer.cards.iter().all(|card| offer.open.contains(card)));
                        best = best.filter(|best| best.0 >= fits).or(Some((fits, reason)));
                    }
                }
            }
            let refusal = best.map_or_else(|| Message::new("card_not_there", []), |(_, reason)| reason);
            if !cut_short {
                return Ok(Err(refusal));
            }
            if most == limits::SEARCH {
                return Ok(Err(Message::new("engine.name_exactly", [refusal.into()])));
            }
            most = limits::SEARCH;
        }
    }

    /// Up to `most` meanings of a line for each offer.
    pub fn interpretations(
        &mut self,
        question: &Question,
        text: &str,
        most: usize,
    ) -> Res<Result<Interpretations, Message>> {
        let mut words = words_of(text);
        join_phrases(question, &mut words);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let Some((&first, mut rest)) = words.split_first() else {
            return Ok(Err(Message::new("say_something", [])));
        };
        let verbs: Vec<Str> = question.offers.iter().map(|offer| offer.form.verb.clone()).collect();
        let (verb, way) =
            if self.find_called(&verbs, first).is_some() { (first, None) } else { split_way(first) };
        let is_own_verb = verbs.iter().any(|own| own == unquote(verb).as_deref().unwrap_or(verb));
        if self.is_called(PASS, first) && !is_own_verb {
            let pass = Interpretations { answers: vec![Answer::new(PASS)], cut_short: false };
            return Ok(rest.first().map_or(Ok(pass), |word| Err(self.stray(word))));
        }
        let is_meant = |own: &Str| {
            if is_own_verb {
                own == unquote(verb).as_deref().unwrap_or(verb)
            } else {
                self.is_called(own, verb)
            }
        };
        let mut offers: Vec<usize> = (0..verbs.len()).filter(|&index| is_meant(&verbs[index])).collect();
        let way = way.filter(|_| !offers.is_empty());
        if offers.is_empty() {
            offers = match self.offers_without_verb(question, &words)? {
                Ok(offers) => offers,
                Err(misread) => return Ok(Err(misread)),
            };
            rest = &words;
        }
        offers.sort_by_key(|&index| !question.offers[index].viable);
        let (mut interpretations, mut misread) = (Interpretations::default(), None);
        for index in offers {
            match self.sketch(question, index, rest)? {
                Ok(sketch) => expand(
                    Sketch { answer: Answer { way, ..sketch.answer }, ..sketch },
                    most,
                    &mut interpretations,
                ),
                Err(problem) => misread = misread.or(Some(problem)),
            }
        }
        Ok(match misread {
            Some(misread) if interpretations.answers.is_empty() => {
                Err(self.first_typo(rest).unwrap_or(misread))
            }
            _ => Ok(interpretations),
        })
    }

    /// The game's own verb may be left out, as long as something says what is meant.
    fn offers_without_verb(
        &mut self,
        question: &Question,
        words: &[&str],
    ) -> Res<Result<Vec<usize>, Message>> {
        let (first, defs) = (words[0], self.table.defs.clone());
        let is_plain = |offer: &Offer| offer.part.is_none() && !offer.form.wants_nothing();
        let offers: Vec<usize> =
            (0..question.offers.len()).filter(|&index| is_plain(&question.offers[index])).collect();
        let skill =
            defs.skills.iter().find(|(_, id, skill)| id.eq_ignore_ascii_case(first) || skill.name.is(first));
        let could_be_thing = skill.is_none() && !self.is_verb(first);
        for &index in &offers {
            let offer = &question.offers[index];
            let names_card = offer.most > 0 && CardSpec::parse(&defs, first).is_some();
            if names_card
                || self.find_called(&offer.form.options, first).is_some()
                || could_be_thing && self.sketch(question, index, &words[..1])?.is_ok()
            {
                return Ok(Ok(offers));
            }
        }
        if let Some(typo) = words.iter().find(|word| !self.is_known(word)) {
            return Ok(Err(self.stray(typo)));
        }
        let verb = skill.map_or(first, |(_, id, _)| id);
        self.why_not_offered(question, verb).map(Err)
    }

    fn first_typo(&self, words: &[&str]) -> Option<Message> {
        let typo = words.iter().find(|word| !self.is_known(word))?;
        Some(self.stray(typo)).filter(|_| words.len() > 1)
    }

    /// A word of a line that means nothing anywhere in this game.
    pub fn typo_in(&self, line: &str) -> Option<String> {
        let phrases = self.program.logic.words.iter().filter(|text| text.contains(' '));
        let in_phrase = |word: &str| {
            phrases
                .clone()
                .any(|text| words_of(text).iter().any(|part| part == word) && line.contains(&normalize(text)))
        };
        words_of(line).into_iter().find(|word| !self.is_known(word) && !in_phrase(word))
    }

    fn is_verb(&self, word: &str) -> bool {
        word == PICK || self.program.logic.words.contains(word) && self.defs().zones.find(word).is_none()
    }

    /// Whether a word means anything in this game.
    fn is_known(&self, word: &str) -> bool {
        let (defs, words) = (self.defs(), &self.program.logic.words);
        let name = self.reference(None, word).name;
        if word.starts_with('"') || words.contains(word) {
            return true;
        }
        if name != word {
            return name.is_empty() || self.is_known(name);
        }
        let lower = word.to_lowercase();
        let seat = word.split_once(':').map_or(word, |(seat, _)| seat);
        ["->", "as", "当", PICK].contains(&lower.as_str())
            || word.parse::<i64>().is_ok()
            || Seat::parse(seat).is_some_and(|seat| seat.index() < self.table.seat_count)
            || CardSpec::parse(defs, seat).is_some()
            || defs.name_of(&lower).is_some()
            || defs.shapes.shapes.find(seat).is_some()
            || words.contains(lower.as_str())
            || defs.texts.iter().any(|(_, _, text)| text.is(word))
            || defs.zones.iter().any(|(_, _, zone)| zone.name.is(word))
            || defs.skills.iter().any(|(_, id, skill)| id == word || skill.name.is(word))
    }

    fn stray(&self, word: &str) -> Message {
        Message::new(if self.is_known(word) { "not_wanted" } else { "unknown_word" }, [word.into()])
    }

    /// Reads each word as the kind of thing that the offer wants next.
    fn sketch(&mut self, question: &Question, index: usize, words: &[&str]) -> Res<Result<Sketch, Message>> {
        let offer = &question.offers[index];
        let mut sketch = Sketch {
            answer: Answer::new(&offer.form.verb),
            cards: Vec::new(),
            group: 0,
            spare_target: false,
        };
        let (mut words, mut targets) = (words.iter().copied(), false);
        while let Some(word) = words.next() {
            let read = if word == "->" {
                targets = true;
                Ok(())
            } else if targets {
                self.read_seats(question.seat, word, &mut sketch.answer)
                    .ok_or_else(|| Message::new("no_such_seat", [word.into()]))
            } else if word.eq_ignore_ascii_case("as") || word == "当" {
                self.read_name(offer, word, words.next()).map(|name| sketch.answer.name = Some(name))
            } else {
                let tail = self.tail_after(question, index, &sketch)?;
                self.read_thing(question, offer, &tail, word, &mut sketch)
            };
            if let Err(misread) = read {
                return Ok(Err(misread));
            }
        }
        let fixed = question.prompt.args.iter().find(|arg| matches!(arg, Value::Seat(_)));
        let names_fixed = matches!(&sketch.answer.seats[..], [seat] if fixed == Some(&Value::Seat(*seat)));
        sketch.spare_target =
            !question.main && offer.wanted.is_some() && offer.tail().seats.is_none() && names_fixed;
        sketch.answer.number = sketch.answer.number.or(offer.tail().usual);
        Ok(Ok(sketch))
    }

    /// The form that says what follows the cards so far, which an `aim` may give.
    fn tail_after(&mut self, question: &Question, index: usize, sketch: &Sketch) -> Res<Arc<Form>> {
        let offer = &question.offers[index];
        let cards = sketch.cards.iter().map(|equals| equals[0]);
        let answer = Answer {
            cards: cards.collect(),
            name: sketch.answer.name.clone(),
            ..Answer::new(&offer.form.verb)
        };
        let is_whole = answer.cards.len() == offer.most
            && offer.least <= offer.most
            && answer.cards.iter().all(|card| offer.open.contains(card));
        if offer.tail().aim.is_some()
            && is_whole
            && let Ok(Picked { form: Some(form), .. }) =
                self.looking(None, |flow| flow.validate_cards(question, index, answer))?
            && (form.number.is_some() || !form.options.is_empty())
        {
            return Ok(form);
        }
        Ok(offer.tail().clone())
    }

    fn read_name(&self, offer: &Offer, sign: &str, name: Option<&str>) -> Result<Str, Message> {
        let name = name.ok_or_else(|| self.stray(sign))?;
        let kinds = &self.defs().kinds;
        let kind = kinds.find(name).or_else(|| {
            let mut all = offer.names.iter().copied().chain(kinds.iter().map(|(kind, ..)| kind));
            all.find(|&kind| kinds.name(kind).eq_ignore_ascii_case(name) || kinds[kind].name.is(name))
        });
        match kind.filter(|_| offer.combination().is_none()) {
            Some(kind) => Ok(kinds.name(kind).clone()),
            None if self.is_known(name) => Ok(name.into()),
            None => Err(self.stray(name)),
        }
    }

    fn read_thing(
        &self,
        question: &Question,
        offer: &Offer,
        tail: &Form,
        word: &str,
        sketch: &mut Sketch,
    ) -> Result<(), Message> {
        let (seat, answer) = (question.seat, &mut sketch.answer);
        let reference = self.reference(Some(seat), word);
        let wants_card = sketch.cards.len() + answer.unseen.len() < offer.most;
        let option = self.find_called(&tail.options, word).filter(|_| answer.option.is_none());
        let group = self.find_called(offer.groups(), word);
        let mut cards = self.cards_called(seat, &reference, &offer.open);
        if let Some(group) = group.filter(|_| wants_card || option.is_none()) {
            sketch.group = group as u8;
            return Ok(());
        }
        if let Some(unseen) =
            self.unseen_called(seat, &reference, offer).filter(|_| wants_card || option.is_none())
        {
            answer.unseen.push(unseen);
            return Ok(());
        }
        if !wants_card || cards.is_empty() {
            if let Some(option) = option {
                answer.option = Some(tail.options[option].clone());
                return Ok(());
            }
            let has_cards = sketch.cards.len() + answer.unseen.len() >= offer.least;
            if tail.number.is_some()
                && answer.number.is_none()
                && (!wants_card || has_cards && word.parse::<i64>().is_ok())
            {
                answer.number = Some(word.parse().map_err(|_| Message::new("not_a_number", [word.into()]))?);
                return Ok(());
            }
            let wants_seat = tail.seats.is_some() || tail.aim.is_some();
            if wants_seat && has_cards && self.read_seats(seat, word, answer).is_some() {
                return Ok(());
            }
        }
        if cards.is_empty() {
            let is_own =
                |&card: &CardId| self.table.state(card).place.seat == seat && self.table.knows(seat, card);
            cards = self.cards_called(
                seat,
                &reference,
                &self.defs().card_ids().filter(is_own).collect::<Vec<_>>(),
            );
        }
        if cards.is_empty() {
            let is_card = offer.most + offer.least > 0
                && (CardSpec::parse(self.defs(), reference.name).is_some() || reference.number.is_some());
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

    fn reference<'a>(&self, viewer: Option<Seat>, word: &'a str) -> Reference<'a> {
        let owned =
            word.split_once('.').and_then(|(owner, rest)| Some((self.seat_called(viewer, owner)?, rest)));
        let (owner, rest) = owned.map_or((None, word), |(owner, rest)| (Some(owner), rest));
        match rest.rsplit_once('#').map(|(name, number)| (name, number.parse())) {
            Some((name, Ok(number))) => Reference { owner, name, number: Some(number) },
            _ => Reference { owner, name: rest, number: None },
        }
    }

    /// With no zone, `#2` is in the seat's own hand.
    fn is_pile_called(&self, seat: Seat, reference: &Reference, place: Place) -> bool {
        if reference.name.is_empty() {
            return place == Place { zone: core::HAND, seat: reference.owner.unwrap_or(seat) };
        }
        let id = self.defs().zones.name(place.zone);
        let zone = &self.defs().zones[place.zone];
        let is_zone = id.eq_ignore_ascii_case(reference.name) || zone.name.is(reference.name);
        is_zone && reference.owner.is_none_or(|owner| owner == place.seat)
    }

    fn unseen_called(&self, seat: Seat, reference: &Reference, offer: &Offer) -> Option<Unseen> {
        let mut all = self
            .unseen_left(offer, &[])?
            .into_iter()
            .filter(|unseen| self.is_pile_called(seat, reference, unseen.place()));
        match reference.number {
            Some(number) => all.find(|unseen| unseen.at.is_some_and(|at| usize::from(at) + 1 == number)),
            None => all.next().map(|unseen| Unseen::any_in(unseen.place())),
        }
    }

    /// The cards of a pool that a word may mean, the best first.
    fn cards_called(&self, seat: Seat, reference: &Reference, pool: &[CardId]) -> Vec<CardId> {
        let (table, defs) = (&self.table, self.defs());
        let is_owned =
            |card: CardId| reference.owner.is_none_or(|owner| owner == table.state(card).place.seat);
        let those = |fits: &dyn Fn(CardId) -> bool| {
            pool.iter().copied().filter(|&card| is_owned(card) && fits(card)).collect::<Vec<_>>()
        };
        let in_pile = |card: CardId| self.is_pile_called(seat, reference, table.state(card).place);
        if let Some(number) = reference.number {
            let mut places: Vec<Place> =
                those(&in_pile).iter().map(|&card| table.state(card).place).collect();
            places.sort_by_key(|place| (place.seat != seat, *place));
            places.dedup();
            let reader = table.reader(Some(seat), Lang::En);
            return places
                .into_iter()
                .filter_map(|place| reader.card_numbered(place, number))
                .filter(|card| pool.contains(card))
                .collect();
        }
        let Some(spec) = CardSpec::parse(defs, reference.name) else { return those(&in_pile) };
        let tries: [&dyn Fn(CardId) -> bool; 3] =
            [&|card| spec.fits(table.face(card)), &|card| spec.fits(defs.cards[card.index()]), &|card| {
                spec.fits_as_kin(table.face(card))
            }];
        tries.into_iter().map(those).find(|cards| !cards.is_empty()).unwrap_or_default()
    }

    /// A seat is its letter, its number or its hero, and `b:2` names it twice.
    fn read_seats(&self, viewer: Seat, word: &str, answer: &mut Answer) -> Option<()> {
        let (word, times) = match word.split_once(':') {
            Some((seat, times)) => (seat, times.parse().ok().filter(|&times| times <= limits::SEARCH)?),
            None => (word, 1),
        };
        answer.seats.extend(std::iter::repeat_n(self.seat_called(Some(viewer), word)?, times));
        Some(())
    }

    pub fn seat_called(&self, viewer: Option<Seat>, word: &str) -> Option<Seat> {
        let (reader, kinds) = (self.table.reader(viewer, Lang::En), &self.defs().kinds);
        let is_hero =
            |hero: Face| kinds.name(hero.kind).eq_ignore_ascii_case(word) || kinds[hero.kind].name.is(word);
        let named = Seat::parse(word).filter(|seat| seat.index() < self.table.seat_count);
        named.or_else(|| self.table.seats().find(|&seat| reader.hero(seat).is_some_and(is_hero)))
    }
}

/// Adds up to `most` ways of giving every word a card of its own.
fn expand(mut sketch: Sketch, most: usize, interpretations: &mut Interpretations) {
    let mut expansion = Expansion { words: &sketch.cards, found: Vec::new(), most, effort: most * 50 };
    interpretations.cut_short |= !expansion.extend(&mut sketch.answer);
    let untargeted = expansion.found.iter().filter(|_| sketch.spare_target);
    let untargeted: Vec<Answer> =
        untargeted.map(|answer| Answer { seats: Default::default(), ..answer.clone() }).collect();
    interpretations.answers.extend(expansion.found.into_iter().chain(untargeted));
}

struct Expansion<'a> {
    /// The cards that each word may mean.
    words: &'a [Vec<CardId>],
    found: Vec<Answer>,
    most: usize,
    effort: usize,
}

impl Expansion<'_> {
    /// Says whether it has found every way.
    fn extend(&mut self, answer: &mut Answer) -> bool {
        let done = answer.cards.len();
        let Some(cards) = self.words.get(done) else {
            self.found.push(answer.clone());
            return true;
        };
        // A word that is repeated takes its cards in order, so that no set comes twice.
        let is_repeat =
            |index: usize| self.words[index] == *cards && answer.groups.get(index) == answer.groups.get(done);
        let earlier = (0..done).rfind(|&index| is_repeat(index)).map(|index| answer.cards[index]);
        let first = cards.iter().position(|&card| Some(card) == earlier).map_or(0, |at| at + 1);
        let repeats_left = (done + 1..self.words.len()).filter(|&index| is_repeat(index)).count();
        for &card in cards.iter().take(cards.len().saturating_sub(repeats_left)).skip(first) {
            if answer.cards.contains(&card) {
                continue;
            }
            if self.found.len() >= self.most || self.effort == 0 {
                return false;
            }
            self.effort -= 1;
            answer.cards.push(card);
            let whole = self.extend(answer);
            answer.cards.pop();
            if !whole {
                return false;
            }
        }
        true
    }
}
