// The page for moves that wait for a distance, or for the umpire's leave.
#include "gui/sheet/pages.hpp"
#include "gui/sheet/test_line.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/cards/headings.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/to_do.hpp"

namespace sandtable::gui {
namespace {

struct MoveFields {
    std::string unit;
    NumberEdit* distance = nullptr;
    NumberEdit* veer = nullptr; ///< Null unless the move is compulsory.
    bool needed = false;        ///< The rules do not know how far.
    Ids kind;                   ///< The values that they lack for it.
};

MoveFields add_move_fields(const Editor& editor, Card& card, QLabel* task, const play::ProposedMove& move) {
    MoveFields fields{move.pieces.front(), new NumberEdit(editor.unit()), nullptr, !move.distance};
    fields.distance->setObjectName("distance-" + qs(fields.unit));
    fields.distance->setAccessibleName(TurnSheet::tr("Distance"));
    fields.distance->set_range(0, limits::table_side);
    fields.distance->set_optional(move.distance ? qs(play::tape_text(*move.distance, editor.unit()))
                                                : qs(symbol_of(editor.unit())));
    fields.distance->setFixedWidth(66);
    for (const Blank& blank : move.blanks) {
        fields.kind.insert(fields.kind.end(), blank.keys.begin(), blank.keys.end());
    }
    QList<QWidget*> row{task, fields.distance};
    if (move.is_compulsory) {
        fields.veer = new NumberEdit;
        fields.veer->setObjectName("veer-" + qs(fields.unit));
        fields.veer->setAccessibleName(TurnSheet::tr("Degrees to veer"));
        fields.veer->setToolTip(TurnSheet::tr("Degrees to veer to the right or, with a minus, to the left"));
        fields.veer->set_range(-180, 180);
        fields.veer->set_optional(TurnSheet::tr("veer 0°"));
        fields.veer->setFixedWidth(62);
        row << fields.veer;
    }
    card.add_row(row);
    return fields;
}

/// Moves that lack the same values mostly go as far as each other. So what is typed for one is written in for those
/// below it, and for the next such move, until something else is typed there.
void share_distances(TurnSheet& sheet, const std::vector<MoveFields>& all) {
    for (std::span rest(all); !rest.empty(); rest = rest.subspan(1)) {
        const MoveFields* own = rest.data();
        if (!own->needed || own->kind.empty()) {
            continue;
        }
        own->distance->setText(sheet.usual_distance(own->kind));
        own->distance->selectAll();
        QObject::connect(own->distance, &QLineEdit::textEdited, &sheet,
                         [&sheet, below = std::vector(rest.begin(), rest.end())](const QString& text) {
                             sheet.usual_distance(below.front().kind) = text;
                             for (const MoveFields& later : std::span(below).subspan(1)) {
                                 if (later.needed && later.kind == below.front().kind &&
                                     !later.distance->isModified()) {
                                     later.distance->setText(text);
                                 }
                             }
                         });
    }
}

void enter_moves(MainWindow& window, const play::Decision& decision, const std::vector<MoveFields>& all) {
    Editor& editor = window.editor();
    play::Adjustments adjustments;
    for (const MoveFields& fields : all) {
        for (NumberEdit* field : {fields.distance, fields.veer}) {
            if (field &&
                (!field->problem().isEmpty() || (field == fields.distance && fields.needed && !field->value()))) {
                field->setFocus();
                window.show_status(field->problem().isEmpty() ? TurnSheet::tr("Type how far they go.")
                                                              : field->problem());
                return;
            }
        }
        adjustments[fields.unit] = {fields.distance->value(), fields.veer ? fields.veer->value().value_or(0) : 0};
    }
    TurnSheet& sheet = *window.panels().sheet;
    sheet.keep_in_hand({editor.battle().id_of(decision.owed.front().subject)});
    sheet.answer(editor.text(decision.title), play::propose_moves(editor.game(), decision.owed, adjustments).actions);
}

Blanks stand_ins_of(const Editor& editor, const play::Decision& decision, const play::ProposedMove& move) {
    const Subject unit = *editor.battle().subject(move.pieces.front());
    const auto owed = std::ranges::find(decision.owed, unit, &rules::Owed::subject);
    return stand_ins_of_move(editor, unit, move.is_compulsory && owed != decision.owed.end() ? owed->id : "");
}

} // namespace

void fill_moves(SheetPage& page, const play::Decision& decision) {
    constexpr std::size_t most_moves = 60;
    const Editor& editor = page.editor;
    const Battle& battle = editor.battle();
    play::Decision listed = decision;
    listed.owed.resize(std::min(listed.owed.size(), most_moves));
    std::vector<play::ProposedMove> moves = play::propose_moves(editor.game(), listed.owed).moves;
    std::ranges::stable_partition(moves,
                                  [](const play::ProposedMove& each) { return each.has_distance && !each.distance; });
    std::vector<MoveFields> fields;
    for (const play::ProposedMove& move : moves) {
        const bool waits = move.has_distance && !move.distance;
        Card& card = page.add_card(&move == moves.data() ? Look::CurrentCard : Look::Card);
        QLabel* task = label(cards::move_heading(battle, move, editor.unit()), Look::Strong);
        if (move.has_distance) {
            fields.push_back(add_move_fields(editor, card, task, move));
        } else {
            card.add(task);
        }
        card.add_text(title_of(move.note.display(editor.unit())), Look::Quiet);
        if (waits && !page.entry) {
            page.entry = fields.back().distance;
            add_blanks(page, card, move.blanks, {});
        } else if (move.distance && &move == moves.data()) {
            add_blanks(page, card, {}, stand_ins_of(editor, listed, move));
        }
        if (waits || moves.size() == 1) {
            page.place.insert(page.place.end(), move.pieces.begin(), move.pieces.end());
        }
    }
    share_distances(page.sheet, fields);
    page.title = editor.text(decision.title);
    page.hint = page.entry ? TurnSheet::tr("Type how far your book says, and press Enter.")
                           : TurnSheet::tr("Enter makes these moves. Type a distance to change one.");
    page.enter_text = TurnSheet::tr("Move");
    page.enter = [&window = page.window, listed, fields] { enter_moves(window, listed, fields); };
    page.footer.addWidget(
        button("skip", TurnSheet::tr("Skip"), [&sheet = page.sheet, skips = play::skipping(battle, listed.owed)] {
            sheet.answer(TurnSheet::tr("Skip"), skips);
        }));
}

} // namespace sandtable::gui
