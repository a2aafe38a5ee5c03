#pragma once

#include "pieces_json.hpp"

// Stats and states in a battle file: each is a key of its piece or side, and what play has noted is under `in_play`.
namespace sandtable::io {

/// Whether the format itself uses a key, so that no stat or state can have it as its id.
[[nodiscard]] bool is_reserved_key(Holder holder, std::string_view key);

[[nodiscard]] Datum read_datum(const Field& field, const Attribute& attribute);
[[nodiscard]] Json datum_json(const std::optional<Datum>& value);

/// In a past turn, which may have been played by other rules, a value that does not fit is left as an unknown key.
[[nodiscard]] Record read_record(Fields& keys, const Ruleset& ruleset, Holder holder, PiecesIn place);
void write_record(Sparse& out, const Record& record);

} // namespace sandtable::io
