#include "gui/panels/findings_panel.hpp"

#include "gui/shell/commands.hpp"
#include "gui/widgets/list_rows.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::gui {

FindingsPanel::FindingsPanel(MainWindow& window) : window_(window) {
    setObjectName("findings");
    setAccessibleName(tr("Findings"));
    wrap_rows(*this);
    addAction(&window.commands().accept_finding);
    addAction(&window.commands().close_calls);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(&window.editor(), &Editor::changed, this, &FindingsPanel::refresh);
    connect(this, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) { show_place(row(item)); });
    connect(this, &QListWidget::itemActivated, this, [this](QListWidgetItem* item) { show_place(row(item)); });
}

void FindingsPanel::refresh() {
    const Editor& editor = window_.editor();
    std::vector<ListRow> rows;
    for (const Finding& finding : editor.report().findings) {
        QString text = editor.text(finding.message);
        const QString rule = with_rule({}, finding.citation);
        if (finding.accepted) {
            rows.push_back({"legal", tr("Accepted by the umpire: %1").arg(text), rule});
        } else {
            rows.push_back({qs(spelling(finding.severity)), std::move(text), rule});
        }
    }
    if (editor.report().unlisted() > 0) {
        rows.push_back({{}, tr("and %1 more").arg(editor.report().unlisted())});
    }
    if (rows.empty()) {
        rows.push_back({"legal", tr("Nothing is wrong.")});
    }
    show_rows(*this, rows);
    // What an edit has just caused concerns the selection, and must not be out of sight.
    const auto& findings = editor.report().findings;
    const auto own = std::ranges::find_if(findings, [&](const Finding& finding) {
        return !editor.selection().empty() && has(finding.subjects, editor.selection().front());
    });
    const bool worse = editor.report().errors > std::exchange(errors_, editor.report().errors);
    if (worse && (own == findings.end() || own->severity != Severity::Error)) {
        scrollToTop();
    } else if (own != findings.end() && !underMouse() && (own->severity == Severity::Error || errors_ == 0)) {
        scrollToItem(item(static_cast<int>(own - findings.begin())));
    }
}

void FindingsPanel::show_place(int row) {
    Editor& editor = window_.editor();
    if (row >= std::ssize(editor.report().findings)) {
        return;
    }
    const Finding& finding = editor.report().findings[row];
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
