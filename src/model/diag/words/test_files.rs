//! What is said of test files and their cases.

sentences! {
    two_lines(first, second) = "{first}\n{second}", "{first}\n{second}";
    case_needs_main_action() =
        "a question needs a choice first; write the test at a main action",
        "现在有一个询问需要先做选择；请在轮到主要行动时再写测试";
    expect_needs_table(key) = "`{key}` must be a table, such as `{ hand = 2 }`", "`{key}`必须是表，如`{ hand = 2 }`";
    expected(what, wanted, actual) = "{what}: expected {wanted}, but it is {actual}", "{what:t}：预期是{wanted}，实际是{actual}";
    prompt_lacks(part, prompt) =
        "the prompt should have “{part}”, but it is “{prompt}”",
        "提示里应该有“{part}”，实际的提示是“{prompt}”";
    log_lacks(part) =
        "no line of the public log, after those already found, has “{part}”",
        "公开日志里，在已找到的各行之后，没有哪一行含有“{part}”";
    does_not_know(viewer, card) = "{viewer} does not know where {card} is", "{viewer}不知道{card}在哪里";
    has_seen(viewer, card) = "{viewer} has seen {card}", "{viewer}见过{card}";
    expected_cards(what, how, wanted, count, cards) =
        "{what}: expected {how}{wanted}, but it has {count}: [{cards}]",
        "{what}：预期{how:t}有{wanted:t}，实际有{count}张：[{cards}]";
    nothing_is_legal() = "the game is over, so nothing is legal", "对局已经结束，所以没有合法的回答";
    not_legal(line, seat, reason) = "`{line}` is not legal for {seat}: {reason}", "`{line}`对{seat}不合法：{reason}";
    legal_unknown() =
        "the search for legal answers gave up, so it is not known that there are no others",
        "合法回答没能搜索完，所以无法确定没有别的合法回答";
    help_single_answers() =
        "check single answers instead, as steps with and without `!`",
        "请改为逐个核对回答，把它们写成带`!`或不带`!`的步骤";
    also_legal(seat, answers) = "these are legal for {seat} too: {answers}", "这些回答对{seat}也合法：{answers}";
    no_cases() = "this file has no [[case]]", "这个文件里没有测试用例（[[case]]）";
    test_needs_game() =
        "this file is not inside a game or pack, so it must say `game = \"…\"`",
        "这个文件不在游戏或扩展包的文件夹里，所以必须写上`game = \"…\"`";
    no_test_files() = "no *.test.toml file was found", "没有找到*.test.toml文件";
    no_such_path(path) = "there is no file or folder `{path}`", "没有`{path}`这个文件或文件夹";
    help_dealt_again() =
        "the game dealt after this table was laid out; give the case a `start` after the deal, or the game a `test.start`",
        "摆好牌桌后游戏又发了一次牌；请给用例写一个发牌之后的`start`，或给游戏写`test.start`";
    help_trace_flag() = "to trace a skill, write `--trace=SKILL`", "要追踪一个技能，请写`--trace=SKILL`，把SKILL换成技能的id";
    case_checks_nothing() = "this case checks nothing", "这个测试用例没有核对任何结果";
    help_add_expect() = "add `expect`, or a step that starts with `!`", "请加上`expect`，或加一个以`!`开头的步骤";
    choice_after_last_step() = "after the last step, a question needs a choice", "最后一步之后，还有一个询问需要做选择";
    bad_step() =
        "a step is one of the case's seats, a colon and an answer",
        "每一步都应依次写出本测试用例里的一个座位、英文冒号和回答";
    help_step() = "write it like \"a: use slash -> b\"", "请照这样写：`\"a: use slash -> b\"`";
    must_not_be_legal(answer) = "`{answer}` must not be legal, but it is", "`{answer}`应该不合法，实际却合法";
    refused_at(prompt, reason) = "at \"{prompt}\" it was refused: {reason}", "它在“{prompt}”处被拒绝：{reason}";
    step_not_taken() = "this step cannot be taken", "这一步无法执行";
    over_before_step() = "the game is over before this step", "还没到这一步，对局就结束了";
    may_answer(seat, prompt, answers) =
        "{seat} is asked \"{prompt}\", and may answer:\n  {answers}",
        "正在询问{seat}“{prompt}”，可以回答：\n  {answers}";
    tests_summary(passed, failed) = "{passed} passed, {failed} failed", "{passed}个通过，{failed}个失败";
}
