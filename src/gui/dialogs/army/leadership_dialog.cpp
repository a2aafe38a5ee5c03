#include "gui/dialogs/army/leadership_dialog.hpp"

#include "gui/widgets/text.hpp"
#include "sandtable/rules/leadership.hpp"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QTabWidget>
#include <QTableWidget>
#include <QVBoxLayout>
#include <Qt>

namespace sandtable::gui {
namespace {

struct LeadershipCell {
    bool may = false;
    QString text;
    QString reason;
};

QTableWidget* leadership_grid(const QStringList& rows, const QStringList& columns, QLabel& reason,
                              const std::function<LeadershipCell(int, int)>& cell) {
    auto* table = new QTableWidget(static_cast<int>(rows.size()), static_cast<int>(columns.size()));
    table->setVerticalHeaderLabels(rows);
    table->setHorizontalHeaderLabels(columns);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 8);
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < columns.size(); ++column) {
            const LeadershipCell answer = cell(row, column);
            auto* item = new QTableWidgetItem(answer.text);
            item->setTextAlignment(Qt::AlignCenter);
            item->setBackground(answer.may ? QColor(60, 160, 90, 70) : QColor(Qt::transparent));
            item->setToolTip(plain_tip(answer.reason));
            item->setData(Qt::UserRole, answer.reason);
            table->setItem(row, column, item);
        }
    }
    QObject::connect(table, &QTableWidget::currentItemChanged, &reason, [&reason](const QTableWidgetItem* item) {
        reason.setText(item ? item->data(Qt::UserRole).toString() : QString());
    });
    return table;
}

QString with_race(const Ruleset& ruleset, const Piece& piece, const QString& pattern) {
    return piece.race.empty() ? isolated_name(piece.label())
                              : pattern.arg(isolated_name(piece.label()), qs(ruleset.races.name_of(piece.race)));
}

QWidget* army_grid(const Editor& editor, const Side& side, QLabel& reason) {
    const Ruleset& ruleset = editor.ruleset();
    std::vector<const Unit*> units;
    std::vector<const Character*> leaders;
    QStringList rows;
    QStringList columns;
    for (const auto& unit : editor.battle().units) {
        if (unit->side == side.id) {
            units.push_back(&*unit);
            rows << with_race(ruleset, *unit, "%1 (%2)");
        }
    }
    for (const auto& character : editor.battle().characters) {
        if (character->side == side.id) {
            leaders.push_back(&*character);
            const QString name = with_race(ruleset, *character, "%1\n%2");
            columns << (ruleset.brigade ? LeadershipDialog::tr("%1, %2 %3")
                                              .arg(name, capacity_name(ruleset),
                                                   QString::number(rules::capacity_of(ruleset, *character)))
                                        : name);
        }
    }
    if (units.empty() || leaders.empty()) {
        QLabel* empty =
            plain_label(LeadershipDialog::tr("Give this side a unit and a character to see who can lead whom."));
        empty->setAlignment(Qt::AlignCenter);
        return empty;
    }
    return leadership_grid(rows, columns, reason, [&](int row, int column) -> LeadershipCell {
        const auto brigade = rules::brigade_objection(ruleset, *leaders[column], *units[row]);
        const auto direct = rules::direct_objection(ruleset, *leaders[column], *units[row]);
        if (!brigade && !direct) {
            return {true, "✓",
                    LeadershipDialog::tr("%1 will follow %2.")
                        .arg(isolated_name(units[row]->label()), isolated_name(leaders[column]->label()))};
        }
        const QString partly = brigade ? LeadershipDialog::tr("direct only") : LeadershipDialog::tr("brigade only");
        return {!brigade || !direct, brigade && direct ? "✗" : partly,
                editor.text((brigade ? brigade : direct)->message)};
    });
}

QWidget* race_grid(const Editor& editor, const std::string& side, QLabel& reason) {
    const Catalogue<Race>& races = editor.ruleset().races;
    QStringList rows;
    QStringList columns;
    for (const Race& race : races) {
        rows << LeadershipDialog::tr("%1 troops").arg(title_of(race.name));
        columns << title_of(race.name);
        for (const auto& character : editor.battle().characters) {
            if (character->side == side && character->race == race.id) {
                columns.back() += "\n★ " + isolated_name(character->label());
            }
        }
    }
    return leadership_grid(rows, columns, reason, [&](int row, int column) -> LeadershipCell {
        const bool follows = has(races[row].follows, races[column].id);
        const QString sentence = follows ? LeadershipDialog::tr("%1 troops follow %2 leaders.")
                                         : LeadershipDialog::tr("%1 troops do not follow %2 leaders.");
        return {follows, follows ? "✓" : "✗", sentence.arg(title_of(races[row].name), qs(races[column].name))};
    });
}

} // namespace

LeadershipDialog::LeadershipDialog(const Editor& editor, const std::string& first_side, QWidget* parent)
    : QDialog(parent) {
    setObjectName("leadership_dialog");
    setWindowTitle(tr("Who Can Lead Whom"));
    resize(980, 560);
    auto* tabs = new QTabWidget;
    QLabel* reason =
        plain_label(tr("Troops are in the rows and leaders in the columns. Choose a square for the reason."));
    for (const Side& side : editor.battle().sides) {
        const int tab = tabs->addTab(army_grid(editor, side, *reason), plain_caption(isolated_name(side.label())));
        if (side.id == first_side) {
            tabs->setCurrentIndex(tab);
        }
    }
    if (!editor.ruleset().races.empty()) {
        tabs->addTab(race_grid(editor, first_side, *reason), tr("All Races"));
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(tabs, 1);
    layout->addWidget(reason);
    layout->addWidget(buttons);
}

} // namespace sandtable::gui
