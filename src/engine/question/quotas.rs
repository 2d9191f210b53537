//! Cards that an answer must include as far as it can, as in following suit with several.

use smallvec::SmallVec;

use crate::engine::{Flow, Offer};
use crate::model::defs::{CardId, Cards, Message, Quota, Selection};
use crate::model::table::Table;

impl Quota {
    /// Cards that can be in one set have the same key, and those that do not count have none.
    pub(super) fn key(&self, table: &Table, card: CardId) -> Option<usize> {
        let counts = match &self.among {
            Selection::Matching(pattern) => table.matches(card, pattern),
            Selection::These(cards) => cards.contains(&card),
        };
        counts.then(|| self.respect.map_or(0, |respect| respect.of(table.face(card))))
    }

    /// The most sets that there can be, once up to `more` of the `spare` cards have joined the `chosen`.
    fn reach(&self, table: &Table, chosen: &[CardId], spare: &[CardId], mut more: usize) -> usize {
        if self.is_run {
            return self.longest_run(table, chosen, spare, more);
        }
        let keyed = |is_spare: bool| move |&card: &CardId| Some((self.key(table, card)?, is_spare));
        let mut keys: SmallVec<[(usize, bool); 32]> =
            chosen.iter().filter_map(keyed(false)).chain(spare.iter().filter_map(keyed(true))).collect();
        keys.sort_unstable();
        let (mut sets, mut prices) = (0, SmallVec::<[usize; 32]>::new());
        for equals in keys.chunk_by(|one, other| one.0 == other.0) {
            let held = equals.iter().filter(|(_, is_spare)| !is_spare).count();
            sets += held / self.width;
            let unmade = held / self.width..equals.len() / self.width;
            prices.extend(unmade.map(|set| ((set + 1) * self.width - held).min(self.width)));
        }
        prices.sort_unstable();
        for price in prices {
            let Some(left) = more.checked_sub(price) else { break };
            more = left;
            sets += 1;
        }
        sets
    }

    /// Likewise, the longest run of sets.
    fn longest_run(&self, table: &Table, chosen: &[CardId], spare: &[CardId], more: usize) -> usize {
        let keyed = |is_spare: bool| {
            move |&card: &CardId| {
                let face = table.face(card);
                Some((table.level(face).unwrap_or(face.rank), self.key(table, card)?, is_spare))
            }
        };
        let mut keys: SmallVec<[(u8, usize, bool); 32]> =
            chosen.iter().filter_map(keyed(false)).chain(spare.iter().filter_map(keyed(true))).collect();
        keys.sort_unstable();
        // By level: the fewest more cards that make a set there.
        let mut prices = std::collections::BTreeMap::<usize, usize>::new();
        for equals in keys
            .chunk_by(|one, other| (one.0, one.1) == (other.0, other.1))
            .filter(|equals| equals.len() >= self.width)
        {
            let price = self.width.saturating_sub(equals.iter().filter(|(.., is_spare)| !is_spare).count());
            let least = prices.entry(equals[0].0.into()).or_insert(price);
            *least = price.min(*least);
        }
        let from = |&first: &usize| {
            let mut spent = 0;
            let run = (first..).map_while(|level| prices.get(&level)).take_while(|&price| {
                spent += price;
                spent <= more
            });
            run.count()
        };
        // One set is no run.
        prices.keys().map(from).max().filter(|&length| length > 1).unwrap_or(0)
    }

    /// How many sets an answer with so many cards must hold.
    fn due(&self, table: &Table, offer: &Offer, size: usize) -> usize {
        let due = self.reach(table, &[], &offer.open, size).min(self.most);
        if self.is_run && due == 1 { 0 } else { due }
    }
}

impl Flow {
    /// The first quota that can no longer be met by adding `more` of the `spare` cards.
    pub(super) fn missed_quota<'a>(
        &self,
        offer: &'a Offer,
        chosen: &[CardId],
        spare: &[CardId],
        more: usize,
    ) -> Option<&'a Quota> {
        let (table, size) = (&self.table, chosen.len() + more);
        offer
            .quotas()
            .iter()
            .find(|quota| quota.reach(table, chosen, spare, more) < quota.due(table, offer, size))
    }

    /// Why the cards of a whole answer will not do, if they miss a quota.
    pub(super) fn quota_refusal(&self, offer: &Offer, cards: &[CardId]) -> Option<Message> {
        let quota = self.missed_quota(offer, cards, &[], 0)?;
        let due = quota.due(&self.table, offer, cards.len());
        Some(match (&quota.reason, quota.respect) {
            (Some(reason), _) => Message::clone(reason),
            (None, _) if quota.is_run => {
                Message::new("engine.must_include_run", [due.into(), quota.width.into()])
            }
            (None, Some(respect)) => Message::new(
                "engine.must_include_sets",
                [due.into(), quota.width.into(), respect.text_key().into()],
            ),
            (None, None) => {
                let counted =
                    offer.open.iter().copied().filter(|&card| quota.key(&self.table, card).is_some());
                Message::new("engine.must_include", [due.into(), counted.collect::<Cards>().into()])
            }
        })
    }
}
