#pragma once

#include "gui/shell/main_window.hpp"

class QScrollArea;
class QSpinBox;

namespace sandtable::gui {

/// The battle's scenario in plain sentences, each of which can be changed. While it shows, the mouse on the table works
/// on objectives and zones.
class ScenarioPanel : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioPanel(MainWindow& window);

private:
    /// One kind of part, as the panel offers it.
    struct Section {
        QString name; ///< In the object names of its buttons and cards.
        QString heading;
        QString when_empty;
        void (*edit)(Editor&, QWidget&, std::optional<std::size_t>);
    };

    void follow_panels();
    void refresh();
    void set_length(int turns);
    template <class Part>
    void add_section(QVBoxLayout& column, const Section& section, std::vector<Part> Scenario::* list);

    MainWindow& window_;
    Editor& editor_;
    QSpinBox* turns_;
    QLabel* end_;
    QScrollArea* parts_;
    std::shared_ptr<Tool> tool_; ///< Null unless the panel is the one that shows.
};

} // namespace sandtable::gui
