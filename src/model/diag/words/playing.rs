//! What is said of a game in progress, and of its record.

sentences! {
    not_targets(wanted, given) =
        "this must give the {wanted} that may be aimed at, or false, but it gave {given}",
        "这里必须返回可以作为目标的{wanted:t}或`false`，却返回了{given:t}";
    target_is_hidden(seat) =
        "{seat} cannot see one of the cards given to `target_card`; `cards(1, …)` picks hidden cards blind",
        "交给`target_card`的牌里有{seat}看不到的；要盲选看不到的牌，请用`cards(1, …)`";
    only_for_bots() = "only a bot can do this", "只有机器人可以这样做";
    no_evaluate() = "the game has no `evaluate` function in [bot]", "这个游戏的[bot]里没有`evaluate`函数";
    evaluate_not_number(given) =
        "the game's `evaluate` must give a number, not {given}",
        "游戏的`evaluate`必须返回数字，不能是{given:t}";
    not_while_loading() = "this cannot be done while the rules are loading", "规则还在载入时不能这样做";
    rules_too_deep(limit) = "rules and skills are nested more than {limit} deep", "规则和技能的嵌套超过了{limit}层";
    not_true_or_false(given) = "this must give true or false, but gave {given}", "这里必须返回`true`或`false`，却返回了{given:t}";
    bot_answered_otherwise() = "the bot gave an answer to some other question", "机器人给出的是另一个询问的回答";
    bot_gave_no_answer(given) = "a bot must give an answer or `()`, not {given}", "机器人必须返回一个回答或`()`，不能是{given:t}";
    too_many_standing(limit) =
        "more than {limit} switches and extra turns are standing",
        "尚未结束的技能开关和额外回合超过了{limit}个";
    cannot_keep(name, given) =
        "`{name}` cannot keep {given}, which is gone when this step ends",
        "`{name}`不能保存{given:t}，因为它在这一步结束后就不存在了";
    number_overflow() = "the number has grown too large", "数字变得太大了";
    deed_change() = "change the table", "改动牌桌";
    event_over() = "this event is over", "这个事件已经结束";
    event_lacks_field(event, name) = "a `{event}` event has no field `{name}`", "`{event}`事件没有`{name}`字段";
    too_many_events(limit) = "one step has had more than {limit} events", "一步之内发生的事件超过了{limit}个";
    not_a_verb(name) = "`{name}` is not a verb", "`{name}`不是动作";
    not_a_timing(name, event) = "`{name}` is not a timing of `{event}`", "`{name}`不是`{event}`的时机";
    times_not_number(given) = "`times` must give a number, not {given}", "`times`必须返回数字，不能是{given:t}";
    out_of_fuel(limit) = "scripts have run for more than {limit} operations in one step", "脚本在一步之内的运算超过了{limit}次";
    look_only(deed) = "this code may only look, and cannot {deed}", "这段代码只能查看，不能{deed}";
    help_act_in_run() =
        "conditions, modifiers, hints and bots run many times; act in a skill's `.run(…)`",
        "条件、修正技、评分（hint）和机器人都会反复运行；要做的事请写在技能的`.run(…)`里";
    move_to_nobody() = "cards cannot go to a seat that is nobody", "不能把牌移给不存在的座位（nobody）";
    not_a_query() = "this is not a query", "这不是查询";
    deed_ask() = "ask a question", "发起询问";
    too_many_questions(limit) = "one step has asked more than {limit} questions", "一步之内的询问超过了{limit}次";
    bot_found_no_answer(seat, prompt, limit) =
        "the bot of seat {seat} found no legal answer to \"{prompt}\" within the search limit of {limit} refused answers",
        "座位{seat}的机器人找不到“{prompt}”的合法回答：已试过{limit}个都不合法，达到了搜索上限";
    help_narrow_form() =
        "say more in the form, with `.only(…)` or a narrower range, and less in `.check(…)`",
        "请用`.only(…)`或更小的范围把回答形式写得更具体，少依赖`.check(…)`";
    cannot_see_to_play(seat) = "seat {seat} cannot see the cards that it is asked to play", "座位{seat}看不到要它打出的牌";
    help_pick_unseen() =
        "to have one picked unseen, write `.cards(1)` in place of `.playing(…)`",
        "要盲选一张牌，请把`.playing(…)`换成`.cards(1)`";
    asks_not_form(given) =
        "`asks` must give a form such as `pick().cards(1)`, not {given}",
        "`asks`必须返回回答形式，如`pick().cards(1)`，不能是{given:t}";
    cannot_see_to_arrange(seat) =
        "seat {seat} cannot see the cards that it is asked to arrange or combine",
        "座位{seat}看不到要它排列或组合的牌";
    too_many_to_combine(limit) = "combinations can be made from at most {limit} cards", "最多只能从{limit}张牌里组牌型";
    aim_wrong_result(given) =
        "`aim` must give true, false or a form, not {given}",
        "`aim`必须返回`true`、`false`或回答形式，不能是{given:t}";
    idle_fuel(limit) =
        "scripts have run for more than {limit} operations without a question",
        "脚本的运算已超过{limit}次，却没有发起任何询问";
    bot_repeats(seat, verb, most) =
        "the bot of seat {seat} has answered `{verb}` more than {most} times in one phase",
        "座位{seat}的机器人在一个阶段里回答`{verb}`超过了{most}次";
    help_limit_action() =
        "give the skill a cost, a limit such as once per phase, or a hint that falls to 0",
        "请给技能加上代价或次数限制（如每阶段限一次），或者让它的评分（hint）能降到0";
    help_endless_phase() = "look for a phase or a turn that never ends", "请检查是否有永远不结束的阶段或回合";
    help_endless_loop() = "look for a loop that never ends", "请检查是否有永远不结束的循环";
    while_skills_ran(limit, skills) = "{limit}, while {skills} kept running", "{limit}，其间{skills:t}一直在反复发动";
    help_limit_skills() =
        "if skills set each other off, give one a condition or a limit such as once per turn",
        "如果技能在互相触发，请给其中一个加上条件或次数限制，如每回合限一次";
    cannot_stop_here() = "the game cannot ask a question, or end, at this point", "此时不能发起询问，也不能结束对局";
    needs_event() = "this needs an event, and the skill has none", "这里需要一个事件，但这个技能没有对应的事件";
    trace_passed_over(skill, reason) = "skill {skill} passed over: {reason}", "技能{skill}没有发动：{reason}";
    trace_runs(skill, seat) = "skill {skill} runs for {seat}", "{seat}发动技能{skill}";
    trace_rule_runs(rule, seat) = "rule {rule} runs for {seat}", "对{seat}执行规则 {rule}";
    trace_nothing_to_choose() = "there is nothing to choose", "没有可选的";
    trace_is_out() = "it is out of the game", "该座位已出局";
    trace_not_asked(seat, prompt, reasons) = "{seat} is not asked \"{prompt}\": {reasons}", "没有询问{seat}“{prompt}”：{reasons}";
    idle_steps(limit) = "the game has gone {limit} steps without a question", "对局已进行{limit}步，却没有发起任何询问";
    too_many_steps(limit) = "the game has not ended after {limit} steps", "对局进行了{limit}步仍未结束";
    hidden(what, viewer) = "{what} is hidden from seat {viewer}", "座位{viewer}看不到{what}";
    help_count_hidden() =
        "a bot or a hint may count hidden cards, and look only at `cards.known`",
        "机器人和评分（hint）可以数暗牌的张数，但只能查看`cards.known`里的牌";
    this_card() = "this card", "这张牌";
    trace_world_dropped(seat, cause) = "bot {seat} drops a world: {cause}", "机器人{seat}放弃了一种假想的局面：{cause}";
    record_without_rules() = "this record has no rules", "这份对局记录里没有规则";
    record_edited() =
        "the game does not go as this entry says, so the record has been edited",
        "对局的进展与这一条不符，说明对局记录被改动过";
    replay_differs(line) =
        "played again from the start, the game does not go as it did at line {line} of its record",
        "从头重放时，对局的进展与对局记录的第{line}行不符";
    help_report() = "this is a fault in paiju; please report it with the record", "这是paiju自身的错误；请附上对局记录向我们反馈";
    edit_waits() =
        "this edit changes the cards, zones, variables or list of skills, so it waits for the next game",
        "这次修改改动了牌、区域、变量或技能列表，要到下一局才生效";
    none_left(id) = "no `{id}` is left in the game", "游戏里已经没有剩余的`{id}`了";
    no_such_seat() = "there is no such seat", "没有这个座位";
    no_card_to_mark(card) = "there is no unmarked `{card}` here to mark", "这里没有尚未标记的`{card}`可供标记";
    too_few_copies(copies, name) = "the game has {copies} of `{name}`, which is too few", "游戏里只有{copies}张`{name}`，不够用";
    no_seat(word) = "there is no seat `{word}`", "没有座位`{word}`";
    seat_not_asked() = "that seat is not being asked", "现在没有询问该座位";
    record_newer(format, semantics) =
        "this record is from a newer paiju (format {format}, semantics {semantics}); update to open it",
        "这份对局记录来自更新版本的paiju（格式版本{format}，语义版本{semantics}）；请升级后再打开";
    not_a_record() = "this is not a paiju record", "这不是paiju的对局记录";
    record_line_damaged(cause) = "this line of the record is damaged: {cause}", "对局记录的这一行已损坏：{cause}";
    record_start_edited() =
        "the rules, options or seed in this record have been edited",
        "这份对局记录里的规则、选项或种子被改动过";
    record_truncated() =
        "this record is truncated: its rules are missing or incomplete",
        "这份对局记录被截断了：其中的规则缺失或不完整";
    wrong_seat_count(game, range, players) =
        "{game} is for {range} seats, not {players}",
        "{game}需要{range:t}个座位，不能是{players}个";
    too_many_heroes(heroes, players) =
        "there are {heroes} heroes for {players} seats",
        "只有{players}个座位，却指定了{heroes}名武将";
}
