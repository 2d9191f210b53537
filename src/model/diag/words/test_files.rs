//! What is said of test files and their cases.

sentences! {
    two_lines(first, second) = "{first}\n{second}";
    case_needs_main_action() = "a question needs a choice first; write the test at a main action";
    expect_needs_table(key) = "`{key}` must be a table, such as `{ hand = 2 }`";
    expected(what, wanted, actual) = "{what}: expected {wanted}, but it is {actual}";
    prompt_lacks(part, prompt) = "the prompt should have “{part}”, but it is “{prompt}”";
    log_lacks(part) = "no line of the public log, after those already found, has “{part}”";
    does_not_know(viewer, card) = "{viewer} does not know where {card} is";
    has_seen(viewer, card) = "{viewer} has seen {card}";
    expected_cards(what, how, wanted, count, cards) =
        "{what}: expected {how}{wanted}, but it has {count}: [{cards}]";
    nothing_is_legal() = "the game is over, so nothing is legal";
    not_legal(line, seat, reason) = "`{line}` is not legal for {seat}: {reason}";
    legal_unknown() = "the search for legal answers gave up, so it is not known that there are no others";
    help_single_answers() = "check single answers instead, as steps with and without `!`";
    also_legal(seat, answers) = "these are legal for {seat} too: {answers}";
    no_cases() = "this file has no [[case]]";
    test_needs_game() = "this file is not inside a game or pack, so it must say `game = \"…\"`";
    no_test_files() = "no *.test.toml file was found";
    no_such_path(path) = "there is no file or folder `{path}`";
    help_trace_flag() = "to trace a skill, write `--trace=SKILL`";
    case_checks_nothing() = "this case checks nothing";
    help_add_expect() = "add `expect`, or a step that starts with `!`";
    choice_after_last_step() = "after the last step, a question needs a choice";
    bad_step() = "a step is one of the case's seats, a colon and an answer";
    help_step() = "write it like \"a: use slash -> b\"";
    must_not_be_legal(answer) = "`{answer}` must not be legal, but it is";
    refused_at(prompt, reason) = "at \"{prompt}\" it was refused: {reason}";
    step_not_taken() = "this step cannot be taken";
    over_before_step() = "the game is over before this step";
    may_answer(seat, prompt, answers) = "{seat} is asked \"{prompt}\", and may answer:\n  {answers}";
    tests_summary(passed, failed) = "{passed} passed, {failed} failed";
}
