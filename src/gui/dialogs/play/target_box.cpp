#include "gui/dialogs/play/target_box.hpp"

#include "gui/widgets/text.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::gui {

TargetBox::TargetBox(const Battle& battle, const Report& report, LengthUnit unit)
    : battle_(battle), report_(report), unit_(unit) {
    setObjectName("target");
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setPlaceholderText(tr("There is none on the table"));
}

void TargetBox::offer(Subject subject, TestTarget kind, const std::string& first) {
    const auto footprint = [this](Subject piece) -> const Footprint& {
        return piece.holder == Holder::Unit ? report_.units[piece.index].footprint
                                            : report_.characters[piece.index].footprint;
    };
    const bool measures = subject.holder != Holder::Side && !footprint(subject).empty();
    std::vector<std::tuple<Holder, double, Subject>> targets; // Units come before characters.
    for (const Holder holder : {Holder::Unit, Holder::Character}) {
        for (const Subject other : battle_.subjects(holder)) {
            const bool friendly = battle_.side_of(other) == battle_.side_of(subject);
            if (other != subject && !footprint(other).empty() &&
                (kind == TestTarget::None || friendly == (kind == TestTarget::Friend))) {
                targets.emplace_back(
                    holder,
                    measures
                        ? rules::line_between(battle_, report_, battle_.id_of(subject), battle_.id_of(other))->length()
                        : 0,
                    other);
            }
        }
    }
    std::ranges::sort(targets);
    const QSignalBlocker quiet(this);
    clear();
    if (kind == TestTarget::None) {
        addItem(tr("None"), QString());
    }
    for (const auto& [holder, distance, other] : targets) {
        const QString name = isolated_name(battle_.name_of(other));
        addItem(measures ? tr("%1, at %2").arg(name, qs(format_length(distance, unit_))) : name,
                qs(battle_.id_of(other)));
    }
    setCurrentIndex(std::max(0, findData(qs(first))));
}

} // namespace sandtable::gui
