// The page for a choice that a rule puts, or for the next card of a deck.
#include "gui/sheet/pages.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/cards/headings.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/passing.hpp"

namespace sandtable::gui {
namespace {

std::function<void()> picking(SheetPage& page, const rules::Owed& owed, const rules::Alternative& alternative) {
    return [&sheet = page.sheet, step = page.title, action = rules::taking(page.editor.battle(), owed, alternative)] {
        sheet.answer(step, {action});
    };
}

/// Who is in the middle of a go, which picking the next one ends.
void add_who_acts(SheetPage& page) {
    const Ids active = cards::pieces_acting(page.editor.game());
    if (active.empty()) {
        return;
    }
    Card& card = page.add_card();
    card.setObjectName("acting");
    card.add_text(TurnSheet::tr("Acting now: %1").arg(page.editor.name_of(active)), Look::Strong);
    card.add_text(TurnSheet::tr("Finish with them on the table before you go on."), Look::Quiet);
    page.place = active;
}

void add_alternatives(SheetPage& page, const rules::Owed& owed, const rules::Alternatives& all) {
    constexpr std::size_t most_listed = 60;
    const Editor& editor = page.editor;
    const Battle& battle = editor.battle();
    const play::Choices around = owed.kind == rules::Owed::Kind::Choice
                                     ? play::pieces_around(editor.position(), owed.subject, TestTarget::None)
                                     : play::Choices();
    for (const rules::Alternative& each : std::span(all).first(std::min(all.size(), most_listed))) {
        const QString name = title_of(each.label.display(editor.unit()));
        Card& card = page.add_card();
        card.setObjectName("pick-" + qs(each.entry->id) + (each.piece.empty() ? "" : '-' + qs(each.piece)));
        QList<QWidget*> row{label(name, Look::Plain),
                            short_label(cards::pick_detail(each, around, editor.unit()), Look::Quiet)};
        if (const std::optional<Subject> piece = battle.subject(each.piece)) {
            row.prepend(colour_dot(render::side_colour(battle, battle.side_of(*piece))));
        }
        card.add_row(row, static_cast<int>(row.size()) - 2);
        card.on_click(name, picking(page, owed, each));
    }
    if (all.size() > most_listed) {
        page.column.addWidget(
            label(TurnSheet::tr("For one of the other %1, select it on the table.").arg(all.size() - most_listed),
                  Look::Quiet));
    }
}

void add_draw(SheetPage& page, Card& card, const play::Decision& decision, const rules::Alternatives& cards) {
    int count = 0;
    for (const rules::Alternative& each : cards) {
        count += each.count;
    }
    card.add_text(TurnSheet::tr("%1 left. Click the one that you have drawn, or let Sandtable draw.").arg(count));
    page.hint = TurnSheet::tr("Click what came up, or press Enter for Sandtable to draw.");
    page.enter_text = TurnSheet::tr("Draw");
    page.enter = [&sheet = page.sheet, &editor = page.editor, &window = page.window, step = page.title, decision] {
        // The deck may hold the card of a piece that the computer has hidden.
        const play::Position real = editor.real_position();
        play::Decision draw = decision;
        Subject& drawer = draw.owed.front().subject;
        drawer = *real.battle().subject(editor.battle().id_of(drawer), drawer.holder);
        const play::Reply reply = play::actions_for(real, draw, {}, editor.document().seed());
        if (const auto* actions = std::get_if<Actions>(&reply)) {
            sheet.answer(step, *actions);
        } else {
            window.show_status(editor.text(std::get<Refusal>(reply).message));
        }
    };
    if (decision.owed.front().optional) {
        page.footer.addWidget(button("roll-rest", TurnSheet::tr("All the rest"),
                                     [&sheet = page.sheet, step = page.title] { sheet.answer(step, {}, true); }));
    }
    page.footer.addWidget(command_button(page.window.commands().roll_for_me, TurnSheet::tr("Roll for me")));
}

void add_choice(SheetPage& page, const rules::Owed& owed) {
    const Editor& editor = page.editor;
    const auto skip = [&sheet = page.sheet, step = page.title, action = rules::skipping(editor.battle(), owed)] {
        sheet.answer(step, {action});
    };
    page.hint = TurnSheet::tr("Click what the player chooses.");
    if (!owed.optional) {
        page.footer.addWidget(button("skip", TurnSheet::tr("Skip"), skip));
        return;
    }
    page.hint = TurnSheet::tr("Click what the player chooses, or press Enter to pass.");
    page.enter_text = TurnSheet::tr("Pass");
    page.enter = skip;
    if (const play::Decision& last = editor.decisions().back(); last.kind == play::Decision::Kind::GoOn) {
        const QString step = editor.text(last.title);
        page.footer.addWidget(button("go-on", step, [&sheet = page.sheet, step] {
            sheet.go_on(step, [](const Game& game) { return play::going_on(game); });
        }));
    }
}

/// Selecting a piece on the table picks it out, if only one alternative is about it.
void offer_selected(SheetPage& page, const rules::Owed& owed, const rules::Alternatives& all) {
    const Ids& selection = page.editor.selection();
    if (selection.size() == 1 && std::ranges::count(all, selection.front(), &rules::Alternative::piece) == 1) {
        page.enter_text = page.editor.name_of(selection).left(20);
        page.enter = picking(page, owed, *std::ranges::find(all, selection.front(), &rules::Alternative::piece));
    }
}

} // namespace

void fill_pick(SheetPage& page, const play::Decision& decision) {
    const Editor& editor = page.editor;
    const Battle& battle = editor.battle();
    const rules::Owed& owed = decision.owed.front();
    const rules::Alternatives all = rules::alternatives_of(editor.position(), owed);
    page.title = editor.text(decision.title);
    if (battle.piece_at(owed.subject)) {
        page.place = {battle.id_of(owed.subject)};
    }
    add_who_acts(page);
    Card& card = page.add_card(Look::CurrentCard);
    if (owed.subject != whole_battle) {
        card.add_row({colour_dot(render::side_colour(battle, battle.side_of(owed.subject))),
                      label(cards::pick_heading(battle, owed), Look::Strong)},
                     1);
    }
    card.add_text(editor.text(owed.why), Look::Quiet);
    if (owed.kind == rules::Owed::Kind::Draw) {
        add_draw(page, card, decision, all);
    } else {
        add_choice(page, owed);
    }
    add_alternatives(page, owed, all);
    offer_selected(page, owed, all);
}

QWidget* pick_button(SheetPage& page, Subject subject, const Entry& entry) {
    const bool is_draw = page.editor.ruleset().decks.find(entry.id) == &entry;
    const rules::Owed::Kind kind = is_draw ? rules::Owed::Kind::Draw : rules::Owed::Kind::Choice;
    const auto fill = [who = page.editor.battle().id_of(subject), holder = subject.holder, id = entry.id, kind,
                       is_draw](SheetPage& own) {
        const Ruleset& ruleset = own.editor.ruleset();
        const std::optional<Subject> taker = own.editor.battle().subject(who, holder);
        if (taker && has(is_draw ? ruleset.decks.ids() : ruleset.choices.ids(), id)) {
            const rules::Owed owed{*taker, kind, id};
            fill_pick(own, {is_draw ? play::Decision::Kind::Draw : play::Decision::Kind::Choice,
                            Message::plain(capitalised(rules::name_of_owed(ruleset, owed))),
                            {owed}});
        }
    };
    return toggle(
        qs(spelling(kind)) + '-' + qs(entry.id), title_of(entry.name), false,
        [&sheet = page.sheet, fill] { sheet.ask(fill); }, Look::Plain);
}

} // namespace sandtable::gui
