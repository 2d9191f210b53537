//! Reading the one grammar of answers: `VERB [things…] [-> seats…]`.

use std::sync::Arc;

use super::tokens::{join_phrases, normalize, split_way, unquote, words_of};
use crate::engine::{CardSpec, Flow, Offer, Question, Res};
use crate::model::defs::{
    Answer, CardId, Form, Message, PASS, PICK, Picked, Seat, Str, Target, Value, limits,
};

/// How many meanings of a line are tried at first. Nearly always, the first is the one.
const FIRST_INTERPRETATIONS: usize = 8;

/// An answer in the making, in which each card may still be any of several.
struct Sketch {
    answer: Answer,
    cards: Vec<Vec<CardId>>,
    /// The zones or cards that its target may be.
    targets: Vec<Target>,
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
    pub fn read_answer(&mut self, question: &Question, text: &str) -> Res<Result<Arc<Picked>, Message>> {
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
            || defs.series.find(&lower).is_some()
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
            targets: Vec::new(),
            group: 0,
            spare_target: false,
        };
        let (mut words, mut targets) = (words.iter().copied().peekable(), false);
        while let Some(word) = words.next() {
            let read = if word == "->" {
                targets = true;
                Ok(())
            } else if targets {
                let tail = self.tail_after(question, index, &sketch)?;
                if self.read_target(question.seat, &tail, word, &mut sketch)
                    || self.read_seats(question.seat, word, &mut sketch.answer).is_some()
                {
                    Ok(())
                } else if tail.target.is_some() {
                    Err(self.stray(word))
                } else {
                    Err(Message::new("no_such_seat", [word.into()]))
                }
            } else if word == "当"
                || word.eq_ignore_ascii_case("as") && !self.is_ace(offer, word, words.peek().copied())
            {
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
            && (form.number.is_some() || !form.options.is_empty() || form.target.is_some())
        {
            return Ok(form);
        }
        Ok(offer.tail().clone())
    }

    /// Says whether the word is the zone or the card that the answer is still to be aimed at.
    fn read_target(&self, seat: Seat, tail: &Form, word: &str, sketch: &mut Sketch) -> bool {
        let Some(slot) = tail.target.as_ref().filter(|_| sketch.targets.is_empty()) else { return false };
        sketch.targets = self.targets_called(seat, word, slot);
        !sketch.targets.is_empty()
    }

    /// Whether some spelling of "as" is the ace of spades, and not the word that a name follows.
    fn is_ace(&self, offer: &Offer, word: &str, next: Option<&str>) -> bool {
        let may_be_name = |next: &str| word == "as" || next.contains(':') || !offer.names.is_empty();
        self.defs().kinds.find("SA").is_some() && next.is_none_or(|next| next == "->" || !may_be_name(next))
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
            if has_cards && self.read_target(seat, tail, word, sketch) {
                return Ok(());
            }
            let answer = &mut sketch.answer;
            let wants_seat = tail.seats.is_some() || tail.aim.is_some();
            if wants_seat && has_cards && self.read_seats(seat, word, answer).is_some() {
                return Ok(());
            }
        }
        if cards.is_empty() {
            let is_own = |&card: &CardId| {
                self.table.knows(seat, card)
                    && (self.table.state(card).place.seat == seat
                        || self.why_barred(question.actor, offer, card).is_some())
            };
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
        sketch.answer.groups.extend(offer.groups().first().map(|_| sketch.group));
        Ok(())
    }
}

/// Adds up to `most` ways of giving every word a card of its own.
fn expand(mut sketch: Sketch, most: usize, interpretations: &mut Interpretations) {
    let mut expansion = Expansion { words: &sketch.cards, found: Vec::new(), most, effort: most * 50 };
    interpretations.cut_short |= !expansion.extend(&mut sketch.answer);
    if !sketch.targets.is_empty() {
        let aimed = |answer: &Answer| {
            sketch
                .targets
                .iter()
                .map(|&target| Answer { target: Some(target), ..answer.clone() })
                .collect::<Vec<_>>()
        };
        expansion.found = expansion.found.iter().flat_map(aimed).take(most + 1).collect();
        interpretations.cut_short |= expansion.found.len() > most;
    }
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
