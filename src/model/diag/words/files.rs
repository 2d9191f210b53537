//! What is said of files and names of any kind.

sentences! {
    no_game_at(name) = "there is no game at `{name}`", "在`{name}`找不到游戏";
    no_pack_at(name) = "there is no pack at `{name}`", "在`{name}`找不到扩展包";
    pack_for_other_game(name, game) =
        "this pack is for `{name}`, not for `{game}`",
        "这个扩展包是给`{name}`用的，不能用于`{game}`";
    rules_too_large(file, limit) =
        "with {file}, the rules are larger than the limit of {limit} bytes",
        "加上{file}后，规则的总大小超过了{limit}字节的上限";
    no_toml_file(path) =
        "{path} has no TOML file, so it is not a game or a pack",
        "{path}里没有TOML文件，所以它不是游戏，也不是扩展包";
    misnamed_file(name) = "{name} is not loaded, because of the ending of its name", "{name}的扩展名不对，所以没有载入";
    help_rename_file(right) =
        "save it as plain text, named {right}; Windows may be hiding the last ending",
        "请把它存为纯文本，命名为{right}；Windows可能隐藏了最后一个扩展名";
    guessed_encoding(encoding) =
        "this file is not in Unicode, and has been read as {encoding}",
        "这个文件不是Unicode编码，已按{encoding}读取";
    help_save_utf8() = "save it as UTF-8", "请把它另存为UTF-8编码";
    sheet_outside_folder() =
        "a sheet must be in this file's folder, or in one inside it",
        "表格必须放在本文件所在的文件夹或其子文件夹里";
    no_sheet_at(path) = "there is no sheet at {path}", "找不到表格{path}";
    sheet_format(path) =
        "{path} is a workbook, but only one whose name ends in .xlsx can be read; save it as xlsx or as CSV",
        "{path}是工作簿，但只有名称以.xlsx结尾的工作簿才能读取；请另存为xlsx或CSV";
    not_a_workbook(why) =
        "this cannot be read as an xlsx workbook ({why}); save it again as xlsx with no password, or as CSV",
        "无法把它当作xlsx工作簿读取（{why:t}）；请重新存为不带密码的xlsx，或存为CSV";
    sheet_too_large(limit) =
        "unpacked, this sheet is larger than the limit of {limit} bytes",
        "这张表格解压后超过了{limit}字节的上限";
    formula_without_value(row, column) =
        "the formula at row {row}, column {column} has never been worked out; open the workbook in a spreadsheet and save it",
        "第{row}行{column}列的公式还没有算出结果；请用表格软件打开这个工作簿，再保存一次";
    formula_failed(text) = "`{text}` is what a formula shows when it has failed", "`{text}`表示这一格的公式出错了";
    sheet_has_no_header() = "no row of this sheet has a column called `id` or `name`", "这张表格里找不到标题为`id`或`name`的列";
    help_sheet_header() =
        "start it with a row of titles such as `id,name,copies`, with commas, semicolons or tabs between them",
        "请在开头加一行标题，如`id,name,copies`，标题之间用英文逗号、分号或制表符隔开";
    sheet_quote_unclosed() =
        "this cell opens a quote and never closes it, so it swallows the rows below",
        "这个单元格缺少结尾的引号，下面各行都被算进了这一格";
    sheet_is_empty() = "this sheet has no rows under its header", "这张表格的标题行下面没有内容";
    in_cell(row, column) = "this is row {row}, column {column} of the sheet", "位于表格的第{row}行{column}列";
    help_unknown_column(name) =
        "declare it in TOML, as `attribute.{name} = 0` for a number; or start its title with `#` to have it passed over",
        "请在TOML里声明它，如数字写作`attribute.{name} = 0`；或在标题前加`#`，跳过这一列";
    column_repeated(key) = "an earlier column gives `{key}` too", "前面已经有一列给出了`{key}`";
    cell_has_no_column() = "this cell is in a column with no title", "这个单元格所在的列没有标题";
    help_stray_cell() =
        "give the column a title, starting with `#` if it is for notes; in CSV, a text with a comma in it needs quotes",
        "请给这一列加上标题，备注列的标题以`#`开头；在CSV里，含英文逗号的文本要加引号";
    row_has_no_id() = "this row does not say what it is: its id is empty", "这一行的id是空的，看不出它是什么";
    row_is_bare(id) = "this row has nothing but `{id}`, and is declared all the same", "这一行只写了`{id}`，但仍然算作一项声明";
    help_comment_row() =
        "to have a row passed over, start its first cell with `#`",
        "要跳过某一行，请在它的第一个单元格开头加`#`";
    row_repeats_id(id, row) = "`{id}` is in row {row} too", "第{row}行也有`{id}`";
    sheet_too_wide(limit) = "this sheet has more than {limit} columns", "这张表格超过了{limit}列";
    archive_too_deep(path, limit) = "{path} has folders more than {limit} deep", "{path}里的文件夹嵌套超过了{limit}层";
    too_many_files(path, limit) = "{path} has more than {limit} files", "{path}里的文件超过了{limit}个";
    file_too_large(path, most) = "{path} is larger than the limit of {most} bytes", "{path}超过了{most}字节的上限";
    cannot_read(path, error) = "cannot read {path}: {error}", "无法读取{path}：{error:t}";
    mixed_encodings(name, line) =
        "{name}:{line}:1: this line is in another encoding than the rest, which is UTF-8; type it again, and save the file as UTF-8",
        "{name}:{line}:1: 其他行是UTF-8编码，这一行却不是；请重新输入这一行，并把文件存为UTF-8编码";
    not_text(name, line) =
        "{name}:{line}:1: this is not text in any known encoding; save the file as UTF-8",
        "{name}:{line}:1: 认不出这里的文字编码；请把文件存为UTF-8编码";
    did_you_mean(only) = "did you mean {only}?", "是不是想写{only}？";
    did_you_mean_any(others, last) = "did you mean {others} or {last}?", "是不是想写{others}或{last}？";
    help_id_of(name, ids) = "`{name}` is a name, and its id is {ids}", "`{name}`是名字，它的id是{ids}";
    choices_are(names) = "the choices are {names}", "可以写的有：{names}";
    markdown_fence() = "this line is Markdown, left over from copying", "这一行是复制时带进来的Markdown标记";
    help_delete() = "delete it", "请删掉它";
    odd_space() = "this is a full-width or no-break space", "这是全角空格或不换行空格";
    help_plain_space() = "type an ordinary space instead", "请改用普通的半角空格";
    full_width(c) = "`{c}` is a full-width character", "`{c}`是全角字符";
    help_half_width(twin) =
        "type `{twin}` instead, with the keyboard in English mode",
        "请把输入法切换到英文，改用半角的`{twin}`";
    unknown_name(what, name) = "unknown {what} `{name}`", "未知的{what:t}`{name}`";
    verbatim(text) = "{text}", "{text}";
}
