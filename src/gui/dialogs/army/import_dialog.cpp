#include "gui/dialogs/army/import_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/ruleset_editor/own_rulesets.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/ignores_wheel.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/roster.hpp"
#include "sandtable/rules/remarks.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QTreeWidget>

namespace sandtable::gui {
namespace {

/// Shows what a list would add, and takes the user's answers, before anything changes.
class ImportDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ImportDialog)

public:
    /// Reads the source with the answers so far.
    using Reader = std::function<io::Roster(const io::RosterChoices&)>;

    /// `from` and `keep` are the choices that a battle offers, and null for a list.
    ImportDialog(MainWindow& window, const QString& name, Reader reader, QComboBox* from, QCheckBox* keep)
        : QDialog(&window), window_(window), game_(window.editor().document().game()), reader_(std::move(reader)),
          side_(side_box(game_.battle)) {
        setObjectName("import_dialog");
        setWindowTitle(tr("Import %1").arg(name));
        pieces_->setObjectName("pieces");
        pieces_->setAccessibleName(tr("Pieces"));
        pieces_->setRootIsDecorated(false);
        pieces_->setHeaderLabels(
            {tr("Name"), tr("Type"), tr("Count"), tr("Base"), tr("Formation"), tr("Commander"), tr("Other")});
        remarks_->setObjectName("remarks");
        remarks_->setAccessibleName(tr("Problems and notes"));
        remarks_->setWordWrap(true);
        remarks_->setMaximumHeight(140);
        answers_->setWidgetResizable(true);
        answers_->setFixedWidth(340);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        import_ = buttons->button(QDialogButtonBox::Ok);
        import_->setText(tr("&Import"));
        connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::enlist);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

        auto* sides = new QFormLayout;
        sides->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
        sides->addRow(tr("Add to the &side:"), side_);
        if (from) {
            from->setObjectName("from");
            sides->insertRow(0, tr("&Take:"), from);
            sides->addRow(keep);
            connect(from, &QComboBox::currentIndexChanged, this, &ImportDialog::read);
            connect(keep, &QCheckBox::toggled, this, &ImportDialog::read);
        } else {
            QPushButton* again = buttons->addButton(tr("&Read Again"), QDialogButtonBox::ActionRole);
            again->setObjectName("read-again");
            again->setToolTip(tr("After you have mended the list. Your answers are kept."));
            connect(again, &QPushButton::clicked, this, &ImportDialog::read);
        }
        auto* grid = new QGridLayout(this);
        grid->addLayout(sides, 0, 0, 1, 2);
        auto* middle = new QHBoxLayout;
        middle->addWidget(answers_);
        middle->addWidget(pieces_);
        grid->addLayout(middle, 1, 0, 1, 2);
        grid->addWidget(remarks_, 2, 0, 1, 2);
        grid->addWidget(summary_, 3, 0);
        grid->addWidget(buttons, 3, 1);
        grid->setRowStretch(1, 1);
        resize(1160, 620);
        read();
        choose_side();
    }

