//! What is said of a game in progress, and of its record.

sentences! {
    not_targets(wanted, given) = "this must give the {wanted} that may be aimed at, or false, but it gave {given}";
    target_is_hidden(seat) = "{seat} cannot see one of the cards given to `target_card`; `cards(1, …)` picks hidden cards blind";
    only_for_bots() = "only a bot can do this";
    no_evaluate() = "the game has no `evaluate` function in [bot]";
    evaluate_not_number(given) = "the game's `evaluate` must give a number, not {given}";
    not_while_loading() = "this cannot be done while the rules are loading";
    rules_too_deep(limit) = "rules and skills are nested more than {limit} deep";
    not_true_or_false(given) = "this must give true or false, but gave {given}";
    bot_answered_otherwise() = "the bot gave an answer to some other question";
    bot_gave_no_answer(given) = "a bot must give an answer or `()`, not {given}";
    too_many_standing(limit) = "more than {limit} switches and extra turns are standing";
    cannot_keep(name, given) = "`{name}` cannot keep {given}, which is gone when this step ends";
    number_overflow() = "the number has grown too large";
    deed_change() = "change the table";
    event_over() = "this event is over";
    event_lacks_field(event, name) = "a `{event}` event has no field `{name}`";
    too_many_events(limit) = "one step has had more than {limit} events";
    not_a_verb(name) = "`{name}` is not a verb";
    not_a_timing(name, event) = "`{name}` is not a timing of `{event}`";
    times_not_number(given) = "`times` must give a number, not {given}";
    out_of_fuel(limit) = "scripts have run for more than {limit} operations in one step";
    look_only(deed) = "this code may only look, and cannot {deed}";
    help_act_in_run() = "conditions, modifiers, hints and bots run many times; act in a skill's `.run(…)`";
    move_to_nobody() = "cards cannot go to a seat that is nobody";
    not_a_query() = "this is not a query";
    deed_ask() = "ask a question";
    too_many_questions(limit) = "one step has asked more than {limit} questions";
    bot_found_no_answer(seat, prompt, limit) =
        "the bot of seat {seat} found no legal answer to \"{prompt}\" within the search limit of {limit} refused answers";
    help_narrow_form() =
        "say more in the form, with `.only(…)` or a narrower range, and less in `.check(…)`";
    cannot_see_to_play(seat) = "seat {seat} cannot see the cards that it is asked to play";
    help_pick_unseen() = "to have one picked unseen, write `.cards(1)` in place of `.playing(…)`";
    asks_not_form(given) = "`asks` must give a form such as `pick().cards(1)`, not {given}";
    cannot_see_to_arrange(seat) = "seat {seat} cannot see the cards that it is asked to arrange or combine";
    too_many_to_combine(limit) = "combinations can be made from at most {limit} cards";
    aim_wrong_result(given) = "`aim` must give true, false or a form, not {given}";
    idle_fuel(limit) = "scripts have run for more than {limit} operations without a question";
    bot_repeats(seat, verb, most) =
        "the bot of seat {seat} has answered `{verb}` more than {most} times in one phase";
    help_limit_action() =
        "give the skill a cost, a limit such as once per phase, or a hint that falls to 0";
    help_endless_phase() = "look for a phase or a turn that never ends";
    help_endless_loop() = "look for a loop that never ends";
    while_skills_ran(limit, skills) = "{limit}, while {skills} kept running";
    help_limit_skills() =
        "if skills set each other off, give one a condition or a limit such as once per turn";
    cannot_stop_here() = "the game cannot ask a question, or end, at this point";
    needs_event() = "this needs an event, and the skill has none";
    trace_passed_over(skill, reason) = "skill {skill} passed over: {reason}";
    trace_runs(what, skill, seat) = "{what}{skill} runs for {seat}";
    trace_nothing_to_choose() = "there is nothing to choose";
    trace_is_out() = "it is out of the game";
    trace_not_asked(seat, prompt, reasons) = "{seat} is not asked \"{prompt}\": {reasons}";
    idle_steps(limit) = "the game has gone {limit} steps without a question";
    too_many_steps(limit) = "the game has not ended after {limit} steps";
    hidden(what, viewer) = "{what} is hidden from seat {viewer}";
    help_count_hidden() = "a bot or a hint may count hidden cards, and look only at `cards.known`";
    this_card() = "this card";
    trace_world_dropped(seat, cause) = "bot {seat} drops a world: {cause}";
    record_without_rules() = "this record has no rules";
    record_edited() = "the game does not go as this entry says, so the record has been edited";
    replay_differs(line) =
        "played again from the start, the game does not go as it did at line {line} of its record";
    help_report() = "this is a fault in paiju; please report it with the record";
    edit_waits() =
        "this edit changes the cards, zones, variables or list of skills, so it waits for the next game";
    none_left(id) = "no `{id}` is left in the game";
    no_such_seat() = "there is no such seat";
    no_card_to_mark(card) = "there is no unmarked `{card}` here to mark";
    too_few_copies(copies, name) = "the game has {copies} of `{name}`, which is too few";
    no_seat(word) = "there is no seat `{word}`";
    seat_not_asked() = "that seat is not being asked", "现在没有询问该座位";
    record_newer(format, semantics) =
        "this record is from a newer paiju (format {format}, semantics {semantics}); update to open it";
    not_a_record() = "this is not a paiju record";
    record_line_damaged(cause) = "this line of the record is damaged: {cause}";
    record_start_edited() = "the rules, options or seed in this record have been edited";
    record_truncated() = "this record is truncated: its rules are missing or incomplete";
    wrong_seat_count(game, range, players) = "{game} is for {range} seats, not {players}";
    too_many_heroes(heroes, players) = "there are {heroes} heroes for {players} seats";
}
