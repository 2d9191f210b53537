//! What is said of files and names of any kind.

sentences! {
    no_game_at(name) = "there is no game at `{name}`";
    no_pack_at(name) = "there is no pack at `{name}`";
    pack_for_other_game(name, game) = "this pack is for `{name}`, not for `{game}`";
    rules_too_large(file, limit) = "with {file}, the rules are larger than the limit of {limit} bytes";
    no_toml_file(path) = "{path} has no TOML file, so it is not a game or a pack";
    misnamed_file(name) = "{name} is not loaded, because of the ending of its name";
    help_rename_file(right) = "save it as plain text, named {right}; Windows may be hiding the last ending";
    guessed_encoding(encoding) = "this file is not in Unicode, and has been read as {encoding}";
    help_save_utf8() = "save it as UTF-8";
    sheet_outside_folder() = "a sheet must be in this file's folder, or in one inside it";
    no_sheet_at(path) = "there is no sheet at {path}";
    sheet_format(path) = "{path} is a workbook, but only one whose name ends in .xlsx can be read; save it as xlsx or as CSV";
    not_a_workbook(why) = "this cannot be read as an xlsx workbook ({why}); save it again as xlsx with no password, or as CSV";
    sheet_too_large(limit) = "unpacked, this sheet is larger than the limit of {limit} bytes";
    formula_without_value(row, column) = "the formula at row {row}, column {column} has never been worked out; open the workbook in a spreadsheet and save it";
    sheet_has_no_header() = "no row of this sheet has a column called `id` or `name`";
    help_sheet_header() = "start it with a row of titles such as `id,name,copies`, with commas, semicolons or tabs between them";
    sheet_quote_unclosed() = "this cell opens a quote and never closes it, so it swallows the rows below";
    sheet_is_empty() = "this sheet has no rows under its header";
    in_cell(row, column) = "this is row {row}, column {column} of the sheet";
    help_unknown_column(name) = "declare it in TOML, as `attribute.{name} = 0` for a number; or start its title with `#` to have it passed over";
    column_repeated(key) = "an earlier column gives `{key}` too";
    cell_has_no_column() = "this cell is in a column with no title";
    help_stray_cell() = "give the column a title, starting with `#` if it is for notes; in CSV, a text with a comma in it needs quotes";
    row_has_no_id() = "this row does not say what it is: its id is empty";
    row_is_bare(id) = "this row has nothing but `{id}`, and is declared all the same";
    help_comment_row() = "to have a row passed over, start its first cell with `#`";
    row_repeats_id(id, row) = "`{id}` is in row {row} too";
    too_many_files(path, limit) = "{path} has more than {limit} files";
    file_too_large(path, most) = "{path} is larger than the limit of {most} bytes";
    cannot_read(path, error) = "cannot read {path}: {error}";
    mixed_encodings(name, line) =
        "{name}:{line}:1: this line is in another encoding than the rest, which is UTF-8; type it again, and save the file as UTF-8";
    not_text(name, line) =
        "{name}:{line}:1: this is not text in any known encoding; save the file as UTF-8";
    did_you_mean(only) = "did you mean {only}?";
    did_you_mean_any(others, last) = "did you mean {others} or {last}?";
    choices_are(names) = "the choices are {names}";
    markdown_fence() = "this line is Markdown, left over from copying";
    help_delete() = "delete it";
    odd_space() = "this is a full-width or no-break space";
    help_plain_space() = "type an ordinary space instead";
    full_width(c) = "`{c}` is a full-width character";
    help_half_width(twin) = "type `{twin}` instead, with the keyboard in English mode (请改用英文半角字符)";
    unknown_name(what, name) = "unknown {what} `{name}`";
    verbatim(text) = "{text}";
}
