#include "ask_number.hpp"
#include "sandtable/gui/main_window.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "select_tool.hpp"

#include <QMenu>
#include <QToolBar>

namespace sandtable::gui {
namespace {

/// The Arrange menu: everything that the handles do, from the keyboard and by typed amounts.
class ArrangeCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ArrangeCommands)

public:
    explicit ArrangeCommands(MainWindow& window)
        : QObject(&window), window_(window), editor_(window.editor()), menu_(window.menu(Menu::Arrange)) {
        QAction* advance = add("advance", tr("&Advance…"), Qt::Key_A, [this] { step_by_typed(tr("Advance %1"), -1); });
        QAction* retire = add("retire", tr("&Retire…"), tr("Shift+A"), [this] { step_by_typed(tr("Retire %1"), 1); });
        menu_.addSeparator();
        QAction* left =
            add("wheel-left", tr("Wheel &Left 15°"), Qt::Key_Q, [this] { turn<act::Wheel>(tr("Wheel %1"), -15); });
        QAction* right =
            add("wheel-right", tr("Wheel R&ight 15°"), Qt::Key_E, [this] { turn<act::Wheel>(tr("Wheel %1"), 15); });
        add("wheel-left-fine", tr("Wheel Left 1°"), tr("Shift+Q"), [this] { turn<act::Wheel>(tr("Wheel %1"), -1); });
        add("wheel-right-fine", tr("Wheel Right 1°"), tr("Shift+E"), [this] { turn<act::Wheel>(tr("Wheel %1"), 1); });
        QAction* wheel = add("wheel", tr("&Wheel…"), Qt::Key_W, [this] { turn_by_typed<act::Wheel>(tr("Wheel %1")); });
        QAction* pivot =
            add("pivot", tr("&Pivot…"), tr("Shift+W"), [this] { turn_by_typed<act::Pivot>(tr("Pivot %1")); });
        QAction* about =
            add("about-face", tr("About &Face"), Qt::Key_F, [this] { turn<act::Pivot>(tr("Face %1 About"), 180); });
        menu_.addSeparator();
        add(
            "wider", tr("One File Wi&der"), Qt::Key_BracketRight, [this] { widen(1); }, Needs::Selection)
            ->setShortcuts({Qt::Key_BracketRight, Qt::Key_Period});
        add(
            "narrower", tr("One File &Narrower"), Qt::Key_BracketLeft, [this] { widen(-1); }, Needs::Selection)
            ->setShortcuts({Qt::Key_BracketLeft, Qt::Key_Comma});
        add("next-formation", tr("Ne&xt Formation"), Qt::Key_N, [this] { next_formation(); }, Needs::Selection);
        add("open-order", tr("&Open or Close Order"), Qt::Key_O, [this] { toggle_order(); }, Needs::Selection);
        menu_.addSeparator();
        QAction* align = add("align", tr("Ali&gn Fronts with the First"), Qt::Key_G,
                             [this] { tidy(tr("Align %1"), planning::align_fronts, 2); });
        QAction* space = add("space", tr("&Space Evenly"), tr("Shift+G"),
                             [this] { tidy(tr("Space %1 Evenly"), planning::space_evenly, 3); });
        window.tool_bar().addSeparator();
        window.tool_bar().addActions({advance, left, right, about});
        window.context_menu().addSeparator();
        window.context_menu().addActions({advance, retire, wheel, pivot, about, align, space});
    }

private:
    QAction* add(const char* name, const QString& text, const QKeySequence& keys, std::function<void()> run,
                 Needs needs = Needs::PiecesOnTable) {
        return window_.add_command(menu_, name, text, keys, needs, std::move(run));
    }

    /// How far the furthest corner of the pieces is from where it was before the actions.
    [[nodiscard]] QString distance_text(const Ids& ids, const Game& before, const Report& was) const {
        const Motion moved = planning::single_motion(*rules::pose_of(before.battle, was, ids.front()),
                                                     *rules::pose_of(editor_.battle(), editor_.report(), ids.front()));
        double furthest = 0;
        for (const std::string& id : ids) {
            furthest = std::max(furthest, rules::furthest_travel(*rules::footprint_of(before.battle, was, id), moved));
        }
        return tr("The furthest corner moves %1.").arg(editor_.length_text(furthest));
    }

