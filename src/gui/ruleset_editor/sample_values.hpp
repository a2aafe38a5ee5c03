#pragma once

#include "sandtable/model/ruleset.hpp"

#include <QCoreApplication>
#include <QWidget>

class QGridLayout;

namespace sandtable::gui {

/// A control for each stat and state of a sample piece. What is set outlasts a change of the ruleset.
class SampleValues : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SampleValues)
public:
    explicit SampleValues(std::function<void()> changed, QWidget* parent = nullptr);

    /// `attributes` point into the ruleset.
    void offer(std::shared_ptr<const Ruleset> ruleset, std::vector<const Attribute*> attributes);
    /// What the controls say of a piece or side. A number with no default is given as its control shows it.
    [[nodiscard]] Record record_for(Holder holder) const;

private:
    [[nodiscard]] std::optional<Datum> value_of(const Attribute& attribute) const;
    [[nodiscard]] QWidget* control_for(const Attribute& attribute);
    [[nodiscard]] QWidget* number_control(const Attribute& attribute);
    void set(const std::string& id, const Datum& value);

    std::function<void()> changed_;
    std::shared_ptr<const Ruleset> ruleset_;
    std::vector<const Attribute*> attributes_;
    Data given_;
    QGridLayout* grid_;
};

} // namespace sandtable::gui
