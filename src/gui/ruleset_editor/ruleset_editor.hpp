#pragma once

#include "gui/dialogs/guide.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/ruleset_editor/forms/rule_edits.hpp"
#include "gui/ruleset_editor/ruleset_draft.hpp"
#include "gui/ruleset_editor/ruleset_watch.hpp"
#include "gui/shell/editor.hpp"
#include "sandtable/io/ruleset_review.hpp"

#include <QAction>
#include <QCloseEvent>
#include <QCoreApplication>
#include <QMainWindow>
#include <QShowEvent>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTabWidget;

namespace sandtable::gui {

class InheritedRules;
class JsonEdit;
class LeadershipGrid;
class PlaytestPage;
class ReviewList;
class RuleFinder;
class SamplePage;

/// A ruleset's text, and beside it what the text does.
class RulesetEditor : public QMainWindow {
    Q_DECLARE_TR_FUNCTIONS(RulesetEditor)
public:
    RulesetEditor(Editor& battle, QWidget* parent);
    ~RulesetEditor() override;

    /// Opens the battle's ruleset or, if its file is gone, the battle's own copy; with no battle, the first shipped.
    void open_battle_rules();
    /// False if it cannot be read, or the user will not leave the present text.
    bool open(const QString& path);
    /// Asks for a name and a ruleset to extend, suggesting the one at `parent_file`, then makes and opens the file.
    bool new_house_rules(const QString& parent_file);

protected:
    void closeEvent(QCloseEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    // ruleset_editor_layout.cpp
    void build_tool_bar();
    [[nodiscard]] QWidget* build_notice();
    [[nodiscard]] QWidget* build_text_side();
    [[nodiscard]] QWidget* build_views();
    void search(bool from_selection_start, bool backward);
    void list_rulesets();
    void show_review();
    /// At once if their tab is showing. Otherwise only its count is wanted, which can wait for a longer pause.
    void refresh_effects();
    void show_effects();

    // ruleset_editor_playtest.cpp
    [[nodiscard]] PlaytestPage* build_playtest();

    // ruleset_editor_forms.cpp
    /// A MakeEdits.
    QString make_edits(const RuleEdits& edits);
    /// Leaves a shipped ruleset for new house rules that extend it. False if the user will not.
    bool start_house_rules();
    /// Moves the cursor to what the text says at a path. False if it says nothing there.
    bool show_in_text(const QStringList& path);
    void show_as_text(const QStringList& path);
    /// Enters a value that has been typed into a form and not yet confirmed.
    void finish_typing();

    [[nodiscard]] bool modified() const;
    void load(const QString& path, const QString& text);
    void review_text();
    void keep_draft();
    void read_disk();
    void ask_which_text(const QString& question);
    void go_to(const io::Problem& place);
    void accept_disk_version();
    [[nodiscard]] bool conflicts_with_disk() const;
    bool save();
    void save_as();
    void switch_to_saved_file(const QString& path);
    void apply();
    bool may_leave();
    /// Runs something that touches files; false, having said why, if it fails.
    bool attempt(const std::function<void()>& work);

    Editor& battle_;
    QString path_;
    QString on_disk_; ///< The file's text as last seen.
    bool gone_ = false;
    QByteArray basis_; ///< The digest of the file's text that the user has seen, or chosen to overwrite.
    RulesetDraft draft_;
    QTimer drafting_{this};
    io::RulesetReview review_;
    std::shared_ptr<const Ruleset> last_good_;
    std::shared_ptr<const Ruleset> inherited_rules_; ///< What the last good rules extend.
    std::vector<io::ExampleResult> overturned_;      ///< By the last good rules.
    QTimer typing_{this};
    QTimer battle_settled_{this};
    QTimer effects_due_{this}; ///< Runs while the Effects tab is out of date.
    RulesetWatch watch_;
    Guide guide_{*this};

    QComboBox* rulesets_ = nullptr;
    QAction* apply_ = nullptr;
    QWidget* notice_ = nullptr;
    QLabel* question_ = nullptr;
    JsonEdit* edit_ = nullptr;
    QLineEdit* search_ = nullptr;
    ReviewList* problems_ = nullptr;
    QLabel* stale_ = nullptr;
    QTabWidget* tabs_ = nullptr;
    RuleFinder* finder_ = nullptr;
    SamplePage* gallery_ = nullptr;
    LeadershipGrid* leadership_ = nullptr;
    SamplePage* odds_ = nullptr;
    InheritedRules* inherited_ = nullptr;
    ReviewList* examples_ = nullptr;
    ReviewList* effects_ = nullptr;
    PlaytestPage* playtest_ = nullptr;
    QLabel* location_ = nullptr;
};

} // namespace sandtable::gui
