#include "gui/photographs/close_up_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/photographs/photo_view.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "gui/widgets/text_box.hpp"
#include "sandtable/render/review.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/umpiring.hpp"

#include <QCoreApplication>
#include <set>

namespace sandtable::gui {
namespace {

class CloseUpDialog final : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(CloseUpDialog)

public:
    CloseUpDialog(MainWindow& window, const vision::CloseUp& close_up)
        : FormDialog(window, "close_up_dialog", tr("Close-up of a Formation"), tr("&Record It")),
          editor_(window.editor()), game_(editor_.present()), close_up_(close_up),
          photo_(new PhotoView(close_up.above, close_up.area)) {
        set_view(photo_);
        add_button("line-up", tr("&Line Up by Front Corners"), [this] { begin(false); });
        confirm_button().setToolTip(tr("Make these the unit's stands. Those that are missing count as losses."));
        photo_->overlay = [this](QPainter& painter, const render::Viewport& view) { paint_bases(painter, view); };
        photo_->pressed = [this](Vec at) { return press(at); };
        photo_->dragged = [this](Vec to, Qt::KeyboardModifiers keys) { drag(to, keys.testFlag(Qt::ShiftModifier)); };
        photo_->released = [this](bool click) {
            if (click && held_ && missing_.erase(*held_) == 0) {
                missing_.insert(*held_);
            }
            held_.reset();
            judge();
        };
        for (const auto& unit : game_.battle.units) {
            if (unit->on_table()) {
                units_->addItem(qs(unit->label()), qs(unit->id));
            }
        }
        choose(*units_, likeliest_unit());
        connect(units_, &QComboBox::currentIndexChanged, this, [this] { begin(true); });
        begin(true);
    }

    /// Those that record what the umpire has changed.
    [[nodiscard]] Actions actions() const {
        Actions all{{act::Loosen{id()}}};
        for (const std::size_t stand : missing_) {
            all.push_back({act::Lose{.id = id(), .stand = stand}});
        }
        // The losses come first, so that what is astray is judged against the formation that they leave.
        for (const auto& [stand, pose] : shifted_) {
            if (!missing_.contains(stand)) {
                all.push_back(
                    {act::Shift{id(), stand - std::distance(missing_.upper_bound(stand), missing_.end()), pose}});
            }
        }
        return all.size() > 1 ? all : Actions();
    }

private:
    [[nodiscard]] std::string id() const { return chosen(*units_); }
    [[nodiscard]] Arrangement laid_out(const Battle& battle) const {
        return rules::arrange(*game_.ruleset, *battle.unit(id()), tolerance_of(*game_.ruleset, battle));
    }

    /// The selected unit if its card shows, or else one near the middle whose card does, or else the selected unit.
    [[nodiscard]] std::string likeliest_unit() const {
        const std::string selected = editor_.selection().empty() ? "" : editor_.selection().front();
        std::pair best(unbounded, selected);
        for (const auto& [piece, at] : close_up_.pieces) {
            const double off = norm(at.position - close_up_.area.centre());
            if (units_->findData(qs(piece)) >= 0 && (piece == selected || off < close_up_.area.size().width / 4)) {
                best = std::min(best, {piece == selected ? 0 : off, piece});
            }
        }
        return units_->findData(qs(best.second)) < 0 ? id() : best.second;
    }

    void begin(bool by_card) {
        shifted_.clear();
        missing_.clear();
        left_corner_.reset();
        to_picture_.reset();
        const Outcome loosened = rules::apply(*game_.ruleset, game_.battle, {act::Loosen{id()}});
        const auto* applied = std::get_if<Applied>(&loosened);
        stands_ = laid_out(applied ? applied->battle : game_.battle).stands;
        if (by_card && close_up_.pieces.contains(id())) {
            line_up(close_up_.pieces.at(id()));
        } else {
            photo_->show_area(close_up_.area);
        }
        judge();
    }

    void line_up(Pose front) {
        const Arrangement laid = laid_out(game_.battle);
        to_picture_ = Motion::between(*laid.at, front);
        to_table_ = Motion::between(front, *laid.at);
        photo_->show_area(laid.footprint.moved(*to_picture_).bounds().grown(45));
    }

    /// Where a stand is on the battle's table.
    [[nodiscard]] Box box_of(std::size_t stand) const {
        return Box::at(shifted_.contains(stand) ? shifted_.at(stand) : stands_[stand].pose, stands_[stand].size);
    }

    bool press(Vec at) {
        if (!to_picture_) {
            if (left_corner_ && norm(at - *left_corner_) > 1) {
                line_up(pose_from_corners(*left_corner_, at));
            }
            left_corner_ = at;
            return true;
        }
        pointer_ = to_table_(at);
        for (std::size_t stand = 0; stand < stands_.size(); ++stand) {
            held_ = norm(box_of(stand).nearest(pointer_) - pointer_) < noise ? stand : held_;
        }
        return held_.has_value();
    }

    void drag(Vec to, bool turning) {
        if (!held_) {
            return;
        }
        const Vec from = std::exchange(pointer_, to_table_(to));
        const Vec middle = box_of(*held_).centre;
        const Motion motion =
            turning ? Motion{{}, middle, turn_between(facing_of(from - middle), facing_of(pointer_ - middle))}
                    : Motion{pointer_ - from};
        Pose& pose = shifted_.try_emplace(*held_, stands_[*held_].pose).first->second;
        pose = motion(pose);
        judge();
    }