    /// Asks for an amount, showing its effect and a ghost of the starting place as it is typed.
    void by_typed(const QString& step, NumberQuestion question, double& last,
                  const std::function<Actions(double)>& actions_for) {
        const Ids ids = editor_.selected_on_table();
        const Game before = editor_.game();
        const Report was = editor_.report();
        question.title = step.arg(editor_.name_of(ids));
        question.value = last;
        question.preview = [&](double amount) {
            const auto refusal = editor_.preview(actions_for(amount));
            return refusal ? editor_.text(refusal->message) : distance_text(ids, before, was);
        };
        window_.table().set_tool(ghost_tool(editor_));
        const std::optional<double> amount = ask_number(window_, question);
        window_.table().set_tool(nullptr);
        editor_.end_preview();
        if (amount) {
            last = *amount;
            editor_.perform(question.title, actions_for(*amount));
        }
    }

    void step_by_typed(const QString& step, double direction) {
        const Ids ids = editor_.selected_on_table();
        last_distance_ = last_distance_ == 0 ? 5 * millimetres_in(editor_.unit()) : last_distance_;
        by_typed(
            step,
            {.label = tr("How far?"), .unit = editor_.unit(), .least = -limits::table_side, .most = limits::table_side},
            last_distance_, [&](double distance) {
                return planning::step_by(editor_.game(), editor_.report(), ids, {0, direction * distance});
            });
    }

    template <class Turn>
    void turn_by_typed(const QString& step) {
        const Ids ids = editor_.selected_on_table();
        by_typed(step,
                 {.label = tr("How many degrees to the right? For the left, put a minus."), .least = -360, .most = 360},
                 last_angle_, [&](double degrees) { return Actions{{Turn{ids, degrees}}}; });
    }

    template <class Turn>
    void turn(const QString& step, double degrees) {
        const Ids ids = editor_.selected_on_table();
        const Game before = editor_.game();
        const Report was = editor_.report();
        if (editor_.perform(step.arg(editor_.name_of(ids)), {{Turn{ids, degrees}}})) {
            window_.say(distance_text(ids, before, was));
        }
    }

    /// Gives each selected unit the order that `order_for` makes for it, if any.
    void reform(const std::function<std::optional<act::Form>(const Unit&, const UnitReport&)>& order_for) {
        Actions actions;
        for (const std::string& id : editor_.selection()) {
            const auto index = editor_.battle().unit_index(id);
            if (const auto order =
                    index ? order_for(*editor_.battle().units[*index], editor_.report().units[*index]) : std::nullopt) {
                actions.push_back({*order});
            }
        }
        editor_.perform(tr("Change the Formation of %1").arg(editor_.name_of(editor_.selection())), actions);
    }

    void widen(int by) {
        reform([&](const Unit& unit, const UnitReport& entry) {
            const int files = entry.measurements.files + by;
            const bool possible = entry.measurements.files > 0 && files >= 1 && files <= entry.measurements.formed();
            return possible ? std::optional(planning::with_files(editor_.game(), unit, files).order) : std::nullopt;
        });
    }

    void next_formation() {
        reform([this](const Unit& unit, const UnitReport& entry) -> std::optional<act::Form> {
            const auto& all = editor_.ruleset().formations;
            const std::size_t now = entry.formation ? entry.formation - all.data() : all.size() - 1;
            for (std::size_t step = 1; step <= all.size(); ++step) {
                if (auto next = planning::with_formation(editor_.game(), unit, all[(now + step) % all.size()]);
                    !next.result.fault()) {
                    return next.order;
                }
            }
            return std::nullopt;
        });
    }

    void toggle_order() {
        reform([](const Unit& unit, const UnitReport& entry) {
            return act::Form{.id = unit.id, .open = !entry.measurements.open};
        });
    }

    void tidy(const QString& step, Actions (*plan)(const Game&, const Report&, const Ids&), std::size_t least) {
        const Ids ids = editor_.selected_on_table();
        if (ids.size() < least) {
            window_.say(tr("Select at least %1 pieces first.").arg(least));
        } else {
            editor_.perform(step.arg(editor_.name_of(ids)), plan(editor_.game(), editor_.report(), ids));
        }
    }

    MainWindow& window_;
    Editor& editor_;
    QMenu& menu_;
    double last_distance_ = 0;
    double last_angle_ = 45;
};

} // namespace

void install_arranging(MainWindow& window) {
    new ArrangeCommands(window);
}

} // namespace sandtable::gui
