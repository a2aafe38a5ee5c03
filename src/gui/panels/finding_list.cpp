#include "gui/panels/finding_list.hpp"

#include "gui/widgets/list_rows.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/messages/checks.hpp"
#include "sandtable/model/messages/common.hpp"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace sandtable::gui {
namespace {

QString kind_of(const Finding& finding) {
    const std::string_view id = finding.code;
    if (finding.accepted) {
        return FindingList::tr("Accepted");
    }
    if (std::ranges::count(code::all, id) == 0 || id == code::no_crossing) {
        return FindingList::tr("Rules");
    }
    if (id.starts_with("formation")) {
        return FindingList::tr("Formation");
    }
    if (id == code::overlap || id == code::too_close || id == code::off_table || id == code::outside_zone) {
        return FindingList::tr("Position");
    }
    if (id == code::close_call) {
        return FindingList::tr("To measure");
    }
    if (id == code::unknown_id || id == code::unknown_key || id == code::rule_failed || id == code::missing_value) {
        return FindingList::tr("Not known");
    }
    return id.starts_with("brigade") ? FindingList::tr("Brigade") : FindingList::tr("Command");
}

/// A row is one line, with its group's heading before it. The selected row wraps, as do all while they are few.
class FindingRows final : public QStyledItemDelegate {
public:
    explicit FindingRows(QListWidget& list) : QStyledItemDelegate(&list), list_(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int icon_and_margins = 36;
        const int room = std::max(1, list_.viewport()->width() - heading_width() - icon_and_margins);
        const QRect text = wraps(index) ? option.fontMetrics.boundingRect(QRect(0, 0, room, 0), Qt::TextWordWrap,
                                                                          index.data().toString())
                                        : QRect();
        return {room, std::max(text.height(), option.fontMetrics.height()) + 3};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem rest = option;
        rest.rect.setLeft(heading_width());
        rest.features.setFlag(QStyleOptionViewItem::WrapText, wraps(index));
        QStyledItemDelegate::paint(painter, rest, index);
        // The row at the top has its group's heading, though the group may begin above it.
        QString heading = index.data(heading_role).toString();
        const bool at_top = option.rect.contains(option.rect.left(), option.fontMetrics.height() / 2);
        for (int row = index.row(); at_top && heading.isEmpty() && row >= 0; --row) {
            heading = index.siblingAtRow(row).data(heading_role).toString();
        }
        if (!heading.isEmpty()) {
            painter->save();
            painter->setPen(option.palette.midlight().color());
            painter->drawLine(option.rect.topLeft(), option.rect.topRight());
            painter->setPen(option.palette.text().color());
            painter->setFont(heading_font());
            painter->drawText(option.rect.adjusted(4, 1, 0, 0), Qt::AlignTop, heading);
            painter->restore();
        }
    }

private:
    [[nodiscard]] bool wraps(const QModelIndex& index) const {
        return list_.count() <= 2 || list_.selectionModel()->isSelected(index);
    }
    [[nodiscard]] QFont heading_font() const {
        QFont font = list_.font();
        font.setBold(true);
        return font;
    }
    [[nodiscard]] int heading_width() const {
        const bool has_headings = list_.count() > 0 && !list_.item(0)->data(heading_role).toString().isEmpty();
        return has_headings
                   ? QFontMetrics(heading_font()).horizontalAdvance(FindingList::tr("To measure") + " (00)") + 8
                   : 0;
    }

    const QListWidget& list_;
};

} // namespace

Message gist_of(const Message& message) {
    if (message.pattern() == messages::two_sentences.pattern) {
        const auto part = [&](std::size_t i) { return gist_of(std::get<Message>(message.arguments().at(i).value)); };
        return part(0).then(part(1));
    }
    const bool is_note =
        message.pattern() == messages::base_assumed.pattern || message.pattern() == messages::rule_assumed.pattern;
    return is_note ? Message() : message;
}

FindingList::FindingList() {
    setItemDelegate(new FindingRows(*this));
    setResizeMode(Adjust);
    setIconSize(QSize(1, 1) * fontMetrics().height());
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    connect(this, &QListWidget::itemSelectionChanged, this, &FindingList::doItemsLayout, Qt::QueuedConnection);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, viewport(), qOverload<>(&QWidget::update));
}

std::optional<std::size_t> FindingList::chosen() const {
    const auto row = static_cast<std::size_t>(currentRow());
    return row < listed_.size() && currentItem()->isSelected() ? std::optional(listed_[row]) : std::nullopt;
}

void FindingList::choose(std::size_t finding) {
    const auto place = std::ranges::find(listed_, finding);
    setCurrentRow(place == listed_.end() ? -1 : static_cast<int>(place - listed_.begin()));
}

void FindingList::show_findings(const Editor& editor) {
    const auto& findings = editor.report().findings;
    struct Group {
        Severity severity;
        QString kind;
        std::vector<std::size_t> members;
    };
    std::vector<Group> groups;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const QString kind = kind_of(findings[i]);
        const auto own = std::ranges::find_if(
            groups, [&](const Group& group) { return group.severity == findings[i].severity && group.kind == kind; });
        (own == groups.end() ? groups.emplace_back(Group{findings[i].severity, kind}) : *own).members.push_back(i);
    }
    const std::string was_chosen = chosen() ? keys_.at(currentRow()) : std::string();
    listed_.clear();
    keys_.clear();
    std::vector<ListRow> rows;
    for (const auto& [severity, kind, members] : groups) {
        for (const std::size_t i : members) {
            const Finding& finding = findings[i];
            listed_.push_back(i);
            keys_.push_back(finding.key());
            rows.push_back({finding.accepted ? "legal" : qs(spelling(severity)), editor.text(gist_of(finding.message)),
                            with_rule(editor.text(finding.message), finding.citation)});
            if (i == members.front()) {
                rows.back().heading = members.size() == 1 ? kind : tr("%1 (%2)").arg(kind).arg(members.size());
            }
        }
    }
    if (editor.report().unlisted() > 0) {
        rows.push_back({{}, tr("and %1 more").arg(editor.report().unlisted())});
    }
    if (rows.empty()) {
        rows.push_back({"legal", tr("Nothing is wrong.")});
    }
    const bool were_few = count() <= 2;
    show_rows(*this, rows);
    // The choice stays with its finding, wherever that has gone in the list.
    const auto kept = std::ranges::find(keys_, was_chosen);
    setCurrentRow(kept == keys_.end() ? -1 : static_cast<int>(kept - keys_.begin()),
                  QItemSelectionModel::ClearAndSelect);
    if (were_few || count() <= 2) {
        scheduleDelayedItemsLayout();
    }
}

} // namespace sandtable::gui