private:
    static constexpr std::size_t most_questions = 100;

    void choose_side() {
        const auto listed = [](const auto& piece) { return !piece->side.empty(); };
        if (std::ranges::any_of(roster_.pieces.units, listed)) {
            side_->insertItem(0, tr("As the list says"), QString());
            side_->setCurrentIndex(0);
            return;
        }
        for (const Side& side : game_.battle.sides) {
            if (std::ranges::none_of(game_.battle.units, [&](const auto& unit) { return unit->side == side.id; })) {
                choose(*side_, side.id);
                return;
            }
        }
    }

    void read() {
        roster_ = reader_(choices_);
        io::number_namesakes(roster_);
        show_answers();
        show_pieces();
        remarks_->clear();
        for (const auto* list : {&roster_.problems, &roster_.notes}) {
            for (const io::Problem& each : std::span(*list).first(std::min<std::size_t>(list->size(), 500))) {
                const std::string text = capitalised((each.path.empty() ? "" : each.path + ": ") + each.message);
                remarks_->addItem(new QListWidgetItem(icon(list == &roster_.problems ? "error" : "warning"), qs(text)));
            }
        }
        if (remarks_->count() == 0) {
            remarks_->addItem(new QListWidgetItem(icon("legal"), tr("Nothing was skipped or assumed.")));
        }
        import_->setEnabled(roster_.problems.empty());
        summary_->setText(roster_.problems.empty() ? tr("Characters: %1. Units: %2.")
                                                         .arg(roster_.pieces.characters.size())
                                                         .arg(roster_.pieces.units.size())
                                                   : tr("Problems to settle first: %1.").arg(roster_.problems.size()));
    }

    QComboBox* add_answer(QFormLayout& form, const QString& name, const QString& question) {
        auto* box = new IgnoresWheel<QComboBox>;
        box->setObjectName(name);
        box->setAccessibleName(question);
        QLabel* label = plain_label(fontMetrics().elidedText(question, Qt::ElideRight, 150));
        label->setWordWrap(false);
        label->setToolTip(plain_tip(question));
        form.addRow(label, box);
        return box;
    }

    static void add_title(QFormLayout& form, const QString& text) { form.addRow(new QLabel("<b>" + text + "</b>")); }

    [[nodiscard]] int place_of(const io::ColumnMeaning& meaning) const {
        return static_cast<int>(std::ranges::find(columns_, meaning, &io::ColumnName::meaning) - columns_.begin());
    }

    void ask_about_columns(QFormLayout& form) {
        for (std::size_t i = 0; i < std::min(roster_.headings.size(), most_questions); ++i) {
            if (i == 0) {
                add_title(form, tr("What each column holds"));
            }
            const std::string number = std::to_string(i + 1);
            const QString text = qs(roster_.headings[i].text);
            QComboBox* box =
                add_answer(form, qs("column-" + number), text.isEmpty() ? tr("Column %1").arg(i + 1) : text);
            for (const io::ColumnName& name : columns_) {
                box->addItem(title_of(name.word).replace('-', ' ').replace('_', ' '));
            }
            box->setCurrentIndex(place_of(roster_.headings[i].column));
            // An answer goes with its heading, if that is its own, so that it holds when the list is read again.
            const auto alike = [&](const io::Roster::Heading& other) {
                return normal_id(other.text) == normal_id(roster_.headings[i].text);
            };
            const bool own = std::ranges::any_of(text, [](QChar c) { return c.isLetter(); }) &&
                             std::ranges::count_if(roster_.headings, alike) == 1;
            connect(box, &QComboBox::activated, this, [this, key = own ? text.toStdString() : number](int index) {
                choices_.columns[key] = columns_.at(index).meaning;
                read();
            });
        }
    }

    void ask_about_types(QFormLayout& form) {
        for (std::size_t i = 0; i < std::min(roster_.type_words.size(), most_questions); ++i) {
            if (i == 0) {
                add_title(form, tr("What troops these are"));
            }
            const std::string word = roster_.type_words[i].word;
            QComboBox* box = add_answer(form, qs("type-" + word), word.empty() ? tr("No type given") : qs(word));
            box->setPlaceholderText(tr("Choose…"));
            for (const TroopType& type : game_.ruleset->types) {
                box->addItem(title_of(type.name), qs(type.id));
            }
            box->addItem(tr("Character"), qs(io::character_type));
            box->setCurrentIndex(box->findData(qs(roster_.type_words[i].type)));
            connect(box, &QComboBox::activated, this, [this, word, box] {
                choices_.types[word] = chosen(*box);
                read();
            });
        }
    }

    void ask_about_words(QFormLayout& form) {
        const QStringList titles{tr("What race these are"), tr("What formation this is"), tr("How these guns stand")};
        for (qsizetype i = 0; i < titles.size(); ++i) {
            const io::Column column = io::columns_of_ids.at(i);
            if (std::ranges::count(roster_.questions, column, &io::Roster::Question::column) > 0) {
                add_title(form, titles[i]);
            }
            for (const io::Roster::Question& question : roster_.questions) {
                if (question.column == column) {
                    ask(form, question);
                }
            }
        }
    }

    void ask(QFormLayout& form, const io::Roster::Question& question) {
        QComboBox* box = add_answer(form, qs(std::string(spelling(question.column)) + "-" + question.word),
                                    question.word.empty() ? tr("No race given") : qs(question.word));
        box->setPlaceholderText(tr("Choose…"));
        if (question.word.empty()) {
            box->addItem(tr("Leave unset"), QString());
        }
        for (const auto& [id, name] : io::possible_meanings(*game_.ruleset, question.column)) {
            box->addItem(title_of(name), qs(id));
        }
        box->setCurrentIndex(question.word.empty() && question.answer.empty() ? 0 : box->findData(qs(question.answer)));
        connect(box, &QComboBox::activated, this, [this, question, box] {
            choices_.meanings[question.column][question.word] = chosen(*box);
            read();
        });
    }

    /// Rebuilt only when the questions change, so that answering one keeps the focus and the scroll position.
    void show_answers() {
        QStringList questions;
        for (const auto& heading : roster_.headings) {
            questions.append(qs(heading.text + columns_.at(place_of(heading.column)).word));
        }
        for (const auto& word : roster_.type_words) {
            questions.append(qs(word.word));
        }
        for (const auto& question : roster_.questions) {
            questions.append(qs(question.word + std::string(spelling(question.column))));
        }
        answers_->setVisible(!questions.isEmpty());
        if (std::exchange(questions_, questions) == questions) {
            return;
        }
        auto* panel = new QWidget;
        auto* form = new QFormLayout(panel);
        ask_about_words(*form);
        ask_about_types(*form);
        ask_about_columns(*form);
        // The old panel may hold the box whose signal is being answered.
        if (QWidget* old = answers_->takeWidget()) {
            old->deleteLater();
        }
        answers_->setWidget(panel);
    }

    void show_pieces() {
        const Ruleset& ruleset = *game_.ruleset;
        const auto base = [](const Piece& piece) {
            return piece.base ? tr("%1 × %2 mm")
                                    .arg(qs(format_number(piece.base->width)), qs(format_number(piece.base->depth)))
                              : tr("default");
        };
        const auto sort = [&](const Piece& piece, const QString& type) {
            return piece.race.empty() ? type : tr("%1, %2").arg(type, qs(ruleset.races.name_of(piece.race)));
        };
        const auto other = [&](const Piece& piece, QStringList words) {
            for (const Attribute& attribute : ruleset.attributes) {
                if (const Datum* value = piece.record.find(attribute.id)) {
                    words << qs(rules::attribute_phrase(attribute, *value).display(ruleset.unit));
                }
            }
            if (piece.points) {
                words << tr("%1 points").arg(qs(format_number(*piece.points)));
            }
            return words.join(", ");
        };
        pieces_->clear();
        for (const auto& character : roster_.pieces.characters) {
            new QTreeWidgetItem(pieces_, {qs(character->name),
                                          sort(*character, tr("Character")),
                                          {},
                                          base(*character),
                                          {},
                                          {},
                                          other(*character, {})});
        }
        for (const auto& unit : roster_.pieces.units) {
            QStringList weapons;
            for (const std::string& weapon : unit->weapons) {
                weapons << qs(ruleset.weapons.name_of(weapon));
            }
            new QTreeWidgetItem(pieces_,
                                {qs(unit->name), sort(*unit, title_of(ruleset.types.name_of(unit->type))),
                                 QString::number(unit->count), base(*unit),
                                 title_of(ruleset.formations.name_of(unit->formation)),
                                 unit->brigade.empty() ? "" : isolated_name(roster_.pieces.label_of(unit->brigade)),
                                 other(*unit, weapons)});
        }
        pieces_->header()->setMaximumSectionSize(240);
        pieces_->header()->resizeSections(QHeaderView::ResizeToContents);
    }

    void enlist() {
        attempt(*this, tr("Nothing was imported"), [&] {
            if (window_.editor().perform(tr("Import Army"), io::enlist(game_.battle, roster_, chosen(*side_)))) {
                window_.show_status(roster_.facing
                                        ? QString()
                                        : tr("The army is in reserve. Army > Deploy Reserves puts it on the table."));
                accept();
            }
        });
    }

    MainWindow& window_;
    Game game_;
    Reader reader_;
    std::vector<io::ColumnName> columns_ = io::column_names(*game_.ruleset);
    io::RosterChoices choices_;
    io::Roster roster_;
    QStringList questions_;

    QComboBox* side_;
    QScrollArea* answers_ = new QScrollArea(this);
    QTreeWidget* pieces_ = new QTreeWidget(this);
    QListWidget* remarks_ = new QListWidget(this);
    QLabel* summary_ = plain_label({}, this);
    QPushButton* import_ = nullptr;
};

} // namespace

