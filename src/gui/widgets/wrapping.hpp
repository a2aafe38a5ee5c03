#pragma once

class QAbstractItemView;

namespace sandtable::gui {

/// Makes each row of a one-column list or tree as tall as its whole text needs at the view's width.
void wrap_rows(QAbstractItemView& view);

} // namespace sandtable::gui
