#include "gui/panels/findings_panel.hpp"

#include "gui/shell/menu_actions.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::gui {

FindingsPanel::FindingsPanel(MainWindow& window) : window_(window) {
    setObjectName("findings");
    setAccessibleName(tr("Findings"));
    setMinimumHeight(height_for(2));
    addAction(&window.commands().accept_finding);
    addAction(&window.commands().close_calls);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(&window.editor(), &Editor::changed, this, &FindingsPanel::refresh);
    connect(this, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) { show_place(row(item)); });
    connect(this, &QListWidget::itemActivated, this, [this](QListWidgetItem* item) { show_place(row(item)); });
}

int FindingsPanel::height_for(int rows) const {
    return rows * (fontMetrics().height() + 3) + 2 * frameWidth();
}

void FindingsPanel::refresh() {
    const Editor& editor = window_.editor();
    const auto& findings = editor.report().findings;
    show_findings(editor);
    // What an edit has just caused concerns the selection, and must not be out of sight.
    const auto own = std::ranges::find_if(listed(), [&](std::size_t i) {
        return !editor.selection().empty() && has(findings[i].subjects, editor.selection().front());
    });
    const bool is_error = own != listed().end() && findings[*own].severity == Severity::Error;
    const bool worse = editor.report().errors > std::exchange(errors_, editor.report().errors);
    if (worse && !is_error) {
        scrollToTop();
    } else if (own != listed().end() && !underMouse() && (is_error || errors_ == 0)) {
        scrollToItem(item(static_cast<int>(own - listed().begin())));
    }
}

void FindingsPanel::show_place(int row) {
    Editor& editor = window_.editor();
    if (row >= std::ssize(listed())) {
        return;
    }
    const Finding& finding = editor.report().findings[listed()[row]];
    Bounds place;
    Ids pieces;
    for (const std::string& id : finding.subjects) {
        if (const Footprint* footprint = rules::footprint_of(editor.battle(), editor.report(), id)) {
            place.add(footprint->bounds());
            pieces.push_back(id);
        }
    }
    if (finding.line) {
        place.add(finding.line->from);
        place.add(finding.line->to);
    }
    editor.select(std::move(pieces));
    window_.table().reveal(place);
}

} // namespace sandtable::gui
