#pragma once

#include "pieces_json.hpp"

// All that the reading and writing of battles knows of earlier versions of the format.
namespace sandtable::io {

/// Gives each line of the logs that lacks one an audience, worked out from the pieces of its turn.
void add_log_audiences(Json& battle);

// Version 1 lacked some of today's keys, so a file may hold a remark under one. These set aside such a value, which
// then stays an unknown key and is saved again as one. Call them before any other key is read.
void set_aside_battle_remarks(Fields& keys, const Ruleset& ruleset);
void set_aside_piece_remarks(Fields& keys, const Ruleset& ruleset, Holder holder, PiecesIn place);
void set_aside_terrain_remarks(Fields& keys);
void set_aside_order_remarks(Fields& keys);
/// Whether a side's `computer` names a player, and is neither a remark nor one of the ruleset's own stats.
[[nodiscard]] bool names_a_computer_player(const Fields& side, const Ruleset& ruleset);

// Version 1 had keys of its own for two states, and they keep their places in a saved file: some among a unit's keys,
// and some in its `this_turn`.
void read_version_1_states(Fields& unit, Record& record);
void read_version_1_turn_states(Fields& this_turn, const Ruleset& ruleset, Record& record);
/// Takes what it writes out of the record.
void write_version_1_states(Sparse& unit, Sparse& this_turn, Record& record);

} // namespace sandtable::io
