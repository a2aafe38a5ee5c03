#pragma once

#include "sandtable/model/ruleset.hpp"

#include <QWidget>

namespace sandtable::gui {

/// A page of the ruleset editor that tries the rules on sample troops. What is set outlasts a change of the ruleset.
class SamplePage : public QWidget {
public:
    virtual void show_ruleset(std::shared_ptr<const Ruleset> rules) = 0;
};

/// A sample unit in every formation of a ruleset, with its facts or what is wrong with it.
[[nodiscard]] SamplePage* formation_gallery();
/// The exact odds of each of a ruleset's tests, for an attacker with a commander behind it and a target ahead.
[[nodiscard]] SamplePage* test_odds();

} // namespace sandtable::gui
