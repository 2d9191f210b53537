//! The parts of skills, and the things said of them, that can never have any effect.

use super::literals::Literals;
use crate::model::defs::{Condition, Defs, Face, Part, PartKind, Suit, Test, core};
use crate::model::diag::{Problem, Sentence, words};

/// A method that was called on a part, and can do nothing for a part of its kind.
pub(super) fn useless_method(part: &Part) -> Option<Sentence> {
    let is_passive = matches!(part.kind, PartKind::Modifier { .. } | PartKind::Treatment { .. });
    let is_trigger = matches!(part.kind, PartKind::Trigger { .. });
    let form = &part.form;
    let has_own_form = form.check.is_some()
        || form.seats.is_some()
        || form.number.is_some()
        || !form.options.is_empty()
        || form.cards.is_some() && !matches!(part.kind, PartKind::Conversion { .. });
    let checks = [
        (is_passive && (!form.wants_nothing() || part.asks.is_some()), words::modifier_with_form()),
        (part.asks.is_some() && has_own_form, words::asks_with_form()),
        (is_passive && part.limit.is_some(), words::modifier_with_limit()),
        (!is_trigger && part.times.is_some(), words::times_misplaced()),
        (part.lent && (is_trigger || is_passive), words::lent_misplaced()),
        (part.limit_key.is_some() && part.limit.is_none(), words::limit_each_misplaced()),
        (
            part.terms != 0 && !matches!(part.kind, PartKind::Conversion { .. } | PartKind::Loan(_)),
            words::terms_misplaced(),
        ),
        (part.even_hidden && !part.silent, words::even_hidden_misplaced()),
        (part.while_hidden && (part.silent || is_passive), words::while_hidden_misplaced()),
        (form.playing.is_some(), words::playing_misplaced()),
        (form.aim.is_some(), words::aim_misplaced()),
        (form.usual.is_some() && form.number.is_none(), words::by_default_misplaced()),
        (form.cards.as_ref().is_some_and(|slot| slot.least > slot.most), words::cards_range_reversed()),
        (form.seats.as_ref().is_some_and(|slot| slot.least > slot.most), words::seats_range_reversed()),
    ];
    checks.into_iter().find(|(is_idle, _)| *is_idle).map(|(_, why)| why)
}

/// Why a trigger can never fire, at one of its timings or at all.
pub(super) fn never_fires(part: &Part, defs: &Defs, literals: &Literals) -> Option<Problem> {
    let PartKind::Trigger { timings, anyone } = &part.kind else { return None };
    let fits_no_card = |test: &Test| match test {
        Test::Declared(Condition::Matches(_, pattern)) => {
            !defs.kinds.iter().any(|(kind, ..)| pattern.allows_kind(Face::new(kind, Suit::None, 0)))
        }
        _ => false,
    };
    let when_dead =
        timings.iter().find(|&&timing| defs.timings[timing].is_after_death && !anyone && !part.even_dead);
    let unfired = timings.iter().find(|&&timing| {
        defs.timings[timing].event > core::EXPOSURE && !literals.is_given(defs.timings.name(timing))
    });
    let problem = if let Some(&timing) = when_dead {
        Problem::new(words::owner_dead_by_then(defs.timings.name(timing)))
            .help(words::help_even_dead())
            .strict()
    } else if let Some(&timing) = unfired {
        // A pack that is not loaded may fire it.
        let name = defs.timings.name(timing);
        Problem::new(words::timing_never_fired(name)).help(words::help_fire_timing(name)).warning()
    } else if timings.is_empty() {
        Problem::new(words::trigger_without_timing()).warning()
    } else if part.limit.is_some_and(|(most, _)| most == 0) {
        Problem::new(words::limit_of_nothing()).warning()
    } else if part.when.iter().any(fits_no_card) {
        Problem::new(words::no_card_fits_trigger()).warning()
    } else {
        return None;
    };
    Some(problem.at(part.span))
}
