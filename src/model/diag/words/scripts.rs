//! What is said of scripts, as they load and as they run.

sentences! {
    picked_is_event() =
        "this closure's `picked` is given the event, which comes before the answer",
        "这个闭包的`picked`得到的其实是事件，因为事件排在回答前面";
    help_trigger_parameters() = "write `|me, event, picked|`", "请写成`|me, event, picked|`";
    set_as_number(given) = "{given} is not a number", "{given:t}不是数字";
    help_len() = "to count them, write `.len()`", "要得到数量，请写`.len()`";
    not_a_member(owner, name) = "{owner} has no `{name}`", "{owner:t}没有`{name}`";
    help_member_of(name, owners) = "`{name}` is for {owners}", "`{name}`只适用于{owners:t}";
    help_fields(fields) = "its fields are {fields}", "它的字段有：{fields}";
    acts_while_looking(name) = "`{name}` acts, but this code may only look", "`{name}`会改变对局，但这段代码只能查看";
    constant_changed() = "a constant cannot be changed", "常量不能修改";
    help_let() = "declare it with `let`", "请改用`let`声明它";
    help_card_first() = "put the card first, as in `card == \"red\"`", "请把牌写在前面，如`card == \"red\"`";
    letter_is_not_text(word) =
        "this is a letter, which `switch` never takes for the text \"{word}\"",
        "这是单个字符，`switch`不会把它当作文本\"{word}\"";
    help_single_quotes(word) = "write '{word}', in single quotes", "请用单引号，写成'{word}'";
    switch_on_thing(given) = "this is {given}, which `switch` never takes for a text", "这是{given:t}，`switch`不会把它当作文本";
    help_switch_on_text() = "switch on one of its properties, such as `card.id`", "请对它的某个属性使用`switch`，如`card.id`";
    change_within_chain(name) =
        "what `{name}` does to this variable would be lost, because of how the chain goes on",
        "后面还连着别的调用，所以`{name}`对这个变量的修改会丢失";
    method_changes_copy(name, variable) = "`{name}` changes only a copy of `{variable}`", "`{name}`修改的只是`{variable}`的副本";
    help_write_back(name, variable) =
        "write `let copy = ….{variable}; copy.{name}(…); ….{variable} = copy;`",
        "请写成`let copy = ….{variable}; copy.{name}(…); ….{variable} = copy;`";
    help_split_chain(name) =
        "keep its result first, as in `let item = ….{name}(…);`",
        "请先把它的结果存下来，如`let item = ….{name}(…);`";
    help_inside_function(name, place) = "this happens inside `{name}`, at {place}", "问题出在`{name}`内部，位于{place}";
    help_set_is_not_array() =
        "a set is not an array; `.map(|x| x)` makes one of it",
        "一组牌或座位不是数组；可以用`.map(|x| x)`把它变成数组";
    owner_dead_by_then(name) =
        "this can never fire, since its owner is dead by `{name}`",
        "这永远不会触发，因为到`{name}`时它的拥有者已经死亡";
    overrules_replacement(name, place) =
        "`{name}` is also replaced at {place}, and that version will never run",
        "{place}也替换了`{name}`，而那个版本将永远不会运行";
    help_call_original() =
        "call `original(…)` in this one, so that both packs have their say",
        "请在这里调用`original(…)`，让两个扩展包都能生效";
    lasting_is_skill(id) =
        "`{id}` is declared as a skill, so a lasting effect needs another id",
        "`{id}`已声明为技能，持续效果需要另取一个id";
    limit_each_misplaced() =
        "`.for_each_of(…)` needs a limit to keep, such as `.once_per(\"turn\")`",
        "`.for_each_of(…)`要与次数限制一起用，如`.once_per(\"turn\")`";
    terms_misplaced() =
        "`.on_terms(…)` is for a conversion; on a card, write `card.on_terms(…)`",
        "`.on_terms(…)`只用于转化技；对一张牌请写`card.on_terms(…)`";
    query_has_no_such_field(query) =
        "the query `{query}` has nothing of that kind to be narrowed by",
        "查询`{query}`没有这一类字段，不能这样限定它的范围";
    no_spare_copies(id) = "`{id}` has no `spare` copies, so none can be created", "`{id}`没有备用牌（`spare`），所以不能生成";
    grant_holds_secret() =
        "everyone knows what a grant holds, so it cannot hold a hidden card",
        "授予（grant）时附带的值是公开的，所以不能是暗牌";
    phase_of_other_stage(phase) = "`{phase}` is not a phase of this stage", "`{phase}`不是当前环节的阶段";
    history_not_kept(timing) = "no history of `{timing}` has been kept for so long", "没有保留这么久的`{timing}`历史";
    help_write_timing_out() =
        "history is kept only for a timing that is written out in the call, as in `me.history(\"turn_end\", \"game\")`",
        "只有在调用里直接写出的时机才会保留历史，如`me.history(\"turn_end\", \"game\")`";
    history_too_long(most, timing) = "the history has more than {most} `{timing}` events", "历史中的`{timing}`事件超过了{most}个";
    help_even_dead() = "add `.even_dead()`", "请加上`.even_dead()`";
    timing_never_fired(name) = "this can never fire, since no script fires `{name}`", "这永远不会触发，因为没有脚本引发`{name}`";
    help_fire_timing(name) =
        "where it should happen, call `.fire(\"{name}\")` on its event",
        "请在它该发生的地方，对它的事件调用`.fire(\"{name}\")`";
    trigger_without_timing() = "this can never fire, since it names no timing", "这永远不会触发，因为没有写时机";
    limit_of_nothing() = "this can never fire, since its limit is 0", "这永远不会触发，因为次数限制是0";
    no_card_fits_trigger() = "this can never fire, since no card fits its pattern", "这永远不会触发，因为没有牌符合它的条件";
    deed_draw_lots() = "draw lots", "随机抽取";
    arrange_groups() = "`arrange` takes from 1 to 16 groups", "`arrange`只能分1至16组";
    too_many_levels(count, limit) =
        "this would give the cards {count} levels, and there can be {limit}",
        "这会把牌的大小分成{count}级，但最多只能有{limit}级";
    help_trump_suit() =
        "a whole suit needs no levels of its own: write `count_as(suit, \"trump\")`",
        "整门花色不必单独分级：请写`count_as(suit, \"trump\")`";
    too_many_order_changes(limit) = "the order of the cards has been changed {limit} times", "牌的大小顺序已经改了{limit}次";
    help_reset_order() =
        "call `reset_order()` before setting the order for a new deal",
        "为新的一副牌设定顺序之前，请先调用`reset_order()`";
    order_by_zone(name) =
        "the pattern of `{name}` cannot name a zone, since it holds for cards wherever they are",
        "给`{name}`的牌的条件里不能写区域，因为牌无论在哪里它都适用";
    best_of_too_many(limit) = "`best_of` takes from 1 to {limit} cards", "`best_of`只能取1至{limit}张牌";
    too_many_melds() = "these cards can be melded in too many ways to find the best", "这些牌的凑法太多，无法找出最好的一种";
    no_shapes() = "the game declares no [combo] shapes", "这个游戏没有在[combo]里声明牌型";
    cards_first() = "say `.cards(…)` first", "请先写`.cards(…)`";
    too_many_narrowings(limit) = "a form has more than {limit} narrowings", "一个回答形式的限定条件超过了{limit}个";
    seats_first() = "say `.seats(…)` first", "请先写`.seats(…)`";
    original_outside_replace() =
        "`original` is only for something that is named in the pack's `replace` list",
        "只有列在扩展包的`replace`列表里的内容才能使用`original`";
    too_few_roles(roles, seats) = "there are {roles} roles for {seats} seats", "有{seats}个座位，却只有{roles}个身份";
    empty_range(least, most) = "there is no number from {least} to {most}", "{least}至{most}之间没有可取的数";
    not_a_number(given) = "this must give a number, not {given}", "这里必须返回数字，不能是{given:t}";
    answer_is_not_word() =
        "an answer is not a word: compare its `option` or its `verb`",
        "回答不是文本：请比较它的`option`或`verb`";
    never_equal(one, other) = "{one} is never equal to {other}", "{one:t}永远不会等于{other:t}";
    wrong_argument(function, wanted, param, given) =
        "`{function}` wants {wanted} for `{param}`, not {given}",
        "`{function}`的参数`{param}`必须是{wanted:t}，不能是{given:t}";
    wrong_receiver(function, wanted, given) =
        "`{function}` wants {wanted}, not {given}",
        "`{function}`需要{wanted:t}，不能是{given:t}";
    made_of_nothing(id) =
        "this `{id}` is made of no physical card, so it cannot be put in a zone",
        "这张`{id}`没有对应的实体牌，所以不能放进区域";
    help_give_copies(id) =
        "give `{id}` some `copies`, and move one of those: `table.find(\"{id}\").first`",
        "请给`{id}`写上`copies`，再移动其中一张：`table.find(\"{id}\").first`";
    no_property(owner, name) = "{owner} has no property `{name}`", "{owner:t}没有`{name}`属性";
    text_too_many_things() = "this text has more than 1000 things in it", "这段文本包含的内容超过了1000项";
    text_too_long(limit) = "this text would be longer than the limit of {limit} bytes", "这段文本会超过{limit}字节的上限";
    role_of_seat(seat) = "the role of seat {seat}", "座位{seat}的身份";
    deed_announce() = "announce a skill", "宣告发动技能";
    roles_used_up(name) = "every `{name}` role has been given out", "`{name}`身份已经发完了";
    too_many_seats() = "a set of seats has more than 1000 entries", "一组座位里的座位超过了1000个";
    help_declare_skill(id) = "declare it in TOML first, with [skill.{id}]", "请先在TOML里用[skill.{id}]声明它";
    rule_id_not_literal() = "a rule's id must be written out in quotes", "规则的id必须直接写在引号里";
    part_already_timed() = "this part of the skill already says when it works", "技能的这一部分已经写明了何时生效";
    help_another_part() = "start another with `skill(…)`", "请用`skill(…)`另起一部分";
    cannot_add_to_flag(name) =
        "`{name}` is true or false, so nothing can be added to it",
        "`{name}`的值是`true`或`false`，不能给它加数";
    cannot_deny_number(name) = "`{name}` is a number, so it cannot be denied", "`{name}`的值是数字，不能禁止它";
    with_card_misplaced() = "`with_card` goes after `on`, or after a modifier", "`with_card`要写在`on`或修正技的后面";
    timing_has_no_card(name) = "`{name}` has no `card`", "`{name}`没有`card`字段";
    hides_property(owner, name) = "this hides the engine's own `{owner}.{name}`", "这会遮住引擎自带的`{owner}.{name}`";
    help_another_id() = "give it another id", "请给它换一个id";
    hides_function(name) = "this hides the engine's own `{name}`", "这会遮住引擎自带的`{name}`";
    help_another_name() = "give it another name", "请给它换一个名称";
    help_is_function(name) = "`{name}` is a function: write `{name}(…)`", "`{name}`是函数：请写成`{name}(…)`";
    ambiguous_function(name) =
        "there are several functions called `{name}`, so its name alone does not say which",
        "有好几个函数都叫`{name}`，只写名称分不清是哪一个";
    help_wrap_in_closure(name) =
        "write a closure that calls the one you mean, such as `|x| {name}(x)`",
        "请写一个闭包来调用你要的那个，如`|x| {name}(x)`";
    help_fn_scope() =
        "a `fn` sees only its own parameters and variables, not the file's `let` or `const`",
        "`fn`只能使用自己的参数和变量，用不了写在它外面的`let`和`const`";
    read_only(name) = "`{name}` can be read but not set", "`{name}`只能读取，不能修改";
    captured_change(name) =
        "`{name}` is captured from outside this closure, which has only a copy of it",
        "`{name}`来自这个闭包之外，闭包里的只是它的副本";
    help_use_variable() =
        "to keep something between calls, declare a variable in TOML, such as [var.count], and use `me.count`",
        "要在两次调用之间保存数据，请在TOML里声明变量，如[var.count]，再使用`me.count`";
    argument_count(shown, wanted, plural, given) =
        "`{shown}` takes {wanted} argument{plural}, not {given}",
        "`{shown}`{plural:t}需要{wanted:t}个参数，这里却给了{given}个";
    help_write_call(shown, params) = "write `{shown}({params})`", "请写成`{shown}({params})`";
    help_no_clock() =
        "scripts have no clock, so that a game always replays the same way",
        "脚本不能读取时间，这样对局每次重放才会一样";
    help_is_property(name) = "`{name}` is a property: leave out the brackets", "`{name}`是属性：请去掉括号";
    private_to_game(name) =
        "the game's `{name}` is private, so a pack can neither call it nor replace it",
        "游戏里的`{name}`是私有的（private），扩展包既不能调用它，也不能替换它";
    help_copy_function() =
        "copy it into the pack under another name, or replace the function that calls it",
        "可以把它复制到扩展包里并换个名字，或者替换调用它的那个函数";
    help_private_function() =
        "a pack has a function of this name, but it is private to that pack or takes other arguments",
        "某个扩展包里有同名的函数，但它只供那个扩展包使用，或者参数不同";
    help_add_text(text) =
        "add `{text} = \"…\"` to a [text] table, or write the sentence itself here",
        "请在[text]表里加上`{text} = \"…\"`，或者直接在这里写出整句话";
    not_a_script_function() = "this is not a function of a script", "这不是脚本里的函数";
    already_defined(name, place) = "`{name}` is already defined at {place}", "`{name}`已在{place}定义过";
    replacement_arity(name, arity, place, theirs) =
        "`{name}` has {arity} parameters, but the one at {place} has {theirs}",
        "`{name}`有{arity}个参数，但{place}的那个有{theirs}个";
    does_not_replace(name, place) =
        "the game has its own `{name}` at {place}, which this does not replace",
        "游戏在{place}有自己的`{name}`，这里的定义不会替换它";
    help_replace_or_rename(name) =
        "to replace it, add `replace = [\"{name}\"]` to this pack's TOML; otherwise give it another name",
        "要替换它，请在这个扩展包的TOML里加上`replace = [\"{name}\"]`；否则请换一个名称";
    unusable_value(given) = "{given} cannot be used here", "这里不能使用{given:t}";
    help_whole_numbers() =
        "the engine counts in whole numbers: write `x * 3 / 2`, not `x * 1.5`",
        "引擎只用整数计算：请写`x * 3 / 2`，不要写`x * 1.5`";
    help_least_and_most() = "give the least and the most, as in `(1, 2)`", "请给出最小值和最大值，如`(1, 2)`";
    no_item(index, count) =
        "there is no item {index} among {count}, which are counted from 0",
        "一共只有{count}项，没有编号为{index}的项（编号从0开始）";
    expected_number(given) = "expected a number, not {given}", "这里需要数字，不能是{given:t}";
    expected_text(given) = "expected text, not {given}", "这里需要文本，不能是{given:t}";
    item_not_settable(given) = "an item of {given} cannot be set", "不能修改{given:t}中的某一项";
    has_no_items(given) = "{given} has no items to take with `[…]`", "不能用`[…]`从{given:t}中取出某一项";
    cannot_loop_over(given) = "`for` cannot go through {given}", "不能用`for`逐项处理{given:t}";
    reserved_word(word) = "`{word}` is a reserved word in Rhai", "`{word}`是Rhai的保留字，不能用作名称";
    help_not_reserved(word) = "choose another name, such as `{word}_`", "请换一个名称，如`{word}_`";
    forbidden_word(word) = "`{word}` is not available in rule scripts", "规则脚本里不能使用`{word}`";
    nested_too_deep(limit) = "this is nested more than {limit} deep", "这里的嵌套超过了{limit}层";
    expected_token(token, why) = "expected `{token}` {why}", "这里缺少`{token}`：{why:t}";
    calls_too_deep(limit) = "functions call one another more than {limit} deep", "函数的互相调用超过了{limit}层";
    string_too_long(limit) = "a string is longer than {limit} bytes", "文本的长度超过了{limit}字节";
    value_too_large(items, depth) =
        "an array or map has more than {items} items, or is nested more than {depth} deep",
        "数组或映射表超过了{items}项，或嵌套超过了{depth}层";
    closure_arguments() = "this closure is given the wrong number of arguments", "传给这个闭包的参数个数不对";
    not_a_condition(noun) = "a condition must be true or false, not {noun}", "条件必须是`true`或`false`，不能是{noun:t}";
    help_say_condition() =
        "say what you mean, as in `card.exists`, `!cards.is_empty()` or `count > 0`",
        "请把意思写明确，如`card.exists`、`!cards.is_empty()`或`count > 0`";
    wrong_operands(name, given) = "`{name}` does not work on {given}", "`{name}`不能用于{given:t}";
    not_settable(name, owner) = "`{name}` of {owner} cannot be set", "{owner:t}的`{name}`不能修改";
    needs_this() =
        "this function uses `this`, so it must be called as a method: `x.name(…)`",
        "这个函数用到了`this`，所以必须这样调用：`x.name(…)`";
    declare_at_top_level() =
        "skills and cards are declared at the top level of a script, not during play",
        "技能和牌要在脚本的最外层声明，不能在对局进行中声明";
    too_many_parts(limit) = "the skills have more than {limit} parts between them", "所有技能加起来超过了{limit}个部分";
    help_replace(name) =
        "to replace it, add `replace = [\"{name}\"]` to this pack's TOML",
        "要替换它，请在这个扩展包的TOML里加上`replace = [\"{name}\"]`";
    replacement_missing(name) =
        "`{name}` is to be replaced, but this pack does not define it again",
        "这个扩展包说要替换`{name}`，却没有重新定义它";
    help_write_function(plain) = "write `fn {plain}(…) { … }` in a script", "请在脚本里写上`fn {plain}(…) { … }`";
    doubled_part(id, place) =
        "`{id}` already has a part like this at {place}, and both will work",
        "`{id}`在{place}已有类似的部分，两处都会生效";
    help_move_copy() = "if this file is a copy, move it out of the folder", "如果这个文件是副本，请把它移出文件夹";
    help_give_effects(name) =
        "give it `effects` here, or write `skill(\"{name}\")…` in a script beside this file",
        "请在这里给它写上`effects`，或在同一文件夹的脚本里写`skill(\"{name}\")…`";
    skill_does_nothing(name) = "the skill `{name}` is declared but does nothing", "技能`{name}`已声明，但没有任何效果";
    borrows_too_deep() = "skills borrow from one another more than three deep", "技能的互相借用超过了三层";
    help_say_when() =
        "go on with `.on(…)`, `.action()`, `.converts(…)` or `.modify(…)`",
        "请接着写`.on(…)`、`.action()`、`.converts(…)`或`.modify(…)`";
    part_untimed() = "this does not say when the skill works", "这里没有写明技能何时生效";
    part_does_nothing() = "this does not say what the skill does", "这里没有写明技能做什么";
    help_add_run() = "end it with `.run(|me| …)`", "请在末尾加上`.run(|me| …)`";
    asks_with_form() =
        "`.asks(…)` gives the whole form, so its cards, seats, words and `.check` belong in the form that it gives",
        "`.asks(…)`给出的是完整的回答形式，所以要选的牌、座位、词语和`.check`都应写在它返回的回答形式里";
    modifier_with_form() =
        "a modifier has no answer, so it can take no cards, seats or words",
        "修正技不需要回答，所以不能选择牌、座位或词语";
    modifier_with_limit() =
        "a modifier is never used up, so a limit does nothing; give it a condition",
        "修正技不消耗次数，所以次数限制不起作用；请改为给它加条件";
    times_misplaced() = "`times` is only for a trigger", "`times`只用于触发技";
    even_hidden_misplaced() =
        "`even_hidden` is only for a part with `always`; any other is offered while hidden anyway",
        "`even_hidden`只用于写了`always`的部分；其他部分在暗置时本来就会询问";
    while_hidden_misplaced() =
        "`while_hidden` is only for a trigger or an action that its owner is asked about",
        "`while_hidden`只用于会询问拥有者的触发技或主动技";
    lent_misplaced() = "`lent` is only for an action or a conversion", "`lent`只用于主动技或转化技";
    playing_misplaced() =
        "`playing` is for the form of a question; ask for the card in `.run(…)`",
        "`playing`只用于询问的回答形式；请在`.run(…)`里询问要出的牌";
    aim_misplaced() = "`aim` goes only with `playing`, in the form of a question", "`aim`只能在询问的回答形式里与`playing`一起用";
    by_default_misplaced() = "`by_default` goes only with `number`", "`by_default`只能与`number`一起用";
    cards_range_reversed() = "the least number of cards is more than the most", "牌数的最小值大于最大值";
    seats_range_reversed() = "the least number of seats is more than the most", "座位数的最小值大于最大值";
    too_many_parameters(what, arity, given) =
        "{what} has {arity} parameters, but is given {given}",
        "{what:t}有{arity}个参数，但只会得到{given}个";
    help_fewer_parameters(params) = "write `|{params}|`, or fewer", "请写成`|{params}|`，也可以少写几个";
    interpreter_failed() =
        "the script interpreter failed on this code; please report it",
        "脚本解释器在这段代码上发生内部错误；请向我们反馈";
    why_no_import() = "every script of a pack is loaded, so there is nothing to import", "扩展包里的脚本都会自动载入，不需要导入";
    why_no_export() =
        "a pack's functions are private to it, and a game's are open to all unless they are `private`",
        "扩展包的函数只供它自己使用；游戏的函数除非标了`private`，否则到处都能用";
    why_no_eval() =
        "scripts are checked before they run, so they cannot be made up on the way",
        "脚本在运行前要先检查，所以不能在运行中临时生成";
    why_no_try() = "a question unwinds the script, and must not be caught", "询问会中断脚本的运行，这种中断不能被拦截";
    why_closure() = "write a closure instead", "请改写成闭包";
    why_no_global() = "pass the value as an argument, or make it an option", "请把这个值作为参数传入，或把它做成选项";
    comparer_not_number() = "a comparer must give a number", "用来比较大小的函数必须返回数字";
    no_game_running() = "no game is running", "现在没有进行中的对局";
    no_table_yet() = "there is no table yet, while the rules are loading", "规则还在载入，这时还没有牌桌";
    help_table_in_function() = "use `table` inside a function or a skill's handler", "请在函数或技能的闭包里使用`table`";
    script_syntax(cause) = "{cause}", "{cause:t}";
    script_failed(cause) = "{cause}", "{cause:t}";
    thrown(text) = "{text}", "{text}";
    expected_type(wanted, given) = "expected {wanted}, not {given}", "这里需要{wanted:t}，不能是{given:t}";
    reached_from(place) = "it was reached from {place}", "是从{place}运行到这里的";
}
