#pragma once

#include "page_packer.hpp"

namespace sandtable::documents {

/// A piece's card: the tag in its margin, its front edge at the top, and the name on a flap behind.
[[nodiscard]] CutOut piece_card(const Battle& battle, const Marker& marker);
/// A tray or stand with that card joined to it, the middle of the card's front edge at `rear`.
[[nodiscard]] CutOut with_card(const CutOut& piece, QPointF rear, const CutOut& card);

} // namespace sandtable::documents
