#pragma once

class QObject;

namespace sandtable::gui {

/// For as long as `owner` lives, a dialog that has an object name opens as the user last moved or resized it, and no
/// dialog opens larger than the screen.
void keep_places_of_dialogs(QObject& owner);

} // namespace sandtable::gui
