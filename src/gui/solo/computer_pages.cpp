#include "gui/solo/computer_pages.hpp"

#include "gui/shell/menu_actions.hpp"
#include "gui/solo/opponent.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/cards/orders.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QProgressBar>

namespace sandtable::gui {
namespace {

QWidget* busy_bar() {
    auto* bar = new QProgressBar;
    bar->setAccessibleName(Opponent::tr("Thinking"));
    bar->setRange(0, 0);
    bar->setTextVisible(false);
    bar->setFixedHeight(8);
    return bar;
}

void add_order_row(Card& card, const Editor& editor, const Unit& unit) {
    QLabel* said =
        label(editor.text(rules::orders_phrase(editor.ruleset(), editor.battle(), unit.orders)), Look::Plain);
    said->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    said->setObjectName("its-orders-" + qs(unit.id));
    const QString name = editor.name_of({unit.id});
    QLabel* who = label(name, Look::Strong);
    who->setMinimumWidth(std::min(170, who->fontMetrics().horizontalAdvance(name) * 11 / 10 + 4));
    card.add_row({who, said}, 1);
    card.add_text(cards::reasons_for(unit.orders, editor.unit()), Look::Quiet);
}

} // namespace

void fill_computers_go(SheetPage& page) {
    Opponent& opponent = page.sheet.opponent();
    page.title = Opponent::tr("The computer's move");
    Card& card = page.add_card(Look::CurrentCard);
    if (opponent.state() == Opponent::State::Idle) {
        card.add_text(
            Opponent::tr("It cannot go on, because the rules lack a value for something that it keeps secret. "
                         "Give the value, or take its side back."));
        card.add_chips({command_button(page.window.commands().fill_blanks),
                        command_button(page.window.commands().choose_players)});
    } else if (opponent.state() == Opponent::State::Paused) {
        card.add_text(Opponent::tr("It waits, so that you can undo more, or redo. If it plays on, what you have undone "
                                   "is gone."));
        page.enter_text = Opponent::tr("Play on");
        page.enter = [&opponent] { opponent.play_on(); };
    } else {
        card.add_text(Opponent::tr("It is thinking…"));
        card.add(busy_bar());
        page.hint = Opponent::tr("You may look around and measure meanwhile.");
        // In the footer, a click that came a moment late would land on the next page's Skip.
        card.add_chips({button("hurry", Opponent::tr("Hurry"), [&opponent] { opponent.hurry(); })});
    }
}

void add_computers_orders(SheetPage& page) {
    constexpr int most_rows = 40;
    const Battle& battle = page.editor.battle();
    int rows = 0;
    for (const Side& side : battle.sides) {
        Card* card = nullptr;
        for (const auto& unit : battle.units) {
            if (side.player.empty() || unit->side != side.id || unit->orders.empty() || ++rows > most_rows) {
                continue;
            }
            if (!card) {
                page.column.addWidget(label(
                    Opponent::tr("The computer's orders for %1").arg(isolated_name(side.label())), Look::Section));
                card = &page.add_card();
            }
            add_order_row(*card, page.editor, *unit);
        }
    }
    if (rows > most_rows) {
        page.column.addWidget(label(Opponent::tr("and %1 more").arg(rows - most_rows), Look::Quiet));
    }
}

QWidget* thinking_sign(Opponent& opponent) {
    auto* sign = new QWidget;
    sign->setObjectName("thinking");
    QPushButton* hurry = button("hurry-sign", Opponent::tr("Hurry"), [&opponent] { opponent.hurry(); }, Look::Chip);
    hurry->setToolTip(Opponent::tr("Take the best that it has found so far"));
    hurry->setFocusPolicy(Qt::TabFocus);
    auto* row = new QHBoxLayout(sign);
    row->setContentsMargins(0, 0, 4, 0);
    row->addWidget(short_label(Opponent::tr("The computer is thinking…"), Look::Strong));
    row->addWidget(hurry);
    sign->hide();
    QObject::connect(&opponent, &Opponent::state_changed, sign, [sign, &opponent] {
        sign->setVisible(opponent.state() == Opponent::State::Thinking ||
                         opponent.state() == Opponent::State::Suggesting);
    });
    return sign;
}

} // namespace sandtable::gui
