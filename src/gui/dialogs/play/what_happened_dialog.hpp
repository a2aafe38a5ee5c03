#pragma once

#include "sandtable/model/battle.hpp"

namespace sandtable::gui {

class MainWindow;

struct TestToTake {
    Subject subject;
    std::string test;
};

/// Asks for an event, a compulsory move or a test for the selected piece or, with none selected, for a side. Given a
/// test, it opens at that. True if a compulsory move was made.
bool ask_what_happened(MainWindow& window, const std::optional<TestToTake>& first = {});

} // namespace sandtable::gui
