//! The bounds that keep a mistaken or hostile rule file from taking the process with it.

macro_rules! limits {
    ($($name:ident = $value:expr, $what:literal;)*) => {
        $(#[doc = $what] pub(crate) const $name: usize = $value;)*

        /// Every limit with its description, for the reference.
        pub(crate) const ALL: &[(&str, usize)] = &[$(($what, $name)),*];
    };
}

limits! {
    FILE_BYTES = 4 << 20, "Bytes in one rule or test file";
    RULE_BYTES = 16 << 20, "Bytes in all the files of a game and its packs";
    RULE_FILES = 10_000, "Files in a game and its packs";
    RECORD_BYTES = 128 << 20, "Bytes in a record";
    MEDIA_BYTES = 32 << 20, "Bytes in a picture or a sound";
    ARCHIVE_BYTES = 64 << 20, "Bytes in a zip, packed or unpacked";
    ARCHIVE_DEPTH = 32, "Folders inside one another in a zip";
    SHEET_COLUMNS = 1000, "Columns of a sheet, up to the last that holds anything";
    NESTING = 64, "Depth of brackets and operators in a script or a pattern";
    SEATS = 16, "Seats";
    CARDS = 20_000, "Cards, counting heroes and roles";
    NAMES = 20_000, "Declarations of one kind (skills, events, texts and so on)";
    ZONES = 1_000, "Zones";
    FUEL = 5_000_000, "Script operations in one step, or in one bot's decision; an effect or a question counts 100, and texts and sets of cards count by their size";
    IDLE_FUEL = 100_000_000, "Script operations between two questions";
    CALL_DEPTH = 48, "Script functions calling one another";
    EVENT_DEPTH = 150, "Rules and skills running inside one another";
    EVENTS = 50_000, "Events in one step";
    HISTORY = 10_000, "Past events that are kept for one timing, within the longest period that a script asks about";
    TERMS = 16, "Terms on which a card may be used";
    ORDER_CHANGES = 32, "Calls of `promote` and `count_as` that are in force at once";
    LIST_ITEMS = 10_000, "Items in a script's array or map, nested ones included";
    TEXT_BYTES = 10_000, "Bytes in a script's string";
    MESSAGE_BYTES = 200_000, "Bytes in a line of the log, a prompt or a reason, once it is filled in";
    ACTION_REPEATS = 250, "Uses of one action skill by a bot in one phase";
    ANSWER_REPEATS = 10_000, "Answers of a bot with one verb in one phase";
    STEP_ANSWERS = 1_000, "Answers in one step, apart from passes that the engine gives";
    LOG_LINES = 500_000, "Lines in a log, past which no more are kept";
    LOG_BYTES = 64 << 20, "Bytes in a log, likewise";
    STANDING = 10_000, "Grants; and likewise switched-off skills, lasting changes, and extra turns and phases that are waiting";
    IDLE_STEPS = 20_000, "Steps in a row without a question";
    STEPS = 1_000_000, "Steps in a game";
    SEARCH = 5_000, "Refused answers in a search for legal ones, after which the seat is asked anyway and its list is partial";
    BOT_SEARCH = 50_000, "Refused answers in a bot's search for any legal one, after which the game halts";
}
