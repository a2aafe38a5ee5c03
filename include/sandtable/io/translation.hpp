#pragma once

namespace sandtable::io {

/// From now on the rules' messages are shown through the QTranslators that the application has installed.
void use_qt_translations();

} // namespace sandtable::io
