//! What is said of scripts, as they load and as they run.

sentences! {
    deed_draw_lots() = "draw lots";
    arrange_groups() = "`arrange` takes from 1 to 16 groups";
    no_shapes() = "the game declares no [combo] shapes";
    cards_first() = "say `.cards(…)` first";
    too_many_narrowings(limit) = "a form has more than {limit} narrowings";
    seats_first() = "say `.seats(…)` first";
    original_outside_replace() =
        "`original` is only for something that is named in the pack's `replace` list";
    too_few_roles(roles, seats) = "there are {roles} roles for {seats} seats";
    empty_range(least, most) = "there is no number from {least} to {most}";
    not_a_number(given) = "this must give a number, not {given}";
    answer_is_not_word() = "an answer is not a word: compare its `option` or its `verb`";
    never_equal(one, other) = "{one} is never equal to {other}";
    wrong_argument(function, wanted, param, given) =
        "`{function}` wants {wanted} for `{param}`, not {given}";
    wrong_receiver(function, wanted, given) = "`{function}` wants {wanted}, not {given}";
    made_of_nothing(id) = "this `{id}` is made of no physical card, so it cannot be put in a zone";
    help_give_copies(id) = "give `{id}` some `copies`, and move one of those: `table.find(\"{id}\").first`";
    no_property(owner, name) = "{owner} has no property `{name}`";
    text_too_many_things() = "this text has more than 1000 things in it";
    text_too_long(limit) = "this text would be longer than the limit of {limit} bytes";
    role_of_seat(seat) = "the role of seat {seat}";
    deed_announce() = "announce a skill";
    roles_used_up(name) = "every `{name}` role has been given out";
    too_many_seats() = "a set of seats has more than 1000 entries";
    help_declare_skill(id) = "declare it in TOML first, with [skill.{id}]";
    rule_id_not_literal() = "a rule's id must be written out in quotes";
    part_already_timed() = "this part of the skill already says when it works";
    help_another_part() = "start another with `skill(…)`";
    cannot_add_to_flag(name) = "`{name}` is true or false, so nothing can be added to it";
    cannot_deny_number(name) = "`{name}` is a number, so it cannot be denied";
    with_card_misplaced() = "`with_card` goes after `on`, or after a modifier";
    timing_has_no_card(name) = "`{name}` has no `card`";
    hides_property(owner, name) = "this hides the engine's own `{owner}.{name}`";
    help_another_id() = "give it another id";
    hides_function(name) = "this hides the engine's own `{name}`";
    help_another_name() = "give it another name";
    help_is_function(name) = "`{name}` is a function: write `{name}(…)`";
    ambiguous_function(name) =
        "there are several functions called `{name}`, so its name alone does not say which";
    help_wrap_in_closure(name) = "write a closure that calls the one you mean, such as `|x| {name}(x)`";
    help_fn_scope() = "a `fn` sees only its own parameters and variables, not the file's `let` or `const`";
    read_only(name) = "`{name}` can be read but not set";
    captured_change(name) = "`{name}` is captured from outside this closure, which has only a copy of it";
    help_use_variable() =
        "to keep something between calls, declare a variable in TOML, such as [var.count], and use `me.count`";
    argument_count(shown, wanted, plural, given) = "`{shown}` takes {wanted} argument{plural}, not {given}";
    help_write_call(shown, params) = "write `{shown}({params})`";
    help_no_clock() = "scripts have no clock, so that a game always replays the same way";
    help_is_property(name) = "`{name}` is a property: leave out the brackets";
    help_private_function() =
        "a pack has a function of this name, but it is private to that pack or takes other arguments";
    help_add_text(text) = "add `{text} = \"…\"` to a [text] table, or write the sentence itself here";
    not_a_script_function() = "this is not a function of a script";
    already_defined(name, place) = "`{name}` is already defined at {place}";
    replacement_arity(name, arity, place, theirs) =
        "`{name}` has {arity} parameters, but the one at {place} has {theirs}";
    does_not_replace(name, place) = "the game has its own `{name}` at {place}, which this does not replace";
    help_replace_or_rename(name) =
        "to replace it, add `replace = [\"{name}\"]` to this pack's TOML; otherwise give it another name";
    unusable_value(given) = "{given} cannot be used here";
    help_whole_numbers() = "the engine counts in whole numbers: write `x * 3 / 2`, not `x * 1.5`";
    help_least_and_most() = "give the least and the most, as in `(1, 2)`";
    no_item(index, count) = "there is no item {index} among {count}, which are counted from 0";
    expected_number(given) = "expected a number, not {given}";
    expected_text(given) = "expected text, not {given}";
    item_not_settable(given) = "an item of {given} cannot be set";
    range_ends(nouns) = "`..` does not work on {nouns}";
    range_contains(given) = "`contains` does not work on a range and {given}";
    cannot_loop_over(given) = "`for` cannot go through {given}";
    reserved_word(word) = "`{word}` is a reserved word in Rhai";
    help_not_reserved(word) = "choose another name, such as `{word}_`";
    forbidden_word(word) = "`{word}` is not available in rule scripts";
    nested_too_deep(limit) = "this is nested more than {limit} deep";
    expected_token(token, why) = "expected `{token}` {why}";
    calls_too_deep(limit) = "functions call one another more than {limit} deep";
    string_too_long(limit) = "a string is longer than {limit} bytes";
    value_too_large(items, depth) =
        "an array or map has more than {items} items, or is nested more than {depth} deep";
    closure_arguments() = "this closure is given the wrong number of arguments";
    not_a_condition(noun) = "a condition must be true or false, not {noun}";
    help_say_condition() = "say what you mean, as in `card.exists`, `!cards.is_empty()` or `count > 0`";
    wrong_operands(name, given) = "`{name}` does not work on {given}";
    not_settable(name, owner) = "`{name}` of {owner} cannot be set";
    needs_this() = "this function uses `this`, so it must be called as a method: `x.name(…)`";
    declare_at_top_level() = "skills and cards are declared at the top level of a script, not during play";
    too_many_parts(limit) = "the skills have more than {limit} parts between them";
    help_replace(name) = "to replace it, add `replace = [\"{name}\"]` to this pack's TOML";
    replacement_missing(name) = "`{name}` is to be replaced, but this pack does not define it again";
    help_write_function(plain) = "write `fn {plain}(…) { … }` in a script";
    doubled_part(id, place) = "`{id}` already has a part like this at {place}, and both will work";
    help_move_copy() = "if this file is a copy, move it out of the folder";
    help_give_effects(name) =
        "give it `effects` here, or write `skill(\"{name}\")…` in a script beside this file";
    skill_does_nothing(name) = "the skill `{name}` is declared but does nothing";
    borrows_too_deep() = "skills borrow from one another more than three deep";
    help_say_when() = "go on with `.on(…)`, `.action()`, `.converts(…)` or `.modify(…)`";
    part_untimed() = "this does not say when the skill works";
    part_does_nothing() = "this does not say what the skill does";
    help_add_run() = "end it with `.run(|me| …)`";
    modifier_with_form() = "a modifier has no answer, so it can take no cards, seats or words";
    modifier_with_limit() = "a modifier is never used up, so a limit does nothing; give it a condition";
    times_misplaced() = "`times` is only for a trigger";
    lent_misplaced() = "`lent` is only for an action or a conversion";
    playing_misplaced() = "`playing` is for the form of a question; ask for the card in `.run(…)`";
    aim_misplaced() = "`aim` goes only with `playing`, in the form of a question";
    by_default_misplaced() = "`by_default` goes only with `number`";
    cards_range_reversed() = "the least number of cards is more than the most";
    seats_range_reversed() = "the least number of seats is more than the most";
    too_many_parameters(what, arity, given) = "{what} has {arity} parameters, but is given {given}";
    help_fewer_parameters(params) = "write `|{params}|`, or fewer";
    interpreter_failed() = "the script interpreter failed on this code; please report it";
    why_no_import() = "every script of a pack is loaded, so there is nothing to import";
    why_no_export() = "a pack's functions are private to it, and a game's are open to all";
    why_no_eval() = "scripts are checked before they run, so they cannot be made up on the way";
    why_no_try() = "a question unwinds the script, and must not be caught";
    why_closure() = "write a closure instead";
    why_no_global() = "pass the value as an argument, or make it an option";
    comparer_not_number() = "a comparer must give a number";
    no_game_running() = "no game is running";
    no_table_yet() = "there is no table yet, while the rules are loading";
    help_table_in_function() = "use `table` inside a function or a skill's handler";
    script_syntax(cause) = "{cause}";
    script_failed(cause) = "{cause}";
    thrown(text) = "{text}";
    expected_type(wanted, given) = "expected {wanted}, not {given}";
    reached_from(place) = "it was reached from {place}";
}
