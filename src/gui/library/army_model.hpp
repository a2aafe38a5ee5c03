#pragma once

#include "sandtable/io/roster.hpp"

#include <QAbstractTableModel>

namespace sandtable::gui {

/// An army as rows of text, read afresh after every change. An empty row at the end takes the next piece.
class ArmyModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit ArmyModel(QObject* parent) : QAbstractTableModel(parent) {}

    /// Starts again, with nothing to undo.
    void reset(std::shared_ptr<const Ruleset> ruleset, io::ArmyRows rows);
    /// Replaces the rows, as a step that can be undone.
    void change(io::ArmyRows rows);
    void undo();
    /// Otherwise only the usual columns are shown, and those that are in use.
    void show_all_columns(bool all);
    /// For an army that is kept by itself, and so has no side. It takes effect at the next `reset`.
    void leave_out_sides() { keeps_sides_ = false; }
    /// Typing a profile's name in an empty row fills in the rest.
    void set_profiles(io::ArmyRows profiles) { profiles_ = std::move(profiles); }

    [[nodiscard]] const io::ArmyRows& rows() const { return rows_; }
    [[nodiscard]] const io::Roster& roster() const { return roster_; }
    /// Markers that were on the pieces that the rows came from, on those that the rows now make.
    [[nodiscard]] Markers carried_over(const Markers& markers) const;
    [[nodiscard]] const Ruleset& ruleset() const { return *ruleset_; }
    [[nodiscard]] const io::ColumnMeaning& meaning_at(int column) const {
        return columns_.at(shown_.at(column)).meaning;
    }
    /// The cell that a problem or note of the roster is about.
    [[nodiscard]] QModelIndex cell_of(const io::Problem& problem) const;
    /// Whether a note of the roster is about a cell whose value its piece cannot keep.
    [[nodiscard]] bool is_left_out(const io::Problem& note) const { return left_out_.contains(place_of(note)); }
    [[nodiscard]] std::size_t left_out_count() const { return left_out_.size(); }
    /// "Spears: ...", with the column too for a value that is left out.
    [[nodiscard]] QString text_of(const io::Problem& problem) const;
    /// What the cell may usefully be set to.
    [[nodiscard]] QStringList suggestions(const QModelIndex& index) const;
    /// Sets a cell among `rows`, which grow if need be. Cells that refer to a piece follow its new name.
    void write(io::ArmyRows& rows, int row, const io::ColumnMeaning& column, const QString& text) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void army_changed();

private:
    using Place = std::pair<int, io::ColumnMeaning>;

    [[nodiscard]] Place place_of(const io::Problem& problem) const;
    void note_sides();
    void show(io::ArmyRows rows);
    void read();
    [[nodiscard]] std::vector<std::size_t> wanted_columns(const io::ArmyRows& rows) const;
    [[nodiscard]] QString heading_of(std::size_t column) const;
    /// What an empty cell comes to, and why.
    [[nodiscard]] std::pair<QString, QString> default_of(int row, const io::ColumnMeaning& column) const;

    std::shared_ptr<const Ruleset> ruleset_;
    std::vector<io::ColumnName> columns_;
    std::vector<std::size_t> shown_;
    bool all_columns_ = false;
    bool keeps_sides_ = true;
    io::ArmyRows rows_;
    io::ArmyRows profiles_;
    std::vector<io::ArmyRows> earlier_;
    io::Roster roster_;
    std::map<Place, QString> problems_;
    std::map<Place, QString> left_out_;
    std::map<int, std::variant<const Unit*, const Character*>> pieces_; ///< Of the roster, by row.
};

} // namespace sandtable::gui