void import_list(MainWindow& window, const std::function<QByteArray()>& source, const QString& name) {
    const auto ruleset = window.editor().game().ruleset;
    // What is no list at all is refused here, before the dialog opens.
    static_cast<void>(io::read_roster(source(), name, *ruleset));
    const auto read = [&](const io::RosterChoices& choices) {
        try {
            return io::read_roster(source(), name, *ruleset, choices);
        } catch (const io::FileError& error) {
            return io::Roster{.problems = error.problems()};
        }
    };
    ImportDialog(window, name, read, nullptr, nullptr).exec();
}

void import_side(MainWindow& window, const Game& other, const QString& name) {
    if (other.battle.units.empty() && other.battle.characters.empty()) {
        throw io::FileError(name.toStdString(), "it has no pieces");
    }
    const Game into = window.editor().game();
    auto* keep = new QCheckBox(MainWindow::tr("&Keep their places on the table; otherwise they go into reserve"));
    keep->setObjectName("keep-places");
    keep->setChecked(other.battle.table == into.battle.table &&
                     std::ranges::any_of(other.battle.units, [](const auto& unit) { return unit->on_table(); }));
    QComboBox* from = side_box(other.battle);
    choose(*from, other.battle.piece(other.battle.piece_ids().front())->side);
    const auto read = [&](const io::RosterChoices& /*choices*/) {
        return keep->isChecked() ? io::side_as_deployed(other, chosen(*from), into)
                                 : io::side_as_roster(other, chosen(*from), *into.ruleset);
    };
    ImportDialog(window, name, read, from, keep).exec();
}

} // namespace sandtable::gui