    void show_verdict(const Arrangement& laid) {
        // Losses may leave it in another formation, but the question is about the one that it had.
        const Formation* asked = laid_out(game_.battle).formation;
        const QString name = asked ? qs(asked->name) : tr("formation");
        QStringList reasons;
        if (asked && laid.formation != asked) {
            Unit thinned = *game_.battle.unit(id());
            static_cast<Stance&>(thinned) = {
                .formation = asked->id, .files = laid_out(game_.battle).measurements.files, .open = thinned.open};
            thinned.files = thinned.files > 0 ? thinned.files : std::nullopt;
            thinned.count = laid.measurements.count;
            if (const rules::Answer answer = rules::may_form(*game_.ruleset, thinned); !answer.yes) {
                reasons << editor_.text(answer.reason);
            }
        }
        for (const Finding& finding : laid.findings) {
            reasons << editor_.text(finding.message);
            std::ranges::copy(finding.places, std::back_inserter(faults_));
        }
        for (const Formation* other : laid.matches) {
            if (other != asked && (laid.fault() || laid.formation != asked)) {
                reasons << tr("They make a legal %1.").arg(qs(other->name));
            }
        }
        const QString excused = laid.made ? tr("✓ A legal %1, if the outlines fit the bases")
                                          : tr("! No longer a %1, but excused by losses");
        const bool illegal = laid.fault() || laid.formation != asked;
        verdict_->setText((illegal ? tr("✗ Not a legal %1") : excused).arg(name));
        set_look(*verdict_, illegal ? Look::Bad : laid.made ? Look::Good : Look::Doubtful);
        reasons_->set_text(reasons.join("\n\n"));
    }

    void judge() {
        faults_.clear();
        verdict_->clear();
        reasons_->set_text({});
        const Outcome outcome = rules::apply_all(*game_.ruleset, game_.battle, forced(actions()));
        const auto* applied = std::get_if<Applied>(&outcome);
        if (!applied) {
            reasons_->set_text(editor_.text(std::get<Refusal>(outcome).message));
        } else if (!applied->battle.unit(id())) {
            verdict_->setText(tr("Nothing is left of the unit."));
        } else if (to_picture_) {
            show_verdict(laid_out(applied->battle));
        }
        confirm_button().setEnabled(applied && !actions().empty());
        const QString corner = left_corner_
                                   ? tr("Now click its right front corner.")
                                   : tr("Choose the unit, and click its left front corner, as the troops see it.");
        say(to_picture_ ? tr("Click a base that is missing. Drag one that is astray, with Shift to turn it.") : corner);
        photo_->update();
    }

    void paint_bases(QPainter& painter, const render::Viewport& view) const {
        if (!to_picture_) {
            if (left_corner_) {
                painter.setBrush(render::colours::gold);
                painter.drawEllipse(view.to_screen(*left_corner_), 4, 4);
            }
            return;
        }
        for (std::size_t stand = 0; stand < stands_.size(); ++stand) {
            const QPolygonF shape = view.to_screen(box_of(stand).moved(*to_picture_));
            const bool missing = missing_.contains(stand);
            render::paint_outline(painter, shape,
                                  shifted_.contains(stand) ? render::colours::gold : render::colours::paper,
                                  missing ? Qt::DotLine : Qt::SolidLine);
            if (missing) {
                painter.setPen(QPen(render::colours::gold, 2));
                painter.drawLines(QList<QLineF>{{shape[0], shape[2]}, {shape[1], shape[3]}});
            }
        }
        for (const Box& fault : faults_) {
            render::paint_outline(painter, view.to_screen(fault.moved(*to_picture_)), render::colours::error);
        }
    }

    Editor& editor_;
    Game game_;
    const vision::CloseUp& close_up_;
    std::vector<Stand> stands_;
    std::map<std::size_t, Pose> shifted_;
    std::set<std::size_t, std::greater<>> missing_; ///< The last first, so that losing one renumbers no other.
    std::vector<Box> faults_;
    std::optional<Motion> to_picture_; ///< Unset until the unit has been found in it.
    Motion to_table_;
    std::optional<Vec> left_corner_;
    std::optional<std::size_t> held_;
    Vec pointer_;
    PhotoView* photo_;
    QComboBox* units_ = add("unit", tr("&Unit:"), new QComboBox);
    QLabel* verdict_ = add("verdict", {}, plain_label());
    TextBox* reasons_ = add({}, {}, new TextBox("reasons", 8, 24));
};

} // namespace

void judge_close_up(MainWindow& window, const vision::CloseUp& close_up) {
    Editor& editor = window.editor();
    const QString step = MainWindow::tr("Record a Close-up");
    if (std::ranges::none_of(editor.present().battle.units, [](const auto& unit) { return unit->on_table(); })) {
        show_problem(&window, step, MainWindow::tr("This is a close-up, but the battle has no unit on the table."));
    } else if (CloseUpDialog dialog(window, close_up); dialog.exec() == QDialog::Accepted) {
        editor.perform(step, dialog.actions());
    }
}

} // namespace sandtable::gui
