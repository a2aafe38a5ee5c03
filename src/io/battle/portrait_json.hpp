#pragma once

#include "pieces_json.hpp"

namespace sandtable::io {

/// Takes the piece's `photo` from among its keys. `earlier` may be null.
void read_portrait(Fields& keys, Piece& piece, Portraits* earlier);
void write_portrait(Json& into, const Piece& piece, Portraits* earlier);

} // namespace sandtable::io
