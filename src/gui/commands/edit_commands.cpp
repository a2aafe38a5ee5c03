#include "gui/dialogs/problem_dialog.hpp"
#include "gui/panels/order_of_battle.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/apply.hpp"

#include "sandtable/rules/check.hpp"
#include <QApplication>
#include <QClipboard>
#include <QCursor>
#include <QMimeData>

namespace sandtable::gui {
namespace {

/// Copied pieces travel as a small battle file, with the rules that they were made under.
const char* const pieces_mime_type = "application/x-sandtable-battle+json";

class EditCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(EditCommands)

public:
    explicit EditCommands(MainWindow& window) : QObject(&window), window_(window), editor_(window.editor()) {
        MenuActions& commands = window.commands();
        commands.undo.on_run([this] { editor_.undo(); });
        commands.redo.on_run([this] { editor_.redo(); });
        commands.cut.on_run([this] { cut(); });
        commands.copy.on_run([this] { copy(); });
        commands.paste.on_run([this] { paste(); });
        commands.duplicate.on_run([this] { duplicate(); });
        commands.remove.on_run([this] { remove(); });
        commands.select_brigade.on_run([this] { select_brigade(); });
        commands.select_all.on_run([this] { editor_.select(editor_.battle().piece_ids()); });

        for (MenuAction* command : {&commands.undo, &commands.redo}) {
            command->setData(command->iconText());
        }
        connect(&editor_, &Editor::settled, this, &EditCommands::name_steps);
        name_steps();
    }

private:
    void name_steps() {
        const workspace::History& history = editor_.document().history();
        const auto rename = [](MenuAction& command, const QString& text) {
            command.setText(text.trimmed());
            command.setToolTip(plain_tip(command.iconText()));
        };
        rename(window_.commands().undo, tr("&Undo %1").arg(plain_caption(history.undo_name())));
        rename(window_.commands().redo, tr("&Redo %1").arg(plain_caption(history.redo_name())));
    }

    /// False if nothing was copied.
    bool copy() {
        cut_from_.clear();
        if (editor_.selection().empty()) {
            return false;
        }
        Game copied{editor_.game().ruleset};
        copied.battle.ruleset = editor_.battle().ruleset;
        for (const Side& side : editor_.battle().sides) {
            copied.battle.sides.push_back({side.id});
        }
        const Forces pieces = planning::pieces_named(editor_.battle(), editor_.selection());
        workspace::Session clipboard(copied);
        const Outcome outcome = clipboard.perform({}, {{planning::copies_of(pieces, copied.battle, {}, Vec{})}});
        if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
            show_problem(&window_, tr("That cannot be copied"), editor_.text(refusal->message));
            return false;
        }
        auto* data = new QMimeData;
        data->setData(pieces_mime_type, QByteArray::fromStdString(io::battle_text(clipboard.game())));
        QApplication::clipboard()->setMimeData(data);
        window_.show_status(tr("Copied %1.").arg(editor_.name_of(editor_.selection())));
        return true;
    }

    void cut() {
        if (!copy()) {
            return;
        }
        for (const auto& unit : planning::pieces_named(editor_.battle(), editor_.selection()).units) {
            const Character* commander = editor_.battle().character(unit->brigade);
            cut_from_.push_back(commander ? std::optional(*commander) : std::nullopt);
        }
        cut_data_ = QApplication::clipboard()->mimeData()->data(pieces_mime_type);
        remove();
    }

    void paste() {
        const QMimeData* data = QApplication::clipboard()->mimeData();
        if (!data || !data->hasFormat(pieces_mime_type)) {
            window_.show_status(tr("No pieces have been copied."));
            return;
        }
        try {
            if (data->data(pieces_mime_type) != cut_data_) {
                cut_from_.clear();
            }
            paste_from(rules::under_ruleset(
                io::parse_battle(data->data(pieces_mime_type).toStdString(), tr("clipboard")), editor_.game().ruleset));
        } catch (const io::FileError& error) {
            show_problem(&window_, tr("That cannot be pasted"), QString::fromUtf8(error.what()));
        }
    }

