#pragma once

#include "sandtable/model/pieces.hpp"

#include <QCoreApplication>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QSpinBox;
class QVBoxLayout;

namespace sandtable::gui {

class SampleValues;

/// A sample unit in every formation of a ruleset, with its facts or what is wrong with it.
class FormationGallery : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(FormationGallery)
public:
    explicit FormationGallery(QWidget* parent = nullptr);
    void show_ruleset(std::shared_ptr<const Ruleset> ruleset);

private:
    struct Card {
        QWidget* frame;
        QLabel* picture;
        QLabel* title;
        QLabel* text;
    };

    void add_card();
    void fill(const Card& card, Unit unit, const Formation& formation) const;
    void refresh();

    std::shared_ptr<const Ruleset> ruleset_;
    QComboBox* type_;
    QSpinBox* count_;
    QSpinBox* files_;
    QComboBox* race_;
    QComboBox* weapon_;
    QComboBox* gun_;
    QCheckBox* open_;
    SampleValues* values_;
    QVBoxLayout* column_;
    std::vector<Card> cards_;
};

} // namespace sandtable::gui
