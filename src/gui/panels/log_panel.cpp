#include "gui/panels/log_panel.hpp"

#include "gui/widgets/list_rows.hpp"
#include "gui/widgets/wrapping.hpp"

namespace sandtable::gui {

LogPanel::LogPanel(Editor& editor) : editor_(editor) {
    setObjectName("log");
    setAccessibleName(tr("Log"));
    wrap_rows(*this);
    connect(&editor, &Editor::settled, this, &LogPanel::refresh);
}

void LogPanel::refresh() {
    std::vector<ListRow> rows;
    const auto add = [&](const Log& log) {
        for (const LogEntry& entry : log) {
            rows.push_back({entry.umpire ? "warning" : "", editor_.text(entry.message)});
        }
    };
    for (const auto& turn : editor_.battle().past_turns) {
        add(turn->log);
    }
    add(*editor_.battle().log);
    if (rows.empty()) {
        rows.push_back({{}, tr("The log begins with the battle.")});
    }
    show_rows(*this, rows);
    scrollToBottom();
}

} // namespace sandtable::gui
