// Helpers that the other files check with.

fn v1_sure(ok) { if !ok { throw "this is false"; } }

fn v1_same(actual, wanted) { if actual != wanted { throw `${actual} is not ${wanted}`; } }

// Adds a word to the trail that the tests compare.
fn v1_note(word) { table.v1_trail += if table.v1_trail == "" { word } else { ` ${word}` }; }
