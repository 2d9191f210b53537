//! What is said of the TOML of games and packs.

sentences! {
    already_declared(id, place) = "`{id}` is already declared at {place}", "`{id}`已在{place}声明过";
    standard_card_id(id) = "`{id}` is already a card of the standard deck", "`{id}`已经是标准扑克牌里的一张牌";
    too_many_cards(limit) = "the game has more than {limit} cards", "游戏里的牌超过了{limit}张";
    not_suit_and_rank(index) = "`{index}` is not a suit and rank", "`{index}`不是有效的花色加点数";
    help_suit_and_rank() =
        "write S, H, C or D and then A, 2 to 10, J, Q or K, as in `S7` or `HQ`",
        "请先写S（黑桃）、H（红桃）、C（梅花）或D（方块），再写A、2至10、J、Q或K，如`S7`或`HQ`";
    nothing_to_remove(card) = "the game has no `{card}` to remove", "游戏里没有`{card}`，无法去掉它";
    attribute_splits_copies(card, id) =
        "only some copies of `{card}` fit this, but all its copies share one `{id}`",
        "`{card}`只有一部分符合这个条件，但同名的牌共用同一个`{id}`";
    at_least(key, least) = "`{key}` must be at least {least}", "`{key}`不能小于{least}";
    combo_order(limit) =
        "[combo] needs an `order` of 1 to {limit} ranks, and at most 255 shapes",
        "[combo]需要一个含1至{limit}个点数的`order`，而且牌型最多255种";
    repeated_in_order(word, other) =
        "`{word}` is already in the order as `{other}`, and only this later place counts",
        "`{word}`已经作为`{other}`排在顺序里了，只有后面这个位置算数";
    help_one_place() =
        "each card has one place in `order`; for an ace at both ends of a run, add `run_order`",
        "每张牌在`order`里只有一个位置；要让A能用在顺子的两头，请加上`run_order`";
    ranks_reversed() = "write this as the lowest rank and then the highest", "请先写最小的点数，再写最大的";
    card_variable(name) = "`{name}` is a variable of cards", "`{name}`是牌的变量";
    help_amount() =
        "write a number, `picked`, a field of the event, a variable or a zone",
        "请写数字、`picked`、事件的字段、变量或区域";
    amount_not_number(given) = "this must be a number, not {given}", "这里必须是数字，不能是{given:t}";
    joined_conditions() = "write each condition by itself, in a list", "请把各个条件分开，写成列表";
    help_condition_list() = "for example, `when = [\"hand <= 1\", \"hp < 3\"]`", "例如`when = [\"hand <= 1\", \"hp < 3\"]`";
    single_equals() = "a condition compares with `==`", "条件里表示相等要用`==`";
    help_write(text) = "write `{text}`", "请写成`{text}`";
    help_condition() =
        "write it like `hp <= 2`, `card is red` or `not own_turn`",
        "请照这样写：`hp <= 2`、`card is red`或`not own_turn`";
    players_missing() = "the game must say how many can play", "游戏必须写明几个人可以玩";
    help_players() =
        "write `players = 4`, or `players = { least = 2, most = 6, usual = 4 }`",
        "请写`players = 4`，或`players = { least = 2, most = 6, usual = 4 }`";
    no_such_usual_seat() = "the game never has a seat with this number", "这个游戏不会有这个编号的座位";
    key_needs_scope(key, of) = "`{key}` is only for a variable with `of = \"{of}\"`", "`{key}`只用于写有`of = \"{of}\"`的变量";
    idle_in_shared_zone(key) = "`{key}` does nothing in a shared zone", "`{key}`在公共区域里不起作用";
    sharing_fixed(id) = "whether `{id}` is shared cannot be changed", "`{id}`是否为公共区域不能修改";
    variable_is_zone(id) = "`{id}` is already the id of a zone", "`{id}`已经是某个区域的id";
    maximum_of_other() = "a variable and its maximum must be `of` the same thing", "变量和作为它上限的变量，`of`必须相同";
    value_and_amount(effect) = "`{effect}` takes a `value` or an `amount`, not both", "`{effect}`的`value`和`amount`只能写一个";
    engine_variable(id) =
        "`{id}` is the engine's own variable, and its type cannot be changed",
        "`{id}`是引擎自带的变量，不能修改它的类型";
    seats_start_alive() = "every seat starts `alive`; a script can set it to false", "每个座位开局时都是`alive`的，可以在脚本里把它设为false";
    timing_taken(name, event) = "`{name}` is already a timing of `{event}`", "`{name}`已经是`{event}`的时机";
    event_taken(id) = "`{id}` is already an event, a verb or a query", "已经有名为`{id}`的事件、动作或查询";
    engine_event(name) = "the engine's own event `{name}` cannot be changed", "`{name}`是引擎自带的事件，不能修改";
    verb_needs_run(id) =
        "the verb `{id}` needs `run`, the name of the function that carries it out",
        "动作`{id}`需要`run`，即执行它的函数的名称";
    query_value_field() =
        "a query has a `value` of its own, so no field can be called that",
        "查询自带`value`，所以字段不能取这个名称";
    query_not_showable() =
        "only a query that starts with one seat or two can be shown",
        "只有开头的字段是一个或两个座位的查询才能显示";
    zone_cannot_be_numbered(id) =
        "`{id}` is the engine's own zone, and cannot be numbered; declare another",
        "`{id}`是引擎自带的区域，不能编号；请另外声明一个区域";
    numbered_zone_taken(id) =
        "one of these zones would be `{id}`, which is declared already",
        "这些区域里会有一个叫`{id}`，但它已经声明过了";
    visible_needs_owner() =
        "this belongs to no seat, so it can be seen only by `all` or by `nobody`",
        "它不属于任何座位，所以只能设为`all`（都能看到）或`nobody`（都看不到）";
    lists_for_shared_zone() =
        "a shared zone starts with one deck list, not with one for each seat",
        "公共区域开局时只用一份牌表，不能每个座位一份";
    empty_deck_list() =
        "no card with any copies fits this pattern, so the deck list is empty",
        "游戏里现有的牌都不符合这个条件，所以牌表是空的";
    seat_in_two_teams(seat) = "seat {seat} is in a team already", "座位{seat}已经在一支队伍里了";
    help_stands_for(id) =
        "for one at each seat, declare a new zone with `stands_for = \"{id}\"`",
        "要让每个座位各有一个，请声明一个新区域，并写上`stands_for = \"{id}\"`";
    zone_stood_for(first, id) = "`{first}` stands for `{id}` already", "已经由`{first}`代替`{id}`了";
    no_teams() = "this game has no teams; declare each as `[team.ID]`", "这个游戏没有队伍；请用`[team.ID]`声明每支队伍";
    teams_need_choice() = "only an attribute that is a choice of words can make teams", "只有从若干个词中取值的属性才能构成队伍";
    cannot_hide_skills() =
        "a zone that hides skills needs `grants = true` and `visible = \"owner\"`",
        "暗置技能的区域需要写`grants = true`和`visible = \"owner\"`";
    no_stages() = "the game has no stages", "这个游戏没有任何环节";
    help_add_stage() =
        "add one such as [stage.play] with `turn = \"take_turn\"`; or, if this is a pack, add `game = \"…\"`",
        "请加一个环节，如[stage.play]，并写上`turn = \"take_turn\"`；如果这是扩展包，请加上`game = \"…\"`";
    phase_needs_stage(id) = "the phase `{id}` must say which `stage` it is in", "阶段`{id}`必须用`stage`写明它属于哪个环节";
    negative_count() = "`count` cannot be negative", "`count`不能是负数";
    nothing_to_cancel() = "only a skill with `on` has an event to cancel", "只有写了`on`的技能才有事件可以取消";
    effect_needs_key(key) = "this effect needs `{key}`, in quotes", "这个效果需要`{key}`，它的值要加引号";
    effect_needs_picks(needs) =
        "this is about the skill's {needs}, but it asks for none",
        "这里用到了技能所选的{needs:t}，但技能没有要求选择";
    help_add_picks(needs) = "add `{needs} = 1` to the skill", "请给技能加上`{needs} = 1`";
    effect_needs_type() = "an effect needs a `type`", "效果必须写上`type`";
    help_effect() = "write it like `{ type = \"draw_cards\", count = 1 }`", "请照这样写：`{ type = \"draw_cards\", count = 1 }`";
    verb_only_on(id, timings) = "`{id}` works only with `on = \"{timings}\"`", "`{id}`只能配合`on = \"{timings}\"`使用";
    verb_needs_field(id, name) = "`{id}` needs `{name}`", "`{id}`需要`{name}`";
    effects_too_deep(limit) = "effects are nested more than {limit} deep", "效果的嵌套超过了{limit}层";
    card_not_among(card, among) = "`{card}` is not a `{among}`", "`{card}`不属于`{among}`";
    unknown_argument(effect, key) = "unknown argument of `{effect}`, `{key}`", "`{effect}`没有`{key}`这个参数";
    renamed_for_older(name, place, other) =
        "`{name}` is also declared at {place}, so this one is `{other}`",
        "{place}也声明了`{name}`，所以这一个改叫`{other}`";
    help_older_keeps_name() = "the file with the older `api` keeps the name", "`api`较旧的文件保留原来的名称";
    not_a_colour(color) = "`{color}` is not a colour", "`{color}`不是有效的颜色写法";
    help_colour() = "write it like \"#2f6fb0\"", "请照这样写：\"#2f6fb0\"";
    look_key_misplaced(key, wanted, id) = "`{key}` is for {wanted}, which `{id}` is not", "`{key}`只用于{wanted:t}，而`{id}`不是";
    media_outside_folder() =
        "this file must be in the folder of the TOML file, or in one inside it",
        "这个文件必须放在TOML文件所在的文件夹或其子文件夹里";
    help_media_path() = "write it like \"art/hero.png\"", "请照这样写：\"art/hero.png\"";
    media_ending(endings) = "the name of this file must end in one of: {endings}", "这个文件的扩展名必须是以下之一：{endings}";
    api_missing() = "the rule format is not given", "没有写明规则格式的版本";
    help_add_api(latest) = "add `api = {latest}` as the first line", "请在第一行加上`api = {latest}`";
    api_unknown(api, latest) =
        "this is written for `api` {api}, and this paiju knows only 1 to {latest}",
        "这个文件的`api`是{api}，但当前的paiju只支持1至{latest}";
    help_newer_paiju(latest) = "use a newer paiju, or write `api = {latest}`", "请升级paiju，或改写成`api = {latest}`";
    help_patch_setting(key) =
        "only a game says this; a mod changes it under [patch], as in [patch.{key}]",
        "只有游戏才能直接写这一项；模组要在[patch]下修改它，如[patch.{key}]";
    entry_already_declared(section, id, place) =
        "{section} `{id}` is already declared at {place}",
        "{section:t}`{id}`已在{place}声明过";
    help_patch_entry(section) =
        "give this one another id, or change that one under [patch.{section}]",
        "请给这一个换个id，或在[patch.{section}]下修改原有的那个";
    too_many_entries(most, section) = "there are more than {most} entries in [{section}]", "[{section}]里的条目超过了{most}个";
    key_needs_other(key, other) = "`{key}` does nothing without `{other}`", "没有`{other}`时，`{key}`不起作用";
    bad_range() =
        "write this as one number, or as `[least, most]` with the least first",
        "请写一个数字，或写成`[least, most]`，最小值在前，最大值在后";
    bad_id(id) = "the id `{id}` may have only letters, digits and `_`", "id只能包含文字、数字和`_`，`{id}`不符合要求";
    help_quote_id() =
        "an id that is not in English letters needs quotes: [hero.\"老将\"]",
        "不是英文字母的id要加英文引号：[hero.\"老将\"]";
    help_no_quotes() = "leave out the quotes", "请去掉引号";
    help_write_list(text) = "write `[\"{text}\"]`", "请写成`[\"{text}\"]`";
    out_of_range(name, least, most) = "`{name}` must be from {least} to {most}", "`{name}`必须在{least}至{most}之间";
    two_kinds_of_skill(first, second) =
        "a TOML skill has either `{first}` or `{second}`",
        "用TOML写的技能不能同时有`{first}`和`{second}`";
    help_two_skills() = "make it two skills, or write it in a script", "请拆成两个技能，或改用脚本来写";
    stray_key(key, wanted) = "`{key}` goes only with {wanted}", "`{key}`只能配合{wanted:t}使用";
    action_false() =
        "`action = false` still makes an action; leave the key out",
        "写了`action = false`仍然算主动技；请删掉这个键";
    other_in_when() =
        "`other` is for `target_when`, and does nothing in `when`",
        "`other`只用于`target_when`，在`when`里不起作用";
    modifier_needs(key) = "this query needs {key}", "修正这个查询需要写上{key:t}";
    no_effects() = "this skill has no `effects`", "这个技能没有写`effects`（效果）";
    conversion_needs_to() = "a conversion needs `to`, the card that it makes", "转化技需要用`to`写明当作什么牌";
    option_against_option(id, ours, bound, other_id, theirs) =
        "`{id}` ({ours}) must be {bound} `{other_id}` ({theirs})",
        "`{id}`（{ours}）必须{bound:t}`{other_id}`（{theirs}）";
    at_most(id, most) = "`{id}` must be at most {most}", "`{id}`不能大于{most}";
    option_empty(id) = "`{id}` cannot be empty", "`{id}`不能为空";
    event_not_query(name) = "`{name}` is an event, not a query", "`{name}`是事件，不是查询";
    help_use_on() = "use `on` with it", "请对它使用`on`";
    query_not_event(name) = "`{name}` is a query, not an event", "`{name}`是查询，不是事件";
    help_use_modify() = "use `modify` with it", "请对它使用`modify`";
    makes_nothing(text) = "`{text}` names no card to make", "`{text}`没有指明要当作哪种牌";
    help_hero_pack() =
        "a hero from a pack needs that pack: add `--pack ID` or `--pack PATH`",
        "扩展包里的武将要先载入那个扩展包：请加上`--pack ID`或`--pack PATH`";
    pattern_unexpected(word, text) = "unexpected `{word}` in the pattern `{text}`", "牌的条件`{text}`里不该出现`{word}`";
    pattern_too_deep(limit) = "the pattern is nested more than {limit} deep", "牌的条件嵌套超过了{limit}层";
    pattern_unclosed() = "a `(` in the pattern is not closed", "牌的条件里有一个`(`缺少配对的右括号";
    pattern_word_missing() = "a word is missing from the pattern", "牌的条件里少了一个词";
    help_pattern() = "write it like `red`, `spade 2-9` or `hand & !black`", "请照这样写：`red`、`spade 2-9`或`hand & !black`";
    toml_syntax(cause) = "{cause}", "{cause:t}";
    cannot_set(setting, cause) = "cannot set `{setting}`: {cause}", "无法设置`{setting}`：{cause}";
    wrong_type(name, wanted, given) = "`{name}` must be {wanted}, not {given}", "`{name}`必须是{wanted:t}，不能是{given:t}";
}
