#pragma once

#include "sandtable/planning/threats.hpp"

#include <QCoreApplication>

namespace sandtable::gui {

class Editor;

/// The first turn's threats in the battle as shown. They are those to the side whose piece was last selected.
class ThreatWatch {
    Q_DECLARE_TR_FUNCTIONS(ThreatWatch)

public:
    explicit ThreatWatch(const Editor& editor) : editor_(editor) {}

    void set_wanted(bool wanted) { wanted_ = wanted; }
    /// Call this when the battle as shown changes.
    void forget() { around_.clear(); }

    /// Null unless threats are shown.
    [[nodiscard]] std::shared_ptr<const planning::DangerousGround> danger();
    /// The selected pieces on the table, if threats are shown and they are few.
    [[nodiscard]] std::vector<Subject> watched() const;
    [[nodiscard]] const std::vector<planning::Threat>& around(Subject piece);
    /// Who can reach the selected units and whom they can reach; with nothing selected, how many, for the whole side.
    [[nodiscard]] QString summary();

private:
    [[nodiscard]] bool is_shown() const;
    [[nodiscard]] const std::string& side();
    [[nodiscard]] QStringList lines_about(Subject piece);
    [[nodiscard]] QStringList lines_about_side();
    [[nodiscard]] QString caveat();

    const Editor& editor_;
    planning::Threats threats_;
    bool wanted_ = false;
    std::string side_;
    std::shared_ptr<const planning::DangerousGround> danger_;
    std::map<Subject, std::vector<planning::Threat>> around_;
};

} // namespace sandtable::gui