    /// Under the pointer if that is on the table, and otherwise into the reserve of the side being worked on.
    void paste_from(const Game& copied) {
        const TableView& table = window_.table();
        const QPoint pointer = table.mapFromGlobal(QCursor::pos());
        const Ids ids = copied.battle.piece_ids();
        const auto box =
            table.rect().contains(pointer) ? rules::wheeling_box(*copied.ruleset, copied.battle, ids) : std::nullopt;
        const bool keep_sides = box && std::ranges::all_of(ids, [&](const std::string& id) {
                                    return editor_.battle().side(copied.battle.piece(id)->side);
                                });
        act::Put copies =
            planning::copies_of(copied.battle, editor_.document().game().battle,
                                keep_sides ? "" : window_.panels().order_of_battle->current_side(),
                                box ? std::optional(table.viewport().to_table(pointer) - box->centre) : std::nullopt);
        for (std::size_t i = 0; i < std::min(copies.units.size(), cut_from_.size()); ++i) {
            const Character* commander = cut_from_[i] ? editor_.battle().character(cut_from_[i]->id) : nullptr;
            if (Unit& unit = copies.units[i];
                commander && unit.brigade.empty() && commander->name == cut_from_[i]->name) {
                unit.brigade = commander->id;
                unit.side = commander->side;
            }
        }
        add_copies(tr("Paste"), copies);
    }

    void duplicate() {
        const double gap = std::max(20.0, rules::strictest_ranges(editor_.ruleset(), editor_.battle()).gap + 1);
        if (const Terrain* terrain = editor_.selected_terrain()) {
            Terrain twin = *terrain;
            twin.id = editor_.battle().unused_id("t");
            twin.locked = false;
            std::ranges::transform(twin.region.points, twin.region.points.begin(), Motion{{2 * gap, 2 * gap}});
            if (editor_.perform(tr("Duplicate Terrain"), {{act::Put{.terrain = {twin}}}})) {
                editor_.select_terrain(twin.id);
            }
            return;
        }
        const Box box = rules::wheeling_box(editor_.ruleset(), editor_.battle(), editor_.selection()).value_or(Box());
        const Vec aside = box.right * (2 * box.half_width + gap);
        const Vec behind = box.back() * (2 * box.half_depth + gap);
        const std::array ways{aside, -aside, behind, -behind, behind + aside, behind - aside, aside * 2, aside * -2};
        const auto free = std::ranges::find_if(ways, [&](Vec way) {
            return planning::is_free(editor_.ruleset(), editor_.report(), box.placed(Frame({way, 0})),
                                     editor_.battle().table_bounds());
        });
        add_copies(tr("Duplicate %1").arg(editor_.name_of(editor_.selection())),
                   planning::copies_of(planning::pieces_named(editor_.battle(), editor_.selection()),
                                       editor_.document().game().battle, {}, free == ways.end() ? aside : *free));
    }

    void add_copies(const QString& step, const act::Put& copies) {
        if (editor_.perform(step, {{copies}})) {
            editor_.select(planning::ids_in(copies));
        }
    }

    void remove() {
        const Terrain* terrain = editor_.selected_terrain();
        if (!terrain) {
            editor_.perform(tr("Delete %1").arg(editor_.name_of(editor_.selection())),
                            {{act::Remove{.pieces = editor_.selection()}}});
        } else if (terrain->locked) {
            window_.show_status(tr("This terrain is locked; unlock it on its card to delete it."));
        } else {
            editor_.perform(tr("Delete Terrain"), {{act::Remove{.terrain = {terrain->id}}}});
        }
    }

    void select_brigade() { editor_.select(planning::with_their_brigades(editor_.battle(), editor_.selection())); }

    MainWindow& window_;
    Editor& editor_;
    QByteArray cut_data_; ///< What the last cut put on the clipboard.
    std::vector<std::optional<Character>>
        cut_from_; ///< The commander of each of its units, to whom pasting returns it.
};

} // namespace

void connect_edit_commands(MainWindow& window) {
    new EditCommands(window);
}

} // namespace sandtable::gui
