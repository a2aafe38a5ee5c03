#include "gui/dialogs/number_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/tools/piece_gestures.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::gui {
namespace {

/// The Arrange menu: everything that the handles do, from the keyboard and by typed amounts.
class ArrangeCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ArrangeCommands)

public:
    explicit ArrangeCommands(MainWindow& window) : QObject(&window), window_(window), editor_(window.editor()) {
        MenuActions& commands = window.commands();
        commands.advance.on_run([this] { ask_distance(tr("Advance %1"), -1); });
        commands.retire.on_run([this] { ask_distance(tr("Retire %1"), 1); });
        commands.wheel_left.on_run([this] { turn<act::Wheel>(tr("Wheel %1"), -15); });
        commands.wheel_right.on_run([this] { turn<act::Wheel>(tr("Wheel %1"), 15); });
        commands.wheel_left_fine.on_run([this] { turn<act::Wheel>(tr("Wheel %1"), -1); });
        commands.wheel_right_fine.on_run([this] { turn<act::Wheel>(tr("Wheel %1"), 1); });
        commands.wheel.on_run([this] { ask_angle<act::Wheel>(tr("Wheel %1")); });
        commands.pivot.on_run([this] { ask_angle<act::Pivot>(tr("Pivot %1")); });
        commands.about_face.on_run([this] { turn<act::Pivot>(tr("Face %1 About"), 180); });
        commands.wider.on_run([this] { widen(1); });
        commands.narrower.on_run([this] { widen(-1); });
        commands.next_formation.on_run([this] { next_formation(); });
        commands.open_order.on_run([this] { toggle_order(); });
        commands.align.on_run([this] { line_up(tr("Align %1"), planning::align_fronts, 2); });
        commands.space.on_run([this] { line_up(tr("Space %1 Evenly"), planning::space_evenly, 3); });
    }

private:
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
    void ask_amount(const QString& step, NumberQuestion question, double& last,
                    const std::function<Actions(double)>& actions_for) {
        const Ids ids = editor_.selected_on_table();
        const Game before = editor_.game();
        const Report was = editor_.report();
        question.title = step.arg(editor_.name_of(ids));
        question.value = last;
        question.preview = [&](double amount) {
            const std::vector<Refusal> refusals = editor_.preview(actions_for(amount)).refusals;
            return !refusals.empty() ? editor_.text(refusals.front().message) : distance_text(ids, before, was);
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

    void ask_distance(const QString& step, double direction) {
        const Ids ids = editor_.selected_on_table();
        last_distance_ = last_distance_ == 0 ? 5 * millimetres_in(editor_.unit()) : last_distance_;
        ask_amount(
            step,
            {.label = tr("How far?"), .unit = editor_.unit(), .least = -limits::table_side, .most = limits::table_side},
            last_distance_, [&](double distance) {
                return planning::step_by(editor_.game(), editor_.report(), ids, {0, direction * distance});
            });
    }

    template <class Turn>
    void ask_angle(const QString& step) {
        const Ids ids = editor_.selected_on_table();
        ask_amount(
            step,
            {.label = tr("How many degrees to the right? For the left, put a minus."), .least = -360, .most = 360},
            last_angle_, [&](double degrees) { return Actions{{Turn{ids, degrees}}}; });
    }

    template <class Turn>
    void turn(const QString& step, double degrees) {
        const Ids ids = editor_.selected_on_table();
        const Game before = editor_.game();
        const Report was = editor_.report();
        if (editor_.perform(step.arg(editor_.name_of(ids)), {{Turn{ids, degrees}}})) {
            window_.show_status(distance_text(ids, before, was));
        }
    }

    /// Gives each selected unit the order that `order_for` makes for it, if any.
    void change_formations(const std::function<std::optional<act::Form>(const Unit&, const UnitReport&)>& order_for) {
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
        change_formations([&](const Unit& unit, const UnitReport& entry) {
            const int files = entry.measurements.files + by;
            const bool possible = entry.measurements.files > 0 && files >= 1 && files <= entry.measurements.formed();
            return possible ? std::optional(planning::with_files(editor_.game(), unit, files).order) : std::nullopt;
        });
    }

    void next_formation() {
        change_formations([this](const Unit& unit, const UnitReport& entry) -> std::optional<act::Form> {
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
        change_formations([](const Unit& unit, const UnitReport& entry) {
            return act::Form{.id = unit.id, .open = !entry.measurements.open};
        });
    }

    void line_up(const QString& step, Actions (*plan)(const Game&, const Report&, const Ids&), std::size_t least) {
        const Ids ids = editor_.selected_on_table();
        if (ids.size() < least) {
            window_.show_status(tr("Select at least %n pieces first.", nullptr, static_cast<int>(least)));
        } else {
            editor_.perform(step.arg(editor_.name_of(ids)), plan(editor_.game(), editor_.report(), ids));
        }
    }

    MainWindow& window_;
    Editor& editor_;

    double last_distance_ = 0;
    double last_angle_ = 45;
};

} // namespace

void connect_arrange_commands(MainWindow& window) {
    new ArrangeCommands(window);
}

} // namespace sandtable::gui
